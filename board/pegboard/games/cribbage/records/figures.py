"""What a stored game of cribbage adds to the statistics, and how it went."""

from collections import Counter, defaultdict

from msgspec import UNSET

from pegboard.common.entry_data import EntryData
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.games.cribbage.coach.odds import DealStart
from pegboard.games.cribbage.records import stored
from pegboard.games.cribbage.records.deals import as_claim, known_deals
from pegboard.games.cribbage.records.seen import seen_deals
from pegboard.games.cribbage.records.stored import ClaimData, Facts, MendData
from pegboard.store.course import Course, Line, Odds, RacePoint, race
from pegboard.store.stats.per_game import Figures, Hand, best_of
from pegboard_engine.cribbage.combinations import certainly_overlooked
from pegboard_engine.cribbage.rules import Rules

FIVE_CARD = "five-card."
"""Before the names of the means that are kept apart, since a hand of three scores less."""
_SUITED = ("flush", "nobs")
_IN_THE_PLAY = (stored.PegData, stored.StarterData, stored.CardData, stored.GoData)


def for_players(count: int) -> str:
    """As FIVE_CARD. More than two players are dealt fewer cards each, and have less choice."""
    return f"{count}-players." if count > 2 else ""


def course(start: GameRecord, line: Line) -> Course:
    points: list[RacePoint] = []
    deals: dict[int, tuple[int, int]] = {}
    seen = seen_deals(line)
    for entry, _data, facts in stored.with_facts(line):
        deal = None
        # On trust only a camera marks the deals.
        if facts and (facts.check != "challenge" or any(each.on_trust for each in seen)):
            deal = facts.deal
            # The dealer may be put right in the middle of a deal.
            deals[deal] = deals[deal][0] if deal in deals else len(race(start, points)) - 1, facts.dealer
        points.append(RacePoint(entry.scores, deal))
    went, rules = Course(race(start, points)), stored.rules_of(start)
    went.deals = known_deals(((data, facts) for _entry, data, facts, _mend in not_misdealt(line)), seen)
    for deal, (point, dealer) in deals.items():
        if rules and len(scores := went.race[point].scores) == 2 and rules.has_odds(scores):
            chances = DealStart(scores, dealer, rules.goal).chances()
            went.odds.append(Odds(point, deal, dealer, [round(chance, 4) for chance in chances]))
    return went


def figures(start: GameRecord, line: Line) -> list[Figures]:
    seats, rules = [Figures() for _ in start.sides], stored.rules_of(start) or Rules()
    # Partners share a side, so only an entry that names its seat can be put down to one of them.
    alone = {side: seat for seat, side in enumerate(start.sides, 1) if start.sides.count(side) == 1}
    variant = FIVE_CARD if rules.hand_size == 3 else for_players(len(seats))
    pegged: defaultdict[int, Counter[int]] = defaultdict(Counter)
    played_out: set[int] = set()
    mixed_up: set[int] = set()
    checked: set[tuple[int | None, ...]] = set()
    first_dealer = start.dealer

    for entry, data, facts, mend in not_misdealt(line):
        # On trust the first deal may never be marked as over.
        if facts.deal == 1 and (facts.check != "challenge" or entry.scores == facts.gains):
            first_dealer = facts.dealer
        claim = data if isinstance(data, ClaimData) else None
        shown = claim if claim and claim.part != "play" else None
        if facts.check != "challenge" and (shown or isinstance(data, stored.ShowData)):
            played_out.add(facts.deal)
        if isinstance(data, stored.SkipData):
            # A hand was pegged as part of the play, so this deal's pegging is not known.
            mixed_up.add(facts.deal)
        if mend and mend.struck:
            continue
        if not shown and (claim or isinstance(data, _IN_THE_PLAY)):
            pegged[facts.deal].update(_pegging(claim, facts, mend))
        if claim is None:
            continue
        side = mend.side if mend else claim.side
        seat = (claim.seat if side == claim.side else None) or alone.get(side)
        if seat is None or seat > len(seats):
            continue
        own = seats[seat - 1]
        # A player with enough to win stops counting, so the claim says nothing of the hand or of them.
        enough = (
            not mend and side in entry.winners and (claim.claimed or 0) >= gain_of(claim.side, claim, facts)
        )
        checked.add((claim.starter, *sorted(claim.ranks or ())))
        if shown and not (enough and claim.actual is None):
            _count_hand(own, variant, shown, mend)
        if mend is None and not (enough and (claim.actual or 0) > (claim.claimed or 0)):
            # Where missed points are just lost, the board asks about suits only once they are claimed.
            suits_asked = entry.replaces > 0 or claim.late or rules.missed != "lost" or rules.lowball
            _count_claim(own, claim, suits_asked)

    for deal in played_out - mixed_up:
        for side, seat in alone.items():
            seats[seat - 1].sample(f"{variant}pegging", pegged[deal][side])
    for watched in (each for each in seen_deals(line) if each.on_trust):
        for side, points in enumerate(watched.pegging, 1):
            if side in alone:
                seats[alone[side] - 1].sample(f"{variant}pegging", points)
        # A hand that the game ended before was never counted.
        whole = any(hand.crib for hand in watched.hands)
        for hand in (
            it for it in watched.hands if it.seat <= len(seats) and (whole or it.claimed is not None)
        ):
            claim = as_claim(hand, watched)
            if (claim.starter, *sorted(claim.ranks or ())) not in checked:
                _count_hand(seats[hand.seat - 1], variant, claim, None)
                _count_claim(seats[hand.seat - 1], claim, suits_always_asked=True)
    for seat, own in enumerate(seats, 1):
        own.add("dealt-first", seat == first_dealer != start.dealer)
        own.best = best_of(own.best)
    return seats


