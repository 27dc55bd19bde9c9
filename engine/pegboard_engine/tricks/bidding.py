"""One round: the bids with their hook, then tricks that must add up."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from pegboard_engine.copying import replace
from pegboard_engine.errors import IllegalEntry, RulesError
from pegboard_engine.seats import from_the_left, with_item

BySeat = tuple[int | None, ...]
"""None for a seat that is out, or has yet to say."""


class Why(Enum):
    GAME_OVER = auto()
    WRONG_PHASE = auto()
    MORE_THAN_DEALT = auto()
    HOOKED = auto()
    MORE_THAN_LEFT = auto()
    WRONG_SUM = auto()
    NO_SUCH_SEAT = auto()
    NO_SUCH_ROUND = auto()


@dataclass(frozen=True)
class Round:
    number: int
    cards: int
    dealer: int
    order: tuple[int, ...]
    """The seats that play, from the dealer's left round to the dealer."""
    hook: bool
    bids: BySeat
    tricks: BySeat
    skipped: bool = False

    @classmethod
    def begin(cls, number: int, cards: int, dealer: int, playing: tuple[bool, ...], hook: bool) -> Self:
        order = tuple(seat for seat in from_the_left(dealer, len(playing)) if playing[seat])
        return cls(number, cards, dealer, order, hook, (None,) * len(playing), (None,) * len(playing))

    @property
    def bidding(self) -> bool:
        return self.bids[self.order[-1]] is None

    @property
    def begun(self) -> bool:
        return self.bids[self.order[0]] is not None

    @property
    def turn(self) -> int | None:
        """None once the round is done."""
        said = self.bids if self.bidding else self.tricks
        for seat in () if self.skipped else self.order:
            if said[seat] is None:
                return seat
        return None

    @property
    def total_bid(self) -> int:
        return _total(self.bids)

    @property
    def tricks_left(self) -> int:
        return self.cards - _total(self.tricks)

    @property
    def adds_up(self) -> bool:
        """Whether the tricks given so far could be right."""
        return self.tricks_left == 0 if self.turn is None else self.tricks_left >= 0

    @property
    def forbidden(self) -> int | None:
        """What the dealer may not bid, once it is the dealer's turn."""
        hooked = self.hook and self.bidding and self.turn == self.order[-1]
        return gap if hooked and (gap := self.cards - self.total_bid) >= 0 else None

    def bid(self, number: int) -> Self:
        if not self.bidding or self.turn is None:
            raise IllegalEntry(Why.WRONG_PHASE)
        self.check_dealt(number)
        if number == self.forbidden:
            raise IllegalEntry(Why.HOOKED, number=number, cards=self.cards)
        return replace(self, bids=with_item(self.bids, self.turn, number))

    def took(self, number: int) -> Self:
        if self.bidding or self.turn is None:
            raise IllegalEntry(Why.WRONG_PHASE)
        left = self.tricks_left
        if self.turn == self.order[-1] and number != left:
            raise IllegalEntry(Why.WRONG_SUM, total=self.cards - left + number, cards=self.cards)
        if not 0 <= number <= left:
            raise IllegalEntry(Why.MORE_THAN_LEFT, number=number, left=left, cards=self.cards)
        return replace(self, tricks=with_item(self.tricks, self.turn, number))

    def mended(self, bids: BySeat, tricks: BySeat) -> Self:
        """The round with other figures for those already given. A mended bid is not held to the hook."""
        for old, new in ((self.bids, bids), (self.tricks, tricks)):
            if [number is None for number in old] != [number is None for number in new]:
                raise IllegalEntry(Why.NO_SUCH_SEAT)
            for number in new:
                self.check_dealt(number or 0)
        mended = replace(self, bids=bids, tricks=tricks)
        if not mended.adds_up:
            raise IllegalEntry(Why.WRONG_SUM, total=_total(tricks), cards=self.cards)
        return mended

    def thrown_in(self) -> Self:
        """The round, done and worth nothing."""
        nothing = (None,) * len(self.bids)
        return replace(self, bids=nothing, tricks=nothing, skipped=True)

    def among(self, playing: tuple[bool, ...]) -> Self:
        """The round without the players who are out and have yet to bid. Those who have bid play it out."""
        order = tuple(seat for seat in self.order if playing[seat] or self.bids[seat] is not None)
        return replace(self, order=order)

    def check_dealt(self, number: int) -> None:
        if not 0 <= number <= self.cards:
            raise IllegalEntry(Why.MORE_THAN_DEALT, number=number, cards=self.cards)


def check_dealable(rule: str, cards: int, deck: int, players: int) -> None:
    most = deck // players
    if not 1 <= cards <= most:
        template = f"{{{rule}}} cannot be dealt from {deck} cards with {{players}}: use 1 to {most}."
        raise RulesError(template, range(1, most + 1), **{rule: cards}, players=players)


def _total(numbers: BySeat) -> int:
    return sum(filter(None, numbers))
