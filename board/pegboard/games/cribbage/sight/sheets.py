"""Choosing among a deal's accounts, by how well they explain what was pegged."""

from itertools import product
from typing import NamedTuple

from pegboard.common.value import replace
from pegboard.games.cribbage.sight.account import Account, accounts, hands_and_crib
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.places import gap
from pegboard.games.cribbage.sight.sums import Lane, Pegged, lanes_of, pegs_of
from pegboard.table.cards_in_view import Place
from pegboard.table.state.session import Node
from pegboard_engine.cards import RANK_LETTERS, SUITS
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules

_WORSE_THAN_A_MISCOUNT = 1.25


class Sheet(NamedTuple):
    account: Account
    lanes: list[Lane]


def dealer_of(deal: int, game: Game) -> int:
    """The dealer of that deal, whether or not the board has yet passed the dealer's dot on."""
    return (game.deal.dealer + deal - game.deal.number) % game.rules.players


def sheets_of(memory: Memory, head: Node[Game]) -> list[Sheet]:
    """The likeliest. There are none until the crib shows or the game is won, as no sum is final yet."""
    rules, dealer = head.game.rules, dealer_of(memory.deal, head.game)
    if not (head.game.winners or hands_and_crib(memory.seen, rules)[1]):
        return []
    slips, sheets = _likeliest(memory, head, dealer)
    if not slips:
        return sheets
    account, lanes = sheets[0]
    if not _sits_as_before(account, memory):
        # After a deal that the camera did not see, the board has the wrong dealer.
        all_off = sum(lane.before_crib != lane.due_before_crib for lane in lanes) > 1
        others = [
            _likeliest(memory, head, (dealer + step) % rules.players) for step in range(1, rules.players)
        ]
        seated = [it for fewer, it in others if it and fewer < slips and _sits_as_before(it[0][0], memory)]
        right = [it for fewer, it in others if it and not fewer and all_off and not it[0][0].has_guess]
        if seated or right:
            return [*seated, *right][0]
    if account.has_guess and (slips >= 2 or not any(lane.in_step for lane in lanes)):
        # A guess that needs two miscounts, or that no pegs bear out, is more likely wrong.
        return []
    return [] if _is_misread(memory, head, sheets[0]) else sheets


def _likeliest(
    memory: Memory, head: Node[Game], dealer: int, *, guess: bool = True
) -> tuple[float, list[Sheet]]:
    """The accounts that need the fewest miscounts to explain the pegs, and about how many."""
    rules = head.game.rules
    found = accounts(memory.seen, rules, dealer, guess=guess)
    # If the lead may have been missed, where the players sat before says who is who.
    found = [each for each in found if _sits_as_before(each, memory)] or found
    pegs = pegs_of(head, memory.deal, found[0]) if found else None
    if pegs is None:
        return 0, []
    if memory.gathered is not None:
        pegs = _with_late_pegs(pegs, memory.gathered, found[0], rules)
    sheets = [Sheet(each, lanes_of(each, rules, pegs)) for each in found]
    # Some guess at a missed card explains almost any total. So if the players peg promptly, a guess must also
    # fit when they pegged.
    prompt = any(all(lane.in_step for lane in lanes) for _account, lanes in sheets)
    slips = [
        (sum(_slips(lane, prompt and it.has_guess) for lane in lanes), _untimely(lanes))
        for it, lanes in sheets
    ]
    fewest = min(slips)
    return fewest[0], [sheet for sheet, number in zip(sheets, slips, strict=True) if number == fewest]


def _slips(lane: Lane, by_the_times: bool) -> float:
    right_so_far = lane.before_crib == lane.due_before_crib
    crib_to_come = lane.deals and right_so_far and lane.before_crib <= lane.pegged < lane.due
    if lane.pegged != lane.due and not crib_to_come:
        return 1
    return _WORSE_THAN_A_MISCOUNT * (
        by_the_times and lane.whole and not (lane.play_is_pegged and right_so_far)
    )


def _untimely(lanes: list[Lane]) -> int:
    return sum(bool(error) for lane in lanes for error in lane.errors)


def _with_late_pegs(pegs: list[Pegged], gathered: int, account: Account, rules: Rules) -> list[Pegged]:
    """Once the cards are gathered, a peg is of this deal only if its lane is still owed that much."""
    kept = [peg for peg in pegs if peg.number <= gathered]
    for peg in pegs[len(kept) :]:
        lane = lanes_of(account, rules, kept)[peg.side]
        if (
            peg.put_right
            or peg.points < 0
            or (lane.pegged + peg.points <= lane.due and not (lane.deals and len(account.crib) < 4))
        ):
            kept.append(peg)
    return kept


def _is_misread(memory: Memory, head: Node[Game], sheet: Sheet) -> bool:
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
        slips, sheets = _likeliest(
            replace(memory, seen=replace(seen, cards=cards)), head, account.dealer, guess=False
        )
        if sheets and not slips and not _untimely(sheets[0].lanes):
            return True
    return False


def seats_of(account: Account) -> tuple[Place, ...]:
    hands = [account.hand(seat) for seat in range(len(account.laying.held))]
    places = tuple(filter(None, (hand[0].place for hand in hands if hand)))
    return places if len(places) == len(hands) else ()


def _sits_as_before(account: Account, memory: Memory) -> bool:
    now, before = seats_of(account), memory.seats
    nearest = (gap(at, [was]) == gap(at, before) for at, was in zip(now, before, strict=True))
    return len(now) == len(before) > 0 and all(nearest)
