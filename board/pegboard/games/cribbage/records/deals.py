"""The known cards of each deal of a past game, whether they were keyed or seen."""

from collections.abc import Iterable

from pegboard.common.entry_data import EntryData
from pegboard.games.cribbage.records.seen import CARDS, SeenDeal, SeenHand
from pegboard.games.cribbage.records.stored import CardData, ClaimData, Facts, StarterData, counted
from pegboard.store.course import DealShown, HandShown
from pegboard_engine.cards import JACK, RANK_LETTERS
from pegboard_engine.cribbage.entries import Claim


def known_deals(entries: Iterable[tuple[EntryData, Facts]], seen: Iterable[SeenDeal]) -> list[DealShown]:
    """Where a hand was both claimed with its cards and seen, the claim stands."""
    deals: dict[int, DealShown] = {}
    for data, facts in entries:
        is_hand = isinstance(data, ClaimData) and data.part != "play" and data.ranks
        # On trust with no camera, nobody marks the deals.
        if facts.check == "challenge" or not (is_hand or isinstance(data, StarterData | CardData)):
            continue
        deal = deals.setdefault(facts.deal, DealShown(facts.deal, facts.dealer))
        deal.dealer = facts.dealer
        if isinstance(data, StarterData):
            deal.starter = code_of(data.rank, data.suit)
        elif isinstance(data, CardData):
            deal.play.append((data.seat or 0, code_of(data.rank, data.suit)))
        elif isinstance(data, ClaimData) and data.seat and data.starter:
            starter = code_of(data.starter, data.starter_suit or None)
            deal.starter = deal.starter if (deal.starter or "").startswith(starter) else starter
            hand = _shown(data)
            deal.hands = [*(it for it in deal.hands if (it.seat, it.crib) != (hand.seat, hand.crib)), hand]
    for each in seen:
        deal = deals.setdefault(each.deal, DealShown(each.deal, each.dealer, each.starter))
        holders = {code: hand.seat for hand in each.hands for code in hand.cards}
        if not deal.play and holders.keys() >= set(each.play):
            deal.play = [(holders[code], code) for code in each.play]
        claimed = {(hand.seat, hand.crib) for hand in deal.hands}
        deal.hands += [_shown(as_claim(it, each)) for it in each.hands if (it.seat, it.crib) not in claimed]
    return [deals[number] for number in sorted(deals)]


def as_claim(hand: SeenHand, deal: SeenDeal) -> ClaimData:
    cards, starter = [CARDS[code] for code in hand.cards], CARDS[deal.starter]
    suits = tuple(card.suit for card in cards)
    suited = len(cards) + (starter.suit in suits) if len(set(suits)) == 1 else 0
    nobs = any((card.rank, card.suit) == (JACK, starter.suit) for card in cards)
    ranks = tuple(card.rank for card in cards)
    claim = Claim(
        0, "crib" if hand.crib else "hand", hand.claimed, starter.rank, ranks, suited, nobs, suits=suits
    )
    return counted(claim, hand.seat)


def _shown(claim: ClaimData) -> HandShown:
    ranks = claim.ranks or ()
    cards = list(map(code_of, ranks, claim.suits or [None] * len(ranks)))
    return HandShown(claim.seat or 0, claim.part == "crib", cards, claim.actual or 0, claim.claimed)


def code_of(rank: int, suit: str | None) -> str:
    return RANK_LETTERS[rank - 1] + (suit or "")
