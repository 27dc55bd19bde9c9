"""How one game went, as history shows it."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct

from pegboard.common.entry_data import EntryData, Schema
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.common.sheet import SheetRow

Line = Sequence[EntryRecord]


class RacePoint(Struct):
    scores: tuple[int, ...]
    deal: int | None
    """The deal or the round, if known."""


class Odds(Struct):
    """As a deal began. A game that was played out closes with one that has no deal."""

    point: int = msgspec.field(name="at")
    """Its index in the race."""
    deal: int | None
    dealer: int | None
    win: list[float]


class ThrowReview(Struct):
    deal: int
    seat: int
    cards: list[str]
    thrown: list[str]
    best: list[str]
    points: float
    """How far the throw's mean is below the highest."""
    win: float | None
    """How much of the chance of winning it gave up, from 0 to 1."""


class HandShown(Struct):
    seat: int
    crib: bool
    cards: list[str]
    points: int
    claimed: int | None


class DealShown(Struct):
    """What is known of a deal. A card is its rank and suit, as `5D`, or only its rank if that was keyed."""

    deal: int
    dealer: int
    starter: str | None = None
    play: list[tuple[int, str]] = []
    """Each card in turn, after its seat."""
    hands: list[HandShown] = []


class Course(Struct):
    race: list[RacePoint]
    """The start, then each entry that moved a score."""
    odds: list[Odds] = []
    sheet: list[SheetRow] | None = None
    throws: list[ThrowReview] = []
    deals: list[DealShown] = []
    review: Struct | None = None
    no_review: str | None = None
    """Why there is no review, where a player might expect one."""


def in_force(line: Line) -> list[EntryRecord]:
    """The line, less the entries that a CHECK replaced."""
    entries: list[EntryRecord] = []
    for entry in line:
        if entry.replaces:
            del entries[-entry.replaces :]
        entries.append(entry)
    return entries


def readable(schema: Schema, line: Line) -> Iterator[tuple[EntryRecord, EntryData]]:
    """The entries in force, with their data. One bad entry must not cost a player all their statistics."""
    for entry in in_force(line):
        with contextlib.suppress(msgspec.ValidationError):
            yield entry, schema.read(entry)


def race(start: GameRecord, points: Iterable[RacePoint]) -> list[RacePoint]:
    moves = [RacePoint(start.scores, None)]
    for point in points:
        if point.scores != moves[-1].scores:
            moves.append(point)
    return moves


def scores_alone(start: GameRecord, line: Line) -> Course:
    return Course(race(start, (RacePoint(entry.scores, None) for entry in in_force(line))))
