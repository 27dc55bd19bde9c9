"""What the devices stand on. A Pi gives one of these, and so does the mock layer."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, Protocol

from gpiozero import InputDevice

from pegboard.devices.trouble import Trouble


class Port(Protocol):
    """As much of pyserial's port as the link uses."""

    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int = 1, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class Hardware(Protocol):
    @property
    def pins(self) -> Any:
        """A gpiozero pin factory."""

    def spi(self) -> Any:
        """An unopened SpiDev."""

    def i2c(self) -> Any:
        """An SMBus, or None to have luma open the Pi's own."""

    def picos(self) -> list[str]:
        """The serial ports that have MicroPython's USB id."""

    def open_port(self, name: str) -> Port: ...

    def speaker(self) -> str | None:
        """The ALSA device of a speaker that is fitted."""

    def under_voltage(self) -> bool | None:
        """Whether the supply has sagged since power-on, or None if that cannot be told."""

    def pause(self, seconds: float) -> None: ...

    def power_off(self) -> bool:
        """Start to shut the machine down. False if that cannot be done."""

    def close(self) -> None: ...


def open_pin(device: Any, pin: int, factory: Any, **options: Any) -> Any:
    """A gpiozero device of that class on the pin."""
    try:
        return device(pin, pin_factory=factory, **options)
    except Exception as error:  # gpiozero lets lgpio's own error through, which has no narrower base.
        raise Trouble("pin-busy", pin=pin, reason=str(error).strip("'")) from error


def open_inputs(opened: ExitStack, factory: Any, numbers: Iterable[int], **options: Any) -> list[Any]:
    """gpiozero's bare pins, which can be turned into outputs and back. They close with `opened`."""
    return [opened.enter_context(open_pin(InputDevice, n, factory, **options)).pin for n in numbers]
