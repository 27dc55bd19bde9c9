"""Doubts: a lane's pegs differ from what its cards make, and nothing still to come can explain it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from msgspec.structs import replace

from pegboard.common.value import Value
from pegboard.games.cribbage.sight.account import Account, accounts, crib_of
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.places import gap
from pegboard.games.cribbage.sight.sums import Lane, Part, Pegged, likeliest, parts_of, pegs_of
from pegboard.table.cards_in_view import Place
from pegboard.table.state.session import Node
from pegboard_engine.cards import RANK_LETTERS, SUITS, Card
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.seats import from_the_left

Sheets = list[tuple[Account, list[Lane]]]
"""The likeliest accounts, each with its lanes' sums."""


class Doubt(Value):
    deal: int
    lane: Lane
    due: int
    starter: Card
    parts: tuple[Part, ...]
    """The hands and crib that were counted."""


def dealer_of(deal: int, head: Node[Game]) -> int:
    """The dealer of that deal, whether or not the board has yet passed the dealer's dot on."""
    now = head.game.deal
    return (now.dealer + deal - now.number) % head.game.rules.players


def sheets_of(memory: Memory, head: Node[Game]) -> Sheets:
    """The deal's sheets. There are none until the crib shows or the game is won, as no sum is final yet."""
    rules, dealer = head.game.rules, dealer_of(memory.deal, head)
    if not (head.game.winners or crib_of(memory.seen, rules)):
        return []
    slips, sheets = _sheets(memory, head, dealer)
    if slips and not _sits_as_before(sheets[0][0], memory):
        # After a deal that the camera did not see, the board has the wrong dealer.
        all_off = sum(lane.before_crib != lane.due_before_crib for lane in sheets[0][1]) > 1
        others = [_sheets(memory, head, (dealer + step) % rules.players) for step in range(1, rules.players)]
        seated = [it for fewer, it in others if it and fewer < slips and _sits_as_before(it[0][0], memory)]
        right = [it for fewer, it in others if it and not fewer and all_off and not it[0][0].has_guess]
        if seated or right:
            return [*seated, *right][0]
    if slips and sheets[0][0].has_guess and (slips >= 2 or not any(it.in_step for it in sheets[0][1])):
        # A guess that needs two miscounts, or that no pegs bear out, is more likely wrong.
        return []
    return [] if slips and _is_misread(memory, head, sheets[0]) else sheets


def _is_misread(memory: Memory, head: Node[Game], sheet: tuple[Account, list[Lane]]) -> bool:
    """Whether one card of another rank would explain both a wrong peg in the play and a second miscount."""
    account, lanes = sheet
    # A peg that came late makes two errors that cancel, or one at the end.
    errors = [(at, by) for lane in lanes if sum(lane.errors) for at, by in enumerate(lane.errors[:-1]) if by]
    others = sum(lane.before_crib - lane.due_before_crib != sum(lane.errors[:-1]) for lane in lanes)
    wrong_button = not others and sum(by for _at, by in errors) == 0
    if not errors or len(errors) + others < 2 or wrong_button:
        return False
    number = min(errors)[0]
    seen, laid = memory.seen, [step.seen.code for step in account.play if step.seen]
    for code, rank in product(laid[max(0, number - 3) : number], RANK_LETTERS):
        other = next((rank + suit for suit in SUITS if rank + suit not in seen.codes), code)
        cards = tuple(replace(each, code=other) if each.code == code else each for each in seen.cards)
        slips, sheets = _sheets(
            replace(memory, seen=replace(seen, cards=cards)), head, account.dealer, guess=False
        )
        if sheets and not slips and not any(lane.untimely for lane in sheets[0][1]):
            return True
    return False


def seats_of(account: Account) -> tuple[Place, ...]:
    places = tuple(filter(None, (hand[0].place for hand in account.hands if hand)))
    return places if len(places) == len(account.hands) else ()


def _sits_as_before(account: Account, memory: Memory) -> bool:
    now, before = seats_of(account), memory.seats
    return len(now) == len(before) > 0 and all(
        gap(at, [was]) == gap(at, before) for at, was in zip(now, before, strict=True)
    )


def _sheets(memory: Memory, head: Node[Game], dealer: int, *, guess: bool = True) -> tuple[float, Sheets]:
    found = accounts(memory.seen, head.game.rules, dealer, guess=guess)
    # If the lead may have been missed, where the players sat before says who is who.
    found = tuple(each for each in found if _sits_as_before(each, memory)) or found
    pegs = pegs_of(head, memory.deal, found[0]) if found else None
    if pegs is None:
        return 0, []
    if memory.gathered is not None:
        pegs = _with_late_pegs(pegs, memory.gathered, found[0], head.game.rules)
    return likeliest(found, head.game.rules, pegs)


