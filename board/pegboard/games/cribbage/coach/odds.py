"""The coach's page of the menu, and the odds of winning."""

from typing import Literal

from msgspec import Struct

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.games.cribbage.coach.throws import Dealt, DealtForExpert
from pegboard.games.cribbage.opponent.dealing import PLAYER, dealt
from pegboard.table.prompts.lists import Item, Menu, Page
from pegboard.table.prompts.prompt import Context, Refused
from pegboard.table.screen.scene import Row, Scene, Standing, go_on
from pegboard.table.screen.text import joined, message
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Variant


class DealStart(Struct):
    """What the odds are worked out from."""

    scores: tuple[int, ...]
    dealer: int
    target: int
    doubt: Literal["mid-deal", "dealer"] | None = None
    """Why the odds may not be those of this moment: the deal has begun, or nobody has to mark the deals."""

    def scores_for(self, *, dealer: bool) -> tuple[int, ...] | None:
        """The dealer's score first if `dealer`, or else the other's. None if the dealer is not known."""
        return None if self.doubt == "dealer" else self.scores[:: 1 if dealer == (self.dealer == 1) else -1]

    def chances(self) -> tuple[float, float]:
        from pegboard_engine.analysis.odds import win_chance  # The start must not wait for the coach.

        first = win_chance(self.scores[0], self.scores[1], dealer=self.dealer == 1, target=self.target)
        return first, 1 - first


class Coach(Struct):
    """What the page's coach needs to know of the game."""

    players: int
    variant: Variant
    dealt: int
    thrown: int
    odds_from: DealStart | None
    expert: bool
    """Whether the expert knows this game."""
    known: bool
    """Whether the coach knows it at all."""


def coach_for(game: Game, on_table: bool) -> Coach:
    rules, odds = game.rules, odds_from(game) if on_table else None
    thrown = rules.dealt - rules.hand_size
    return Coach(rules.players, rules.variant, rules.dealt, thrown, odds, rules.has_odds(), rules.has_coach)


def unknown_games() -> str:
    return _("The coach does not know lowball, or cribbage for six.")


def odds_from(game: Game) -> DealStart | None:
    rules, deal = game.rules, game.deal
    start = DealStart(game.scores, deal.dealer + 1, rules.goal)
    if deal.check == "challenge" and deal.begun:
        start.doubt = "dealer"
    elif deal.begun:
        start.scores, start.doubt = game.opening, "mid-deal"
    return start if rules.has_odds(start.scores) and not game.winners else None


def coach_page(context: Context[Game]) -> Menu[Game]:
    game, rules = context.game, context.game.rules
    if not rules.has_coach:
        return _("Coach"), [Item(_("Not for this game"), Refused(_("No coach"), unknown_games()))]
    start = odds_from(game) if context.on_table else None
    no_odds = Refused(_("No odds"), _("They are for six-card games of two, with 121 or less to go."))
    items = [Item(_("Odds of winning"), Odds(start) if start else no_odds)] if context.on_table else []
    cribs, cards = [True, False], tuple[Face, ...]()
    if context.on_table and rules.against_board and not game.winners:
        # The coach knows the player's cards, and whose crib it is.
        cribs = [game.deal.dealer == PLAYER]
        cards = tuple(Face(card.rank, card.suit) for card in dealt(game).hands[PLAYER])
    for own in cribs:
        items.append(
            Item(_("Throw to own crib") if own else _("Throw to their crib"), Dealt(rules, own, cards))
        )
    for own in cribs if rules.has_odds() else ():
        expert = DealtForExpert(rules, own, cards, scores=start.scores_for(dealer=own) if start else None)
        items.append(Item(_("Expert: own crib") if own else _("Expert: their crib"), expert))
    return _("Coach"), items


class Odds(Page[Game]):
    start: DealStart

    def scene(self, context: Context[Game]) -> Scene:
        start, sides, hints = self.start, (context.side(0), context.side(1)), (go_on(),)
        scores = joined(start.scores, "-")
        if start.doubt == "dealer":
            rows = []
            for dealer, side in enumerate(sides, 1):
                chance, _others = _percents(DealStart(start.scores, dealer, start.target))
                rows.append(Row(message(_("if {name} deals next"), name=side), chance))
            title = message(_("{name}'s chance"), name=sides[0])
            note = message(_("From {scores}"), scores=scores)
            return Scene(title=title, lines=(note,), rows=tuple(rows), hints=hints)
        chances = tuple(map(Standing, sides, _percents(start)))
        if start.doubt:
            note = message(_("That was at {scores}. Ask again after this deal."), scores=scores)
            return Scene(title=_("Before this deal"), standings=chances, lines=(note,), hints=hints)
        text = _("From {scores}, as {name} starts to deal")
        note = message(text, scores=scores, name=sides[start.dealer - 1])
        return Scene(standings=chances, lines=(note,), hints=hints)


def _percents(start: DealStart) -> tuple[str, str]:
    # Nothing is certain while the game is on.
    first = min(max(round(100 * start.chances()[0]), 1), 99)
    return f"{first}%", f"{100 - first}%"
