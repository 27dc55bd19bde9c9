"""Keeping the memory in step with the looks, and with entries as they are made and undone."""

from typing import Self

from msgspec.structs import replace as changed

from pegboard.common.value import Value, field, replace
from pegboard.games.cribbage.sight.account import accounts, starter_of
from pegboard.games.cribbage.sight.doubts import (
    Doubt,
    Sheets,
    dealer_of,
    doubts,
    last_peg,
    seats_of,
    sheets_of,
)
from pegboard.games.cribbage.sight.entered import named_in, nodes_of_deal
from pegboard.games.cribbage.sight.known import known
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.play import Refereed, is_implied
from pegboard.games.cribbage.sight.sightings import Sightings, View
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import DealAgain, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.show import CRIB_SIZE
from pegboard_engine.entries import Misdeal


class Following(Value):
    head: Node[Game]
    memory: Memory
    view: View = field(default_factory=dict)
    newest: int = 0
    """The highest number of an entry so far. An undo or a redo never leads past it."""
    before: Memory | None = None
    """The last deal's memory, for an UNDO or a CHECK of its crib."""
    sheets: Sheets = field(default_factory=list)
    doubts: tuple[Doubt, ...] = ()

    def memory_for(self, base: Node[Game]) -> Memory:
        """The memory of the deal in which a claim on `base` is made."""
        memory, before, number = self.memory, self.before, self.head.number
        if before and before.deal == base.game.deal.number != memory.deal:
            # A crib may be shown only once the deal has passed.
            return before.looked(self.view, number, settled=True)
        rules = base.game.rules
        if base.game.deal.check != "challenge" or len(self.view) not in (rules.hand_size + 1, CRIB_SIZE + 1):
            return memory
        # On trust, one hand and a starter may be of any later deal, as in a photograph.
        coming, starter = memory.coming, starter_of(memory.seen, rules)
        if coming and set(coming.codes) == set(self.view) and starter_of(coming, rules):
            return Memory(memory.deal, number, coming)
        if starter and starter.code in self.view:
            return memory
        return Memory(memory.deal, number, Sightings().after(self.view, number))

    def at(self, head: Node[Game]) -> Self:
        """Catch up with the game after an entry, an undo or a redo."""
        was, memory, deal = self.head, self.memory, head.game.deal
        now, is_new = (
            replace(self, head=head, newest=max(self.newest, head.number)),
            head.number > self.newest,
        )
        made_in = head.back(1).game.deal
        if is_new and isinstance(head.entry, Misdeal | DealAgain):
            now = replace(now, memory=memory.next_deal(deal.number, head.number, self.view), doubts=())
        elif deal.check == was.game.deal.check == "challenge":
            pass
        elif self.before and self.before.deal == deal.number < memory.deal:
            now = replace(now, memory=self.before, before=None)
        elif deal.number != memory.deal:
            fresh = memory.next_deal(deal.number, head.number, self.view, _suited(head))
            now = replace(now, memory=fresh, before=memory, doubts=())
        elif is_new and made_in.number != deal.number and self.before:
            # The last crib was checked, perhaps with cards that were shown for that.
            now = replace(
                now, memory=self.before.next_deal(deal.number, head.number, self.view, _suited(head))
            )
        if deal.check == "cards" and not is_new and is_implied(was):
            # The card that implied the go was never laid, and would only imply it again.
            now = now.taking({each.code for each in Refereed.of(head, now.memory.seen).waiting})
        elif is_new and deal.check == "cards":
            now = now.taking(set(named_in(it for it in nodes_of_deal(head) if it.number > self.newest)))
        return now._worked_out(was)

    def looking_at(self, view: View) -> Self:
        head, memory, deal = self.head, self.memory, self.head.game.deal
        if deal.check != "challenge":
            memory = changed(memory, seen=memory.seen.without(self._taken_back(view)))
            return replace(
                self, view=view, memory=memory.looked(view, head.number, settled=self._settled)
            )._worked_out(head)
        after, now = memory.watched(view, head.number, head.game.rules), self
        if after.deal != memory.deal:
            gathered = after.since if memory.gathered is None else memory.gathered
            now = replace(self, memory=changed(memory, gathered=gathered))._worked_out(head)
            account, lanes = now.sheets[0] if now.sheets else (None, [])
            borne_out = account and sum(lane.pegged != lane.due for lane in lanes) <= 1
            seats = seats_of(account) if account and borne_out else memory.seats
            after = changed(after, known=now.memory.known, seats=seats)
        if after.deal != memory.deal or len(after.seen.cards) <= 1:
            after = changed(after, deal=max(after.deal, deal.number))
        return replace(now, view=view, memory=after)._worked_out(head)

    def taking(self, codes: set[str]) -> Self:
        return replace(self, memory=changed(self.memory, seen=self.memory.seen.taking(codes)))

    def answering(self, doubt: Doubt) -> Self:
        passed = dict(self.memory.passed)
        if doubt.deal == self.memory.deal:
            passed[doubt.lane.side] = last_peg(doubt.lane)
        others = tuple(
            each for each in self.doubts if (each.deal, each.lane.side) != (doubt.deal, doubt.lane.side)
        )
        return replace(self, memory=changed(self.memory, passed=tuple(passed.items())), doubts=others)

    @property
    def _settled(self) -> bool:
        """Whether the players have gone on from the cut."""
        head, cards = self.head, self.memory.seen.cards
        if head.game.deal.check == "cards":
            cut = head.entry if isinstance(head.entry, Starter) else None
            return head.game.deal.starter is not None and not (
                cut and cut.suit and not any(head.game.deal.gains)
            )
        return bool(cards) and head.number > cards[0].entry

    def _taken_back(self, view: View) -> list[str]:
        """A card that UNDO took back may be laid again once it has been away, unless it was keyed over."""
        gone = [each for each in self.memory.seen.cards if each.taken and each.code not in view]
        nodes = nodes_of_deal(self.head) if gone else []
        named = set(named_in(nodes))
        cards = [node for node in nodes if isinstance(node.entry, Starter | Lay)]
        keyed = max((node.number for node in cards if not _suited(node)), default=0)
        return [each.code for each in gone if not {each.code, each.was} & named and keyed <= each.entry]

    def _worked_out(self, was: Node[Game]) -> Self:
        memory, head, game = self.memory, self.head, self.head.game
        sheets = sheets_of(memory, head) if game.deal.check == "challenge" else []
        found = [account for account, _lanes in sheets]
        if not found and game.deal.check != "cards" and len(memory.seen.cards) > game.rules.players * 3:
            found = list(accounts(memory.seen, game.rules, dealer_of(memory.deal, head)))
        sure = known(memory.deal, found, sheets[0][1] if sheets else (), game)
        # The last deal's memory is stored with the entry that passes the deal on.
        sure = sure or (memory.known if was.game.deal.number < memory.deal else None)
        earlier = tuple(each for each in self.doubts if each.deal != memory.deal)
        raised = (*earlier, *doubts(memory, sheets, game))
        return replace(self, memory=changed(memory, known=sure), sheets=sheets, doubts=raised)


def _suited(node: Node[Game]) -> list[str]:
    return [code for code in named_in([node]) if len(code) == 2]
