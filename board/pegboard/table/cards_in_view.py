"""The cards that a camera has in view, and what the table needs of a game that can use them.

What was seen is never undone, so it is no `Node`. It is stored as a note, in the `seen` field of the entry
that was just made. Between entries it has a record of its own, which the next entry's note makes needless.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, Self

from msgspec import Struct

from pegboard.common.value import Value
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt
from pegboard.table.state.session import Node
from pegboard_engine.cards import Card
from pegboard_engine.game import G

Place = tuple[float, float]


class InView(NamedTuple):
    card: Card
    place: Place | None = None
    """Its centre, from 0 to 1 across and down the picture."""


Look = tuple[InView, ...] | None
"""All the cards in view at one moment, or None if no camera is looking."""


class Sight(Value, Generic[G]):
    """Cards in view that change nothing. A game that uses them overrides the methods."""

    cards: Look

    def note(self) -> tuple[object, Struct] | None:
        """A gist, and what to store for a restart whenever the gist changes."""
        return None

    def prompt(self, usual: Prompt[G], context: Context[G]) -> Prompt[G]:
        """What to show, and to give the next key, in place of the usual prompt."""
        return usual

    def answered(self, shown: Prompt[G]) -> Self:
        """After any key that was pressed while this prompt showed."""
        return self

    def outcome(self, usual: Prompt[G]) -> Outcome[G] | None:
        """What the cards do with no key pressed."""
        return None

    def completed(self, commit: Commit, context: Context[G]) -> Commit:
        """The entry, with what the cards in view add to it."""
        return commit

    def is_implied(self, node: Node[G]) -> bool:
        """Whether the entry was only inferred from a later card, so that it is undone with that card."""
        return False

    def is_unasked(self, node: Node[G]) -> bool:
        """Whether the players may not know of the entry, so that an UNDO is meant for the one before."""
        return False


class Watching(Value, Generic[G]):
    """A game's door to playing by sight."""

    follow: Callable[[Sight[G], Context[G], object], Sight[G]]
    """Brings a sight up to date with the game. After a restart it is also given the stored note."""
    defaults: Changes
    """The settings that a board with a live camera starts with, unless others were chosen."""
