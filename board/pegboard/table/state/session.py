"""A game and its entries so far: the one source for undo, resume and the lists of entries."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic

from pegboard.common.records import GameRecord
from pegboard.common.value import Value
from pegboard_engine.entries import Entry
from pegboard_engine.game import G_co


@dataclass(frozen=True, slots=True)
class Close(Entry):
    """Put away a game that is over."""

    new_match: bool = False


@dataclass(frozen=True, slots=True)
class Abandon(Entry):
    """Put away a game that nobody won."""

    new_match: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Node(Generic[G_co]):
    """An entry, and the game that it led to. Number 0 is the start."""

    number: int
    entry: Entry | None
    """None at the start, and for a stored entry that today's rules cannot take."""
    game: G_co
    parent: "Node[G_co] | None" = field(default=None, repr=False)
    """Where an undo goes."""
    base: "Node[G_co] | None" = field(default=None, repr=False)
    """What the entry was worked out from: the parent, unless it replaced the parent as a CHECK does."""

    def in_force(self) -> Iterator["Node[G_co]"]:
        """The entries that are neither undone nor replaced, newest first."""
        node = self
        while node.base is not None:
            yield node
            node = node.base

    def back(self, entries: int) -> "Node[G_co]":
        node = self
        for _step in range(entries):
            node = node.base or node
        return node


class Session(Value, Generic[G_co]):
    start: GameRecord
    head: Node[G_co]
    withdrawn: bool = False
    """Its start has been undone."""

    @property
    def open(self) -> bool:
        """Whether the game is on the table, being played or just won."""
        return not self.withdrawn and not isinstance(self.head.entry, Close | Abandon)

    @property
    def match_points(self) -> tuple[int, ...]:
        """What the next game of this kind carries on from."""
        entry = self.head.entry
        return () if isinstance(entry, Close | Abandon) and entry.new_match else self.head.game.match_points
