"""One deal: where it has got to, and the cards that the board has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from pegboard_engine.cards import JACK, RANKS, fifth_of_a_rank
from pegboard_engine.cribbage.entries import Part, Why
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.pegs import Pegs
from pegboard_engine.cribbage.rules import Check, Rules
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.seats import from_the_left, with_item


class Call(NamedTuple):
    """The hand that is next in the show."""

    seat: int
    part: Part


@dataclass(frozen=True, slots=True)
class Deal:
    number: int
    dealer: int
    check: Check
    phase: Literal["starter", "play", "show"]
    opening: Pegs
    gains: tuple[int, ...]
    """By side: what a misdeal would take back."""
    hands: tuple[tuple[int, ...], ...]
    """By seat: the ranks seen, in the play or the show."""
    starter: int | None = None
    laying: Laying | None = None
    counted: frozenset[int] = frozenset()
    begun: bool = False
    """Whether anything has been entered."""
    heels: bool = False
    """Whether heels was pegged on trust, or may have been."""
    thrown: tuple[tuple[int, int], ...] = ()
    """As the entry `Throw` has it."""

    @classmethod
    def begin(cls, rules: Rules, number: int, dealer: int, check: Check, pegs: Pegs) -> Self:
        phase: Literal["starter", "play"] = "starter" if check == "cards" else "play"
        return cls(number, dealer, check, phase, pegs, (0,) * rules.side_count, ((),) * rules.players)

    @property
    def call(self) -> Call | None:
        if self.phase != "show":
            return None
        waiting = [seat for seat in from_the_left(self.dealer, len(self.hands)) if seat not in self.counted]
        return Call(waiting[0], "hand") if waiting else Call(self.dealer, "crib")

    @property
    def turn(self) -> int | None:
        """The seat that the board waits for, where it knows."""
        call = self.call
        return call.seat if call else self.laying.turn if self.laying else None

    @property
    def heels_owed(self) -> bool:
        return self.check == "hands" and self.starter == JACK and not self.heels

    def with_hand_moved(self, seat: int, to: int) -> Self:
        """The hand that was counted for one seat was really another's."""
        hands = with_item(with_item(self.hands, seat, ()), to, self.hands[seat])
        return replace(self, hands=hands, counted=self.counted - {seat} | {to})

    def held_apart_from(self, seat: int | None) -> list[int]:
        """The ranks seen in every hand but this seat's."""
        return [rank for other, hand in enumerate(self.hands) if other != seat for rank in hand]


def check_deck(ranks: Sequence[int]) -> None:
    """Refuse ranks that one deck cannot hold."""
    if any(rank not in RANKS for rank in ranks):
        raise IllegalEntry(Why.NOT_A_HAND)
    if rank := fifth_of_a_rank(ranks):
        raise IllegalEntry(Why.FIFTH_CARD, rank=rank)
