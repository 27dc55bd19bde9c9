"""Which cards lie together. Distances are shares of the picture."""

from collections.abc import Iterable
from math import dist, inf

from pegboard.table.cards_in_view import Place

_SAME = 0.012
"""Places this close count as the same. The cards of a tight fan are further apart."""
_MOVED = 0.05
TOUCHING = 0.07
ONE_ROW = 0.16
"""The widest gap between two cards of a row."""


def same(one: Place | None, other: Place | None) -> bool:
    return one is not None and other is not None and dist(one, other) <= _SAME


def moved(one: Place | None, other: Place | None) -> bool:
    return one is not None and other is not None and dist(one, other) > _MOVED


def gap(place: Place | None, others: Iterable[Place | None]) -> float:
    """How far off the nearest of the others is."""
    return min([dist(place, other) for other in others if other], default=inf) if place else inf


def is_beside(place: Place | None, others: Iterable[Place | None]) -> bool:
    return gap(place, others) <= ONE_ROW


def lies_with_others(
    place: Place | None, own: Iterable[Place | None], others: Iterable[Place | None]
) -> bool:
    """Whether a card has clearly joined the other players' cards, and not this player's own."""
    to_own, to_others = gap(place, own), gap(place, others)
    return to_others < (TOUCHING if to_own == inf else min(0.75 * to_own, to_own - 0.03))
