"""What each type of game gives the store, so that the store can report on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from pegboard.common.entry_data import Schema
from pegboard.common.records import GameRecord
from pegboard.common.value import Value
from pegboard.store.course import Course, Line, scores_alone
from pegboard.store.stats.per_game import Figures, Standings
from pegboard.store.stats.per_player import Player, PlayerTotals
from pegboard.store.stats.tables import Section, records

P = TypeVar("P", bound=Struct)


class Reports(Value, Generic[P]):
    """`P` is a player's statistics in this game, beyond the wins and scores that every game has."""

    title: Callable[[], str]
    schema: Schema
    player: Callable[[PlayerTotals], P]
    figures: Callable[[GameRecord, Line], list[Figures]] = lambda start, line: []
    """What one game adds to each seat's totals."""
    sections: Callable[[Sequence[Player[P]]], Iterable[Section]] = lambda players: [records(players)]
    """The tables that `pegboard stats` prints."""
    course: Callable[[GameRecord, Line], Course] = scores_alone
    takes_tallies: bool = False
    """Whether a tally, the wins from before this board, counts for this kind of game."""
    game_points: Callable[[GameRecord, int], int] | None = None
    """What a win earns, given its skunk. A game that has them is reported by the evening too."""
    standings: Callable[[GameRecord, Line], Standings | None] | None = None
    """For a game whose final scores do not say how its players ranked."""
    skunks: Callable[[GameRecord, tuple[int, ...]], tuple[int, ...]] | None = None
    """From the final scores, how badly each side was skunked: 0 for not at all."""
    study: Callable[[GameRecord, Line], list[Figures]] | None = None
    """As `figures`, but too slow for a key or an import to wait for. A running board does it on a thread."""
    seats: Callable[[GameRecord], int] = lambda start: len(start.sides)
    """How many a game's rules call for. Raises msgspec.ValidationError if they are not that game's."""
    counting: int = 1
    """Raise it when `figures`, `standings` or `study` changes, and stored games are counted again."""


AllReports = Mapping[str, Reports[Any]]
"""By the game's name."""


def reports_on(game: str, known: AllReports) -> Reports[Any]:
    """A game that this release does not know still has its result."""
    return known.get(game) or Reports(lambda: game, Schema(), lambda totals: Struct())
