"""What one game adds to each of its players' statistics. Figures are by seat, so names may change freely."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

BEST_HANDS = 3


class Hand(Struct, frozen=True, array_like=True):
    points: int
    crib: bool
    starter: int | None
    ranks: tuple[int, ...]


def best_of(hands: Iterable[Hand]) -> list[Hand]:
    """Of equal hands, the earlier stands."""
    return sorted(hands, key=lambda hand: -hand.points)[:BEST_HANDS]


class Figures(Struct, array_like=True):
    sums: dict[str, int] = {}
    best: list[Hand] = []
    trend: dict[str, int] = {}
    """These are not added up, but kept game by game."""

    def add(self, name: str, amount: int = 1) -> None:
        if amount:
            self.sums[name] = self.sums.get(name, 0) + amount

    def sample(self, name: str, points: int) -> None:
        """Count one more towards a mean."""
        self.add(f"{name}.points", points)
        self.add(f"{name}.count")


class Standings(NamedTuple):
    """Both fields list sides, counted from 1."""

    ranking: tuple[int, ...]
    """The best first."""
    out: tuple[int, ...] = ()


class Counted(Struct, frozen=True, omit_defaults=True):
    """What is kept with an ended game, so that it need not be replayed."""

    counting: int
    """The `Reports.counting` that it was worked out by."""
    seats: list[Figures] = []
    standings: Standings | None = None
    studied: list[Figures] | None = None
