"""A go said while holding a card that fits, which the board learns of when that card is laid."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.table.prompts.prompt import Commit, Notice
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.scene import Scene, offer
from pegboard.table.screen.text import message, player
from pegboard.table.state.session import Node
from pegboard_engine.cards import pips
from pegboard_engine.cribbage.entries import FalseGo, Go, Lay
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import COUNT_LIMIT


class FalseGoNotice(Notice[Game]):
    seat: int
    rank: int
    count: int
    entries: int
    """How many to wind back, the go among them."""
    lowball: bool

    @property
    def cue(self) -> Cue:
        return Cue.OVER

    def scenes(self) -> list[Scene]:
        text = _("{name}'s {card} fitted at {count}")
        told = message(text, name=player(self.seat), card=Face(self.rank), count=self.count)
        cure = offer(Key.CHECK, _("play again from there"), _("CHECK: replay from there"))
        hints = cure, offer(Key.OK, _("let it stand"))
        penalty = _("If replayed, it costs 2") if self.lowball else _("If replayed, others peg 2")
        return [Scene(title=_("False go!"), lines=(told, penalty), hints=hints)]

    def again(self) -> Commit:
        return Commit(FalseGo(), self.entries)


def false_go(head: Node[Game]) -> FalseGoNotice | None:
    """About the first go at which the card just laid would have fitted."""
    card, scored, found = head.entry, head.game.scored, None
    if not (isinstance(card, Lay) and scored and scored.false_go):
        return None
    for entries, node in enumerate(head.in_force(), 1):
        laying = node.back(1).game.deal.laying
        # Winding back past a mend would lose it.
        if laying is None or not isinstance(node.entry, Lay | Go | FalseGo):
            break
        fitted = laying.turn == scored.seat and laying.count + pips(card.rank) <= COUNT_LIMIT
        if fitted and isinstance(node.entry, Go):
            found = FalseGoNotice(scored.seat, card.rank, laying.count, entries, head.game.rules.lowball)
    return found