def not_misdealt(line: Line) -> list[tuple[EntryRecord, EntryData, Facts, MendData | None]]:
    """The entries that count, each with its newest mend."""
    kept: list[tuple[EntryRecord, EntryData, Facts]] = []
    mends: dict[int, MendData] = {}
    for entry, data, facts in stored.with_facts(line):
        if isinstance(data, MendData):
            mends[data.entry] = data
        elif facts:
            if isinstance(data, stored.MisdealData):
                kept = [each for each in kept if each[2].deal != facts.deal]
            while isinstance(data, stored.DealAgainData) and kept and kept[-1][0].number >= data.first:
                kept.pop()
            if isinstance(data, ClaimData):
                mends |= {mend.entry: mend for mend in data.recounts or ()}
            kept.append((entry, data, facts))
    return [(entry, data, facts, mends.get(entry.number)) for entry, data, facts in kept]


def _pegging(claim: ClaimData | None, facts: Facts, mend: MendData | None) -> dict[int, int]:
    if mend:
        return {mend.side: mend.points}
    # What an opponent took by muggins or as a penalty is not pegging.
    return {claim.side: gain_of(claim.side, claim, facts)} if claim else dict(enumerate(facts.gains, 1))


def gain_of(side: int, claim: ClaimData, facts: Facts) -> int:
    """A late check moves the peg only by its difference from the points that it strikes."""
    struck = (mend.was for mend in claim.recounts or () if mend.struck)
    return sum(sum(by_side[side - 1 : side]) for by_side in (facts.gains, *struck))


def _count_hand(own: Figures, variant: str, claim: ClaimData, mend: MendData | None) -> None:
    points = mend.points if mend else claim.claimed if claim.actual is None else claim.actual
    if points is None:
        return
    own.sample(variant + claim.part, points)
    if points and claim.ranks and points == claim.actual:
        own.best.append(Hand(points, claim.part == "crib", claim.starter, tuple(sorted(claim.ranks))))


def _count_claim(own: Figures, claim: ClaimData, suits_always_asked: bool) -> None:
    if claim.claimed is None or claim.actual is None:
        return
    own.add("checked")
    missed = claim.actual - (claim.claimed if claim.first_try is UNSET else claim.first_try)
    if missed:
        name = "missed" if missed > 0 else "overclaimed"
        own.sample(name, abs(missed))
    held = {combination.kind for combination in claim.combinations}
    overlooked = (
        certainly_overlooked([(it.kind, it.points) for it in claim.combinations], missed)
        if missed > 0
        else set()
    )
    if missed > 0 and not overlooked:
        own.add("unclear")
    for kind in sorted(held):
        if kind not in _SUITED or (claim.suits_known and suits_always_asked):
            own.sample(f"overlooked.{kind}", kind in overlooked)
