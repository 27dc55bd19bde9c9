"""The coach on the board: what was best to throw."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pegboard.common.card_text import Face
from pegboard.common.i18n import _, decimal, percent
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.coach.written_cards import experts_throws, rank_throws
from pegboard.games.cribbage.words.entries import faces
from pegboard.table.prompts.lists import Page
from pegboard.table.prompts.prompt import Context, Outcome, Refused, Request, refuse_stray
from pegboard.table.screen.scene import UNKNOWN, Cards, Hint, Scene, Touch, offer
from pegboard.table.screen.text import Text, joined, message
from pegboard_engine.cribbage.deal import check_deck
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules

# Each key of the player's own throw asks for the same advice again.
_plain, _experts = lru_cache(maxsize=1)(rank_throws), lru_cache(maxsize=1)(experts_throws)


class Dealt(Page[Game]):
    """Takes the cards dealt, says the best throw, then takes the player's own."""

    rules: Rules
    own_crib: bool
    cards: tuple[Face, ...] = ()
    """They have suits only where the board dealt them."""
    thrown: tuple[int, ...] = ()

    def _is_own(self, throw: Iterable[Face]) -> bool:
        return [card.rank for card in throw] == sorted(self.thrown)

    @property
    def _to_throw(self) -> int:
        return self.rules.dealt - self.rules.hand_size

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        ranks = [card.rank for card in self.cards]
        dealt = len(ranks) == self.rules.dealt
        if key is Key.OK and dealt:
            return Request.LEAVE
        if key.rank is None:
            raise refuse_stray(key, _("Key each card by its rank: 1 is the ace, and 0 the ten."))
        if not dealt:
            check_deck([*ranks, key.rank])
            return replace(self, cards=(*self.cards, Face(key.rank)))
        thrown = (*(self.thrown if len(self.thrown) < self._to_throw else ()), key.rank)
        if thrown.count(key.rank) > ranks.count(key.rank):
            raise Refused(_("Not dealt"), _("Key one of your cards: {cards}."), cards=joined(faces(ranks)))
        return replace(self, thrown=thrown)

    def scene(self, context: Context[Game]) -> Scene:
        size, throwing = self.rules.dealt, len(self.thrown) < self._to_throw
        if unseen := size - len(self.cards):
            return Scene(
                title=_("Your cards"),
                cards=Cards(self.cards + (UNKNOWN,) * unseen),
                ask=message(_("Key card {number} of {size}"), number=len(self.cards) + 1, size=size),
                hints=(Hint(_("Flushes are left out")),),
                touch=Touch("card", _("Pick the cards")),
            )
        best, about, cost = self._advice()
        yours = _("{cards} costs {points}") if cost else _("{cards} is as good")
        ask = _("Key your throw: {cards}") if throwing else yours
        return Scene(
            title=message(_("Throw {cards}"), cards=joined(best)),
            lines=about,
            ask=message(ask, cards=joined(faces(self.thrown)), points=cost),
            hints=(offer(Key.OK, _("back to the game")),),
            touch=Touch("card" if throwing else None),
        )

    def _advice(self) -> tuple[Sequence[Face], tuple[Text, ...], Text]:
        """The best throw, two lines about it, and what the player's own costs, if anything."""
        rules = self.rules
        options = _plain(self.cards, dealer=self.own_crib, players=rules.players, variant=rules.variant)
        best = options[0]
        cost = best.total - next((option for option in options if self._is_own(option.discard)), best).total
        worth = message(_("Worth {points} on average"), points=decimal(best.total))
        about = (worth,) if self.cards[0].suit else (worth, _("Flushes are left out"))
        return best.discard, about, decimal(cost) if cost >= 0.05 else ""


class DealtForExpert(Dealt):
    """In a game that has odds, it ranks by the chance of winning."""

    scores: tuple[int, ...] | None = None

    def _advice(self) -> tuple[Sequence[Face], tuple[Text, ...], Text]:
        options = _experts(self.cards, dealer=self.own_crib, scores=self.scores, target=self.rules.goal)
        best, pegging = options[0], decimal(options[0].pegging)
        own = next((option for option in options if self._is_own(option.discard)), best)
        kept = message(_("Hand {hand}, crib {crib}"), hand=decimal(best.hand), crib=decimal(best.crib))
        if best.win is None or own.win is None:
            cost, unit = best.total - own.total, "{number}"
            pegged = message(_("Pegging {points}"), points=pegging)
        else:
            cost, unit = 100 * (best.win - own.win), _("{number}%")
            chance = percent(min(max(best.win, 0.01), 0.99))
            pegged = message(_("Pegs {points}, wins {chance}"), points=pegging, chance=chance)
        return best.discard, (kept, pegged), message(unit, number=decimal(cost)) if cost >= 0.05 else ""
