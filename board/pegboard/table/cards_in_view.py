"""The cards that a camera has in view, and what the table needs of a game that can use them.

What was seen is never undone, so it is no `Node`. It is stored as a note, in the `seen` field of the entry
that was just made. Between entries it has a record of its own, which the next entry's note makes needless.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, Self

from msgspec import Struct

from pegboard.common.value import Value, replace
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt
from pegboard.table.state.session import Node, Session
from pegboard_engine.cards import Card
from pegboard_engine.game import G, Game

Place = tuple[float, float]


class InView(NamedTuple):
    card: Card
    place: Place | None = None
    """Its centre, from 0 to 1 across and down the picture."""


@dataclass(frozen=True, slots=True)
class Note:
    gist: object
    """The note is stored again only when this changes."""
    data: Struct = field(compare=False)


class Watcher(Protocol[G]):
    """What a game remembers of the cards that it was shown. It never changes."""

    def told(self, cards: Sequence[InView] | None, context: Context[G], stored: object = None) -> Self:
        """Brought up to date with the game and the cards in view. None is a camera that is not looking."""

    def note(self, context: Context[G]) -> Note | None:
        """What `told` is given as `stored` after a restart."""

    def prompt(self, usual: Prompt[G], context: Context[G]) -> Prompt[G]:
        """What to show, and to give the next key, in place of the usual prompt."""

    def answered(self, shown: Prompt[G]) -> Self:
        """After any key that was pressed while this prompt showed."""

    def outcome(self, usual: Prompt[G], context: Context[G]) -> Outcome[G] | None:
        """What the cards do with no key pressed."""

    def completed(self, commit: Commit, context: Context[G]) -> Commit:
        """The entry, with what the cards in view add to it."""

    def implied(self, node: Node[G]) -> bool:
        """Whether the entry was only inferred from a later card, so that it is undone with that card."""

    def unasked(self, node: Node[G]) -> bool:
        """Whether the players may not know of the entry, so that an UNDO is meant for the one before."""


class Watching(Value, Generic[G]):
    """A game's door to playing by sight. A board with no camera never calls `watcher`."""

    watcher: Callable[[], Watcher[G]]
    defaults: Changes
    """The settings that a board with a live camera starts with, unless others were chosen."""


class Sight(Value):
    """The table's side: the cards in view, and the watcher of the game that is being played."""

    cards: tuple[InView, ...] | None = None
    watching: Watching[Game] | None = None
    watcher: Watcher[Game] | None = None

    @property
    def in_use(self) -> bool:
        return self.cards is not None or self.watcher is not None

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(str(each.card) for each in self.cards or ())

    def following(self, watching: Watching[Game] | None, context: Context[Game], stored: object) -> Self:
        watcher = self.watcher if watching is self.watching else None
        if watching and not watcher and (self.cards is not None or stored is not None):
            watcher = watching.watcher()
        return replace(self, watching=watching, watcher=watcher and watcher.told(self.cards, context, stored))

    def prompt(self, usual: Prompt[Game], context: Context[Game]) -> Prompt[Game]:
        return self.watcher.prompt(usual, context) if self.watcher else usual

    def answered(self, shown: Prompt[Game]) -> Self:
        return replace(self, watcher=self.watcher.answered(shown)) if self.watcher else self

    def completed(self, commit: Commit, context: Context[Game]) -> Commit:
        return self.watcher.completed(commit, context) if self.watcher else commit

    def is_implied(self, session: Session[Game] | None) -> bool:
        return bool(self.watcher and session and self.watcher.implied(session.head))

    def is_unasked(self, node: Node[Game]) -> bool:
        return bool(self.watcher and self.watcher.unasked(node))
