"""What the suits that were seen say of a flush and nobs."""

from collections.abc import Iterator
from itertools import product

from pegboard.common.value import replace
from pegboard_engine.cards import JACK, SUITS
from pegboard_engine.cribbage.claims import count_claim, possible_flushes
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Claim


def points(claim: Claim) -> int:
    return total(count_claim(claim))


def by_points(claim: Claim) -> dict[int, Claim]:
    """The claim with each flush and nobs that its suits allow. With every suit seen there is just one."""
    answers = sorted(set(_flushes_and_nobs(claim)), reverse=True)
    claims = (replace(claim, suited=suited, nobs=nobs, suits_known=True) for suited, nobs in answers)
    return {points(each): each for each in claims}


def _flushes_and_nobs(claim: Claim) -> Iterator[tuple[int, bool]]:
    ranks = claim.ranks or ()
    held = list(zip(ranks, claim.suits or [None] * len(ranks), strict=True))
    # Try each suit only for the starter and jacks. Other unseen suits just make or break a flush.
    telling = [(claim.starter, claim.starter_suit), *(card for card in held if card[1] or card[0] == JACK)]
    for starter, *cards in product(*([(rank, each) for each in suit or SUITS] for rank, suit in telling)):
        if len({starter, *cards}) <= len(cards):
            continue
        nobs, suits = (JACK, starter[1]) in cards, {suit for _rank, suit in cards}
        if len(suits) > 1 or len(cards) < len(ranks):
            yield 0, nobs
        for suit in SUITS:
            suited = len(ranks) + (suit == starter[1])
            if suits <= {suit} and suited in possible_flushes(ranks, claim.starter or 0):
                yield suited, nobs


def without_suits_of(rank: int | None, claim: Claim) -> Claim:
    """Forget the suits of this rank, when the starter cannot be told from such a card in the hand."""
    suits = tuple(
        None if own == rank else suit for own, suit in zip(claim.ranks or (), claim.suits, strict=False)
    )
    return replace(claim, starter_suit=None, suits=suits)
