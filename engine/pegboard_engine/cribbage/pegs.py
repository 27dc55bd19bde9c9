"""The pegs in their lanes, and the instant end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pegboard_engine.copying import replace
from pegboard_engine.seats import with_item


@dataclass(frozen=True)
class Pegs:
    goal: int
    front: tuple[int, ...]
    back: tuple[int, ...]
    spare: int = 0
    """The points pegged past the goal, which a mend uses up before it reopens the game."""

    @property
    def out(self) -> int | None:
        """The side that has reached the goal. The rules say whether that wins."""
        return self.front.index(self.goal) if self.goal in self.front else None

    @property
    def uncut(self) -> tuple[int, ...]:
        """The scores, with any points past the goal."""
        return tuple(front + self.spare * (front == self.goal) for front in self.front)

    def scored(self, side: int, points: int) -> Self:
        """Peg in the ordinary way. Once someone is out, nothing more moves forward."""
        return self if self.out is not None and points >= 0 else self._moved(side, points)

    def mended(self, changes: Sequence[int]) -> Self:
        """Move every side at once. Those going back move first, so a win can pass from one to another."""
        pegs = self
        for side in sorted(range(len(changes)), key=changes.__getitem__):
            pegs = pegs._moved(side, changes[side])
        return pegs

    def _moved(self, side: int, by: int) -> Self:
        was, out = self.front[side], self.out
        wanted = max(0, was + by + (self.spare if side == out else 0))
        rival_is_out = out not in (None, side)
        front = min(wanted, self.goal - rival_is_out)
        back = was if front > was else min(self.back[side], front)
        spare = self.spare if rival_is_out else wanted - front
        return replace(
            self, front=with_item(self.front, side, front), back=with_item(self.back, side, back), spare=spare
        )
