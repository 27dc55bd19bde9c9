"""The routes about games that have ended. Reading runs on a worker, and changes on the journal's thread."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from sqlite3 import Connection

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.records import as_json
from pegboard.common.value import replace
from pegboard.service.daemon import Daemon
from pegboard.store import games, history, players
from pegboard.store.totals import statistics, statistics_as_json
from pegboard.web.replies import Routes, done

log = logging.getLogger(__name__)


@contextlib.contextmanager
def from_the_store(otherwise: str) -> Iterator[None]:
    """Rewords a refusal for players. The store words its own in English, for someone at a terminal."""
    try:
        yield
    except players.RefusedEdit:
        raise
    except history.NoSuchGameError as error:
        raise PegboardError(_("There is no game like that on this board. Choose one in History.")) from error
    except PegboardError as error:
        log.warning("%s", error)
        raise PegboardError(otherwise) from error


async def _stored(edit: Future[None]) -> None:
    with from_the_store(_("The board could not save that, so nothing was changed. Is its storage full?")):
        await done(edit)


def add_routes(routes: Routes, board: Daemon) -> None:
    journal, reports = board.journal, board.journal.reports

    async def read(work: Callable[[Connection], object]) -> object:
        with from_the_store(_("The board cannot read its games. Restart it, and it saves what it can.")):
            return await asyncio.to_thread(journal.read, work)

    @routes.get("/page/history")
    async def page(before: str | None = None) -> object:
        return await read(lambda db: history.page(db, reports, before=before))

    @routes.get("/page/game")
    async def game(id: str) -> object:
        return await read(lambda db: as_json(*history.one_game(db, reports, id)))

    @routes.get("/page/again")
    async def again(id: str, deal: int, laid: int | None = None, choices: str = "") -> object:
        def work(db: Connection) -> object:
            from pegboard.games.cribbage.review.again import try_again  # It loads the expert.

            game = history.find(db, id).game
            start = replace(game.start, names=game.seats)
            try:
                return try_again(start, game.play().line(), deal, laid, choices.split())
            except ValueError as error:
                reason = _("That does not fit this deal. Open the game in History, and try it from there.")
                raise players.RefusedEdit(reason) from error

        return await read(work)

    @routes.get("/page/statistics")
    async def figures() -> object:
        return await read(lambda db: statistics_as_json(statistics(db, reports)))

    @routes.get("/page/players")
    async def known() -> object:
        return await read(lambda db: games.head(db).players)

    @routes.get("/page/renaming")
    async def renaming(old: str, new: str) -> object:
        return await read(lambda db: players.renaming(db, old, new))

    @routes.post("/page/rename")
    async def rename(old: str, new: str, tally: players.WhichTally | None = None) -> None:
        await _stored(board.reseat(lambda seated: players.rename(journal, old, new, seated, tally)))

    @routes.post("/page/seats")
    async def seats(id: str, names: list[str | None]) -> None:
        await _stored(board.edit(lambda: players.name_seats(journal, id, names)))

    @routes.post("/page/strike")
    async def strike(id: str, struck: bool) -> None:
        await _stored(board.edit(lambda: players.strike(journal, id, struck)))

    @routes.post("/page/tally")
    async def tally(names: list[str], wins: list[int]) -> None:
        await _stored(board.edit(lambda: players.set_tally(journal, names, wins)))
