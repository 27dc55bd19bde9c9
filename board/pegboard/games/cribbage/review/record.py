"""Rebuilds a stored game's deals: their cards for history, and a record for the engine's review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pegboard.common.value import replace
from pegboard.games.cribbage.opponent.dealing import shuffled
from pegboard.games.cribbage.records import stored
from pegboard.games.cribbage.records.seen import WHOLE_DEAL, SeenDeal, code_of, seen_deals
from pegboard.games.cribbage.records.stored import ClaimData, MendData, Step, gain_of
from pegboard.store.course import DealShown, HandShown, Line
from pegboard_engine.analysis.review import Count, DealRecord, Face, GameRecord, Laid
from pegboard_engine.analysis.review.record import place_of, rank_of
from pegboard_engine.cards import JACK, Card, pips, read_face
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.play import COUNT_LIMIT
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.errors import EngineError


def known_deals(steps: Sequence[Step], seen: Sequence[SeenDeal]) -> list[DealShown]:
    """The cards that were keyed or seen. Where a hand was both, the claim stands."""
    deals: dict[int, DealShown] = {}
    for _entry, data, facts, _mend in steps:
        is_hand = isinstance(data, ClaimData) and data.part != "play" and data.ranks
        # On trust with no camera, nobody marks the deals.
        if facts.check == "challenge" or not (
            is_hand or isinstance(data, stored.StarterData | stored.CardData)
        ):
            continue
        deal = deals.setdefault(facts.deal, DealShown(facts.deal, facts.dealer))
        deal.dealer = facts.dealer
        if isinstance(data, stored.StarterData):
            deal.starter = code_of(data.rank, data.suit)
        elif isinstance(data, stored.CardData):
            deal.play.append((data.seat or 0, code_of(data.rank, data.suit)))
        elif isinstance(data, ClaimData) and data.seat and data.starter:
            starter, hand = code_of(data.starter, data.starter_suit or None), _shown(data)
            deal.starter = deal.starter if (deal.starter or "").startswith(starter) else starter
            deal.hands = [*(it for it in deal.hands if (it.seat, it.crib) != (hand.seat, hand.crib)), hand]
    for each in seen:
        deal = deals.setdefault(each.deal, DealShown(each.deal, each.dealer, each.starter))
        holders = {code: hand.seat for hand in each.hands for code in hand.cards}
        if not deal.play and holders.keys() >= set(each.play):
            deal.play = [(holders[code], code) for code in each.play]
        claimed = {(hand.seat, hand.crib) for hand in deal.hands}
        deal.hands += [_shown(each.claim(it)) for it in each.hands if (it.seat, it.crib) not in claimed]
    return [deals[number] for number in sorted(deals)]


def _shown(claim: ClaimData) -> HandShown:
    cards = list(map(str, claim.cards))
    return HandShown(claim.seat or 0, claim.part == "crib", cards, claim.actual or 0, claim.claimed)


def record_of(rules: Rules, line: Line) -> tuple[GameRecord, list[int | None]]:
    """The record, and each deal's number. On trust that is None, unless a camera told the deals apart."""
    steps, seen = stored.not_misdealt(line), seen_deals(line)
    watched = [deal for deal in seen if deal.on_trust]
    deals: dict[int, DealRecord] = {}
    counts: defaultdict[int, list[Count]] = defaultdict(list)
    marked = {step.facts.deal for step in steps if watched or step.facts.check != "challenge"}
    checked = set()
    for entry, data, facts, mend in steps:
        if isinstance(data, stored.MisdealData | stored.DealAgainData):
            continue
        first, second = (max(score - gain, 0) for score, gain in zip(entry.scores, facts.gains, strict=True))
        deal = deals.setdefault(facts.deal, DealRecord(facts.dealer - 1, (first, second)))
        # The dealer may be put right in the middle of a deal.
        deals[facts.deal] = deal = replace(deal, dealer=facts.dealer - 1)
        if isinstance(data, stored.ThrowData):
            dealt = shuffled(rules.seed or 0, facts.deal)
            own, boards = (
                tuple(hand[place - 1] for place in places)
                for hand, places in zip(dealt.hands, data.indices, strict=True)
            )
            deals[facts.deal] = replace(deal, dealt=dealt.hands, throws=(own, boards), starter=dealt.starter)
        elif isinstance(data, ClaimData) and not (mend and mend.struck):
            counts[facts.deal] += _claimed(data, facts, mend, won=data.side in entry.winners)
            checked.add(data.all_ranks)
    mends = [data for _entry, data, _facts in stored.with_facts(line) if isinstance(data, MendData)]
    for each in watched:
        # A miscount that was put right cost nothing.
        put_right = {it.side for it in mends if (it.entry, it.deal) == (WHOLE_DEAL, each.deal)}
        counts[each.deal] += (
            _on_trust(seat, claim, seat in put_right)
            for seat, claim in each.claims()
            if claim.all_ranks not in checked
        )
    for known in known_deals(steps, seen):
        if known.deal in deals:
            deals[known.deal] = _with_cards(deals[known.deal], known, rules)
    numbers, (first, second) = sorted(deals), line[-1].scores
    whole = tuple(replace(deals[number], counts=tuple(counts[number])) for number in numbers)
    game = GameRecord(whole, (first, second), rules.goal, rules.variant)
    return game, [number if number in marked else None for number in numbers]


