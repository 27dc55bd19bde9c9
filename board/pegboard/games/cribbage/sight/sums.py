"""A lane's two sums for a deal on trust: what has been pegged, and what is due from the cards."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pegboard.common.card_reader import Face
from pegboard.common.value import Value
from pegboard.games.cribbage.records.seen import CARDS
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

WHOLE_DEAL = 0
"""The entry number in a mend that corrects a lane's sum for the deal, and not any one entry."""


class Pegged(NamedTuple):
    number: int
    side: int
    points: int
    moved: bool = False
    """Whether it came from Move a peg, which may have been for an error in an earlier deal."""
    put_right: bool = False


def pegs_of(head: Node[Game], deal: int, account: Account) -> list[Pegged] | None:
    """All that was pegged since the starter showed. None if UNDO has gone back to before it."""
    pegs, node, since = [], head, account.starter.entry
    while node.parent and node.number > since:
        entry = node.entry
        put_right = isinstance(entry, Mend) and entry.entry == WHOLE_DEAL
        if not isinstance(entry, Mend) or (entry.deal == deal if put_right else entry.entry > since):
            gains = enumerate(_gains(node, node.parent.game))
            pegs += [
                Pegged(node.number, *gain, isinstance(entry, Move), put_right) for gain in gains if gain[1]
            ]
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
    before_crib: int
    due_before_crib: int
    in_step: bool
    """Whether the pegs kept up with the play, but for its last two cards."""
    errors: list[int]
    """For the cut and each card seen but the last: how much more was pegged after it than it made."""
    play_error: int
    """How far off the play's one wrong peg was, or 0."""

    @property
    def play_is_pegged(self) -> bool:
        return self.in_step and self.play in accumulate((peg.points for peg in self.pegs), initial=0)

    @property
    def miscounted(self) -> Part | None:
        """The hand or crib that the sums differ by, if the pegs show which."""
        crib = next((part for part in self.parts if part.crib), None)
        if self.deals and self.before_crib == self.due_before_crib:
            return crib
        crib_right = not self.deals or (crib and self.pegged - self.before_crib == crib.points)
        one_hand = self.whole and len(self.parts) == 1 + self.deals
        return self.parts[0] if crib_right and self.play_is_pegged and one_hand else None


def lanes_of(account: Account, rules: Rules, pegs: Sequence[Pegged]) -> list[Lane]:
    parts = parts_of(account, rules)
    return [
        _lane(
            side,
            account,
            rules,
            [it for it in parts if rules.side_of(it.seat) == side],
            [it for it in pegs if it.side == side],
        )
        for side in range(rules.side_count)
    ]


def _lane(side: int, account: Account, rules: Rules, parts: list[Part], pegs: list[Pegged]) -> Lane:
    def pegged_by(entry: int) -> int:
        return sum(peg.points for peg in pegs if peg.number <= entry)

    # As each card came: what had been pegged, and what was due before it.
    play, marks = 0, [(0, 0)]
    for step in account.steps:
        if step.seen and step.rank:
            marks.append((pegged_by(step.seen.entry), play))
        play += step.points * (rules.side_of(step.seat) == side)
    errors = [now - was for was, now in pairwise(pegged - due for pegged, due in marks)]
    in_step = len(marks) < 3 or marks[-2][1] <= marks[-1][0] <= play
    # A peg that was only late makes two errors, or one at the end.
    play_error = sum(errors) if sum(map(bool, errors)) == 1 and not errors[-1] and marks[-1][0] else 0

    pegged, deals = sum(peg.points for peg in pegs), rules.side_of(account.dealer) == side
    before_crib = pegged_by(account.crib[0].entry) if account.crib else pegged
    hands, crib = [it.points for it in parts if not it.crib], [it.points for it in parts if it.crib]
    whole = len(hands) == rules.players // rules.side_count
    due_before_crib = play + sum(hands) if whole else before_crib - play_error
    after = pegged - before_crib - sum(peg.points for peg in pegs if peg.put_right)
    due = due_before_crib + (sum(crib) if crib or (whole and not deals) else after)
    return Lane(
        side,
        deals,
        parts,
        whole,
        pegs,
        pegged,
        due,
        play,
        before_crib,
        due_before_crib,
        in_step,
        errors,
        play_error,
    )
