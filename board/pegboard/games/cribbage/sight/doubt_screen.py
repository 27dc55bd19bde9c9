"""The screens of a deal that is pegged on trust, and watched."""

from pegboard.common.card_reader import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.sight.doubts import Doubt
from pegboard.games.cribbage.sight.sums import WHOLE_DEAL, Part
from pegboard.games.cribbage.words.entries import pegged
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Request
from pegboard.table.screen.scene import Cards, Hint, Scene, go_on, offer
from pegboard.table.screen.text import Text, joined, message
from pegboard.table.state.snapshot import Sums
from pegboard_engine.cribbage.entries import Mend
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import NextDeal
from pegboard_engine.seats import with_item


class Watched(Prompt[Game]):
    """The board passes the dealer's dot on, so an OK from habit must not pass it again."""

    usual: Prompt[Game]

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.OK and not self.usual.typing:
            entries = (node.entry for node in context.head.in_force() if not isinstance(node.entry, Mend))
            if next(entries, None) == NextDeal(implied=True):
                return Request.LEAVE
        return self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        scene = self.usual.scene(context)
        return scene if scene.typed else replace(scene, hints=(Hint(_("Lay the cards in view")),))


class Doubting(Prompt[Game]):
    """OK puts the peg right. Any other key dismisses the doubt, and then does its usual job."""

    usual: Prompt[Game]
    raised: Doubt

    @property
    def doubt(self) -> Sums:
        return Sums(self.raised.lane.side + 1, self.raised.lane.pegged, self.raised.due)

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is not Key.OK:
            return self.usual.press(key, context)
        if self._is_forfeit(context.game):
            return Request.LEAVE
        lane = self.raised.lane
        was = with_item((0,) * len(context.game.scores), lane.side, lane.pegged)
        return Commit(Mend(WHOLE_DEAL, self.raised.deal, was, lane.side, self.raised.due))

    def scene(self, context: Context[Game]) -> Scene:
        lane, parts, starter = self.raised.lane, self.raised.parts, self.raised.starter
        title = pegged(context.side(lane.side), lane.pegged)
        mend = offer(Key.OK, message(_("make it {points}"), points=self.raised.due))
        hints = (go_on(),) if self._is_forfeit(context.game) else (mend, Hint(_("Or just play on")))
        if not parts:
            return Scene(
                title=title, lines=(message(_("The play made {play}"), play=lane.play),), hints=hints
            )
        shown = lane.miscounted if lane.miscounted in parts else parts[0]
        assert shown is not None
        if self.raised.due != lane.play + sum(part.points or 0 for part in parts):
            # A card was missed, so the rest is taken as it was pegged.
            text = _("This crib makes {points}") if shown.crib else _("This hand makes {points}")
        elif shown.crib:
            text = _("The play made {play}, and this crib makes {points}")
        else:
            text = _("The play made {play}, and this hand makes {points}")
        lines: tuple[Text, ...] = (message(text, play=lane.play, points=shown.points or 0),)
        if others := [_besides(part) for part in parts if part != shown]:
            lines += (joined(others, ", "),)
        cards = Cards(_faces(shown), Face(starter.rank, starter.suit))
        return Scene(title=title, cards=cards, lines=lines, hints=hints)

    def _is_forfeit(self, game: Game) -> bool:
        return game.rules.missed == "muggins" and self.raised.lane.pegged < self.raised.due


def _faces(part: Part) -> tuple[Face, ...]:
    return tuple(Face(each.card.rank, each.card.suit) for each in part.cards)


def _besides(part: Part) -> Text:
    if part.crib:
        text, full = _("Crib {points}"), _("The crib, {cards}, makes {points}")
    else:
        text, full = _("Hand {points}"), _("The hand, {cards}, makes {points}")
    return message(text, full=full, cards=joined(_faces(part)), points=part.points or 0)