def face_of(code: str) -> Face:
    return _face(*read_face(code))


def _face(rank: int, suit: str | None) -> Face:
    return Card(rank, suit) if suit else rank


def _count(side: int, claim: ClaimData, due: int | None, pegged: int, muggins: int = 0) -> Count:
    starter = claim.starter and _face(claim.starter, claim.starter_suit or None)
    return Count(side - 1, claim.part, due, pegged, muggins, tuple(_face(*it) for it in claim.cards), starter)


def _claimed(claim: ClaimData, facts: stored.Facts, mend: MendData | None, won: bool) -> Iterator[Count]:
    side, due, gained = claim.side, claim.actual, gain_of(claim.side, claim, facts)
    if mend:
        yield _count(mend.side, claim, None, mend.points)
    elif due is not None:
        # A player with enough to win stops counting, and the stinkhole may swallow a point of a right claim.
        pegged = due if won or claim.claimed in (None, due) else gained
        yield _count(side, claim, due, pegged, gain_of(3 - side, claim, facts))
    elif not won:
        yield Count(side - 1, claim.part, None, gained)


def _on_trust(seat: int, claim: ClaimData, put_right: bool) -> Count:
    """A hand that a camera saw counted."""
    due = claim.actual or 0
    if claim.claimed is None:
        return _count(seat, claim, None, due)
    return _count(seat, claim, due, due if put_right else claim.claimed)


def _with_cards(deal: DealRecord, known: DealShown, rules: Rules) -> DealRecord:
    if not deal.throws[0]:
        held = {(0 if it.crib else it.seat): tuple(map(face_of, it.cards)) for it in known.hands}
        starter = face_of(known.starter) if known.starter else None
        deal = replace(deal, starter=starter, hands=(held.get(1, ()), held.get(2, ())), crib=held.get(0, ()))
    with suppress(EngineError):
        return replace(deal, play=tuple(_play(deal, known.play, rules)))
    return deal


def _play(deal: DealRecord, cards: Sequence[tuple[int, str]], rules: Rules) -> Iterator[Laid]:
    """The scores at each card are worked out again, since on trust players may peg late."""
    scores, laying = list(deal.scores), Laying.begin(rules, deal.dealer)
    scores[deal.dealer] += 2 * (rank_of(deal.starter or 0) == JACK)
    held = [list(deal.hand_of(side)) for side in (0, 1)]
    for seat, code in cards:
        side, card = seat - 1, face_of(code)
        while laying.turn != side or laying.count + pips(rank_of(card)) > COUNT_LIMIT:
            laying, scored = laying.go()
            scores[scored.seat] += total(scored.scores)
        if (place := place_of(card, held[side])) is not None:
            card = held[side].pop(place)  # The hand may know its suit.
        if max(scores) >= rules.goal:
            return
        yield Laid(side, card, (scores[0], scores[1]))
        laying, scored = laying.lay(rank_of(card))
        scores[side] += total(scored.scores)
