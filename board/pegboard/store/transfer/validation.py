"""Checking each field of an imported record that has no checksum of the current format."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec

from pegboard.common.entry_data import Schema
from pegboard.common.errors import PegboardError
from pegboard.common.names import clean_name
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.settings.schema import MAX_SEATS
from pegboard.store.format import Game, Head
from pegboard.store.game_type import AllReports
from pegboard.store.play import EARLIER_TIMES, PLAUSIBLE_TIMES, RESULT_ONLY, DamageError, Play
from pegboard.store.tallies import Tally

MAX_STEPS = 100_000
FAULTS = (msgspec.DecodeError, DamageError, PegboardError, RecursionError, ValueError, OverflowError)
"""What the checks raise."""
_MAX_NUMBER = 999_999
_MAX_DEPTH = 8
_NESTING = (list, dict)
_MAX_EXACT = 2**53
_ID = re.compile(r"[0-9a-z][0-9a-z.-]{0,79}")


class Known(NamedTuple):
    """What an import is told of the games."""

    reports: AllReports
    seats: Callable[[GameRecord], int]
    """How many a game's rules call for. Raises msgspec.ValidationError if they are not that game's."""


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def _need(true: object, fault: str) -> None:
    if not true:
        raise DamageError(fault)


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        _need(clean_name(name) == name, f"the name {name!r} is not as a board writes it")


def _is_plain(values: Iterable[object], depth: int = _MAX_DEPTH) -> bool:
    """Whether they are nested no deeper than ours, and hold no number too large for a page's script."""
    for value in values:
        if type(value) is int:
            if not -_MAX_EXACT < value < _MAX_EXACT:
                return False
        elif isinstance(value, _NESTING):
            inner = value.values() if isinstance(value, dict) else value
            if depth == 1 or not _is_plain(inner, depth - 1):
                return False
    return True


def check_settings(head: Head) -> None:
    _need(all(name and name.isprintable() for name in head.choices), "a choice has no proper name")
    _need(_is_plain(head.choices.values()), "a choice is not one that a board makes")
    _check_names([*head.players, *msgspec.convert(head.choices.get("names", ()), tuple[str, ...])])


def check_tally(tally: Tally) -> None:
    _need(all(tally.names), "it lacks a name")
    _check_names(tally.names)


def check_game(game: Game, play: Play, known: Known) -> None:
    start, reports = game.start, known.reports
    _need(is_id(start.uuid), "its id is not one that a board makes")
    _need(start.game in reports, f"{start.game[:20]!r} is not a game that this Pegboard knows")
    _need(_is_plain(start.rules.values()), "its rules are not those of a game")
    only = bool(play.steps) and all(step.entry and step.entry.kind == RESULT_ONLY for step in play.steps)
    _need(
        2 <= len(start.sides) <= MAX_SEATS and 1 - only <= start.dealer <= len(start.sides),
        "its seats are wrong",
    )
    _need(only or known.seats(start) == len(start.sides), "its seats do not match its rules")
    _need(set(start.sides) == set(range(1, len(start.scores) + 1)), "its seats do not match its scores")
    _need(
        all(abs(number) <= _MAX_NUMBER for number in (*start.scores, *start.match_points)),
        "a score is too large",
    )
    _need(abs(game.place) < _MAX_EXACT, "its place is out of range")
    _need(len(play.steps) <= MAX_STEPS, f"it has more than {MAX_STEPS:,} steps")
    for names in (start.names, *game.names):
        _need(len(names) <= MAX_SEATS, "it has more names than seats")
        _check_names(names)
    for at in {game.at, *(step.at for step in play.steps)}:
        _need(at is None or at in (EARLIER_TIMES if only else PLAUSIBLE_TIMES), "a time is out of range")
    for step in play.steps:
        if step.entry is not None:
            _check_entry(step.entry, start, None if only else reports[start.game].schema)


def _check_entry(entry: EntryRecord, start: GameRecord, schema: Schema | None) -> None:
    sides = len(start.scores)
    sound = (
        (schema is None or entry.kind in schema.kinds)
        and entry.number <= _MAX_NUMBER
        and 0 <= entry.replaces < entry.number
        and len(entry.scores) == sides
        and -_MAX_NUMBER <= min(entry.scores) <= max(entry.scores) <= _MAX_NUMBER
        and len(set(entry.winners)) == len(entry.winners)
        and all(1 <= side <= sides for side in entry.winners)
        and _is_plain(entry.data.values())
    )
    _need(sound, f"entry {entry.number} is not one that a board makes")
    try:
        if schema:
            schema.read(entry)
    except msgspec.ValidationError as error:
        raise DamageError(f"entry {entry.number}: {error}") from error
