"""The Pi's end of the serial link to the Pico. The protocol is in docs/firmware.md."""

import re
import time
from binascii import hexlify
from contextlib import suppress
from functools import lru_cache

from pegboard.common.layout import LANES, LEDS
from pegboard.common.signals import DARK, Frame
from pegboard.devices.hardware import Hardware, Port
from pegboard.devices.trouble import Trouble
from pegboard.settings.hardware import Leds
from pegboard_firmware.lines import VERSION, checksum, seal, unseal

PING_EVERY = 3.0
"""The firmware goes dark after ten seconds of silence."""
REPLY_SECONDS = 1.0
START_FIRMWARE = b"from pegboard_firmware.loop import run; run()"
_TRIES = 4
_LONGEST_REPLY = 64
# The firmware reads a byte at a time. This is a cautious guess, as no Pico has been timed.
_BYTES_A_REPLY_TIME = 1000
# MicroPython's prompts: the plain one, inside a bracket, and in paste mode. Noise can leave it at any.
_PROMPT = re.compile(rb"\n(>>>|\.\.\.|===) ")
# One unchanged LED is shorter than the start of a new run, so a run goes on past up to seven equal bytes.
_CHANGES = re.compile(rb"[^\0](?:\0{0,7}[^\0])*")


class TrackLink:
    """Finds the Pico when it has something to send, and again after a failure."""

    def __init__(self, hardware: Hardware, leds: Leds) -> None:
        self._hardware = hardware
        self._leds = leds
        self._port: Port | None = None
        self._tag = 0
        self._held: Frame | None = None
        self._at_prompt = False
        self.device = ""
        """The port last tried."""
        self.cap_ma = 0
        """The current cap, as the firmware gives it."""

    def send(self, frame: Frame) -> None:
        """Light the frame, or raise Trouble. The same frame again keeps the firmware from going dark."""
        if self._port is None:
            self.connect()
        wired = tuple([reordered(lane, "rgb", self._leds.order) for lane in frame])
        expected = [b"ok", checksum(b"".join(wired))]
        try:
            for _ in range(_TRIES):
                held, self._held = self._held, None
                words = [b"set" if held else b"all", *_runs(held or DARK, wired)]
                # The reply sums up all that the Pico holds, so a restart or a lost line shows at once.
                if self._ask(b" ".join(words)) == expected:
                    self._held = wired
                    return
                if self._at_prompt:
                    self._greet()
            raise Trouble("pico-silent", device=self.device)
        except BaseException:
            self.close()
            raise

    def connect(self) -> None:
        """Find a Pico that runs our firmware. Other Picos have the same USB id."""
        self.close()
        trouble = Trouble("no-pico")
        for device in self._hardware.picos() if self._leds.port == "auto" else [self._leds.port]:
            self.device = device
            try:
                self._port = self._hardware.open_port(self.device)
                self._greet()
                return
            except Trouble as error:
                self.close()
                trouble = error
        raise trouble

    def close(self) -> None:
        port, self._port, self._held = self._port, None, None
        if port is not None:
            with suppress(OSError):
                port.close()

    def _greet(self) -> None:
        # Ctrl-B brings a Pico out of the raw prompt, where a broken-off copy leaves it.
        reply = self._ask(b"hello", first=b"\x02\r\n")
        restarted = self._at_prompt
        if restarted:
            # A stray Ctrl-C stops the firmware. This line starts it, and does nothing to another Pico.
            reply = self._ask(b"hello", first=b"\x03" + START_FIRMWARE + b"\r\n", past_prompt=True)
        elif not reply:
            reply = self._ask(b"hello")
        if reply[:1] != [b"pegboard"]:
            raise Trouble("no-firmware" if restarted else "pico-silent", device=self.device)
        if reply[1:4] != [b"%d" % n for n in (VERSION, LANES, LEDS)] or not reply[-1].isdigit():
            raise Trouble("wrong-firmware", device=self.device)
        self.cap_ma = int(reply[-1])

    def _ask(self, request: bytes, first: bytes = b"", past_prompt: bool = False) -> list[bytes]:
        """The words of the reply, or none if no good one came in time."""
        assert self._port is not None
        self._tag = self._tag % 9999 + 1
        tag = b"%d" % self._tag
        silences = len(request) // _BYTES_A_REPLY_TIME
        heard, deadline = b"", time.monotonic() + REPLY_SECONDS * (1 + silences)
        self._at_prompt = False
        try:
            self._port.write(first + seal(tag + b" " + request))
            while silences >= 0:
                data = self._port.read(self._port.in_waiting or 1)
                silences -= not data
                # A line that has not all come yet fails its check, and is read again with the rest.
                heard = heard[-_LONGEST_REPLY:] + data
                for words in map(unseal, heard.splitlines()):
                    if words[:2] in ([tag, b"ok"], [tag, b"pegboard"]):
                        return words[1:]
                    if words == [b"0", b"bad"] and request != b"hello":
                        return []
                self._at_prompt = not past_prompt and bool(_PROMPT.search(heard))
                if self._at_prompt or time.monotonic() > deadline:
                    break
        except OSError as error:
            raise Trouble("pico-lost", device=self.device) from error
        return []


@lru_cache(maxsize=16)  # Most lanes are as they were in the last frame.
def reordered(colours: bytes, old: str, new: str) -> bytes:
    """Each LED's three bytes in another order, such as from "rgb" to "grb"."""
    result = bytearray(len(colours))
    for index, channel in enumerate(new):
        result[index::3] = colours[old.index(channel) :: 3]
    return bytes(result)


def _runs(before: Frame, after: Frame) -> list[bytes]:
    """The changed LEDs, as `lane:led:hex` words."""
    words = []
    for lane, (old, new) in enumerate(zip(before, after, strict=True)):
        if old == new:
            continue
        differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
        # Stripping the equal ends is quicker than searching them.
        for run in _CHANGES.finditer(differences.rstrip(b"\0"), len(new) - len(differences.lstrip(b"\0"))):
            first, last = run.start() // 3, (run.end() - 1) // 3
            words.append(b"%d:%d:%s" % (lane, first, hexlify(new[3 * first : 3 * last + 3])))
    return words
