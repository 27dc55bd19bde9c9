"""Keeping the memory in step with the looks, and with entries as they are made and undone."""

from collections.abc import Collection
from typing import Self

from pegboard.common.value import Value, replace
from pegboard.games.cribbage.sight.account import accounts, hands_and_crib, starter_of
from pegboard.games.cribbage.sight.doubts import Doubt, dealer_of, doubts, sheets_of
from pegboard.games.cribbage.sight.entered import named_in, nodes_of_deal
from pegboard.games.cribbage.sight.known import known
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.referee import Referee, is_implied
from pegboard.games.cribbage.sight.sightings import Sightings, View
from pegboard.table.cards_in_view import Look
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import DealAgain, Lay, Peg, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.show import CRIB_SIZE
from pegboard_engine.entries import Misdeal


class Following(Value):
    uuid: str
    head: Node[Game]
    newest: int
    """The highest number of an entry so far. An undo or a redo never leads past it."""
    memory: Memory
    before: Memory | None = None
    """The last deal's memory, for an UNDO or a CHECK of its crib."""
    look: Look = None
    doubts: tuple[Doubt, ...] = ()

    @classmethod
    def begin(cls, uuid: str, head: Node[Game], saved: Memory | None, last: Self | None, look: Look) -> Self:
        """A new game ignores the cards of the last, if that was played at all."""
        old = last.memory if last and last.newest else Memory(0, 0)
        memory = saved or old.next_deal(head.game.deal.number, head.number, _view(look))
        if not saved and head.back(1).game.deal.number < head.game.deal.number:
            # With nothing stored of what was seen, the entries name the last deal's cards, starter first.
            ended = tuple(dict.fromkeys(named_in([*nodes_of_deal(head.back(1), head.number), head])))
            memory = replace(memory, old=ended, ignored=ended[:1])
        return cls(uuid, head, head.number, memory).at(head)

    def memory_for(self, base: Node[Game]) -> Memory:
        """The memory of the deal in which a claim on `base` is made."""
        memory, before, number, view = self.memory, self.before, self.head.number, _view(self.look)
        if before and before.deal == base.game.deal.number != memory.deal:
            # A crib may be shown only once the deal has passed.
            return before.looked(view, number, settled=True)
        rules = base.game.rules
        if base.game.deal.check != "challenge" or len(view) - 1 not in (rules.hand_size, CRIB_SIZE):
            return memory
        # On trust, one hand and a starter may be of any later deal, as in a photograph.
        coming, starter = memory.coming, starter_of(memory.seen, rules)
        if coming and set(coming.codes) == set(view) and starter_of(coming, rules):
            return Memory(memory.deal, number, coming)
        if starter and starter.code in view:
            return memory
        return Memory(memory.deal, number, Sightings().after(view, number))

    def at(self, head: Node[Game]) -> Self:
        """Catch up with the game after an entry, an undo or a redo."""
        was, memory, before, deal = self.head, self.memory, self.before, head.game.deal
        is_new = head.number > self.newest
        now = replace(self, head=head, newest=max(self.newest, head.number))
        if is_new and isinstance(head.entry, Misdeal | DealAgain):
            now = now._after(memory)
        elif deal.check == was.game.deal.check == "challenge":
            pass
        elif before and before.deal == deal.number < memory.deal:
            now = replace(now, memory=before, before=None)
        elif deal.number != memory.deal:
            now = replace(now._after(memory), before=memory)
        elif before and is_new and head.back(1).game.deal.number != deal.number:
            # The last crib was checked, perhaps with cards that were shown for that.
            now = now._after(before)
        if deal.check == "cards" and is_new:
            now = now.taking(named_in([node for node in nodes_of_deal(head) if node.number > self.newest]))
            now = replace(now, memory=now.memory.without_the_cut(_view(self.look), deal.starter))
        elif deal.check == "cards" and is_implied(was):
            # The card that implied the go was never laid, and would only imply it again.
            now = now.taking([each.code for each in Referee.of(head, now.memory.seen).waiting])
        return now._worked_out(was)

    def _after(self, ended: Memory) -> Self:
        head = self.head
        memory = ended.next_deal(head.game.deal.number, head.number, _view(self.look), named_in([head]))
        return replace(self, memory=memory, doubts=())

    def looking_at(self, look: Look) -> Self:
        if look is None or look is self.look:
            return self
        head, memory, view, now = self.head, self.memory, _view(look), replace(self, look=look)
        if head.game.deal.check == "cards":
            now = replace(now, memory=self._refereed(view)).taking(named_in(nodes_of_deal(head)))
            return now if memory.seen.cards else now.taking(Referee.of(head, now.memory.seen).keyed_over())
        if head.game.deal.check == "hands":
            settled = bool(memory.seen.cards) and head.number > memory.seen.cards[0].entry
            return replace(now, memory=memory.looked(view, head.number, settled=settled))._worked_out(head)
        after = memory.watched(view, head.number, head.game.rules)
        if after.deal != memory.deal:
            gathered = after.since if memory.gathered is None else memory.gathered
            now = replace(now, memory=replace(memory, gathered=gathered))._worked_out(head)
            after = replace(after, known=now.memory.known)
        if after.deal != memory.deal or len(after.seen.cards) <= 1:
            after = replace(after, deal=max(after.deal, head.game.deal.number))
        return replace(now, memory=after)._worked_out(head)

    def _refereed(self, view: View) -> Memory:
        head, deal = self.head, self.head.game.deal
        memory = self.memory.without_the_cut(view, deal.starter)
        # A card that UNDO took back may be laid again once it has been away, unless it was keyed over.
        nodes = nodes_of_deal(head)
        keyed = [it.number for it in nodes if isinstance(it.entry, Starter | Lay) and not it.entry.suit]
        stay, last = {*view, *named_in(nodes)}, max(keyed, default=0)
        cards = (
            it for it in memory.seen.cards if not it.taken or {it.code, it.was} & stay or last > it.entry
        )
        memory = replace(memory, seen=replace(memory.seen, cards=tuple(cards)))
        only_seen = isinstance(head.entry, Starter) and head.entry.suit and not any(deal.gains)
        # What is left of the cut for deal is no starter, though it lies alone.
        settled = bool(memory.lay_there) or (deal.starter is not None and not only_seen)
        return memory.looked(view, head.number, settled=settled)

    def taking(self, codes: Collection[str]) -> Self:
        """The players have settled what these cards are, so any earlier reading is forgotten."""
        seen = self.memory.seen
        cards = tuple(replace(it, taken=True, was=None) if it.code in codes else it for it in seen.cards)
        return replace(self, memory=replace(self.memory, seen=replace(seen, cards=cards)))

    def answering(self, doubt: Doubt) -> Self:
        memory, lane = self.memory, doubt.lane
        if doubt.deal == memory.deal:
            last_peg = lane.pegs[-1].number if lane.pegs else 0
            memory = replace(memory, passed=(*memory.passed, (lane.side, last_peg)))
        others = tuple(it for it in self.doubts if (it.deal, it.lane.side) != (doubt.deal, lane.side))
        return replace(self, memory=memory, doubts=others)

    def deals_to_pass(self) -> int:
        """How often the dealer's dot should move on, since the cards were gathered."""
        memory, game = self.memory, self.head.game
        if game.deal.check != "challenge":
            return int(self._show_is_over())
        passes = memory.deal - game.deal.number
        if memory.gathered is not None and passes >= 0:
            # The pegs may show that a deal went by unseen.
            missed = memory.known.dealer - 1 - dealer_of(memory.deal, game) if memory.known else 0
            passes += 1 + missed % game.rules.players
        return passes if 0 < passes <= game.rules.players + 1 else 0

    def _show_is_over(self) -> bool:
        """Whether hands that should be checked were pegged with no OK, and then gathered."""
        seen, game = self.memory.seen, self.head.game
        if self.look is None or len(self.look) > 1:
            return False
        hands, crib = hands_and_crib(seen, game.rules)
        if not crib or seen.in_view not in ([], [starter_of(seen, game.rules)]):
            return False
        pegs = {it.number: it.entry.points for it in nodes_of_deal(self.head) if isinstance(it.entry, Peg)}
        plays = [sum(step.points for step in it.steps) for it in accounts(seen, game.rules, game.deal.dealer)]
        before_the_last_card = sum(points for number, points in pegs.items() if number <= hands[-1].entry)
        # A few points more than the play made may be only a slip, or a last card that was not seen.
        return sum(pegs.values()) > max([*plays, before_the_last_card]) + 4

    def _worked_out(self, was: Node[Game]) -> Self:
        memory, game = self.memory, self.head.game
        sheets = sheets_of(memory, self.head) if game.deal.check == "challenge" else []
        found = [sheet.account for sheet in sheets]
        if not found and game.deal.check != "cards" and len(memory.seen.cards) > game.rules.players * 3:
            found = accounts(memory.seen, game.rules, dealer_of(memory.deal, game))
        if found:
            memory = replace(memory, known=known(memory.deal, found, sheets[0].lanes if sheets else (), game))
        elif was.game.deal.number >= memory.deal:
            # Until then, the last deal's waits to be stored with the entry that passes the deal on.
            memory = replace(memory, known=None)
        earlier = tuple(each for each in self.doubts if each.deal != memory.deal)
        raised = (*earlier, *doubts(memory, sheets, game))
        return replace(self, memory=memory, doubts=raised)


def _view(look: Look) -> View:
    return {str(card): place and (round(place[0], 3), round(place[1], 3)) for card, place in look or ()}
