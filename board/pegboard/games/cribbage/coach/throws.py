"""The coach on the board: what was best to throw."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from pegboard.common.card_reader import Face
from pegboard.common.i18n import _, decimal, percent
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.words.entries import faces
from pegboard.table.prompts.lists import Page
from pegboard.table.prompts.prompt import Context, Outcome, Refused, Request, refuse_stray
from pegboard.table.screen.scene import UNKNOWN, Cards, Hint, Scene, Touch, offer
from pegboard.table.screen.text import Text, joined, message
from pegboard_engine.cards import Card
from pegboard_engine.cribbage.deal import check_deck
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules


def _faces(cards: Iterable[Card | int]) -> list[Face]:
    return sorted(Face(card.rank, card.suit) if isinstance(card, Card) else Face(card) for card in cards)


@lru_cache(maxsize=1)
def _throws(
    ranks: tuple[int, ...], cards: tuple[Card, ...], own_crib: bool, rules: Rules
) -> list[tuple[list[Face], float]]:
    from pegboard_engine.analysis.discards import rank_discards, rank_suitless

    if cards:
        return [(_faces(it.discard), it.total) for it in rank_discards(cards, dealer=own_crib)]
    ranked = rank_suitless(ranks, dealer=own_crib, players=rules.players, variant=rules.variant)
    return [(_faces(it.discard), it.total) for it in ranked]


class Dealt(Page[Game]):
    """Takes the cards dealt, says the best throw, then takes the player's own."""

    rules: Rules
    own_crib: bool
    ranks: tuple[int, ...] = ()
    thrown: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    """The same with their suits, where the board dealt them."""

    def _is_own(self, throw: Iterable[Face]) -> bool:
        return [card.rank for card in throw] == sorted(self.thrown)

    @property
    def _to_throw(self) -> int:
        return self.rules.dealt - self.rules.hand_size

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        dealt = len(self.ranks) == self.rules.dealt
        if key is Key.OK and dealt:
            return Request.LEAVE
        if key.rank is None:
            raise refuse_stray(key, _("Key each card by its rank: 1 is the ace, and 0 the ten."))
        if not dealt:
            check_deck([*self.ranks, key.rank])
            return replace(self, ranks=(*self.ranks, key.rank))
        thrown = (*(self.thrown if len(self.thrown) < self._to_throw else ()), key.rank)
        if thrown.count(key.rank) > self.ranks.count(key.rank):
            raise Refused(
                _("Not dealt"), _("Key one of your cards: {cards}."), cards=joined(faces(self.ranks))
            )
        return replace(self, thrown=thrown)

    def scene(self, context: Context[Game]) -> Scene:
        unseen = self.rules.dealt - len(self.ranks)
        if unseen:
            asked = message(
                _("Key card {number} of {size}"), number=len(self.ranks) + 1, size=self.rules.dealt
            )
            cards = Cards(faces(self.ranks) + (UNKNOWN,) * unseen)
            return Scene(
                title=_("Your cards"),
                cards=cards,
                ask=asked,
                hints=(Hint(_("Flushes are left out")),),
                touch=Touch("card", _("Pick the cards")),
            )
        best, about, cost = self._advice()
        yours = _("{cards} costs {points}") if cost else _("{cards} is as good")
        if len(self.thrown) < self._to_throw:
            yours = _("Key your throw: {cards}")
        return Scene(
            title=message(_("Throw {cards}"), cards=joined(best)),
            lines=about,
            ask=message(yours, cards=joined(faces(self.thrown)), points=cost),
            hints=(offer(Key.OK, _("back to the game")),),
            touch=Touch("card" if len(self.thrown) < self._to_throw else None),
        )

    def _advice(self) -> tuple[Sequence[Face], tuple[Text, ...], Text]:
        """The best throw, two lines about it, and what the player's own costs, if anything."""
        throws = _throws(self.ranks, self.cards, self.own_crib, self.rules)
        best, value = throws[0]
        cost = value - next((total for throw, total in throws if self._is_own(throw)), value)
        worth = message(_("Worth {points} on average"), points=decimal(value))
        about = (worth,) if self.cards else (worth, _("Flushes are left out"))
        return best, about, decimal(cost) if cost >= 0.05 else ""


class DealtForExpert(Dealt):
    """In a game that has odds, it ranks by the chance of winning."""

    scores: tuple[int, ...] | None = None

    def _advice(self) -> tuple[Sequence[Face], tuple[Text, ...], Text]:
        from pegboard_engine.analysis.expert import rank_expert

        dealt: Sequence[Any] = self.cards or self.ranks
        options = rank_expert(dealt, dealer=self.own_crib, scores=self.scores, target=self.rules.goal)
        best = options[0]
        own = next((option for option in options if self._is_own(_faces(option.discard))), best)
        kept = message(_("Hand {hand}, crib {crib}"), hand=decimal(best.hand), crib=decimal(best.crib))
        pegged = message(_("Pegging {points}"), points=decimal(best.pegging))
        if best.win is None or own.win is None:
            cost, unit = best.total - own.total, "{number}"
        else:
            cost, unit = 100 * (best.win - own.win), _("{number}%")
            pegged = message(
                _("Pegs {points}, wins {chance}"),
                points=decimal(best.pegging),
                chance=percent(min(max(best.win, 0.01), 0.99)),
            )
        return (
            _faces(best.discard),
            (kept, pegged),
            message(unit, number=decimal(cost)) if cost >= 0.05 else "",
        )
