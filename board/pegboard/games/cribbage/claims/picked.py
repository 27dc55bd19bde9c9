"""Cards that are picked on the page come with their suits, so nobody is asked about a flush or nobs."""

from itertools import takewhile

from pegboard.common.value import replace
from pegboard.games.cribbage.claims.draft import Draft
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.entries import Claim, Starter


def with_picked(draft: Draft, rank: int, suit: str) -> Draft:
    claim = draft.claim
    if claim.starter is None:
        claim = replace(claim, starter=rank, starter_suit=suit)
    else:
        claim = replace(claim, ranks=(*draft.ranks, rank), suits=(*draft.suits, suit))
    return replace(draft.with_claim(claim), keyed=())


def with_earlier_suits(draft: Draft, seat: int) -> Draft:
    """Add the suits that earlier entries gave to the starter, and to the cards that this seat played."""
    claim, deal = draft.claim, draft.game.deal
    this_deal = takewhile(lambda node: node.game.deal.number == deal.number, draft.base.in_force())
    starters = (
        (it.rank, it.suit) if isinstance(it, Starter) else (it.starter, it.starter_suit)
        for node in this_deal
        if isinstance(it := node.entry, Starter | Claim)
    )
    suit = next((suit for rank, suit in starters if rank == claim.starter), None)
    laid = [card for own, card in deal.suited if own == seat]
    suits = tuple(card.suit for card in laid) if tuple(card.rank for card in laid) == claim.ranks else ()
    return replace(draft, claim=replace(claim, starter_suit=suit, suits=suits))


def settled(draft: Draft) -> Draft | None:
    """The claim with its flush and nobs worked out, if every card and suit is known."""
    claim, cards = draft.claim, set(zip(draft.ranks, draft.suits, strict=True))
    if draft.lacking or not all((claim.starter_suit, *draft.suits)):
        return None
    if len(cards | {(claim.starter, claim.starter_suit)}) <= len(draft.ranks):
        return None
    suits = set(draft.suits)
    suited = len(cards) + (claim.starter_suit in suits) if len(suits) == 1 else 0
    return replace(draft, claim=replace(claim, suited=suited, nobs=(JACK, claim.starter_suit) in cards))
