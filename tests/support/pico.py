"""A Pico as near as a computer gets: the unchanged firmware under real MicroPython, behind a pty.

Only `machine` and `neopixel` are stand-ins. Ctrl-C and the prompts are MicroPython's own.
"""

import os
import pty
import select
import subprocess
import termios
import threading
import tty
from contextlib import suppress
from pathlib import Path

from pegboard.common.signals import DARK
from pegboard.devices.flasher import firmware_files
from pegboard.devices.link import reordered
from pegboard_firmware.config import DATA_PINS
from tests.support.outside import program
from tests.support.waiting import eventually

STAND_INS = Path(__file__).parent / "on_pico"


class PtyPico:
    """`folder/ttyACM0` is its port while it is plugged in, and `folder/flash` holds its files."""

    def __init__(self, folder, flashed=True):
        self._command = [program("setsid"), "--ctty", program("micropython"), "-i"]
        self.folder, self.flash = folder, folder / "flash"
        self.flash.mkdir(parents=True)
        self._strips = folder / "strips"
        self._strips.touch()
        for name, data in firmware_files().items() if flashed else ():
            (self.flash / name).parent.mkdir(exist_ok=True)
            (self.flash / name).write_bytes(data)
        self.silent = False
        """Whether what the Pi sends is lost."""
        self.garble = lambda data: data
        """What the cable does to the bytes, both ways."""
        self.port = None

    def __enter__(self):
        self.plug()
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self, name="ttyACM0"):
        self._usb, self._usb_far = pty.openpty()
        self._console, self._console_far = pty.openpty()
        tty.setraw(self._usb_far)
        os.set_blocking(self._usb, False)
        written = len(self.writes())
        self._boot()
        # A Pico has no port until MicroPython is up. Here a Ctrl-C before that would end the process.
        eventually(lambda: len(self.writes()) > written or select.select([self._console], [], [], 0)[0])
        self._plugged = True
        self._cable = threading.Thread(target=self._carry, daemon=True)
        self._cable.start()
        self.port = self.folder / name
        self.port.symlink_to(os.ttyname(self._usb_far))

    def unplug(self):
        if self.port is not None:
            self.port.unlink()
            self.port, self._plugged = None, False
            self._cable.join()
            self._process.kill()
            self._process.wait()
            for end in (self._usb, self._usb_far, self._console, self._console_far):
                os.close(end)

    def reboot(self):
        """Restart with the port left open, and return once the firmware has put the strips out."""
        before = len(self.writes())
        self._process.kill()
        eventually(lambda: (len(DATA_PINS) - 1, DARK[0]) in self.writes()[before:])

    def hear(self, data):
        """Bytes that the Pi never sent."""
        os.write(self._console, data)

    def writes(self):
        """Every write to a strip so far, as its lane and its bytes."""
        lines = [line.split() for line in self._strips.read_text().split("\n")[:-1]]
        return [(DATA_PINS.index(int(pin)), bytes.fromhex(data)) for pin, data in lines]

    def frame(self):
        """The colours on GRB strips."""
        strips = dict(enumerate(DARK)) | dict(self.writes())
        return tuple(reordered(strip, "grb", "rgb") for strip in strips.values())

    def _boot(self):
        # As on a Pico, every byte passes as it is but Ctrl-C.
        tty.setraw(self._console_far)
        mode = termios.tcgetattr(self._console_far)
        mode[tty.LFLAG] |= termios.ISIG | termios.NOFLSH
        mode[tty.CC][termios.VQUIT] = mode[tty.CC][termios.VSUSP] = b"\0"
        termios.tcsetattr(self._console_far, termios.TCSANOW, mode)
        main = ["main.py"] if (self.flash / "main.py").exists() else []
        self._process = subprocess.Popen(
            [*self._command, *main],
            cwd=self.flash,
            env={"MICROPYPATH": f"{self.flash}:{STAND_INS}", "STRIPS": self._strips, "HOME": self.folder},
            stdin=self._console_far,
            stdout=self._console_far,
            stderr=self._console_far,
        )

    def _carry(self):
        while self._plugged:
            for end in select.select([self._usb, self._console], [], [], 0.02)[0]:
                data = self.garble(os.read(end, 4096))
                if end == self._console:
                    self._say(data)
                elif not self.silent:
                    os.write(self._console, data)
            if self._process.poll() is not None:
                # Where a Pico restarts, MicroPython on a computer exits.
                self._boot()
                self._say(b"MPY: soft reboot\r\n")

    def _say(self, data):
        with suppress(BlockingIOError):  # A Pico, too, drops what nobody reads.
            os.write(self._usb, data)
