"""The rows of the database. Each is checked against its checksum as it is read. See docs/storage.md.

A game is open while it may still take steps: each is then one new row, and its result is worked out when it
is read. Once it is closed its steps are a single row, and its result and figures are kept.
"""

import zlib
from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pegboard.store.database import check_integrity, past_damage
from pegboard.store.format import NO_STEPS, Game, Head, Relabel, encode, line_of
from pegboard.store.game_type import AllReports
from pegboard.store.play import DamageError, Play, Result
from pegboard.store.stats.per_game import Counted
from pegboard.store.who import Who, apart

Row = tuple[Any, ...]

NEWEST = 25
"""How many games `pegboard stats` will study, where a running board has not."""
_STEP_BITS = 32
"""The id of a row of steps is its game's id, then this many bits for the number of its last step."""


class Stored(Struct, array_like=True):
    """A game, with what follows from its steps."""

    game: Game
    result: Result | None
    length: int


def stored_as(game: Game, play: Play) -> Stored:
    return Stored(game, play.result(), len(play.steps))


_decode_stored = msgspec.json.Decoder(Stored).decode


def _checksum(row: Row) -> int:
    """Every table has its JSON in the column before the checksum."""
    return zlib.crc32(row[-1], zlib.crc32(repr(row[:-1]).encode())) if isinstance(row[-1], bytes) else -1


def select(db: Connection, table: str, clauses: str = "", *values: object) -> Iterator[Row]:
    for row in db.execute(f"SELECT * FROM {table} {clauses}", values):
        if row[-1] != _checksum(row[:-1]):
            raise DamageError(f"a row of {table} fails its checksum")
        yield row[:-1]


def _first(db: Connection, table: str, clauses: str = "", *values: object) -> Row | None:
    rows = list(select(db, table, f"{clauses} LIMIT 1", *values))
    return rows[0] if rows else None


def _put(db: Connection, table: str, *row: object) -> None:
    db.execute(f"REPLACE INTO {table} VALUES (?{', ?' * len(row)})", (*row, _checksum(row)))


# The board


def _board(db: Connection) -> Row:
    return _first(db, "board") or (1, 0, msgspec.json.encode(Head()))


def serial(db: Connection) -> int:
    """How many commits there have been, other than those of a single step."""
    return int(_board(db)[1])


def head(db: Connection) -> Head:
    return msgspec.json.decode(_board(db)[2], type=Head)


def put_head(db: Connection, new: Head) -> None:
    _id, number, text = _board(db)
    if (new_text := msgspec.json.encode(new)) != text:
        _put(db, "board", 1, number, new_text)


def count_commit(db: Connection, after: int = 0) -> int:
    _id, number, text = _board(db)
    _put(db, "board", 1, number := max(number, after) + 1, text)
    return int(number)


# Reading games


def _steps(db: Connection, game_id: int) -> tuple[Raw, int]:
    first, length, parts = game_id << _STEP_BITS, 0, []
    query = "SELECT * FROM steps WHERE id > ? AND id < ?"
    for row_id, text, checksum in db.execute(query, (first, first + 2**_STEP_BITS)):
        if not isinstance(text, bytes) or checksum != zlib.crc32(text, length) + row_id:
            raise DamageError("a step of a game is missing, or fails its checksum")
        length = row_id - first
        parts.append(text[1:-1])
    return Raw(b"[%s]" % b",".join(parts)), length


def _stored(db: Connection, row: Row, with_steps: bool) -> Stored:
    stored, is_open = _decode_stored(row[-1]), row[3] is None
    if with_steps or is_open:
        steps, length = _steps(db, row[0])
        if length < stored.length or not (is_open or length == stored.length):
            raise DamageError(f"the end of the game {row[1]} is missing")
        stored.game = replace(stored.game, steps=steps)
    return stored_as(replace(stored.game, figures=None), stored.game.play()) if is_open else stored


def check_index(db: Connection) -> None:
    check_integrity(db, "games")


def every(db: Connection, clauses: str = "", *values: object, with_steps: bool = False) -> Iterator[Stored]:
    """Oldest first, unless `clauses` say otherwise. An open game always comes with its steps."""
    if not clauses:
        check_index(db)
    for row in select(db, "games", clauses or "ORDER BY place, id", *values):
        yield _stored(db, row, with_steps)


def past_damaged_rows(db: Connection) -> Iterator[Stored]:
    """Every game that still reads, with its steps."""
    for (row_id,) in db.execute("SELECT id FROM games NOT INDEXED"):
        with past_damage():
            yield from every(db, "WHERE id = ?", row_id, with_steps=True)


def newest_ended(db: Connection, before: tuple[int, int] = (2**62, 0)) -> Iterator[Stored]:
    """The games that have a result, open or closed, newest first. `before` is a game's place and id."""
    clauses = "WHERE +ended IS NOT 0 AND (place, id) < (?, ?) ORDER BY place DESC, id DESC"
    return (stored for stored in every(db, clauses, *before) if stored.result)


