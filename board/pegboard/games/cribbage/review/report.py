"""How a past game went, and its review, as history and the statistics have them. See docs/coach.md."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from pegboard.common.i18n import _
from pegboard.common.records import GameRecord
from pegboard.common.value import replace
from pegboard.games.cribbage.coach.odds import DealStart
from pegboard.games.cribbage.records.seen import code_of, seen_deals
from pegboard.games.cribbage.records.stored import not_misdealt, rules_of, with_facts
from pegboard.games.cribbage.review import words
from pegboard.games.cribbage.review.record import known_deals, record_of
from pegboard.store.course import Course, Line, Odds, RacePoint, ThrowReview, race
from pegboard.store.labels import board_label, seat_label
from pegboard.store.stats.per_game import Figures
from pegboard_engine.analysis.review import Decision, Face, Kind, Review, review_game
from pegboard_engine.cribbage.rules import Rules

LUCK_VARIANCE = 35
"""The variance in one deal of one side's luck less the other's, from 150 games at the fair level."""
# The page asks again at each change, and the statistics ask for the newest games.
_reviewed = lru_cache(maxsize=8)(review_game)


class DecisionShown(Struct):
    kind: Kind
    deal: int | None
    cards: list[str]
    starter: str | None
    laid: list[str]
    chosen: list[str]
    better: list[str]
    points: float
    win: float | None
    position: str
    choice: str
    why: str
    cost: str


class SideShown(Struct):
    label: str
    throws: float | None
    pegging: float | None
    counting: float | None
    luck: float | None
    worst: list[DecisionShown]


class ReviewShown(Struct):
    margin: int
    throws: int | None
    pegging: int | None
    counting: int | None
    cards: int
    worst: list[DecisionShown]
    headline: str
    sides: list[SideShown]
    unknown: list[str]


def course(start: GameRecord, line: Line) -> Course:
    points: list[RacePoint] = []
    deals: dict[int, tuple[int, int]] = {}
    seen, rules = seen_deals(line), rules_of(start)
    for entry, _data, facts in with_facts(line):
        deal = None
        # On trust only a camera marks the deals.
        if facts and (facts.check != "challenge" or any(each.on_trust for each in seen)):
            deal = facts.deal
            # The dealer may be put right in the middle of a deal.
            deals[deal] = deals[deal][0] if deal in deals else len(race(start, points)) - 1, facts.dealer
        points.append(RacePoint(entry.scores, deal))
    went = Course(race(start, points), deals=known_deals(not_misdealt(line), seen))
    for deal, (point, dealer) in deals.items():
        if rules and len(scores := went.race[point].scores) == 2 and rules.has_odds(scores):
            chances = DealStart(scores, dealer, rules.goal).chances()
            went.odds.append(Odds(point, deal, dealer, [round(chance, 4) for chance in chances]))
    if rules and (found := _review(start, line)):
        went.review, went.throws = _review_shown(start, rules, *found), list(_throws(found[0], rules))
    else:
        went.no_review = _("There is no review: that is for games between two players, and not for lowball.")
    return went


def _review_shown(start: GameRecord, rules: Rules, review: Review, numbers: list[int | None]) -> ReviewShown:
    labels = [seat_label(name, seat) for seat, name in enumerate(start.names, 1)]
    labels[1] = board_label(start.board) if start.board else labels[1]
    sides = []
    for label, side in zip(labels, review.sides, strict=True):
        lost, luck = side.given_away, None if None in numbers else side.luck
        worst = [shown(decision, numbers[decision.deal - 1]) for decision in side.worst]
        sides.append(SideShown(label, lost["throws"], lost["pegging"], lost["counting"], luck, worst))
    parts = review.margin, review.throws, review.pegging, review.counting, review.cards
    headline = words.headline(review, None if start.board else labels[0])
    return ReviewShown(*parts, sides[0].worst, headline, sides, list(words.unknown(review, rules, numbers)))


def study(start: GameRecord, line: Line) -> list[Figures]:
    """Each seat's luck, and the points that it gave away, in tenths."""
    seats = [Figures() for _ in start.sides]
    if found := _review(start, line):
        review, numbers = found
        for own, side in zip(seats, review.sides, strict=True):
            own.trend = {kind: round(10 * lost) for kind, lost in side.given_away.items() if lost is not None}
        first, second = (side.luck for side in review.sides)
        if first is not None and second is not None and None not in numbers:
            for own, lead in zip(seats, (first - second, second - first), strict=True):
                own.sample("luck", round(lead))
                own.add("luck.variance", LUCK_VARIANCE * review.deals)
    return seats


def shown(decision: Decision, deal: int | None) -> DecisionShown:
    # Without the deals there are no scores to take the odds from.
    decision = decision if deal else replace(decision, chance=None)
    return DecisionShown(
        decision.kind,
        deal,
        codes(decision.cards),
        codes([decision.starter])[0] if decision.starter else None,
        codes(decision.laid),
        codes(decision.chosen),
        codes(decision.better),
        decision.points,
        decision.chance,
        words.position(decision, deal),
        words.choice(decision),
        words.why(decision),
        words.cost(decision),
    )


def codes(faces: Iterable[Face]) -> list[str]:
    return [code_of(face) if isinstance(face, int) else str(face) for face in faces]


def _review(start: GameRecord, line: Line) -> tuple[Review, list[int | None]] | None:
    rules = rules_of(start)
    if rules is None or not rules.has_review or len(start.sides) != 2:
        return None
    try:
        record, numbers = record_of(rules, line)
        return _reviewed(record), numbers
    except (ValueError, LookupError):
        return None  # An imported game may hold entries that no board would have made.


def _throws(review: Review, rules: Rules) -> Iterator[ThrowReview]:
    for deal, costs in enumerate(zip(*(side.throws for side in review.sides), strict=True), 1):
        for seat, cost in enumerate(costs, 1):
            if cost:
                thrown, best = cost.chosen.discard, cost.best.discard
                cards = codes(sorted(cost.chosen.keep + thrown)), codes(thrown), codes(best)
                win = round(cost.win or 0, 4) if rules.has_odds((0, 0)) else None
                yield ThrowReview(deal, seat, *cards, round(cost.points, 2), win)
