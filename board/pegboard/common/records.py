"""What the table hands the journal, and gets back. This is the stored format: see docs/storage.md.

Seats and sides count from 1 here, as they do wherever a program outside can see them.
"""

from typing import Any

import msgspec
from msgspec import Struct

WITHDRAWN = -1
"""Where a game stands once its start has been undone."""
PLAUSIBLE_TIMES = range(1_735_689_600, 7_258_118_400)
"""Unix times from 2025 to 2200. A Pi with no clock, or with a flat battery, wakes in 1970 or 2000."""


class GameRecord(Struct, frozen=True):
    """The start of a game. Any earlier game is closed for good."""

    uuid: str
    game: str
    rules: dict[str, object]
    dealer: int
    names: tuple[str, ...]
    """By seat; empty for a seat with no name."""
    sides: tuple[int, ...]
    """For each seat, the side that it plays on."""
    scores: tuple[int, ...]
    """Before the first entry."""
    match_points: tuple[int, ...] = msgspec.field(default=(), name="tally")
    """Each side's game points before this game."""
    board: str | msgspec.UnsetType = msgspec.UNSET
    """The level at which the board itself plays the last seat, which has no name."""


class EntryRecord(Struct, frozen=True, gc=False):
    """An entry, which becomes its game's current one. A game's entries form a tree, since undo keeps them."""

    number: int
    """From 1 in each game, in the order made."""
    parent: int
    """The entry that was current, or 0 for the start."""
    kind: str
    data: dict[str, object]
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    """Sides. The game has ended while its current entry has winners."""
    replaces: int = 0
    """How many of the entries in force before it this one takes the place of, as a CHECK does."""


class Entered(Struct, frozen=True):
    uuid: str
    entry: EntryRecord


class Moved(Struct, frozen=True):
    """An undo or a redo: names the entry now current, 0 for the start, or WITHDRAWN."""

    uuid: str
    to: int


class Named(Struct, frozen=True):
    """New names for a game's seats."""

    uuid: str
    names: tuple[str, ...]


class Chosen(Struct, frozen=True):
    """A setting chosen on the board or the page, by its dotted name."""

    name: str
    value: Any


Write = GameRecord | Entered | Moved | Named | Chosen


class SavedGame(Struct, frozen=True):
    """The board's latest game, as a restart needs it."""

    start: GameRecord
    """With the seats' names as they now stand."""
    line: tuple[EntryRecord, ...]
    """From the first entry to the current one, parent before child."""
    next_number: int
    withdrawn: bool = False


def as_json(*structs: object) -> dict[str, Any]:
    """The fields of these structs in one JSON object, as they would read back."""
    return {
        name: value
        for each in structs
        for name, value in msgspec.json.decode(msgspec.json.encode(each)).items()
    }
