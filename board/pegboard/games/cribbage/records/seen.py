"""What a camera saw of a deal, as it is stored in an entry's `seen`. Seats count from 1."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pegboard.common.card_text import Face
from pegboard.common.entry_data import Count, Seat, SeenData
from pegboard.games.cribbage.records.stored import ClaimData, DealAgainData, MisdealData, counted
from pegboard.store.course import Line
from pegboard_engine.cards import DECK
from pegboard_engine.cribbage.claims import claim_of

Code = Annotated[str, Meta(pattern=r"\A[A2-9TJQK][CDHS]\Z")]
CARDS = {str(card): card for card in DECK}
WHOLE_DEAL = 0
"""The entry number in a mend that corrects a lane's sum for the deal, and not any one entry."""


def code_of(rank: int, suit: str | None = None) -> str:
    return str(Face(rank, suit))


class SeenHand(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    cards: Annotated[tuple[Code, ...], Meta(min_length=3, max_length=4)]
    crib: bool = False
    claimed: Count | None = None
    """What was pegged for it on trust, where the pegs show that."""


class SeenDeal(Struct, frozen=True, omit_defaults=True):
    """Only what is certain. A hand with a card missed is left out, and so is a play in doubtful order."""

    deal: Count
    dealer: Seat
    starter: Code
    play: tuple[Code, ...] = ()
    hands: tuple[SeenHand, ...] = ()
    """In the order that they are counted, with the crib last."""
    on_trust: bool = False
    pegging: tuple[Count, ...] = ()
    """By side: what heels and the play made, if they were pegged on trust."""

    def claim(self, hand: SeenHand) -> ClaimData:
        cards = [CARDS[code] for code in hand.cards]
        claim = claim_of(0, "crib" if hand.crib else "hand", hand.claimed, cards, CARDS[self.starter])
        return counted(claim, hand.seat)

    def claims(self) -> list[tuple[int, ClaimData]]:
        """Each seat with its claim. If the game ended during the show, uncounted hands are left out."""
        whole = any(hand.crib for hand in self.hands)
        return [(hand.seat, self.claim(hand)) for hand in self.hands if whole or hand.claimed is not None]


def seen_deals(line: Line) -> list[SeenDeal]:
    """The last account that was stored of each deal, unless a misdeal has taken it back."""
    deals: dict[int, tuple[int, SeenDeal]] = {}
    for entry in line:
        note, first = entry.data.get(SeenData.kind), entry.data.get("first")
        if entry.kind == MisdealData.kind:
            deals = {number: it for number, it in deals.items() if number != entry.data.get("deal")}
        elif entry.kind == DealAgainData.kind and isinstance(first, int):
            deals = {number: it for number, it in deals.items() if it[0] < first}
        elif isinstance(note, dict) and "known" in note:
            with suppress(msgspec.ValidationError):
                deal = msgspec.convert(note["known"], SeenDeal)
                deals[deal.deal] = entry.number, deal
    return [deal for _number, deal in deals.values()]
