"""The routes that name the seats of the game on the table, or of the next one."""

from msgspec import Struct

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.records import Chosen
from pegboard.games.registry import GAMES
from pegboard.service.daemon import Daemon
from pegboard.store.players import checked_names
from pegboard.table.flow.next_game import next_game
from pegboard.table.view.snapshot import Snapshot
from pegboard.web.replies import Routes, done


class Seats(Struct):
    this_game: tuple[str, ...] | None
    """None if there is no game on the table that may take new names."""
    next_game: tuple[str, ...]
    same_table: bool
    """Whether the same players will play the same game again, so that a name for one is for both."""


def seats_of(snapshot: Snapshot) -> Seats:
    settings, context = snapshot.settings, snapshot.view.context
    this_game = context.seating if context.renamable else None
    start = next_game(GAMES, settings, None)[0].start
    # Where the board plays, it has the last seat.
    following = start.names[:-1] if start.board else start.names
    return Seats(this_game, following, (snapshot.state.game, this_game) == (settings.game, following))


def add_routes(routes: Routes, board: Daemon) -> None:
    @routes.post("/page/names")
    async def save(names: list[str | None], this_game: bool) -> None:
        """A seat that was not typed in is None, so that a stale window cannot put an old name back."""
        snapshot = board.snapshot()
        seats, chosen = seats_of(snapshot), snapshot.settings.names
        now = seats.this_game if this_game else seats.next_game
        if now is None or len(now) != len(names):
            raise PegboardError(_("The game has changed meanwhile. Check the names, and save them again."))
        new = checked_names(names, now)
        # Seats that this game does not use keep their names for one that does, unless a name has moved.
        here = {name.casefold() for name in new}
        new += tuple("" if name.casefold() in here else name for name in chosen[len(new) :])
        following = chosen if this_game else new

        def seat_next(_chosen: tuple[str, ...]) -> tuple[str, ...]:
            board.journal.append([Chosen("names", following)])
            return following

        if this_game:
            # The table's own choice of names is for both games, and moves the match points with the players.
            await done(board.choose({"names": new}))
        if not (this_game and seats.same_table):
            await done(board.reseat(seat_next))
