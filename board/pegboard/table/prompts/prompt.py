"""A prompt is what the board is asking for. It never changes: a key gives an outcome, or is refused."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import ClassVar, Generic, TypeAlias

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.names import seated
from pegboard.common.ports import Host
from pegboard.common.value import Value, replace
from pegboard.settings.schema import Settings
from pegboard.table.prompts.options import Changes
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Scene, go_on, offer
from pegboard.table.screen.text import Text, Who, message, team, written
from pegboard.table.screen.track import Track
from pegboard.table.state.for_programs import Figures, Sums
from pegboard.table.state.match import Rematch
from pegboard.table.state.session import Node, Session
from pegboard_engine.entries import Entry
from pegboard_engine.game import G_co, G_contra, Game

_LINES_A_PAGE, _LARGE_ROWS_A_PAGE = 5, 2


class Refused(Exception):
    """A key that is not taken. The title says why, and the advice what to do."""

    def __init__(self, title: Text, advice: Text, **fields: Text) -> None:
        """A title or an advice that is a string is a template. They share the fields, and `{undo}`."""
        super().__init__(title, advice)
        self.title, self.advice = (
            message(text, full="", undo=Key.UNDO, **fields) if isinstance(text, str) else text
            for text in (title, advice)
        )
        self.number_cleared = False

    def in_words(self, names: Names) -> str:
        title, advice = written(self.title, names), written(self.advice, names)
        return f"{title} {advice}" if title.endswith(("?", "!")) else f"{title}. {advice}"


class Ruled(Refused):
    """A refusal that keying the same again would not get past, so the screen does not suggest that."""


class Context(Value, Generic[G_co]):
    """All that a prompt may look at."""

    settings: Settings
    session: Session[G_co]
    """The game on the table. Between games it is the next one, as it would begin."""
    on_table: bool
    rematch: Rematch[G_co] | None
    """Between games: the last one, if the same players are to play the same game again."""
    players: Callable[[], list[str]]
    entry_ended: bool = False
    """Whether a key of the pad has come since the newest entry. Until then, a button may add to it."""
    suit: str | None = None
    """Of the card that the key stands for, if it was tapped on the page."""

    @property
    def name(self) -> str:
        return self.session.start.game

    @property
    def head(self) -> Node[G_co]:
        return self.session.head

    @property
    def game(self) -> G_co:
        return self.head.game

    @property
    def names(self) -> Names:
        start = self.session.start
        partners = len(set(start.sides)) < len(start.sides)
        return Names(self.settings.language, start.names, partners, bool(start.board))

    @property
    def renamable(self) -> bool:
        """Whether new names are for this game as well as the next. A won game keeps its names."""
        return self.on_table and not (self.game.winners and any(self.session.start.names))

    @property
    def seating(self) -> tuple[str, ...]:
        """The names that a choice of names would replace."""
        if self.renamable or not self.on_table:
            return self.session.start.names[: -1 if self.session.start.board else None]
        return seated(self.settings.names, self.settings.rules[self.settings.game].players)

    def side(self, side: int) -> Who:
        return team(self.game, side)


class Prompt(Value, Generic[G_contra]):
    in_menu: ClassVar[bool] = False
    holds_choices: ClassVar[bool] = False
    """Where the menu comes back to after a choice."""
    takes_undo: ClassVar[bool] = False
    """Whether UNDO is just another key here."""
    cue: ClassVar[Cue] = Cue.KEY
    pause: ClassVar[float | None] = None
    """Where it is the board's own turn: the seconds after which it presses OK itself."""

    @property
    def typing(self) -> bool:
        """Whether a number is being typed, which a refusal clears."""
        return False

    @property
    def doubt(self) -> Sums | None:
        """If it tells of a miscount, which is spoken however little the voice is set to say."""
        return None

    @abstractmethod
    def press(self, key: Key, context: Context[G_contra]) -> "Outcome[G_contra]": ...

    @abstractmethod
    def scene(self, context: Context[G_contra]) -> Scene: ...

    def cleared(self) -> "Prompt[G_contra] | None":
        """This prompt without its number, if it holds later keys that a refusal must keep."""
        return None

    def uses_up(self) -> bool:
        """Whether UP has a meaning of its own here. After an UNDO, GO gives that meaning back."""
        return False

    def unsaved(self, context: Context[G_contra]) -> Refused | None:
        """What to say if this page of the menu is left now."""
        return None

    def track(self, context: Context[G_contra], usual: Track) -> Track:
        return usual


