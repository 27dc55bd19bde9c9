"""Carrying a match from one game to the next. Its points belong to the players, not to their seats."""

from typing import Generic

from pegboard.common.value import Value
from pegboard.table.state.session import Session
from pegboard_engine.game import G_co, Game


class Rematch(Value, Generic[G_co]):
    last: Session[G_co]
    seats: tuple[int, ...]
    """For each seat of the last game, where its player sits now."""


def seats_now(game: Game, before: tuple[str, ...], now: tuple[str, ...]) -> tuple[int, ...] | None:
    """Where each player has gone. None if there is a new player, or if partners have changed."""
    old, new = [name.casefold() for name in before], [name.casefold() for name in now]
    if len(old) != len(new) or any(name and name not in new for name in old):
        return None
    # A player with no name may have been given one, and is in a seat that no named player took.
    free = [seat for seat, name in enumerate(new) if not name or name not in old]
    stayed = {seat for seat in free if not old[seat]}
    others = (seat for seat in free if seat not in stayed)
    seats = tuple(
        new.index(name) if name else seat if seat in stayed else next(others) for seat, name in enumerate(old)
    )
    moves = {(game.sides[was], game.sides[seat]) for was, seat in enumerate(seats)}
    return seats if len(moves) == len(game.scores) else None


def reseated(game: Game, points: tuple[int, ...], seats: tuple[int, ...] | None) -> tuple[int, ...]:
    """Each side's match points, once its players are in these seats. New players start with none."""
    came_from = {game.sides[seat]: game.sides[was] for was, seat in enumerate(seats or ())}
    return tuple(points[came_from[side]] if seats else 0 for side in range(len(points)))
