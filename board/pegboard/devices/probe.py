"""Finds which of the keys' wires are joined, taking nothing for granted about rows and columns."""

from contextlib import ExitStack
from typing import Any

from pegboard.devices.hardware import open_inputs
from pegboard.settings.hardware import Pins

GROUND = -1
Joint = tuple[int, int]
"""Two pins, or GROUND and a pin, the lower first."""


class Probe:
    def __init__(self, factory: Any, pins: Pins) -> None:
        numbers = (*pins.rows, *pins.columns, *pins.buttons)
        with ExitStack() as opened:
            self._pins = dict(zip(numbers, open_inputs(opened, factory, numbers, pull_up=True), strict=True))
            self._opened = opened.pop_all()

    def joints(self) -> set[Joint]:
        grounded, joints = self._low(), set()
        for number, pin in self._pins.items():
            pin.output_with_state(0)
            joints |= {(min(number, other), max(number, other)) for other in self._low() - {number}}
            pin.input_with_pull("up")
        # A grounded pin seems joined to every other, and may have become so during the round.
        grounded |= self._low()
        return {(GROUND, pin) for pin in grounded} | {joint for joint in joints if grounded.isdisjoint(joint)}

    def close(self) -> None:
        self._opened.close()

    def _low(self) -> set[int]:
        return {number for number, pin in self._pins.items() if not pin.state}