class TakesNumber(Prompt[G_contra], kw_only=True):
    typed: str = ""
    """The digits so far."""

    @property
    def typing(self) -> bool:
        return bool(self.typed)


class Notice(Value, Generic[G_contra]):
    """A verdict. It has the whole screen until the next key."""

    @abstractmethod
    def scenes(self) -> Iterable[Scene]:
        """The arrows turn from one to the next."""

    def pages(self, large_print: bool) -> Iterator[Scene]:
        """The scenes, each made only when it is reached. Too many rows run on to further pages."""
        for scene in self.scenes():
            if large_print and scene.cards and scene.title:
                # The result stays large, and the cards, which the players have in front of them, come next.
                yield replace(scene, cards=None)
                scene = Scene(cards=scene.cards, hints=scene.hints)
            size = _LARGE_ROWS_A_PAGE if large_print else _LINES_A_PAGE - bool(scene.title)
            for top in range(0, len(scene.rows) or 1, size):
                more = (offer(Key.DOWN, _("more")), go_on()) if top + size < len(scene.rows) else None
                yield replace(scene, rows=scene.rows[top : top + size], hints=more or scene.hints)

    def aloud(self, page: int, everything: bool) -> Sequence[Text] | None:
        """What to say in place of the page, for a listener who hears everything or only the scores."""
        return None

    @property
    def cue(self) -> Cue:
        return Cue.PEG

    @property
    def figures(self) -> Figures | None:
        """For the state's `verdict`."""
        return None

    def again(self) -> "Outcome[G_contra] | None":
        """What CHECK does while this shows."""
        return None


class Commit(Value):
    entry: Entry
    replaces: int = 0
    implied: tuple[Entry, ...] = ()
    """Entries that the players left out. They are made first, and `replaces` then applies to the first."""


class Begin(Value):
    dealer: int


class Choose(Value):
    changes: Changes


class Stay(Value, Generic[G_contra]):
    """Swap the prompt for this one, leaving nothing for UNDO to take back."""

    prompt: Prompt[G_contra]


class Return(Value, Generic[G_contra]):
    """Go back to the menu page that holds the choices, as this page."""

    prompt: Prompt[G_contra]


class Then(Value, Generic[G_contra]):
    """An outcome, and then keys for the prompt that it leads to. If one is refused, none of it happens."""

    first: "Outcome[G_contra]"
    keys: tuple[Key, ...]


class Ask(Value):
    """Have the machine do something, and then carry out the outcomes that this gives."""

    job: "Callable[[Host], Sequence[Outcome[Game]]]"


class Request(Enum):
    BACK = auto()
    LEAVE = auto()


Outcome: TypeAlias = (
    Prompt[G_contra]
    | Notice[G_contra]
    | Stay[G_contra]
    | Return[G_contra]
    | Then[G_contra]
    | Commit
    | Begin
    | Choose
    | Ask
    | Request
)


def typed_with(typed: str, key: Key, most_digits: int = 2) -> str:
    """The number with one more digit."""
    if len(typed) >= most_digits:
        raise Refused(_("Too long"), _("{number} has too many digits."), number=typed + key)
    return typed + key


def refuse_stray(key: Key, advice: str) -> Refused:
    """For a key that has no meaning here."""
    # "Not OK now" would sound like a fault.
    return Refused(_("Not now") if key is Key.OK else _("Not {key} now"), advice, key=key)
