"""The routes about games that have ended. Reading runs on a worker, and changes on the journal's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from sqlite3 import Connection
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct, structs

from pegboard.common.i18n import _
from pegboard.common.records import as_json
from pegboard.service.daemon import Daemon
from pegboard.store import games, history, players
from pegboard.store.checks import Depth
from pegboard.store.journal import Journal
from pegboard.store.totals import statistics, statistics_as_json
from pegboard.web.refusals import from_the_store
from pegboard.web.replies import T, done, read_body, read_query, reply


class _Page(Struct):
    before: str | None = None


class _Game(Struct):
    id: str


class _Again(_Game):
    deal: int
    laid: int | None = None
    choices: str = ""


class _Seats(_Game):
    names: list[str | None]


class _Strike(_Game):
    struck: bool


class _Rename(Struct):
    old: str
    new: str
    tally: players.WhichTally | None = None


class _Tally(Struct):
    names: list[str]
    wins: list[int]


def _try_again(db: Connection, asked: _Again) -> object:
    from pegboard.games.cribbage.review.again import try_again  # It loads the expert.

    game = history.find(db, asked.id).game
    start = structs.replace(game.start, names=game.seats)
    try:
        return try_again(start, game.play().line(), asked.deal, asked.laid, asked.choices.split())
    except ValueError as error:
        reason = _("That does not fit this deal. Open the game in History, and try it from there.")
        raise players.RefusedEdit(reason) from error


def routes(board: Daemon, journal: Journal) -> list[web.RouteDef]:
    reports = journal.reports

    def reads(
        shape: type[T], read: Callable[[Connection, T], object], depth: Depth = Depth.SUMMARIES
    ) -> Handler:
        def work(asked: T) -> object:
            with journal.reading(depth) as db:
                return read(db, asked)

        async def handle(request: web.Request) -> web.Response:
            asked = read_query(request, shape)
            with from_the_store(_("The board cannot read its games. Restart it, and it saves what it can.")):
                return reply(await asyncio.to_thread(work, asked))

        return handle

    def edits(shape: type[T], edit: Callable[[T], None]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            asked = await read_body(request, shape)
            return await stored(board.edit(lambda: edit(asked)))

        return handle

    async def rename(request: web.Request) -> web.Response:
        asked = await read_body(request, _Rename)
        job = partial(players.rename, journal, asked.old, asked.new, tally=asked.tally)
        return await stored(board.reseat(job))

    async def stored(edit: Future[Any]) -> web.Response:
        with from_the_store(_("The board could not save that, so nothing was changed. Is its storage full?")):
            await done(edit)
        return reply({})

    return [
        web.get(
            "/page/history",
            reads(_Page, lambda db, page: history.page(db, reports, before=page.before), Depth.NEWEST),
        ),
        web.get(
            "/page/game", reads(_Game, lambda db, game: as_json(*history.one_game(db, reports, game.id)))
        ),
        web.get("/page/again", reads(_Again, _try_again)),
        web.get(
            "/page/statistics", reads(Struct, lambda db, _asked: statistics_as_json(statistics(db, reports)))
        ),
        web.get("/page/players", reads(Struct, lambda db, _asked: games.head(db).players)),
        web.post("/page/seats", edits(_Seats, lambda game: players.name_seats(journal, game.id, game.names))),
        web.post("/page/strike", edits(_Strike, lambda game: players.strike(journal, game.id, game.struck))),
        web.post("/page/tally", edits(_Tally, lambda had: players.set_tally(journal, had.names, had.wins))),
        web.post("/page/rename", rename),
        web.get(
            "/page/renaming", reads(_Rename, lambda db, asked: players.renaming(db, asked.old, asked.new))
        ),
    ]
