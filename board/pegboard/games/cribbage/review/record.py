"""A stored game, as the engine's review takes it. Sides count from 0 here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pegboard.common.records import EntryRecord
from pegboard.common.value import replace
from pegboard.games.cribbage.opponent.dealing import shuffled
from pegboard.games.cribbage.records import stored
from pegboard.games.cribbage.records.deals import as_claim, known_deals
from pegboard.games.cribbage.records.figures import gain_of, not_misdealt
from pegboard.games.cribbage.records.seen import SeenDeal, seen_deals
from pegboard.games.cribbage.records.stored import ClaimData, Facts, MendData
from pegboard.games.cribbage.sight.sums import WHOLE_DEAL
from pegboard.store.course import DealShown, Line
from pegboard_engine.analysis.review import Count, DealRecord, Face, GameRecord, Laid
from pegboard_engine.analysis.review.record import place_of, rank_of
from pegboard_engine.cards import JACK, Card, pips, read_face
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.play import COUNT_LIMIT
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.errors import EngineError


def record_of(rules: Rules, line: Line) -> tuple[GameRecord, list[int | None]]:
    """The record, and each deal's number.

    A number is None on trust, where only a camera tells one deal from the next.
    """
    entries, seen = not_misdealt(line), seen_deals(line)
    watched = [deal for deal in seen if deal.on_trust]
    deals: dict[int, DealRecord] = {}
    counts: defaultdict[int, list[Count]] = defaultdict(list)
    marked = {facts.deal for _entry, _data, facts, _mend in entries if watched or facts.check != "challenge"}
    for entry, data, facts, mend in entries:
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
        elif isinstance(data, ClaimData):
            counts[facts.deal] += _claimed(entry, data, facts, mend)
    checked = {_ranks(count) for own in counts.values() for count in own}
    mends = [data for _entry, data, _facts in stored.with_facts(line) if isinstance(data, MendData)]
    for each in watched:
        counts[each.deal] += (count for count in _on_trust(each, mends) if _ranks(count) not in checked)
    for known in known_deals(((data, facts) for _entry, data, facts, _mend in entries), seen):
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


def _cards(claim: ClaimData) -> tuple[tuple[Face, ...], Face | None]:
    ranks = claim.ranks or ()
    starter = claim.starter and _face(claim.starter, claim.starter_suit or None)
    return tuple(map(_face, ranks, claim.suits or [None] * len(ranks))), starter


def _ranks(count: Count) -> tuple[int, ...]:
    return rank_of(count.starter or 0), *sorted(map(rank_of, count.cards))


def _claimed(entry: EntryRecord, claim: ClaimData, facts: Facts, mend: MendData | None) -> Iterator[Count]:
    side, due, gained = claim.side - 1, claim.actual, gain_of(claim.side, claim, facts)
    # A player with enough to win stops counting.
    won = claim.side in entry.winners
    if mend:
        if not mend.struck:
            yield Count(mend.side - 1, claim.part, None, mend.points, 0, *_cards(claim))
    elif due is not None:
        # The stinkhole may swallow a point that was rightly claimed.
        pegged = due if won or claim.claimed in (None, due) else gained
        yield Count(side, claim.part, due, pegged, gain_of(3 - claim.side, claim, facts), *_cards(claim))
    elif not won:
        yield Count(side, claim.part, None, gained)


def _on_trust(deal: SeenDeal, mends: Sequence[MendData]) -> Iterator[Count]:
    """The hands that a camera saw counted. A miscount that was put right cost nothing."""
    put_right = {it.side for it in mends if (it.entry, it.of_deal) == (WHOLE_DEAL, deal.deal)}
    for hand in deal.hands:
        claim = as_claim(hand, deal)
        side, due = hand.seat - 1, claim.actual or 0
        if hand.claimed is not None:
            pegged = due if hand.seat in put_right else hand.claimed
            yield Count(side, claim.part, due, pegged, 0, *_cards(claim))
        elif any(other.crib for other in deal.hands):
            yield Count(side, claim.part, None, due, 0, *_cards(claim))


def _with_cards(deal: DealRecord, known: DealShown, rules: Rules) -> DealRecord:
    if not deal.throws[0]:
        held = {(0 if it.crib else it.seat): tuple(map(face_of, it.cards)) for it in known.hands}
        starter = face_of(known.starter) if known.starter else None
        deal = replace(deal, starter=starter, hands=(held.get(1, ()), held.get(2, ())), crib=held.get(0, ()))
    with suppress(EngineError):
        return replace(deal, play=tuple(_play(deal, known.play, rules)))
    return deal


def _play(deal: DealRecord, cards: Sequence[tuple[int, str]], rules: Rules) -> Iterator[Laid]:
    """The scores at each card are worked out again, since on trust the pegs come when they will."""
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
