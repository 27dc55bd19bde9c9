"""The screens of a deal that is pegged on trust, and watched."""

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.records.seen import WHOLE_DEAL
from pegboard.games.cribbage.sight.doubts import Doubt
from pegboard.games.cribbage.sight.instead import Instead
from pegboard.games.cribbage.sight.sums import Part
from pegboard.games.cribbage.words.entries import pegged
from pegboard.table.prompts.prompt import Commit, Context, Prompt, Request
from pegboard.table.screen.scene import Cards, Hint, Scene, go_on, offer
from pegboard.table.screen.text import Text, joined, message
from pegboard.table.state.for_programs import Sums
from pegboard_engine.cribbage.entries import Mend
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import NextDeal
from pegboard_engine.seats import with_item


def watched(usual: Prompt[Game], context: Context[Game]) -> Instead:
    """The board passes the dealer's dot on, so an OK from habit must not pass it again."""
    entries = (node.entry for node in context.head.in_force() if not isinstance(node.entry, Mend))
    passed = next(entries, None) == NextDeal(implied=True)
    scene = replace(usual.scene(context), hints=(Hint(_("Lay the cards in view")),))
    return Instead(scene, usual.press, {Key.OK: Request.LEAVE} if passed else {})


class Doubting(Instead, kw_only=True):
    raised: Doubt

    @property
    def doubt(self) -> Sums:
        return Sums(self.raised.lane.side + 1, self.raised.lane.pegged, self.raised.due)


def doubting(doubt: Doubt, usual: Prompt[Game], context: Context[Game]) -> Doubting:
    """OK puts the peg right. Any other key dismisses the doubt, and then does its usual job."""
    lane, game = doubt.lane, context.game
    scene = replace(_sums(doubt), title=pegged(context.side(lane.side), lane.pegged))
    if game.rules.missed == "muggins" and lane.pegged < doubt.due:
        # Large print has no room for the sums, so this must say what is wrong.
        hints = Hint(message(_("{points} short"), points=doubt.due - lane.pegged)), go_on()
        return Doubting(replace(scene, hints=hints), usual.press, {Key.OK: Request.LEAVE}, raised=doubt)
    was = with_item((0,) * len(game.scores), lane.side, lane.pegged)
    mend = Commit(Mend(WHOLE_DEAL, doubt.deal, was, lane.side, doubt.due))
    hints = offer(Key.OK, message(_("make it {points}"), points=doubt.due)), Hint(_("Or just play on"))
    return Doubting(replace(scene, hints=hints), usual.press, {Key.OK: mend}, raised=doubt)


def _sums(doubt: Doubt) -> Scene:
    lane, parts = doubt.lane, doubt.parts
    if not parts:
        return Scene(lines=(message(_("The play made {play}"), play=lane.play),))
    shown = next((part for part in parts if part == lane.miscounted), parts[0])
    if doubt.due != lane.play + sum(part.points for part in parts):
        # A card was missed, so the rest is taken as it was pegged.
        text = _("This crib makes {points}") if shown.crib else _("This hand makes {points}")
    elif shown.crib:
        text = _("The play made {play}, and this crib makes {points}")
    else:
        text = _("The play made {play}, and this hand makes {points}")
    line = message(text, play=lane.play, points=shown.points)
    others = [_besides(part) for part in parts if part != shown]
    return Scene(
        cards=Cards(shown.cards, doubt.starter), lines=(line, joined(others, ", ")) if others else (line,)
    )


def _besides(part: Part) -> Text:
    if part.crib:
        text, full = _("Crib {points}"), _("The crib, {cards}, makes {points}")
    else:
        text, full = _("Hand {points}"), _("The hand, {cards}, makes {points}")
    return message(text, full=full, cards=joined(part.cards), points=part.points)
