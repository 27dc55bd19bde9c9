"""Doubts: a lane's pegs differ from what its cards make, and nothing still to come can explain it."""

from collections.abc import Iterator
from itertools import accumulate

from pegboard.common.card_text import Face
from pegboard.common.value import Value
from pegboard.games.cribbage.sight.account import Account, accounts, hands_and_crib
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.sums import Lane, Part, Pegged, lanes_of, parts_of, pegs_of
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import CRIB_SIZE


class Sheet(Value):
    """An account, with its sums."""

    account: Account
    lanes: list[Lane]

    @property
    def miscounts(self) -> int:
        """How many lanes are wrong. A dealer who is only short of the crib may still be counting."""
        short = (lane.deals and not sum(lane.errors) and lane.pegged < lane.due for lane in self.lanes)
        return sum(lane.pegged != lane.due for lane in self.lanes) - sum(short)

    @property
    def errors(self) -> int:
        """How many pegs were wrong."""
        return sum(bool(by) for lane in self.lanes for by in lane.errors)

    @property
    def misfit(self) -> tuple[int, int]:
        """Some guess explains almost any total, so one that has pegs run ahead of the cards is no better
        than a miscount. Past a few errors, the players do not peg as they go, and the times say nothing.
        """
        ahead = self.account.has_guess and any(max(accumulate(lane.errors)) > 0 for lane in self.lanes)
        return max(self.miscounts, ahead), min(self.errors, 4)


def dealer_of(deal: int, game: Game) -> int:
    """The dealer of that deal, whether or not the board has yet passed the dealer's dot on."""
    return (game.deal.dealer + deal - game.deal.number) % game.rules.players


def sheets_of(memory: Memory, head: Node[Game]) -> list[Sheet]:
    """The likeliest. There are none until the crib shows or the game is won, as no sum is final yet."""
    rules, dealer = head.game.rules, dealer_of(memory.deal, head.game)
    if not (head.game.winners or hands_and_crib(memory.seen, rules)[1]):
        return []
    sheets = _likeliest(memory, head, dealer)
    if not sheets or not sheets[0].miscounts:
        return sheets
    best = sheets[0]
    if best.errors > 1 or best.account.has_guess:
        # After a deal that the camera did not see, the board has the wrong dealer.
        for step in range(1, rules.players):
            other = _likeliest(memory, head, (dealer + step) % rules.players, guess=False)
            if any(it.errors < best.errors and (not it.miscounts or it.errors <= 1) for it in other):
                return other
    # A guess is more likely wrong if it needs two miscounts, or several pegs that their cards do not make.
    early = any(by > 0 for lane in best.lanes for by in lane.errors[:-1])
    unlikely = best.miscounts > 1 or (early and best.errors > 2)
    return [] if best.account.has_guess and unlikely else sheets


def _likeliest(memory: Memory, head: Node[Game], dealer: int, *, guess: bool = True) -> list[Sheet]:
    rules = head.game.rules
    found = [each for each in accounts(memory.seen, rules, dealer) if guess or not each.has_guess]
    pegs = pegs_of(head, memory.deal, found[0]) if found else None
    if pegs is None:
        return []
    sheets = [_sheet(account, pegs, memory.gathered, rules) for account in found]
    least = min(sheet.misfit for sheet in sheets)
    return [sheet for sheet in sheets if sheet.misfit == least]


def _sheet(account: Account, pegs: list[Pegged], gathered: int | None, rules: Rules) -> Sheet:
    """Once the cards are gathered, a peg is of this deal only if its lane is still owed that much."""
    kept = [peg for peg in pegs if gathered is None or peg.number <= gathered]
    lanes = lanes_of(account, rules, kept)
    for peg in pegs[len(kept) :]:
        lane = lanes[peg.side]
        owed = 0 if lane.deals and len(account.crib) < CRIB_SIZE else max(0, lane.due - lane.pegged)
        if peg.put_right or peg.points <= owed:
            kept.append(peg)
            lanes = lanes_of(account, rules, kept)
    return Sheet(account, lanes)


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
        agreed = first and all(it and it.due == first.due for it in others)
        if first and agreed and not _was_answered(first.lane, memory):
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
    # Someone who counts a press at a time has not seen the doubt that their next press dismissed.
    still_counting = later and later[0].further and lane.pegged > lane.due
    return not (still_counting or any(undone or peg.put_right for peg in later))


def _doubt(lane: Lane, sheet: Sheet, memory: Memory, game: Game) -> Doubt | None:
    rules, won, muggins = game.rules, lane.side == game.pegs.out, game.rules.missed == "muggins"
    if game.pegs.out is not None and not won and lane.pegged < lane.due:
        # A loser is owed only what was counted before the win.
        parts = _before_the_win(lane, sheet.lanes[game.pegs.out], sheet, rules)
        due = lane.play + sum(part.points for part in parts)
        if not (sheet.account.crib and parts and lane.pegged < due):
            return None
    elif sheet.account.crib:
        due, parts = lane.due, lane.parts if lane.whole or not sum(lane.errors) else []
    elif won and (counted := _counted(lane, sheet, rules)) is not None:
        due, parts = lane.play + sum(part.points for part in counted), counted
    else:
        return None
    if due == lane.pegged - sum(peg.points for peg in lane.pegs if peg.moved):
        return None
    # With muggins, what the others have missed is anyone's to take.
    missed = sum(max(0, _owed(other, lane, sheet, rules)) for other in sheet.lanes if muggins)
    final = memory.gathered is not None or not (lane.deals or muggins)
    # In the stinkhole, or once another has gone out, a peg can go no further than the last hole.
    stopped = game.scores[lane.side] == rules.goal - 1 and (rules.stinkhole or game.pegs.out is not None)
    wrong = lane.pegged > due + missed or (lane.pegged < due and final and not stopped and not won)
    return Doubt(memory.deal, lane, due, sheet.account.starter.card, parts) if wrong else None


def _before_the_win(lane: Lane, winner: Lane, sheet: Sheet, rules: Rules) -> list[Part]:
    """The lane's hands that come before the last one that the winner pegged for."""
    starts = list(accumulate((part.points for part in winner.parts), initial=winner.play))
    reached = [part for part, start in zip(winner.parts, starts, strict=False) if start < winner.pegged]
    # If the lane has pegged no hand at all, the game may have ended on a slip in the play.
    if not (reached and lane.whole) or (lane.pegged <= lane.play and winner.pegged not in starts):
        return []
    order = parts_of(sheet.account, rules)
    return [part for part in order[: order.index(reached[-1])] if part in lane.parts]


def _owed(other: Lane, caller: Lane, sheet: Sheet, rules: Rules) -> int:
    """What a lane has missed so far. Its crib counts once either side has pegged with that in view."""
    order = _in_turn(sheet, rules)
    has_counted = order.index(other.side) < order.index(caller.side) or other.pegged > other.play
    if not (sheet.account.crib or (sheet.account.laying.turn is None and has_counted)):
        # A hand that is still to be counted has not been missed.
        return other.play - other.pegged
    if not other.whole:
        return caller.pegged
    return other.due - other.pegged if other.for_crib or caller.for_crib else -sum(other.errors)


def _counted(lane: Lane, sheet: Sheet, rules: Rules) -> list[Part] | None:
    """The winner's hands that the count has reached. None if the win may rest on cards that were not seen."""
    account, lanes = sheet.account, sheet.lanes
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
