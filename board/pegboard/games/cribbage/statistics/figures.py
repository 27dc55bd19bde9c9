"""What a stored game of cribbage adds to each seat's statistics."""

from collections import Counter, defaultdict

from msgspec import UNSET

from pegboard.common.records import GameRecord
from pegboard.games.cribbage.records import stored
from pegboard.games.cribbage.records.seen import seen_deals
from pegboard.games.cribbage.records.stored import ClaimData, MendData, Step, gain_of
from pegboard.store.course import Line
from pegboard.store.stats.per_game import Figures, Hand, best_of
from pegboard_engine.cribbage.combinations import certainly_overlooked
from pegboard_engine.cribbage.rules import Rules

FIVE_CARD = "five-card."
"""A prefix for the names of five-card's means, which are kept apart since a hand of three scores less."""
_SUITED = ("flush", "nobs")
_IN_THE_PLAY = (stored.PegData, stored.StarterData, stored.CardData, stored.GoData)


def for_players(count: int) -> str:
    """The prefix for the means of larger tables, where each player is dealt fewer cards."""
    return f"{count}-players." if count > 2 else ""


def figures(start: GameRecord, line: Line) -> list[Figures]:
    seats, rules = [Figures() for _ in start.sides], stored.rules_of(start) or Rules()
    steps, watched = stored.not_misdealt(line), [deal for deal in seen_deals(line) if deal.on_trust]
    # Partners share a side, so only an entry that names its seat can be put down to one of them.
    alone = {side: seat for seat, side in enumerate(start.sides, 1) if start.sides.count(side) == 1}
    variant = FIVE_CARD if rules.hand_size == 3 else for_players(len(seats))
    checked, first_dealer = set(), start.dealer

    for entry, claim, facts, mend in steps:
        # On trust the first deal may never be marked as over.
        if facts.deal == 1 and (facts.check != "challenge" or entry.scores == facts.gains):
            first_dealer = facts.dealer
        if not isinstance(claim, ClaimData) or (mend and mend.struck):
            continue
        side = mend.side if mend else claim.side
        seat = (claim.seat if side == claim.side else None) or alone.get(side)
        if seat is None or seat > len(seats):
            continue
        checked.add(claim.all_ranks)
        # A player with enough to win stops counting, so the claim says nothing of the hand or of them.
        enough = not mend and side in entry.winners and (claim.claimed or 0) >= gain_of(side, claim, facts)
        if claim.part != "play" and not (enough and claim.actual is None):
            _count_hand(seats[seat - 1], variant, claim, mend)
        if mend is None and not (enough and (claim.actual or 0) > (claim.claimed or 0)):
            # Where missed points are just lost, the board asks about suits only once they are claimed.
            suits_asked = entry.replaces > 0 or claim.late or rules.when_missed != "lost"
            _count_claim(seats[seat - 1], claim, suits_asked)

    for deal in watched:
        for seat, claim in deal.claims():
            if seat <= len(seats) and claim.all_ranks not in checked:
                _count_hand(seats[seat - 1], variant, claim, None)
                _count_claim(seats[seat - 1], claim, suits_always_asked=True)
    keyed = [(side, pegged[side]) for pegged in _pegging(steps) for side in alone]
    for side, points in keyed + [each for deal in watched for each in enumerate(deal.pegging, 1)]:
        if side in alone:
            seats[alone[side] - 1].sample(f"{variant}pegging", points)
    for seat, own in enumerate(seats, 1):
        own.add("dealt-first", seat == first_dealer != start.dealer)
        own.best = best_of(own.best)
    return seats


def _pegging(steps: list[Step]) -> list[Counter[int]]:
    """What each side pegged, in each deal whose play can be told from its show."""
    pegged: defaultdict[int, Counter[int]] = defaultdict(Counter)
    played_out, mixed_up = set(), set()
    for _entry, data, facts, mend in steps:
        if isinstance(data, stored.ShowData) or (isinstance(data, ClaimData) and data.part != "play"):
            if facts.check != "challenge":
                played_out.add(facts.deal)
        elif isinstance(data, stored.SkipData):
            mixed_up.add(facts.deal)  # A hand was pegged as part of the play.
        elif mend and isinstance(data, (ClaimData, *_IN_THE_PLAY)):
            pegged[facts.deal][mend.side] += 0 if mend.struck else mend.points
        elif isinstance(data, ClaimData):
            # What an opponent took by muggins or as a penalty is not pegging.
            pegged[facts.deal][data.side] += gain_of(data.side, data, facts)
        elif isinstance(data, _IN_THE_PLAY):
            pegged[facts.deal].update(dict(enumerate(facts.gains, 1)))
    return [pegged[deal] for deal in played_out - mixed_up]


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
        own.sample("missed" if missed > 0 else "overclaimed", abs(missed))
    held = [(combination.kind, combination.points) for combination in claim.combinations]
    overlooked = certainly_overlooked(held, missed) if missed > 0 else set()
    own.add("unclear", missed > 0 and not overlooked)
    for kind in sorted(dict(held)):
        if kind not in _SUITED or (claim.suits_known and suits_always_asked):
            own.sample(f"overlooked.{kind}", kind in overlooked)
