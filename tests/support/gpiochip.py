"""The unchanged `pegboard run` on the real gpiozero and lgpio. Only the kernel is a stand-in: gpiochip.c."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from importlib.util import find_spec
from itertools import groupby, pairwise
from pathlib import Path

from pegboard.common.keys import Key
from pegboard.mock.pins import Circuit
from pegboard.settings.hardware import Pins
from tests.support.outside import missing, program
from tests.support.waiting import eventually

ZERO_2_W = (0x902120, {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"})
PI_5 = (0xC04170, {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"})
"""Each model's revision code, and the labels of its chips by number."""


def build_shim(folder):
    if not find_spec("lgpio"):
        missing("lgpio")
    shim = folder / "gpiochip.so"
    source = Path(__file__).with_suffix(".c")
    subprocess.run([program("cc", "gcc"), "-shared", "-fPIC", "-Wall", "-o", shim, source], check=True)
    return shim


class OnLgpio:
    """A Pi with its pad, buttons and buzzer, and no screen or Pico. It returns once the page is served."""

    def __init__(self, shim, folder, model=ZERO_2_W, flags=()):
        revision, labels = model
        self._dev, self._log = folder / "dev", folder / "log"
        self._dev.mkdir()
        for number, label in labels.items():
            (self._dev / f"gpiochip{number}").write_text(label)
        (self._dev / "revision").write_bytes(revision.to_bytes(4, "big"))
        (self._dev / "levels").touch()
        os.mkfifo(self._dev / "switches")
        self._switches = os.open(self._dev / "switches", os.O_RDWR)
        self._levels = (self._dev / "levels").open()
        self._wires = Circuit(Pins()).wires
        self.last_held = None
        (folder / "defaults.toml").touch()
        options = ["--data", folder / "games", "--config", folder / "defaults.toml"]
        options += [f"--set={flag}" for flag in ("web.port=0", *flags)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "pegboard", "run", *options],
                # With no PATH, "power off" cannot find this computer's systemctl.
                env=os.environ | {"LD_PRELOAD": str(shim), "GPIOCHIPS": str(self._dev), "PATH": os.devnull},
                stderr=log,
            )
        try:
            self._page = eventually(self._address)[0]
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._levels.close()
        os.close(self._switches)

    @property
    def log(self):
        return self._log.read_text()

    def state(self):
        with urllib.request.urlopen(f"{self._page}/api/state", timeout=30) as response:
            return json.load(response)

    def hold(self, key):
        self.last_held = key
        pins = [str(pin) for pin in self._wires[Key(key)] if pin >= 0]
        os.write(self._switches, " ".join(pins).encode() + b"\n")

    def release(self):
        os.write(self._switches, b"\n")

    def buzzer(self):
        """What was written to the buzzer's pin since the last call, as nanoseconds and levels."""
        writes = (tuple(map(int, line.split())) for line in self._levels.readlines())
        return [(at, level) for at, pin, level in writes if pin == Pins().buzzer]

    def _address(self):
        assert self.process.poll() is None, self.log
        return re.search(r"http://[\d.]+:\d+", self.log)


def pitches(writes):
    """The notes in a run of writes, in hertz. A note is three or more even pulses."""
    rises = [at for at, level in writes if level]
    periods = groupby(after - before for before, after in pairwise(rises))
    return [1e9 / period for period, run in periods if len(list(run)) > 1]
