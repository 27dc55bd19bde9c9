"""What the past entries of a game count for now, and the mends that change that."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pegboard.common.value import Value, replace
from pegboard.table.prompts.prompt import Commit
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.claims import points_meant, with_starter
from pegboard_engine.cribbage.entries import Claim, DealAgain, Mend, Part, Peg, Reason, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Misdeal
from pegboard_engine.seats import with_item


class PastEntry(Value):
    node: Node[Game]
    deal: int
    side: int
    points: int
    by_side: tuple[int, ...]
    """What each side has from it, muggins and penalties included."""
    last_mend: Mend | None = None
    mended_by_hand: bool = False

    @property
    def is_struck(self) -> bool:
        return self.last_mend is not None and self.last_mend.struck

    @property
    def reason(self) -> Reason | None:
        return self.node.entry.reason if isinstance(self.node.entry, Peg) else None

    @property
    def is_go(self) -> bool:
        """In the play, a single point can be nothing else."""
        return self.points == 1

    @property
    def on_trust(self) -> bool:
        """Whether it is points that cards could confirm."""
        if isinstance(entry := self.node.entry, Claim):
            return entry.ranks is None
        return isinstance(entry, Peg) and entry.reason != "heels"

    def changed_to(self, number: int) -> Commit:
        """The number is taken as the pad would take it."""
        game, entry = self.node.back(1).game, self.node.entry
        unmarked: Part = "crib" if game.deal.check == "challenge" else "play"
        part = entry.part if isinstance(entry, Claim) else unmarked
        points = number if part == "play" else points_meant(number)
        game.check_total(part, points)
        return Commit(self._in_the_show(self._as(self.side, with_item(self.by_side, self.side, points))))

    def given_to(self, side: int) -> Commit:
        """Whatever that side had from it, by muggins or as a penalty, goes the other way."""
        shares = with_item(with_item(self.by_side, self.side, self.by_side[side]), side, self.points)
        return Commit(self._in_the_show(self._as(side, shares)))

    def without_share_of(self, side: int) -> Commit:
        """Take back only what an opponent had from it."""
        return Commit(self._as(self.side, with_item(self.by_side, side, 0)))

    def struck(self) -> Commit:
        return Commit(self.taken_back() if self.is_struck else self._in_the_show(self.taken_back()))

    def taken_back(self) -> Mend:
        return Mend(self.node.number, self.deal, self.by_side, self.side, 0, struck=True)

    def recounted(self, *pegs: Peg) -> Mend | None:
        """The mend that makes it count as these pegs, unless it does already."""
        shares = [sum(peg.points for peg in pegs if peg.side == side) for side in range(len(self.by_side))]
        mend = self._as(pegs[0].side, shares)
        return mend if any(mend.changes) else None

    def _as(self, side: int, shares: Sequence[int]) -> Mend:
        """The mend that makes it this side's entry, and worth these points to each side."""
        was = tuple(has - keeps for has, keeps in zip(self.by_side, shares, strict=True))
        # A penalty can make an entry worth less than nothing. That part is taken back, not given.
        points = max(shares[side], 0)
        return Mend(self.node.number, self.deal, with_item(was, side, was[side] + points), side, points)

    def _in_the_show(self, mend: Mend) -> Mend:
        """Note in the mend which hand or crib it changes, as the show may have to ask for that again."""
        game, entry = self.node.back(1).game, self.node.entry
        call = game.call_of(entry) if isinstance(entry, Claim) else None
        if call is None or call.part == "crib":
            return replace(mend, crib=call is not None)
        moved = game.deal.check == "hands" and game.sides[call.seat] != self.side
        # Side 0 has seat 0, and so on, so the side's number will do as a seat.
        return replace(mend, hand_of=self.side if moved else call.seat)


def past_entries(head: Node[Game], since: int = 0) -> Iterator[PastEntry]:
    """The entries that could peg, newest first, back to the deal of this number.

    It leaves out those that a misdeal took back, and those that a late check has taken the place of.
    """
    mends: dict[int, list[tuple[Mend, bool]]] = {}
    misdealt, checked, taken_back_from = set(), set(), head.number + 1
    for node in head.in_force():
        entry, before = node.entry, node.back(1).game
        if isinstance(entry, Mend):
            mends.setdefault(entry.entry, []).insert(0, (entry, True))
        elif entry is None or node.number >= taken_back_from:
            continue
        elif before.deal.number < since:
            return
        elif isinstance(entry, Misdeal):
            misdealt.add(before.deal.number)
        elif isinstance(entry, DealAgain):
            taken_back_from = entry.first
        elif node.game.pegged and (deal := before.deal_of(entry).number) not in misdealt:
            for mend in entry.recounts if isinstance(entry, Claim) else ():
                mends.setdefault(mend.entry, []).insert(0, (mend, False))
                checked |= {mend.entry} if mend.struck else set()
            if deal >= since and node.number not in checked:
                yield _as_mended(node, deal, mends.get(node.number, []))


def standing_in(deal: int, head: Node[Game], most: int | None = None) -> list[PastEntry]:
    """A deal's entries as they have been mended, newest first, without those that were struck."""
    return list(islice((it for it in past_entries(head, deal) if it.deal == deal and not it.is_struck), most))


def mendable(head: Node[Game]) -> Iterator[PastEntry]:
    # A card that pegged nothing is the board's own doing, and there are dozens of them.
    for past in past_entries(head):
        if past.last_mend or past.node.game.scored is None or past.node.game.scored.scores:
            yield past


def recounts(head: Node[Game], starter: int | None) -> tuple[Mend, ...]:
    """The mends that a corrected starter brings to this deal. Entries mended by hand are left alone."""
    deal, mends = head.game.deal, []
    if starter is None or deal.starter in (None, starter):
        return ()
    for past in standing_in(deal.number, head):
        entry = past.node.entry
        if isinstance(entry, Claim) and entry.part != "play" and entry.ranks and not past.mended_by_hand:
            mends.append(past.recounted(*past.node.back(1).game.settle(with_starter(entry, starter))))
        elif isinstance(entry, Starter) and not past.mended_by_hand:
            mends.append(past.recounted(Peg(past.side, 2 if starter == JACK else 0)))
    return tuple(filter(None, reversed(mends)))


def _as_mended(node: Node[Game], deal: int, mends: list[tuple[Mend, bool]]) -> PastEntry:
    game, before, entry = node.game, node.back(1).game, node.entry
    by_side = [now - was for now, was in zip(game.pegs.uncut, before.pegs.uncut, strict=True)]
    for mend in entry.recounts if isinstance(entry, Claim) else ():
        # What it changed in other entries is put down to them.
        by_side = [has - change for has, change in zip(by_side, mend.changes, strict=True)]
    past = PastEntry(node, deal, game.pegged[0].side, game.pegged[0].points, tuple(by_side))
    for mend, by_hand in mends:
        shares = tuple(has + change for has, change in zip(past.by_side, mend.changes, strict=True))
        past = PastEntry(node, deal, mend.side, mend.points, shares, mend, by_hand or past.mended_by_hand)
    return past