def load(db: Connection, uuid: str | None) -> Stored | None:
    row = _first(db, "games", "WHERE uuid = ?", uuid)
    return _stored(db, row, with_steps=True) if row else None


def needed(db: Connection, uuid: str) -> Stored:
    """A game that is known to have been stored."""
    return _stored(db, _row_of(db, uuid), with_steps=True)


def _row_of(db: Connection, uuid: str) -> Row:
    if (row := _first(db, "games", "WHERE uuid = ?", uuid)) is None:
        raise DamageError(f"the game {uuid} is gone")
    return row


def still_open(db: Connection) -> dict[int, Stored]:
    """By their ids."""
    return {row[0]: _stored(db, row, True) for row in select(db, "games", "WHERE ended IS NULL ORDER BY id")}


def count_ended(db: Connection, counts: Callable[[Game], bool] = lambda game: True) -> int:
    """`counts` may leave out some of the open games."""
    (closed,) = db.execute("SELECT count(*) FROM games WHERE ended = 1").fetchone()
    return int(closed) + sum(counts(own.game) for own in still_open(db).values() if own.result)


def players(db: Connection, but: str | None = None) -> set[Who]:
    """The players of every game that has ended, except the game `but`."""
    ended = (own.game for own in every(db) if own.result and own.game.uuid != but)
    return {who for game in ended for who in apart(game.seats, game.start.board)}


def last_place(db: Connection) -> int:
    row = _first(db, "games", "ORDER BY place DESC")
    return max(row[2], 0) if row else 0


def lines_since(db: Connection, since: int) -> Iterator[bytes]:
    """The records that the second copy lacks, if it has every closed game as of that commit."""
    for row in select(db, "games", "WHERE changed > ? AND +ended IS NOT NULL ORDER BY changed, id", since):
        whole = row[5] > since
        game = _stored(db, row, with_steps=whole).game
        yield line_of(game if whole else Relabel(game.uuid, game.names, game.struck))


# Writing games


def _about(stored: Stored) -> bytes:
    return encode(replace(stored, game=replace(stored.game, steps=NO_STEPS)))


def put(db: Connection, stored: Stored, is_open: bool = False) -> int:
    """Store a game with its steps, in place of any with its uuid. Return its id."""
    game, commit = stored.game, serial(db) + 1
    row = _first(db, "games", "WHERE uuid = ?", game.uuid)
    game_id: int = row[0] if row else db.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0]
    ended = None if is_open else int(stored.result is not None)
    _put(db, "games", game_id, game.uuid, game.place, ended, commit, commit, _about(stored))
    first = game_id << _STEP_BITS
    db.execute("DELETE FROM steps WHERE id > ? AND id < ?", (first, first + 2**_STEP_BITS))
    if stored.length:
        add_steps(db, game_id, 0, stored.length, bytes(game.steps))
    return game_id


def add_steps(db: Connection, game_id: int, after: int, count: int, text: bytes) -> int:
    """Return how many the game now has. The checksum also covers where they belong."""
    row_id = (game_id << _STEP_BITS) + after + count
    db.execute("INSERT INTO steps VALUES (?, ?, ?)", (row_id, text, zlib.crc32(text, after) + row_id))
    return after + count


def amend(db: Connection, uuid: str, **changes: Any) -> None:
    """Change a game's `names`, `struck` or `figures`. The second copy does without new figures."""
    row = _row_of(db, uuid)
    stored = _decode_stored(row[-1])
    stored.game = replace(stored.game, **changes)
    changed = row[4] if changes.keys() == {"figures"} else serial(db) + 1
    _put(db, "games", *row[:4], changed, row[5], _about(stored))


# Figures. An ended game is boiled down to them once, so that statistics need not read a million entries.


def is_due(stored: Stored, reports: AllReports, study: bool = False) -> bool:
    """Whether the game lacks figures that this release would give it."""
    own, kept = reports.get(stored.game.start.game), stored.game.figures
    if own is None or stored.result is None or stored.result.only:
        return False
    return kept is None or kept.counting != own.counting or bool(study and own.study and not kept.studied)


def counted(stored: Stored, reports: AllReports, study: bool = False) -> Stored:
    """The game with its figures. It must have come with its steps."""
    if not is_due(stored, reports, study):
        return stored
    start, line = stored.game.start, stored.game.play().line()
    own = reports[start.game]
    standings = own.standings(start, line) if own.standings else None
    studied = own.study(start, line) if study and own.study else None
    figures = Counted(own.counting, own.figures(start, line), standings, studied)
    return replace(stored, game=replace(stored.game, figures=figures))


def figures_of(db: Connection, stored: Stored, reports: AllReports, study: bool = False) -> Counted:
    """Those that are kept, or else worked out now."""
    if is_due(stored, reports, study):
        stored = counted(needed(db, stored.game.uuid), reports, study)
    return stored.game.figures or Counted(0)
