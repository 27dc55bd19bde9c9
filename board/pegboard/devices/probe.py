"""Finds which of the keys' wires are joined, taking nothing for granted about rows and columns."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from pegboard.common.keys import BUTTONS, Key
from pegboard.settings.hardware import Pins

GROUND = -1
Joint = tuple[int, int]
"""Two pins, or GROUND and a pin, the lower first."""


def joint_of(one: int, other: int) -> Joint:
    return min(one, other), max(one, other)


def joints_by_key(pins: Pins) -> dict[Key, Joint]:
    """What each key joins, if the board is wired as the settings say."""
    ends = [*product(pins.rows, pins.columns), *product([GROUND], pins.buttons)]
    return {Key(key): joint_of(*pair) for key, pair in zip((*pins.keymap, *BUTTONS), ends, strict=True)}


def closed_joints(inputs: Mapping[int, Any]) -> set[Joint]:
    """Each of these pulled-up pins is driven low in turn, to see which others follow it."""

    def low() -> set[int]:
        return {number for number, pin in inputs.items() if not pin.state}

    grounded, joints = low(), set()
    for number, pin in inputs.items():
        pin.output_with_state(0)
        joints |= {joint_of(number, other) for other in low() - {number}}
        pin.input_with_pull("up")
    # A grounded pin seems joined to every other, and may have become so during the round.
    grounded |= low()
    return {(GROUND, pin) for pin in grounded} | {joint for joint in joints if grounded.isdisjoint(joint)}
