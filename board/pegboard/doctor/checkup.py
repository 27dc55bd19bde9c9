"""What every check is given: the board, and the builder who says what it does."""

import sys
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args

import click

from pegboard.common.findings import Finding
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, PAD, Key
from pegboard.common.layout import LANES
from pegboard.common.signals import Picture, Tune
from pegboard.common.value import Value, field
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.hardware import Hardware
from pegboard.devices.keypad import SCAN_EVERY
from pegboard.devices.probe import Joint
from pegboard.settings.hardware import Order
from pegboard.settings.schema import Settings

T = TypeVar("T")

KEY_SECONDS = 15
_STEADY_READINGS = 3
_LONGEST_ANSWER = 200


class Unanswered(Exception):
    """The builder skipped a question."""

    def finding(self) -> Finding:
        return Finding("skipped", _("The question was not answered."))


class Builder:
    """The person at a terminal. Questions go to standard error, so that the report can be piped."""

    def __init__(self, pause: Callable[[float], None] = time.sleep) -> None:
        self._pause = pause

    def sees_on_screen(self, picture: Picture) -> str:
        sights = {
            "right": _("An arrow that points up, in a frame with all four sides"),
            "dark": _("Nothing"),
            "garbled": _("A frame with a side missing, or a scramble"),
            "upside-down": _("An arrow that points down"),
        }
        return _ask(_("What does the screen show?"), sights)

    def hears(self, buzzer: Buzzer, tune: Tune) -> bool:
        return _hears(lambda: buzzer.play(tune, self._pause), _("Did the buzzer play three rising notes?"))

    def hears_speech(self, play: Callable[[], None]) -> bool:
        return _hears(play, _("Did the speaker count a hand aloud?"))

    def gets_ready_for_keys(self) -> None:
        _say(_("You will be asked for each key in turn. Whatever is printed on them, the pad's keys are:"))
        for row in PAD:
            _say("  " + "".join(f"{key:7}" for key in row).rstrip())
        _say(_("If a key does nothing, wait {seconds} seconds for the next.").format(seconds=KEY_SECONDS))
        _ask(_("Ready?"), {True: _("Yes")})

    def presses(self, key: Key, joints: Callable[[], set[Joint]]) -> Joint | None:
        """What the key joined, or None if nothing came."""
        if key in BUTTONS:
            _say(_("Press the button of lane {lane}.").format(lane=BUTTONS.index(key) + 1))
        else:
            row, column = next((r, keys.index(key)) for r, keys in enumerate(PAD) if key in keys)
            text = _("Press {key} (row {row}, column {column}).")
            _say(text.format(key=key, row=row + 1, column=column + 1))
        if self._steady(joints, 0) is None:
            return None
        pressed = self._steady(joints, 1)
        return pressed.pop() if pressed else None

    def sees_lane(self) -> int | None:
        """The lane that is lit, from 0."""
        lanes = {lane: _("Lane {lane}").format(lane=lane + 1) for lane in range(LANES)}
        return _ask(_("Which lane is lit at its start? Lane 1 is the top row."), lanes | {None: _("None")})

    def sees_colours(self) -> str:
        """The three bands from the start of the lit lane, such as "grb", or "" for anything else."""
        names = {"r": _("red"), "g": _("green"), "b": _("blue")}
        orders = {order: ", ".join(names[colour] for colour in order) for order in get_args(Order)}
        return _ask(_("What are its three colours, from the start?"), orders | {"": _("Something else")})

    def sees_whole_lane(self) -> bool:
        question = _("Is every hole of that lane now dimly lit, and only its lamp bright?")
        return _ask(question, {True: _("Yes"), False: _("No")})

    def _steady(self, joints: Callable[[], set[Joint]], count: int) -> set[Joint] | None:
        """Wait until that many switches are closed, and have stopped bouncing."""
        last, times = None, 0
        for _reading in range(round(KEY_SECONDS / SCAN_EVERY)):
            now = joints()
            last, times = now, times + 1 if now == last else 1
            if len(now) == count and times >= _STEADY_READINGS:
                return now
            self._pause(SCAN_EVERY)
        return None


class Checkup(Value):
    hardware: Hardware
    settings: Settings
    builder: Builder
    learnt: dict[str, Any] = field(default_factory=dict)
    """How the board turned out to be wired, as settings by dotted name."""


def _hears(play: Callable[[], None], question: str) -> bool:
    answer = None
    while answer is None:
        play()
        answer = _ask(question, {True: _("Yes"), False: _("No"), None: _("Play it again")})
    return answer


def _say(text: str, end: str = "\n") -> None:
    click.echo(f"  {text}{end}", err=True, nl=False)


def _ask(question: str, answers: Mapping[T, str]) -> T:
    _say(question)
    numbered = {str(number): answer for number, answer in enumerate(answers, 1)}
    for number, answer in numbered.items():
        _say(f"  {number}  {answers[answer]}")
    while True:
        _say(_("Type its number, or S to skip:"), end=" ")
        line = sys.stdin.buffer.readline(_LONGEST_ANSWER) if sys.stdin else b""
        if not line or not sys.stdin.isatty():
            click.echo(err=True)
        typed = line.decode("utf-8-sig", errors="replace").strip().lower()
        if typed in numbered:
            return numbered[typed]
        # Only a person can be asked again.
        if typed == "s" or not line or not sys.stdin.isatty():
            raise Unanswered
