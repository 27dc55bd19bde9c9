"""What can be entered in a game of cribbage, and why it may be refused."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from pegboard_engine.cribbage.rules import Check
from pegboard_engine.entries import End, Entry, Misdeal, Move, NextDeal, SetMatch

Part = Literal["hand", "crib", "play"]
Reason = Literal["go", "heels"]


class Why(Enum):
    GAME_OVER = auto()
    WRONG_PHASE = auto()
    NO_SUCH_SIDE = auto()
    NOT_YOUR_HAND = auto()
    NO_SUCH_TOTAL = auto()
    NO_CARD_PEGS = auto()
    NOT_A_HAND = auto()
    FIFTH_CARD = auto()
    PAST_31 = auto()
    PILE_PAST_31 = auto()
    CANNOT_GO = auto()
    NO_NOBS = auto()
    NO_FLUSH = auto()
    OWN_MUGGINS = auto()
    BEHIND_START = auto()
    NOT_THE_DEALER = auto()


@dataclass(frozen=True, slots=True)
class Peg(Entry):
    """Points taken on trust."""

    side: int
    points: int
    reason: Reason | None = None
    tapped: bool = False
    """Counted out a press at a time, so it may be several scores run together."""


@dataclass(frozen=True)
class Claim(Entry):
    """A hand, a crib or a card in the play, with as much of it as the board was shown."""

    side: int
    part: Part
    claimed: int | None
    """None lets the board count."""
    starter: int | None = None
    ranks: tuple[int, ...] | None = None
    """The hand, or the pile. None pegs the claim unchecked."""
    suited: int = 0
    """How many cards are of one suit: the hand's size, one more with the starter, or 0."""
    nobs: bool = False
    suits_known: bool = True
    last: bool = False
    """The card also took the go."""
    muggins: Peg | None = None
    """What an opponent called."""
    recounts: "tuple[Mend, ...]" = ()
    """What it changes in earlier entries. It strikes those that it checks, and its starter recounts hands."""
    first_try: int | None = None
    """What a learner claimed before being told to look again."""
    suits: tuple[str | None, ...] = ()
    starter_suit: str | None = None
    """The suits that a camera saw, for the record. The count goes by `suited` and `nobs`."""
    second_muggins: Peg | None = None
    """With three sides: what the other opponent then called."""

    @property
    def calls(self) -> tuple[Peg, ...]:
        return tuple(filter(None, (self.muggins, self.second_muggins)))

    @property
    def late(self) -> bool:
        """Whether it checks points pegged some entries ago, and so is not the hand that is called."""
        return bool(self.recounts) and any(mend.struck for mend in self.recounts)


@dataclass(frozen=True, slots=True)
class Starter(Entry):
    rank: int
    suit: str | None = None


@dataclass(frozen=True, slots=True)
class Lay(Entry):
    """A card, from whoever's turn it is."""

    rank: int
    suit: str | None = None


@dataclass(frozen=True, slots=True)
class Go(Entry):
    implied: bool = False
    """Nobody keyed it: the next card showed that it was said."""


@dataclass(frozen=True, slots=True)
class ToShow(Entry):
    pass


@dataclass(frozen=True, slots=True)
class SetDealer(Entry):
    seat: int


@dataclass(frozen=True, slots=True)
class SetCheck(Entry):
    to: Check
    was: Check | None = None
    """What later games were to have until then, for the caller to put back at an undo."""


@dataclass(frozen=True, slots=True)
class Throw(Entry):
    """Against the board: for each seat, which of its six cards, in rising order, went to the crib."""

    indices: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Skip(Entry):
    """The hand that is called was pegged already, as if it were part of the play."""


@dataclass(frozen=True, slots=True)
class FalseGo(Entry):
    """The player whose turn it is holds a card that fits, though they had said go. The others peg 2."""


@dataclass(frozen=True, slots=True)
class DealAgain(Entry):
    """A misdeal where the game cannot tell what the deal pegged: it has been won, or deals are not marked."""

    seat: int
    deal: int
    first: int
    """The caller's number for the first entry that is taken back."""
    taken: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Mend(Entry):
    """Takes back what an earlier entry gave, and gives `points` to `side` in its place."""

    entry: int
    """The caller's number for the mended entry."""
    deal: int
    """The deal that it was made in: a misdeal takes back the mends of its own entries too."""
    was: tuple[int, ...]
    side: int
    points: int
    struck: bool = False
    hand_of: int | None = None
    """The seat that it counted for until now, if it is a hand of the show."""
    crib: bool = False
    """Whether it is the show's crib."""

    @property
    def changes(self) -> tuple[int, ...]:
        """How far it moves each side."""
        return tuple((self.points if side == self.side else 0) - was for side, was in enumerate(self.was))


CribbageEntry = (
    Peg
    | Claim
    | Starter
    | Lay
    | Go
    | ToShow
    | NextDeal
    | SetDealer
    | SetCheck
    | Mend
    | Misdeal
    | Move
    | End
    | Skip
    | FalseGo
    | DealAgain
    | SetMatch
    | Throw
)
