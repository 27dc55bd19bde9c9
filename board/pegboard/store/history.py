"""Games that have ended. Labels are in the language being spoken.

`db` comes from `journal.read`, or from `reader.read` in another process.
"""

from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection

from msgspec import Struct, structs

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.store import games
from pegboard.store.course import Course, Odds, scores_alone
from pegboard.store.format import Game
from pegboard.store.game_type import AllReports, reports_on
from pegboard.store.games import Stored
from pegboard.store.labels import board_label, moment, seat_label, side_label
from pegboard.store.stats.per_game import Standings

PAGE = 20


class NoSuchGameError(PegboardError):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"There is no game {game_id[:60]!r}: `pegboard history` lists them.")


class SideRow(Struct):
    label: str
    seats: list[int]


class Summary(Struct):
    id: str
    game: str
    title: str
    rules: dict[str, object]
    started: str | None
    ended: str | None
    names: tuple[str, ...]
    """By seat."""
    sides: list[SideRow]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    skunk: int
    ended_early: bool
    struck: bool
    ranking: tuple[int, ...]
    """The sides, the best first."""
    out: tuple[int, ...]
    board: str | None
    """The level at which the board played the last seat."""
    result_only: bool
    """Whether it came from a spreadsheet."""


class Page(Struct):
    games: list[Summary]
    next: str | None
    """Pass it as `before` for the following page."""


def page(db: Connection, reports: AllReports, limit: int = PAGE, before: str | None = None) -> Page:
    """Any page takes the same time, however many games there are."""
    found = list(islice(ended(db, reports, before), limit + 1))
    return Page(found[:limit], found[limit - 1].id if len(found) > limit else None)


def ended(db: Connection, reports: AllReports, before: str | None = None) -> Iterator[Summary]:
    """Every game that ended, or those older than `before`, newest first. Struck games are among them."""
    bounds = db.execute("SELECT place, id FROM games WHERE uuid = ?", (before,)).fetchall()
    if before is not None and not bounds:
        raise NoSuchGameError(before)
    return (summary(db, reports, stored) for stored in games.newest_ended(db, *bounds))


def one_game(db: Connection, reports: AllReports, game_id: str) -> tuple[Summary, Course]:
    """Raises NoSuchGameError."""
    stored = find(db, game_id)
    said, start = summary(db, reports, stored), structs.replace(stored.game.start, names=stored.game.seats)
    tell = scores_alone if said.result_only else reports_on(start.game, reports).course
    course = tell(start, stored.game.play().line())
    if said.result_only:
        course.no_review = _("This game came from a spreadsheet, so only its result is known.")
    if course.odds and not said.ended_early:
        win = [float(side in said.winners) for side in range(1, len(said.scores) + 1)]
        course.odds.append(Odds(len(course.race) - 1, None, None, win))
    return said, course


def find(db: Connection, game_id: str) -> Stored:
    """An ended game, by its id or by as much of the start of it as tells it from the others."""
    text = game_id.strip().lower().encode(errors="replace").decode()
    clauses = "WHERE uuid >= ?1 AND uuid < ?1 || '~' ORDER BY instr(uuid, '.') > 0, uuid"
    found = [own.game.uuid for own in games.every(db, clauses, text) if own.result] if text else []
    # The twin of a game that forked has that game's id and a suffix, and is only meant if that is given.
    if len(found) > 1 and found[0] != text and ("." in found[0] or "." not in found[1]):
        raise PegboardError(f"More than one game's id starts with {text!r}: give more of it.")
    if not found:
        games.check_index(db)
        raise NoSuchGameError(game_id)
    return games.needed(db, found[0])


def sides_of(game: Game) -> list[SideRow]:
    start, labels = game.start, [seat_label(name, seat) for seat, name in enumerate(game.seats, 1)]
    if start.board:
        labels[-1] = board_label(start.board)
    sides = range(1, len(start.scores) + 1)
    seats = ([seat for seat, own in enumerate(start.sides, 1) if own == side] for side in sides)
    return [SideRow(side_label(labels[seat - 1] for seat in own), own) for own in seats]


def summary(db: Connection, reports: AllReports, stored: Stored) -> Summary:
    game, start, result = stored.game, stored.game.start, stored.result
    assert result is not None
    own, merits = reports_on(start.game, reports), result.merits
    by_score = sorted(
        range(1, len(merits) + 1), key=lambda side: (side not in result.winners, -merits[side - 1])
    )
    standings = games.figures_of(db, stored, reports).standings if own.standings else None
    ranking, out = standings or Standings(tuple(by_score))
    return Summary(
        id=start.uuid,
        game=start.game,
        title=own.title(),
        rules=start.rules,
        started=moment(game.at),
        ended=moment(result.at),
        names=game.seats,
        sides=sides_of(game),
        scores=result.scores,
        winners=result.winners,
        skunk=result.skunk,
        ended_early=result.early,
        struck=game.is_struck,
        ranking=ranking,
        out=out,
        board=start.board or None,
        result_only=result.only,
    )
