"""One deal: where it has got to, and the cards that the board has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, Self

from pegboard_engine.cards import JACK, RANKS, Card, fifth_of_a_rank
from pegboard_engine.copying import replace
from pegboard_engine.cribbage.entries import Mend, Part, Why
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.pegs import Pegs
from pegboard_engine.cribbage.rules import Check, Rules
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.seats import from_the_left, with_item


class Call(NamedTuple):
    """The hand that is next in the show."""

    seat: int
    part: Part


@cache
def _next_call(dealer: int, seats: int, counted: frozenset[int], crib_counted: bool) -> Call | None:
    for seat in from_the_left(dealer, seats):
        if seat not in counted:
            return Call(seat, "hand")
    return None if crib_counted else Call(dealer, "crib")


@dataclass(frozen=True)
class Deal:
    number: int
    dealer: int
    check: Check
    phase: Literal["starter", "play", "show"]
    back_pegs: tuple[int, ...]
    """As they stood when it began."""
    gains: tuple[int, ...]
    """By side: what a misdeal would take back."""
    hands: tuple[tuple[int, ...], ...]
    """By seat: the ranks seen, in the play or the show."""
    starter: int | None = None
    laying: Laying | None = None
    counted: frozenset[int] = frozenset()
    crib_counted: bool = False
    begun: bool = False
    """Whether anything has been entered."""
    heels: bool = False
    """Whether heels was pegged on trust, or may have been."""
    thrown: tuple[tuple[int, int], ...] = ()
    """As the entry `Throw` has it."""
    suited: tuple[tuple[int, Card], ...] = ()
    """The cards that were laid with a suit, each after its seat."""

    @classmethod
    def begin(cls, rules: Rules, number: int, dealer: int, check: Check, pegs: Pegs) -> Self:
        phase: Literal["starter", "play"] = "starter" if check == "cards" else "play"
        return cls(number, dealer, check, phase, pegs.back, (0,) * rules.side_count, ((),) * rules.players)

    @property
    def call(self) -> Call | None:
        if self.phase != "show":
            return None
        return _next_call(self.dealer, len(self.hands), self.counted, self.crib_counted)

    @property
    def turn(self) -> int | None:
        """The seat that the board waits for, where it knows."""
        call = self.call
        return call.seat if call else self.laying.turn if self.laying else None

    @property
    def heels_owed(self) -> bool:
        return self.check == "hands" and self.starter == JACK and not self.heels

    def gained(self, by_side: Sequence[int]) -> Self:
        gains = tuple(gain + more for gain, more in zip(self.gains, by_side, strict=True))
        return replace(self, gains=gains, begun=True)

    def having_counted(self, call: Call, starter: int | None, ranks: tuple[int, ...] | None) -> Self:
        deal = replace(self, starter=starter or self.starter)
        if call.part == "crib":
            return replace(deal, crib_counted=True)
        hands = with_item(self.hands, call.seat, ranks or self.hands[call.seat])
        return replace(deal, hands=hands, counted=self.counted | {call.seat})

    def mended(self, mend: Mend, sides: tuple[int, ...]) -> Self:
        """A hand that is struck, or given to another player, is still to be counted."""
        seat = mend.hand_of
        if mend.crib:
            return replace(self, crib_counted=not mend.struck)
        if seat is None or self.phase != "show" or seat >= len(sides):
            return self
        if mend.struck:
            return self._without_hand(seat)
        if sides[seat] == mend.side:
            # A hand that was struck is given its points back.
            return self if any(mend.was) else replace(self, counted=self.counted | {seat})
        waiting = (other for other in from_the_left(self.dealer, len(sides)) if other not in self.counted)
        to = next((other for other in waiting if sides[other] == mend.side), None)
        if self.check != "hands" or seat not in self.counted or to is None:
            return self
        return self._without_hand(seat).having_counted(Call(to, "hand"), self.starter, self.hands[seat])

    def _without_hand(self, seat: int) -> Self:
        deal = replace(self, counted=self.counted - {seat})
        if self.check != "hands":
            return deal
        # The board knew these cards, and perhaps the starter, only from that claim.
        hands = with_item(self.hands, seat, ())
        return replace(deal, hands=hands, starter=self.starter if any(hands) else None)

    def held_apart_from(self, seat: int | None) -> list[int]:
        """The ranks seen in every hand but this seat's."""
        return [rank for other, hand in enumerate(self.hands) if other != seat for rank in hand]


def check_deck(ranks: Sequence[int]) -> None:
    """Refuse ranks that one deck cannot hold."""
    if set(ranks).difference(RANKS):
        raise IllegalEntry(Why.NOT_A_HAND)
    if rank := fifth_of_a_rank(ranks):
        raise IllegalEntry(Why.FIFTH_CARD, rank=rank)
