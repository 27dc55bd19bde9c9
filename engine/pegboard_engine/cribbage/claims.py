"""Judging a claim: what the cards make, which suits could matter, and who pegs what."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from pegboard_engine.cards import JACK, RANKS, SUITS, Card
from pegboard_engine.copying import replace
from pegboard_engine.cribbage.combinations import Score, total
from pegboard_engine.cribbage.entries import Claim, Part, Peg, Why
from pegboard_engine.cribbage.play import score_pile
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import score_ranks, score_suits
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.seats import from_the_left

BEST_HAND = 29
FALSE_CLAIM_OF_GAME = 15
"""How far back it sends a player, in a tournament."""


def points_meant(said: int) -> int:
    """No hand makes 19, so that is what players call a hand with nothing in it."""
    return 0 if said == 19 else said


def nobs_open(ranks: Sequence[int], starter: int) -> bool:
    return starter != JACK and 0 < ranks.count(JACK) < len(SUITS)


def possible_flushes(ranks: Sequence[int], starter: int) -> tuple[int, ...]:
    """The numbers of cards that could be of one suit. Two cards of a rank never are."""
    if len(set(ranks)) < len(ranks):
        return ()
    return (len(ranks),) if starter in ranks else (len(ranks), len(ranks) + 1)


def scoring_flushes(ranks: Sequence[int], starter: int, *, crib: bool) -> tuple[int, ...]:
    return tuple(size for size in possible_flushes(ranks, starter) if size > len(ranks) or not crib)


def suits_open(ranks: Sequence[int], starter: int, *, crib: bool) -> bool:
    return nobs_open(ranks, starter) or bool(scoring_flushes(ranks, starter, crib=crib))


def check_suits(ranks: Sequence[int], starter: int, suited: int, nobs: bool) -> None:
    if suited and suited not in possible_flushes(ranks, starter):
        raise IllegalEntry(Why.NO_FLUSH, suited=suited)
    # If the hand alone is of one suit, its jack cannot have the starter's.
    if nobs and (starter == JACK or JACK not in ranks or suited == len(ranks)):
        raise IllegalEntry(Why.NO_NOBS)


def count_claim(claim: Claim) -> list[Score]:
    """What the claim's cards make. In a hand, the starter has the place after the last card."""
    ranks = claim.ranks or ()
    if claim.part == "play" or claim.starter is None:
        return score_pile(ranks, last=claim.last) if ranks else []
    sure = ranks.count(JACK) == len(SUITS) or (claim.suited > len(ranks) and JACK in ranks)
    nobs = ranks.index(JACK) if claim.nobs or sure else None
    suits = score_suits(len(ranks), claim.suited, nobs, crib=claim.part == "crib")
    return [*_scored((*ranks, claim.starter)), *suits]


@lru_cache(maxsize=4)
def _scored(ranks: tuple[int, ...]) -> tuple[Score, ...]:
    """A claim is counted at each step on its way to the verdict."""
    return tuple(score_ranks(ranks))


def with_starter(claim: Claim, starter: int) -> Claim:
    """The same hand with another starter. What was said of the suits stands, where it still can."""
    ranks = claim.ranks or ()
    suited = min(claim.suited, len(ranks)) if starter in ranks else claim.suited
    return replace(claim, starter=starter, suited=suited, nobs=claim.nobs and starter != JACK)


def with_flush_and_nobs(claim: Claim) -> Claim:
    """For a claim that has every card's suit, and the starter's."""
    suited = len(claim.suits) + (claim.starter_suit in claim.suits) if len(set(claim.suits)) == 1 else 0
    nobs = (JACK, claim.starter_suit) in zip(claim.ranks or (), claim.suits, strict=True)
    return replace(claim, suited=suited, nobs=nobs)


def claim_of(side: int, part: Part, claimed: int | None, cards: Sequence[Card], starter: Card) -> Claim:
    ranks, suits = tuple(card.rank for card in cards), tuple(card.suit for card in cards)
    claim = Claim(side, part, claimed, starter.rank, ranks, suits=suits, starter_suit=starter.suit)
    return with_flush_and_nobs(claim)


def suits_matter(claim: Claim, rules: Rules) -> bool:
    """Whether a flush or nobs could change what anyone pegs for a claim whose ranks are known."""
    return rules.missed != "lost" or claim.claimed is None or claim.claimed > total(count_claim(claim))


def settle(claim: Claim, rules: Rules, to_go: int) -> list[Peg]:
    """Who pegs what, in the order that they peg. The claimant is `to_go` holes from the goal."""
    if claim.ranks is None:
        return [Peg(claim.side, claim.claimed or 0)]
    actual = total(count_claim(claim))
    claimed = actual if claim.claimed is None else claim.claimed
    if claimed > actual:
        # A learner who was sent to look for more is not punished for finding too much.
        penalties = _penalties(claim.side, claimed, actual, rules, to_go) if claim.first_try is None else []
        return [Peg(claim.side, actual), *penalties]
    if rules.missed != "muggins":
        return [Peg(claim.side, actual if rules.missed == "given" else claimed)]
    # In a tournament, points that lay past the game hole could never have been pegged.
    left = (min(actual, to_go) if rules.tournament else actual) - claimed
    pegs = [Peg(claim.side, claimed)]
    for call in claim.calls:
        points = min(call.points, left) if rules.tournament else call.points
        if 0 < points <= left:
            pegs.append(Peg(call.side, points))
            left -= points
    return pegs


def _penalties(side: int, claimed: int, actual: int, rules: Rules, to_go: int) -> list[Peg]:
    opponents = from_the_left(side, rules.side_count)[:-1]
    if rules.tournament and actual < to_go <= claimed:
        return [*(Peg(other, to_go - actual) for other in opponents), Peg(side, -FALSE_CLAIM_OF_GAME)]
    return [Peg(other, claimed - actual) for other in opponents if rules.overclaim == "penalty"]


def possible_totals(ranks: tuple[int, ...], starter: int, *, crib: bool) -> Iterator[int]:
    """What these ranks make, and then what they could with each flush and nobs."""
    plain = total(count_claim(Claim(0, "hand", None, starter, ranks)))
    yield plain
    if nobs_open(ranks, starter):
        yield plain + 1
    for suited in scoring_flushes(ranks, starter, crib=crib):
        yield plain + suited + (suited > len(ranks) and JACK in ranks)


def every_total(size: int, *, crib: bool) -> Iterator[int]:
    """The possible totals of each hand of `size` cards."""
    for ranks in combinations_with_replacement(RANKS, size):
        for starter in RANKS:
            if ranks.count(starter) < len(SUITS):
                yield from possible_totals(ranks, starter, crib=crib)


@cache
def hand_totals(size: int) -> frozenset[int]:
    """All that a hand of `size` cards, or a crib, can make."""
    if size == 4:
        # Working these out would hold up a Pi Zero's first claim for seconds. A test does it instead.
        return frozenset(range(BEST_HAND + 1)) - {19, 25, 26, 27}
    return frozenset(every_total(size, crib=False))
