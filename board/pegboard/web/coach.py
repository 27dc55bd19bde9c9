"""The coach's routes. Nothing here is worked out, or even imported, until someone asks."""

import asyncio

from pegboard.common.card_text import has_no_suits, read_faces
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.games.cribbage.coach.odds import Coach, DealStart, unknown_games
from pegboard.games.cribbage.coach.written_cards import (
    experts_throws,
    rank_throws,
    suits_field,
    throw_as_json,
)
from pegboard.service.daemon import Daemon
from pegboard.web.replies import Routes
from pegboard_engine.cribbage.rules import Rules


def add_routes(routes: Routes, board: Daemon) -> None:
    def game() -> Coach:
        coach = board.snapshot().panels().coach
        if not isinstance(coach, Coach):
            raise PegboardError(_("The coach knows only cribbage."))
        if not coach.known:
            raise PegboardError(unknown_games())
        return coach

    @routes.get("/page/discards")
    async def discards(cards: str, dealer: bool, expert: bool = False) -> object:
        return await asyncio.to_thread(_ranked, game(), cards, dealer=dealer, expert=expert)

    @routes.get("/page/odds")
    async def odds() -> object:
        if (start := game().odds_from) is None:
            why = _("The odds are known only in a six-card game for two, with 121 or less to go.")
            raise PegboardError(why)
        deals = [DealStart(start.scores, dealer, start.target) for dealer in (1, 2)]
        by_dealer = [await asyncio.to_thread(deal.chances) for deal in deals]
        return {"from": start, "win": by_dealer[start.dealer - 1], "by_dealer": by_dealer}


def _ranked(game: Coach, written: str, *, dealer: bool, expert: bool) -> object:
    cards, start = read_faces(written), game.odds_from
    if expert and not game.expert:
        raise PegboardError(_("The expert knows only six-card cribbage for two."))
    scores = start.scores_for(dealer=dealer) if start else None
    throws = (
        experts_throws(cards, dealer=dealer, scores=scores, target=start.target if start else Rules().goal)
        if expert
        else rank_throws(cards, dealer=dealer, players=game.players, variant=game.variant)
    )
    answer = {"options": [throw_as_json(throw) for throw in throws], **suits_field(has_no_suits(cards))}
    return {**answer, "scores": scores} if expert else answer
