"""A lane's two sums for a deal on trust: what has been pegged, and what is due from the cards."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from pegboard.common.card_text import Face
from pegboard.common.value import Value
from pegboard.games.cribbage.records.seen import CARDS, WHOLE_DEAL
from pegboard.games.cribbage.sight.account import Account
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.claims import count_claim
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Claim, Mend, Peg
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import CRIB_SIZE, show_points
from pegboard_engine.entries import Move
from pegboard_engine.seats import from_the_left


class Pegged(NamedTuple):
    number: int
    side: int
    points: int
    moved: bool = False
    """Whether it came from Move a peg, which may have been for an error in an earlier deal."""
    put_right: bool = False
    further: bool = False
    """Whether it was a further press of the button, which added to the entry before."""


def pegs_of(head: Node[Game], deal: int, account: Account) -> list[Pegged] | None:
    """All that was pegged since the starter showed. None if UNDO has gone back to before it."""
    # An arm may have hidden the starter until the first cards were laid.
    since = min([account.starter.entry, *(step.seen.entry for step in account.steps if step.seen)])
    pegs, node = [], head
    while node.parent and node.number > since:
        entry = node.entry
        put_right = isinstance(entry, Mend) and entry.entry == WHOLE_DEAL
        if not isinstance(entry, Mend) or (entry.deal == deal if put_right else entry.entry > since):
            gains = enumerate(_gains(node, node.parent.game))
            further = isinstance(entry, Peg) and entry.tapped and entry.points > 1
            how = isinstance(entry, Move), put_right, further
            pegs += [Pegged(node.number, side, points, *how) for side, points in gains if points]
        node = node.parent
    heels = head.game.sides[account.dealer], account.steps[0].points
    if heels[1] and isinstance(node.entry, Peg) and (node.entry.side, node.entry.points) == heels:
        # The dealer was quicker than the camera.
        pegs.append(Pegged(node.number, *heels))
    return pegs[::-1] if node.number == since else None


def _gains(node: Node[Game], before: Game) -> list[int]:
    """What each side gained by this entry, even past the goal. A checked claim counts as right."""
    gains = [now - was for now, was in zip(node.game.pegs.uncut, before.pegs.uncut, strict=True)]
    if isinstance(claim := node.entry, Claim) and claim.ranks is not None:
        for peg in node.game.pegged:
            gains[peg.side] -= peg.points
        gains[claim.side] += total(count_claim(claim))
    return gains


class Part(NamedTuple):
    """A hand or the crib, with every card seen."""

    seat: int
    crib: bool
    cards: tuple[Face, ...]
    points: int


def parts_of(account: Account, rules: Rules) -> list[Part]:
    """In the order that they are counted."""
    hands = [(seat, False, account.hand(seat)) for seat in from_the_left(account.dealer, rules.players)]
    parts, starter = [], CARDS[account.starter.code]
    for seat, crib, cards in [*hands, (account.dealer, True, account.crib)]:
        if len(cards) == (CRIB_SIZE if crib else rules.hand_size):
            points = show_points([CARDS[each.code] for each in cards], starter, crib)
            parts.append(Part(seat, crib, tuple(each.card for each in cards), points))
    return parts


class Lane(Value):
    """Whatever rests on a card that was not seen is taken to be due as it was pegged."""

    side: int
    deals: bool
    parts: list[Part]
    whole: bool
    """Whether every card of its hands was seen."""
    pegs: list[Pegged]
    pegged: int
    due: int
    play: int
    """The points due for the play, heels included."""
    errors: list[int]
    """How much too much was pegged: after the cut, after each card, and last of all for the hands."""
    for_crib: int
    """What was pegged once the crib was in view."""

    @property
    def miscounted(self) -> Part | None:
        """The hand or crib that the sums differ by, if the pegs show which."""
        crib = next((part for part in self.parts if part.crib), None)
        if self.deals and not sum(self.errors):
            return crib
        crib_right = self.for_crib == crib.points if crib else not self.deals
        play_right = self.play in accumulate((peg.points for peg in self.pegs), initial=0)
        one_hand = self.whole and len(self.parts) == 1 + self.deals
        return self.parts[0] if crib_right and play_right and one_hand and self.errors[-1] else None


def lanes_of(account: Account, rules: Rules, pegs: Sequence[Pegged]) -> list[Lane]:
    parts = parts_of(account, rules)
    return [_lane(side, account, rules, parts, pegs) for side in range(rules.side_count)]


def _lane(side: int, account: Account, rules: Rules, parts: list[Part], every_peg: Sequence[Pegged]) -> Lane:
    parts = [part for part in parts if rules.side_of(part.seat) == side]
    hands, crib = [it.points for it in parts if not it.crib], [it.points for it in parts if it.crib]
    deals, whole = rules.side_of(account.dealer) == side, len(hands) == rules.players // rules.side_count
    pegs = [peg for peg in every_peg if peg.side == side]

    def pegged_by(entry: float) -> int:
        return sum(peg.points for peg in pegs if peg.number <= entry and not peg.put_right)

    # How far the pegs were ahead as each card came. One that showed late tells nothing of that.
    play, in_play, ahead = 0, 0, [0]
    looks = [step.seen.look if step.seen else inf for step in account.steps]
    for index, (seat, points, rank, seen) in enumerate(account.steps):
        if seen and rank and seen.look == min(looks[index:]):
            in_play = pegged_by(seen.entry)
            ahead.append(in_play - play)
        play += points * (rules.side_of(seat) == side)
    before_crib = pegged_by(account.crib[0].entry if account.crib else inf)
    if whole:
        ahead.append(before_crib - play - sum(hands))
    else:
        # One wrong peg in the play is still sure, unless it may only have been late.
        errors = _errors(ahead)
        ahead.append(sum(errors) if in_play and sum(map(bool, errors)) == 1 and not errors[-1] else 0)
    for_crib, pegged = pegged_by(inf) - before_crib, sum(peg.points for peg in pegs)
    due = before_crib - ahead[-1] + (sum(crib) if crib or (whole and not deals) else for_crib)
    if deals and account.crib and not for_crib and not (whole and crib):
        # The crib may have been pegged before it showed, and with a card missed the sums cannot tell.
        due = max(due, pegged) if whole else due - sum(crib) * (pegged - play >= sum(crib))
    return Lane(side, deals, parts, whole, pegs, pegged, due, play, _errors(ahead), for_crib)


def _errors(ahead: Sequence[int]) -> list[int]:
    """The changes in how far the pegs were ahead. A peg that is one card early or late makes none."""
    errors = [now - was for was, now in pairwise(ahead)]
    for index in range(len(errors) - 1):
        if errors[index] < 0 < errors[index + 1] or errors[index] == -errors[index + 1]:
            errors[index : index + 2] = 0, errors[index] + errors[index + 1]
    return errors
