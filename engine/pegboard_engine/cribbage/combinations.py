"""The things that score in cribbage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pegboard_engine.cards import Card

Kind = Literal["fifteen", "pair", "run", "flush", "nobs", "thirty-one", "go", "heels"]


class Score(NamedTuple):
    """A combination, by the places of its cards. The pad has no suits, so the rules work on ranks."""

    kind: Kind
    indices: tuple[int, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Combination:
    """Cards that score together. Three or four of a rank are one `pair`, worth 6 or 12."""

    kind: Kind
    cards: tuple[Card, ...]
    points: int


def total(scores: Iterable[Score]) -> int:
    return sum([score.points for score in scores])


def of_a_rank(indices: tuple[int, ...]) -> Score:
    """Two points for each pair that can be picked from the cards."""
    return Score("pair", indices, len(indices) * (len(indices) - 1))


def with_cards(scores: Iterable[Score], cards: Sequence[Card]) -> list[Combination]:
    return [
        Combination(kind, tuple(cards[index] for index in indices), points)
        for kind, indices, points in scores
    ]


def certainly_overlooked(held: Sequence[tuple[str, int]], missed: int) -> set[str]:
    """Of these kinds and their points, the kinds without which no set adds up to the points missed."""
    if not _can_make(held, missed):
        return set()
    return {kind for kind, _points in held if not _can_make((it for it in held if it[0] != kind), missed)}


def likeliest_overlooked(held: Sequence[tuple[str, int]], missed: int) -> str:
    """The kind to send a learner looking for."""
    certain = certainly_overlooked(held, missed)
    return max(held, key=lambda it: (it[0] in certain, it[1] <= missed or it[0] == "pair"))[0]


def _can_make(held: Iterable[tuple[str, int]], wanted: int) -> bool:
    sums = {0}
    for kind, points in held:
        # Three of a kind is three pairs, and a player may see just one of them.
        for piece in [2] * (points // 2) if kind == "pair" else [points]:
            sums |= {made + piece for made in sums}
    return wanted in sums
