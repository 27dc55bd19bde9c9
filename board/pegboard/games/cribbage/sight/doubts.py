"""Doubts: a lane's pegs differ from what its cards make, and nothing still to come can explain it."""

from collections.abc import Iterator
from itertools import accumulate

from pegboard.common.card_reader import Face
from pegboard.common.value import Value
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.sheets import Sheet
from pegboard.games.cribbage.sight.sums import Lane, Part, parts_of
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules


class Doubt(Value):
    deal: int
    lane: Lane
    due: int
    starter: Face
    parts: list[Part]
    """The hands and crib that were counted."""


def doubts(memory: Memory, sheets: list[Sheet], game: Game) -> Iterator[Doubt]:
    """The doubts that hold on every sheet, and have not been answered."""
    for side in _in_turn(sheets[0], game.rules) if sheets else ():
        first, *others = (_doubt(sheet.lanes[side], sheet, memory, game) for sheet in sheets)
        if (
            first
            and all(it and it.due == first.due for it in others)
            and not _was_answered(first.lane, memory)
        ):
            yield first


def _in_turn(sheet: Sheet, rules: Rules) -> list[int]:
    return [rules.side_of(sheet.account.dealer + 1 + step) for step in range(rules.side_count)]


def _was_answered(lane: Lane, memory: Memory) -> bool:
    """An answer lapses if the lane is mended, or if its last peg is undone and it pegs again."""
    answered = dict(memory.passed).get(lane.side)
    if answered is None:
        return False
    later = [peg for peg in lane.pegs if peg.number > answered]
    undone = answered and all(peg.number != answered for peg in lane.pegs)
    return not any(undone or peg.put_right for peg in later)


def _doubt(lane: Lane, sheet: Sheet, memory: Memory, game: Game) -> Doubt | None:
    rules, won, muggins = game.rules, lane.side == game.pegs.out, game.rules.missed == "muggins"
    if sheet.account.crib:
        due, parts = lane.due, lane.parts if lane.whole or not lane.play_error else []
    elif won and (counted := _counted(lane, sheet, rules)) is not None:
        due, parts = lane.play + sum(part.points for part in counted), counted
    else:
        return None
    if due == lane.pegged - sum(peg.points for peg in lane.pegs if peg.moved):
        return None
    # With muggins, what the others have missed is anyone's to take.
    missed = sum(max(0, _owed(other, lane, sheet, rules)) for other in sheet.lanes if muggins)
    final = memory.gathered is not None or not (lane.deals or muggins)
    in_the_stinkhole = rules.stinkhole and game.scores[lane.side] == rules.goal - 1
    wrong = lane.pegged > due + missed or (lane.pegged < due and final and not in_the_stinkhole and not won)
    return Doubt(memory.deal, lane, due, sheet.account.starter.card, parts) if wrong else None


def _owed(other: Lane, caller: Lane, sheet: Sheet, rules: Rules) -> int:
    """What a lane has missed so far. Its crib counts once either side has pegged with that in view."""
    order = _in_turn(sheet, rules)
    has_counted = order.index(other.side) < order.index(caller.side) or other.pegged > other.play
    if not (sheet.account.crib or (sheet.account.laying.turn is None and has_counted)):
        # A hand that is still to be counted has not been missed.
        return other.play - other.pegged
    if not other.whole:
        return caller.pegged
    at_the_crib = other.pegged != other.before_crib or caller.pegged != caller.before_crib
    return (other.due if at_the_crib else other.due_before_crib) - other.pegged


def _counted(lane: Lane, sheet: Sheet, rules: Rules) -> list[Part] | None:
    """The winner's hands that the count has reached. None if the win may rest on cards that were not seen."""
    account, lanes = sheet
    possible = list(accumulate((hand.points for hand in lane.parts), initial=lane.play))
    if lane.pegged in possible or not lane.pegs:
        return None
    if account.laying.turn is not None:
        own_card = account.play and rules.side_of(account.play[-1].seat) == lane.side
        return [] if own_card and lane.pegged > lane.play + account.laying.may_go else None
    if not lane.whole or (lane.deals and lane.pegged - lane.pegs[-1].points >= possible[-1] > lane.play):
        return None
    counted, due = [], [each.play for each in lanes]
    for part in parts_of(account, rules):
        side = rules.side_of(part.seat)
        if side == lane.side:
            counted.append(part)
        elif part.points and lanes[side].pegged <= due[side]:
            break
        due[side] += part.points
    return counted
