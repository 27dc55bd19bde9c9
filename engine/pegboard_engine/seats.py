"""Values kept by seat or by side."""

from functools import cache
from typing import TypeVar

T = TypeVar("T")


def with_item(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


@cache
def from_the_left(dealer: int, seats: int) -> tuple[int, ...]:
    """Every seat, clockwise from the dealer's left round to the dealer."""
    return tuple((dealer + step) % seats for step in range(1, seats + 1))


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    best = max(scores)
    return tuple([side for side, score in enumerate(scores) if score == best])
