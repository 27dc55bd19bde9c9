"""The whole of the mock hardware, wired as the settings say."""

from typing import Any

from pegboard.devices.trouble import Trouble
from pegboard.mock.panel import Panel
from pegboard.mock.pico import Pico
from pegboard.mock.pins import Circuit
from pegboard.settings.schema import Settings


class MockHardware:
    def __init__(self, settings: Settings) -> None:
        self.circuit = Circuit(settings.pins)
        self.panel = Panel(settings.display, self.circuit.factory)
        self.pico = Pico(settings.leds.order)
        self.supply_sags = False
        self.gpio_trouble: Trouble | None = None

    @property
    def pins(self) -> Any:
        if self.gpio_trouble:
            raise self.gpio_trouble
        return self.circuit.factory

    def spi(self) -> Panel:
        return self.panel

    def i2c(self) -> Panel:
        return self.panel

    def picos(self) -> list[str]:
        return ["mock"] if self.pico.plugged else []

    def open_port(self, name: str) -> Pico:
        if not self.pico.plugged:
            raise Trouble("no-port", device=name)
        return self.pico

    def speaker(self) -> str | None:
        # The browser speaks for a virtual board.
        return None

    def under_voltage(self) -> bool:
        return self.supply_sags

    def pause(self, seconds: float) -> None:
        """Mock parts need no time."""

    def power_off(self) -> bool:
        return True

    def close(self) -> None:
        self.circuit.factory.close()
