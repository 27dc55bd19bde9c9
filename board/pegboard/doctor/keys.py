"""The check of every key, which also learns how the pad is wired."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import chain, product
from typing import Any

from pegboard.common.findings import Finding
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, PAD, Key
from pegboard.common.layout import HEADER
from pegboard.devices.hardware import open_inputs
from pegboard.devices.probe import GROUND, Joint, closed_joints, joint_of, joints_by_key
from pegboard.devices.sensing import no_key_stuck, ok
from pegboard.devices.trouble import Trouble
from pegboard.doctor.checkup import Checkup
from pegboard.settings.hardware import Pins

_GIVE_UP_AFTER = 6
"""Dead keys in a row. One loose wire kills four at most, so more means that the pad is not plugged in."""


def check_keys(checkup: Checkup) -> Iterator[Finding]:
    pins = checkup.settings.pins
    numbers = (*pins.rows, *pins.columns, *pins.buttons)
    with ExitStack() as opened:
        inputs = open_inputs(opened, checkup.hardware.pins, numbers, pull_up=True)
        joints = partial(closed_joints, dict(zip(numbers, inputs, strict=True)))
        if held := joints():
            raise Trouble("key-stuck", keys=", ".join(_named(joint, pins) for joint in sorted(held)))
        yield no_key_stuck()
        checkup.builder.gets_ready_for_keys()
        press = partial(checkup.builder.presses, joints=joints)
        try:
            checkup.learnt.update(_wiring(_press_pad(press, pins), pins))
            yield ok(_("All 20 keys of the pad work."))
        except Trouble as trouble:
            yield trouble.finding()
        for key, pin in zip(BUTTONS, pins.buttons, strict=True):
            joint = press(key)
            if joint == (GROUND, pin):
                yield ok(_("{key} works.").format(key=key))
            elif joint is None or joint[0] != GROUND:
                yield Trouble("button-dead", key=key, pin=gpio(pin)).finding()
            else:
                yield Trouble("button-swapped", key=key, found=gpio(joint[1]), pin=gpio(pin)).finding()


def gpio(*numbers: int) -> str:
    """Pins named both ways, since the settings go by BCM number and the guide by place on the header."""
    text = _("GPIO {number} (pin {place})")
    return ", ".join(text.format(number=n, place=HEADER.index(f"GPIO{n}") + 1) for n in sorted(numbers))


def _press_pad(press: Callable[[Key], Joint | None], pins: Pins) -> dict[Joint, Key]:
    found: dict[Joint, Key] = {}
    dead: list[Key] = []
    for key in chain(*PAD):
        joint = press(key)
        if joint in found:
            # Most often the finger slipped, so there is a second try.
            joint = press(key)
        if joint is None:
            dead.append(key)
            if not found and len(dead) == _GIVE_UP_AFTER:
                break
        elif joint in found:
            raise Trouble("key-twice", key=key, other=found[joint])
        else:
            found[joint] = key
    # A wire that no key ever reached is the one out of place.
    loose = {*pins.rows, *pins.columns}.difference(*found)
    if loose and any(GROUND in joint for joint in found):
        raise Trouble("pad-grounded", pins=gpio(*loose))
    if dead:
        suspects = loose or {pin for key in dead for pin in joints_by_key(pins)[key]}
        raise Trouble("key-dead", keys=" ".join(dead), pins=gpio(*suspects))
    return found


def _wiring(found: Mapping[Joint, Key], pins: Pins) -> dict[str, Any]:
    """The settings under which the scan finds each key where it was pressed."""
    sides = [
        tuple(pin for pin in (*pins.rows, *pins.columns) if joint_of(pin, end) in found) for end in min(found)
    ]
    # A pad plugged in back to front has some rows on column pins, so the pins themselves may change sides.
    for rows, columns in ((pins.rows, pins.columns), sorted(sides, key=len, reverse=True)):
        grid = [joint_of(row, column) for row, column in product(rows, columns)]
        if set(grid) == set(found):
            keymap = tuple(found[joint].value for joint in grid)
            return {"pins.rows": rows, "pins.columns": columns, "pins.keymap": keymap}
    raise Trouble("pad-tangled")


def _named(joint: Joint, pins: Pins) -> str:
    wires = " - ".join("GND" if pin == GROUND else f"GPIO {pin}" for pin in joint)
    return next((f"{key} ({wires})" for key, own in joints_by_key(pins).items() if own == joint), wires)
