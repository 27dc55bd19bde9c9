"""The routes that name the seats of the game on the table, or of the next one."""

from collections.abc import Sequence

from aiohttp import web
from msgspec import Struct

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.records import Chosen
from pegboard.games.registry import GAMES
from pegboard.service.daemon import Daemon
from pegboard.store.journal import Journal
from pegboard.store.players import checked_names
from pegboard.table.flow.next_game import next_game
from pegboard.table.view.snapshot import Snapshot
from pegboard.web.replies import done, read_body, reply


class _Names(Struct):
    names: list[str | None]
    """None for a seat that was not typed in, so that a window that is behind cannot put an old name back."""
    this_game: bool


class Seats(Struct):
    this_game: tuple[str, ...] | None
    """None if there is no game on the table that may take new names."""
    next_game: tuple[str, ...]
    same_table: bool
    """Whether the same players will play the same game again, so that a name for one is for both."""


def seats_of(snapshot: Snapshot) -> Seats:
    settings, details = snapshot.settings, snapshot.details()
    this_game = details.seating if details.renamable else None
    start = next_game(GAMES, settings, None)[0].start
    # Where the board plays, it has the last seat.
    following = start.names[:-1] if start.board else start.names
    return Seats(this_game, following, (snapshot.state.game, this_game) == (settings.game, following))


def routes(board: Daemon, journal: Journal) -> list[web.RouteDef]:
    async def seat_next(names: tuple[str, ...]) -> None:
        def job(_chosen: tuple[str, ...]) -> tuple[str, ...]:
            journal.append([Chosen("names", names)])
            return names

        await done(board.reseat(job))

    async def save(request: web.Request) -> web.Response:
        asked, snapshot = await read_body(request, _Names), board.snapshot()
        seats, chosen = seats_of(snapshot), snapshot.settings.names
        now = seats.this_game if asked.this_game else seats.next_game
        if now is None or len(now) != len(asked.names):
            raise PegboardError(_("The game has changed meanwhile. Check the names, and save them again."))
        names = _with_spare_seats(checked_names(asked.names, now), chosen)
        if asked.this_game:
            # The table's own choice of names is for both games, and moves the match points with the players.
            await done(board.choose({"names": names}))
        if not (asked.this_game and seats.same_table):
            await seat_next(chosen if asked.this_game else names)
        return reply({})

    return [web.post("/page/names", save)]


def _with_spare_seats(names: tuple[str, ...], chosen: Sequence[str]) -> tuple[str, ...]:
    """Seats that this game does not use keep their names for one that does, unless a name has moved."""
    here = {name.casefold() for name in names}
    return (*names, *("" if name.casefold() in here else name for name in chosen[len(names) :]))
