"""Records that are not as this release wrote them: each field is checked, unless a checksum covers it."""

import contextlib
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import decode

from pegboard.common.entry_data import Schema
from pegboard.common.errors import PegboardError
from pegboard.common.names import clean_name
from pegboard.common.records import PLAUSIBLE_TIMES, EntryRecord, GameRecord
from pegboard.common.value import Value, replace
from pegboard.settings.schema import MAX_SEATS
from pegboard.store.format import Game, Head, checksum_of, settings_of
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.play import EARLIER_TIMES, RESULT_ONLY, DamageError, Play, Step
from pegboard.store.tallies import Tally
from pegboard.store.transfer.source import LeftOut

ID = re.compile(r"[0-9a-z][0-9a-z.-]{0,79}")
FAULTS = (DamageError, PegboardError, RecursionError, ValueError, OverflowError, msgspec.DecodeError)
"""What the checks raise."""
_MAX_STEPS, _MAX_NUMBER = 100_000, 999_999
_TALLY = re.compile(rb'\{"names":\[[^{}]*"wins"[^{}]*\}')


class _Extras(Value):
    checksum: int | None = None
    latest: str | None = None


class _Settings(Value):
    choices: dict[str, Any]
    players: list[str]


class _Tallies(Value):
    tallies: list[Raw]


def brief(error: Exception) -> str:
    if type(error) is msgspec.DecodeError or isinstance(error, UnicodeError | RecursionError):
        return "its text is damaged, or cut short"
    return "".join(filter(str.isprintable, str(error)[:200])).rstrip(".")


def head_in(text: bytes) -> tuple[Head, list[LeftOut]]:
    """One bad part costs only itself."""
    head, faults, tallies = Head(), [], _TALLY.findall(text)

    @contextlib.contextmanager
    def leaving_out(kind: str, what: str) -> Iterator[None]:
        try:
            yield
        except FAULTS as error:
            faults.append(LeftOut(kind, f"{what}: {brief(error)}"))

    with leaving_out("settings", "the settings and the list of names"):
        extras = decode(text, type=_Extras)
        head = Head(latest=extras.latest)
        found = decode(text, type=_Settings)
        whole = replace(head, choices=found.choices, players=found.players)
        _need(extras.checksum in (None, checksum_of(settings_of(whole))), "they fail their checksum")
        _need(all(name and name.isprintable() for name in found.choices), "a choice has no proper name")
        _need(_is_plain(found.choices.values()), "a choice is not one that a board makes")
        _check_names(found.players + msgspec.convert(found.choices.get("names", []), list[str]))
        head = whole
    with leaving_out("tally", "the tallies"):
        tallies = decode(text, type=_Tallies).tallies
    for record in tallies:
        with leaving_out("tally", "a tally"):
            tally, checksum = decode(record, type=Tally), decode(record, type=_Extras).checksum
            _need(checksum in (None, checksum_of(tally)), "it fails its checksum")
            _need(all(tally.names), "it lacks a name")
            _check_names(tally.names)
            if len(tally.pair) == 2:
                head.tallies.append(tally)
            elif any(tally.wins):
                reason = "a tally of {} against {}, who are one player".format(*tally.names)
                faults.append(LeftOut("tally", reason, damage=False))
    return head, faults


def game_in(record: bytes, reports: AllReports) -> Stored:
    game, checksum = decode(record, type=Game), decode(record, type=_Extras).checksum
    play = game.play()
    game = game.with_steps(play.steps)
    if checksum != checksum_of(game):
        game = replace(game, figures=None)
        _check_game(game, play, reports)
        if checksum != old_checksum(game.start, play.steps):
            for entry in filter(None, (step.entry for step in play.steps)):
                _check_entry(entry, game.start, reports[game.start.game].schema)
            _need(checksum is None, "it fails its checksum")
    return stored_as(game, play)


def old_checksum(start: GameRecord, steps: list[Step]) -> int:
    """That of a game in an export of format 2. It leaves out the id and the names."""
    return zlib.crc32(msgspec.json.encode((replace(start, uuid="", names=()), steps), order="sorted"))


def _need(true: object, fault: str) -> None:
    if not true:
        raise DamageError(fault)


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        _need(clean_name(name) == name, f"the name {name!r} is not as a board writes it")


def _is_plain(values: Iterable[object], depth: int = 8) -> bool:
    """Whether they are nested no deeper than ours, and hold no number too large for a page's script."""
    for value in values:
        if isinstance(value, (list, dict)):
            if depth == 1 or not _is_plain(value.values() if isinstance(value, dict) else value, depth - 1):
                return False
        elif isinstance(value, int) and abs(value) >= 2**53:
            return False
    return True


def _check_game(game: Game, play: Play, reports: AllReports) -> None:
    start, seats = game.start, len(game.start.sides)
    only = {step.entry.kind for step in play.steps if step.entry} == {RESULT_ONLY}
    _need(ID.fullmatch(start.uuid), "its id is not one that a board makes")
    _need(start.game in reports, f"{start.game[:20]!r} is not a game that this Pegboard knows")
    _need(_is_plain([game.place, *start.rules.values()]), "its place or a rule is out of range")
    _need(2 <= seats <= MAX_SEATS and 1 - only <= start.dealer <= seats, "its seats are wrong")
    _need(only or reports[start.game].seats(start) == seats, "its seats do not match its rules")
    _need(set(start.sides) == set(range(1, len(start.scores) + 1)), "its seats do not match its scores")
    _need(max(map(abs, start.scores + start.match_points)) <= _MAX_NUMBER, "a score is too large")
    _need(len(play.steps) <= _MAX_STEPS, f"it has more than {_MAX_STEPS:,} steps")
    for names in (start.names, *game.names):
        _need(len(names) <= MAX_SEATS, "it has more names than seats")
        _check_names(names)
    for at in {game.at, *(step.at for step in play.steps)}:
        _need(at is None or at in (EARLIER_TIMES if only else PLAUSIBLE_TIMES), "a time is out of range")


def _check_entry(entry: EntryRecord, start: GameRecord, schema: Schema) -> None:
    sides = len(start.scores)
    sound = (
        0 <= entry.replaces < entry.number <= _MAX_NUMBER
        and len(entry.scores) == sides
        and max(map(abs, entry.scores)) <= _MAX_NUMBER
        and len({side for side in entry.winners if 1 <= side <= sides}) == len(entry.winners)
        and _is_plain(entry.data.values())
    )
    try:
        _need(sound, "it is not one that a board makes")
        if (entry.kind, entry.number) != (RESULT_ONLY, 1):
            schema.read(entry)
    except FAULTS as error:
        raise DamageError(f"entry {entry.number}: {error}") from error
