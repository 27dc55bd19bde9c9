"""One player's statistics in one type of game. docs/history.md says what each figure counts."""

from collections import Counter
from typing import Generic, TypeVar

from msgspec import Struct, field

from pegboard.common.i18n import decimal
from pegboard.store.stats.per_game import BEST_HANDS, Figures, Hand

P_co = TypeVar("P_co", bound=Struct, covariant=True)
NO_FIGURE = "-"


class Record(Struct):
    games: int = 0
    wins: int = 0
    skunks: int = 0
    double_skunks: int = 0
    skunked: int = 0
    streak: int = 0
    longest_streak: int = 0

    def add(self, won: bool, skunk: int) -> None:
        self.games += 1
        if won:
            self.wins += 1
            self.skunks += skunk > 0
            self.double_skunks += skunk > 1
            self.streak += 1
            self.longest_streak = max(self.longest_streak, self.streak)
        else:
            self.skunked += skunk > 0
            self.streak = 0


class Standing(Struct):
    """What clubs rank a player by."""

    label: str = ""
    games: int = 0
    game_points: int = 0
    wins: int = 0
    spread: int = 0

    def add(self, game_points: int, won: bool, spread: int) -> None:
        self.games += 1
        self.game_points += game_points
        self.wins += won
        self.spread += spread


class Mean(Struct):
    mean: float | None
    points: int
    count: int
    """How many hands, deals or games it rests on."""

    @property
    def cell(self) -> str | tuple[str, str]:
        return NO_FIGURE if self.mean is None else (decimal(self.mean), f" ({self.count})")


class PlayerTotals(Struct):
    """The figures of all a player's games, added up."""

    record: Record = field(default_factory=Record)
    earned: Standing = field(default_factory=Standing)
    sums: Counter[str] = field(default_factory=Counter)
    best: list[tuple[Hand, str, int | None]] = []
    """Each with its game's id and the time that it ended."""
    trend: list[tuple[dict[str, int], str, int | None]] = []
    """Each game's `trend`, with its id and the time that it ended, oldest first."""

    def add(self, figures: Figures, uuid: str, at: int | None) -> None:
        sums = self.sums
        for name, amount in figures.sums.items():
            sums[name] = sums.get(name, 0) + amount
        if figures.trend:
            self.trend.append((figures.trend, uuid, at))
        if figures.best and (len(self.best) < BEST_HANDS or figures.best[0].points > self.best[-1][0].points):
            self.best += [(hand, uuid, at) for hand in figures.best]
            self.best = sorted(self.best, key=lambda held: -held[0].points)[:BEST_HANDS]

    def sample(self, name: str, points: int) -> None:
        self.sums[f"{name}.points"] += points
        self.sums[f"{name}.count"] += 1

    def mean(self, name: str) -> Mean:
        points, count = self.sums[f"{name}.points"], self.sums[f"{name}.count"]
        return Mean(points / count if count else None, points, count)


class Player(Struct, Generic[P_co], frozen=True):
    """The totals as they are reported."""

    name: str
    seat: int | None
    """Seats with no name count as one player for each seat number."""
    label: str
    record: Record
    score: Mean
    own: P_co
    """What this type of game alone counts."""