def _with_late_pegs(pegs: list[Pegged], gathered: int, account: Account, rules: Rules) -> list[Pegged]:
    """Once the cards are gathered, a peg is of this deal only if its lane is still owed that much."""
    kept = [peg for peg in pegs if peg.number <= gathered]
    for peg in pegs[len(kept) :]:
        lane = Lane.of(peg.side, account, rules, kept)
        unknown_crib = lane.crib and lane.crib.points is None
        if peg.put_right or peg.points < 0 or (lane.pegged + peg.points <= lane.due and not unknown_crib):
            kept.append(peg)
    return kept


def doubts(memory: Memory, sheets: Sheets, game: Game) -> Iterator[Doubt]:
    """The doubts that hold in every account, and have not been answered."""
    dealer = sheets[0][0].dealer if sheets else 0
    for side in dict.fromkeys(game.sides[seat] for seat in from_the_left(dealer, len(game.sides))):
        each = [_doubt(side, account, lanes, memory, game) for account, lanes in sheets]
        first = each[0] if each else None
        if first and all(it and it.due == first.due for it in each) and not _was_answered(first.lane, memory):
            yield first


def last_peg(lane: Lane) -> int:
    return lane.pegs[-1].number if lane.pegs else 0


def _was_answered(lane: Lane, memory: Memory) -> bool:
    """Whether the lane's doubt was answered.

    The answer lapses if the lane is mended, or if its last peg is undone and it pegs again.
    """
    answered = dict(memory.passed).get(lane.side)
    if answered is None:
        return False
    later = [peg for peg in lane.pegs if peg.number > answered]
    undone = answered and all(peg.number != answered for peg in lane.pegs)
    return not (later and (undone or any(peg.put_right for peg in later)))


def _doubt(side: int, account: Account, lanes: Sequence[Lane], memory: Memory, game: Game) -> Doubt | None:
    lane, rules, over = lanes[side], game.rules, memory.gathered is not None
    parts = tuple(part for part in (*lane.hands, lane.crib) if part and part.points is not None)
    if account.crib:
        due, parts = lane.due, parts if lane.whole or not lane.play_error else ()
    elif side == game.pegs.out and (counted := _counted(lane, account, lanes, rules)) is not None:
        parts, due = counted, lane.play + sum(part.points or 0 for part in counted)
    else:
        return None
    if due == lane.pegged - sum(peg.points for peg in lane.pegs if peg.moved):
        return None
    if lane.pegged > due:
        # With muggins, what the others have missed is anyone's to take.
        missed = sum(max(0, _owed(other, lane, account, rules)) for other in lanes)
        wrong = lane.pegged > due + missed * (rules.missed == "muggins")
    else:
        in_the_stinkhole = rules.stinkhole and game.scores[side] == rules.goal - 1
        final = over or not (lane.crib or rules.missed == "muggins")
        wrong = lane.pegged < due and final and not in_the_stinkhole and side != game.pegs.out
    return Doubt(memory.deal, lane, due, account.starter.card, parts) if wrong else None


def _owed(other: Lane, caller: Lane, account: Account, rules: Rules) -> int:
    """What a lane has missed so far. Its crib counts once either side has pegged with that in view."""
    order = from_the_left(account.dealer, rules.players)
    counts_first = order.index(other.hands[0].seat) < order.index(caller.hands[0].seat)
    in_the_show = account.laying.turn is None and (counts_first or other.pegged > other.play)
    if not (account.crib or in_the_show):
        # A hand that is still to be counted has not been missed.
        return other.play - other.pegged
    if not other.whole:
        return caller.pegged
    counted = other.pegged != other.before_crib or caller.pegged != caller.before_crib
    return (other.due if counted else other.due_before_crib) - other.pegged


def _counted(lane: Lane, account: Account, lanes: Sequence[Lane], rules: Rules) -> tuple[Part, ...] | None:
    """The winner's hands that the count has reached. None if the win may rest on cards that were not seen."""
    possible = list(accumulate((hand.points or 0 for hand in lane.hands), initial=lane.play))
    if lane.pegged in possible or not lane.pegs:
        return None
    laying, laid = account.laying, [step for step in account.play if step.rank]
    if laying.turn is not None:
        own_card = laid and rules.side_of(laid[-1].seat) == lane.side
        return () if own_card and lane.pegged > lane.play + laying.may_go else None
    if not lane.whole or (lane.crib and lane.pegged - lane.pegs[-1].points >= possible[-1] > lane.play):
        return None
    counted, due = [], [each.play for each in lanes]
    for part in parts_of(account, rules)[:-1]:
        side = rules.side_of(part.seat)
        if side == lane.side:
            counted.append(part)
        elif part.points and lanes[side].pegged <= due[side]:
            break
        due[side] += part.points or 0
    return tuple(counted)
