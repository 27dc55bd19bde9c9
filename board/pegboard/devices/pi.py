"""The real hardware of a Raspberry Pi."""

import contextlib
import errno
import logging
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import serial
from serial.tools import list_ports

from pegboard.devices.hardware import Port
from pegboard.devices.link import REPLY_SECONDS
from pegboard.devices.speaker import fitted_speaker
from pegboard.devices.trouble import Trouble

log = logging.getLogger(__name__)

DEVICES = Path("/dev")
SENSORS = Path("/sys/class/hwmon")
MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
# The header's chip has a different number on each model and kernel, but always one of these labels.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_UNDER_VOLTAGE_BITS = 1 | 1 << 16  # Now, and at any time since power-on.


class Pi:
    """The pins are opened at their first use, since the Pico can be reached from any computer."""

    def __init__(self) -> None:
        self._pins: Any = None
        self._sagged: bool | None = None
        self._closed = threading.Event()

    def open(self) -> None:
        if self._pins is None:
            self._pins = open_pins()
            for sensor in SENSORS.glob("*/name"):
                if sensor.read_text().strip() == "rpi_volt":
                    alarm = sensor.with_name("in0_lcrit_alarm")
                    self._sagged = bool(int(alarm.read_text()))
                    threading.Thread(target=self._watch, args=[alarm], name="supply", daemon=True).start()

    def _watch(self, alarm: Path) -> None:
        # The kernel holds its alarm for only two seconds.
        while not self._sagged and not self._closed.wait(1):
            self._sagged = bool(int(alarm.read_text()))

    @property
    def pins(self) -> Any:
        self.open()
        return self._pins

    def spi(self) -> Any:
        try:
            import spidev
        except ImportError as error:
            raise Trouble("no-spidev") from error
        return spidev.SpiDev()

    def i2c(self) -> None:
        return None

    def picos(self) -> list[str]:
        ports = list_ports.comports()
        return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_USB_ID)

    def open_port(self, name: str) -> Port:
        try:
            return serial.Serial(
                name, 115_200, timeout=REPLY_SECONDS, write_timeout=REPLY_SECONDS, exclusive=True
            )
        except serial.SerialException as error:
            if error.errno == errno.EACCES:
                raise Trouble("not-allowed", device=name, group="dialout") from error
            if error.errno in (errno.EAGAIN, errno.EBUSY):
                raise Trouble("port-busy", device=name) from error
            raise Trouble("no-port" if error.errno == errno.ENOENT else "pico-lost", device=name) from error

    def speaker(self) -> str | None:
        return fitted_speaker()

    def under_voltage(self) -> bool | None:
        # Only the firmware knows of the time before this program started, and the service may not ask it.
        try:
            said = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5).stdout
            return bool(int(said.partition(b"=")[2], 16) & _UNDER_VOLTAGE_BITS)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return self._sagged

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def power_off(self) -> bool:
        """The installer's polkit rule lets the service do this."""
        try:
            command = ["systemctl", "poweroff"]
            done = subprocess.run(command, input="", capture_output=True, errors="replace", timeout=10)
            if done.returncode == 0:
                return True
            reason = " ".join(done.stderr.split())
        except (OSError, subprocess.TimeoutExpired) as error:
            reason = str(error)
        log.error("Cannot power off (%s). Run the installer again to put its polkit rule back.", reason)
        return False

    def close(self) -> None:
        self._closed.set()
        if self._pins is not None:
            self._pins.close()
            self._pins = None


def open_pins() -> Any:
    """gpiozero's lgpio factory, by name: its default falls back silently to others that fail later."""
    chips = sorted(DEVICES.glob("gpiochip[0-9]*"))
    if not chips:
        raise Trouble("no-gpio")
    # The import opens a FIFO in LG_WD, or else in the working folder, and moves there. Once open, it may go.
    with tempfile.TemporaryDirectory(prefix="pegboard-") as scratch, contextlib.chdir(scratch):
        try:
            import lgpio
        except ImportError as error:
            raise Trouble("no-lgpio") from error
    from gpiozero.pins.lgpio import LGPIOFactory

    for chip in chips:
        number = int(chip.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in _HEADER_CHIPS:
                return LGPIOFactory(chip=number)
    for chip in chips:
        if not os.access(chip, os.R_OK | os.W_OK):
            raise Trouble("not-allowed", device=chip, group="gpio")
    raise Trouble("no-gpio")
