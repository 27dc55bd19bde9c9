"""The OLED, on luma.oled."""

from contextlib import ExitStack, suppress
from typing import Any

import luma.core.error
import luma.oled.device
from gpiozero import OutputDevice
from luma.core.interface.serial import i2c, spi

from pegboard.common.signals import WIDTH, Picture
from pegboard.devices.hardware import Hardware, open_pin
from pegboard.devices.pixels import PAGES, to_pages, upside_down
from pegboard.devices.trouble import Trouble
from pegboard.settings.hardware import Display

BUS_DEVICES = {"spi": "/dev/spidev0.0", "i2c": "/dev/i2c-1"}
_DISPLAY_OFF = 0xAE
_SSD_WHOLE_PANEL = (0x21, 0, WIDTH - 1, 0x22, 0, PAGES - 1)
_SH1106_PAGE, _SH1106_FIRST_COLUMN = 0xB0, (0x02, 0x10)
_RESET_SECONDS = 0.02


class Screen:
    """Opens its bus when it has something to send, and again after a failure."""

    def __init__(self, hardware: Hardware, display: Display) -> None:
        self._hardware = hardware
        self._display = display
        self._opened = ExitStack()
        self._shown: Picture | None = None
        # luma keeps every driver alive until exit, so there is one, and the bus under it is swapped.
        self._line = _Line()
        self._driver = getattr(luma.oled.device, display.driver)(self._line)
        self._driver.persist = True

    def send(self, picture: Picture) -> None:
        """Show the picture, or raise Trouble.

        The same picture again sets the panel up afresh. SPI has no way to say that a panel lost its power.
        """
        try:
            if self._line.bus is None:
                self._line.bus = self._open()
            self._draw(picture, None if picture == self._shown else self._shown)
        except Exception as error:
            self._release()
            if isinstance(error, luma.core.error.Error | OSError):
                raise self._trouble(error) from error
            raise
        self._shown = picture

    def close(self) -> None:
        self._release()
        # Its exit hook would hold its tables, a third of a megabyte, for the life of the process.
        vars(self._driver).clear()

    def _draw(self, picture: Picture, before: Picture | None) -> None:
        if before is None:
            self._driver.command(*self._line.set_up)
        if before is None or picture.contrast != before.contrast:
            self._driver.contrast(picture.contrast)
        if before is None or picture.bits != before.bits:
            self._send_pixels(picture.bits)
        if before is None or picture.awake != before.awake:
            (self._driver.show if picture.awake else self._driver.hide)()

    def _send_pixels(self, bits: bytes) -> None:
        """Send just what the driver's `display` would. Its loop over each pixel is half of a key's time."""
        pages = bytearray(to_pages(upside_down(bits) if self._display.upside_down else bits))
        if self._display.driver == "sh1106":
            for page in range(PAGES):
                self._driver.command(_SH1106_PAGE + page, *_SH1106_FIRST_COLUMN)
                self._driver.data(pages[page * WIDTH : (page + 1) * WIDTH])
        else:
            self._driver.command(*_SSD_WHOLE_PANEL)
            self._driver.data(pages)

    def _open(self) -> Any:
        display = self._display
        if display.bus == "i2c":
            bus = i2c(bus=self._hardware.i2c(), address=display.address)
        else:
            gpio = _Gpio(self._hardware.pins, self._opened)
            bus = spi(spi=self._hardware.spi(), gpio=gpio, gpio_DC=display.dc, gpio_RST=None)
            gpio.setup(display.reset, gpio.OUT)
            for level in (gpio.LOW, gpio.HIGH):
                gpio.output(display.reset, level)
                self._hardware.pause(_RESET_SECONDS)
        self._opened.callback(bus.cleanup)
        return bus

    def _release(self) -> None:
        self._line.bus = self._shown = None
        with suppress(OSError):
            self._opened.close()

    def _trouble(self, error: Exception) -> Trouble:
        bus = self._display.bus
        if isinstance(error, PermissionError | luma.core.error.DevicePermissionError):
            return Trouble("not-allowed", device=BUS_DEVICES[bus], group=bus)
        # luma has one error for a missing bus and a missing panel.
        if isinstance(error.__context__, FileNotFoundError):
            return Trouble("bus-off", device=BUS_DEVICES[bus], bus=bus)
        if isinstance(error, luma.core.error.DeviceNotFoundError):
            return Trouble("no-screen", address=f"0x{self._display.address:02X}")
        return Trouble("bus-error", reason=getattr(error, "strerror", None) or error)


class _Line:
    """What the driver writes to: the bus, if one is open. It notes how the driver sets a panel up."""

    def __init__(self) -> None:
        self.bus: Any = None
        self.set_up: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        if not self.set_up:
            # Without its opening "off", the set-up can be sent to a lit panel and cause no blink.
            self.set_up = command[1:] if command[0] == _DISPLAY_OFF else command
        if self.bus is not None:
            self.bus.command(*command)

    def data(self, data: bytearray) -> None:
        if self.bus is not None:
            self.bus.data(data)

    def cleanup(self) -> None:
        """The screen closes its own bus."""


class _Gpio:
    """The little of RPi.GPIO that luma's SPI class wants. RPi.GPIO itself fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Any, opened: ExitStack) -> None:
        self._factory = factory
        self._opened = opened
        self._outputs: dict[int, Any] = {}

    def setup(self, pin: int, _direction: str) -> None:
        self._outputs[pin] = self._opened.enter_context(open_pin(OutputDevice, pin, self._factory)).pin

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].state = level
