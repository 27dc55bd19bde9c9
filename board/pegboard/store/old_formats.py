"""Reading a data folder of format 1 or 2: every sound row, from whichever file has it.

Those formats had a row for each step, and notes for all else. Format 2 gave each row a checksum, and wrote it
once more as a line of `games.copy`. A row is known by what it is about, so taking it twice does no harm.
"""

import contextlib
import logging
import shutil
import sqlite3
import tempfile
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec.json import decode
from msgspec.structs import astuple, replace

from pegboard.common.records import EntryRecord, GameRecord
from pegboard.store import database, tallies
from pegboard.store.database import FAILURES, FILE, PAGE_BYTES, log_of, past_damage, size_of
from pegboard.store.format import NO_STEPS, Game, Head
from pegboard.store.games import Row, Stored, stored_as
from pegboard.store.lines import lines_of
from pegboard.store.play import DamageError, Play, Step
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.tallies import Tally

log = logging.getLogger(__name__)

_UNREAD = "not all of it could be read for the upgrade"
_LOG_HEADER, _FRAME_HEADER = 32, 24
_TABLES = """
CREATE TABLE games (id, uuid PRIMARY KEY, place, at, start);
CREATE TABLE steps (id, game, version, step, at, current, entry, PRIMARY KEY (game, version, step));
CREATE TABLE notes (id, topic, subject, version, value, PRIMARY KEY (topic, subject, version));
"""
_COLUMNS = {
    "games": (int, str, int, int, str),
    "steps": (int, str, int, int, int, int, str),
    "notes": (int, str, str, int, str),
}
_FORMAT_1_ROWS = {
    "games": "SELECT * FROM games ORDER BY id",
    "steps": "SELECT 0, uuid, 1, step, steps.at, current, entry FROM steps JOIN games ON games.id = game "
    "ORDER BY steps.id",
    "notes": "SELECT id, topic, subject, row_number() OVER (PARTITION BY topic, subject ORDER BY id), value "
    "FROM notes ORDER BY id",
}
_SIGNS = {"cp437": "├┬─┼╨╤", "cp850": "├┬─┼", "cp1252": "ÃÅ"}
"""What the first byte of an accented letter becomes, in each code page."""


def ungarbled(name: str) -> str:
    """Old exports were UTF-8, which a Windows console reads in a code page: Zoé came back as Zo├⌐."""
    for code_page in (code_page for code_page, signs in _SIGNS.items() if set(signs) & set(name)):
        with contextlib.suppress(UnicodeError):
            return name.encode(code_page).decode()
    return unicodedata.normalize("NFC", name)


def _crc(text: bytes) -> int:
    return zlib.crc32(text, 2)


def _parsed(line: bytes) -> tuple[str, Row] | None:
    text, _tab, end = line.rpartition(b"\t")
    with contextlib.suppress(ValueError, KeyError):
        if end == b"%08x\n" % _crc(text):
            table, *values = text.decode().split("\t")
            columns = zip(_COLUMNS[table], values, strict=True)
            return table, tuple([kind(value) if value else None for kind, value in columns])
    return None


def _is_sound(table: str, row: Row) -> bool:
    text = "\t".join([table, *["" if value is None else str(value) for value in row[:-1]]])
    return bool(row[-1] == _crc(text.encode()))


@contextlib.contextmanager
def _with_all_its_log(path: Path) -> Iterator[Connection]:
    """A copy of the database, with each page of its log put in. See https://sqlite.org/fileformat.html."""
    log, size = log_of(path).read_bytes(), _FRAME_HEADER + PAGE_BYTES
    frames = [log[at : at + size] for at in range(_LOG_HEADER, len(log) - size + 1, size)]
    # Frames with another salt are from before the log was last merged. Either of these may be damaged.
    salts = log[16:24], log[40:48]
    frames = [frame for frame in frames if frame[8:16] in salts]
    while frames and not any(frames[-1][4:8]):
        frames.pop()  # It was never committed.
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder) / FILE).touch()
        if size_of(path):
            shutil.copyfile(path, copy)
        with copy.open("r+b") as file:
            for frame in frames:
                if 0 < (page := int.from_bytes(frame[:4])) <= size_of(path) // PAGE_BYTES + len(frames):
                    file.seek((page - 1) * PAGE_BYTES)
                    file.write(frame[_FRAME_HEADER:])
        with database.unchecked(copy) as db:
            yield db


def choices_in(folder: Path) -> dict[str, Any]:
    """The settings chosen on the board. This is quick, since it reads no game."""
    with contextlib.closing(OldRows(["notes"])) as old:
        with past_damage(), database.unchecked(folder / FILE) as db:
            old.take_database(db)
        if not old.head().choices:
            old.take_copy(folder / COPY)
        return old.head().choices


class OldRows:
    """The rows are held in a temporary file."""

    def __init__(self, tables: Iterable[str] = _COLUMNS) -> None:
        self.format = 0
        self._tables = tables
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        self._in_copy = self._copied = self._in_database = 0
        self._copy_has_gaps = self._unreadable = False

    def close(self) -> None:
        self._db.close()

    def take_copy(self, path: Path) -> None:
        wanted = tuple(table.encode() for table in self._tables)
        for line in lines_of(path):
            if row := line.startswith(wanted) and _parsed(line):
                self._take(*row)
                self._in_copy, self.format = self._in_copy + 1, 2
            # A last line with no end is a write that was cut short.
            if line.endswith(b"\n"):
                self._copy_has_gaps |= not row or row[1][0] != self._in_copy

    def take_database(self, db: Connection) -> None:
        """Take all that reads, and then raise if that was not everything."""
        self.format = own = 2 if "head" in database.tables_of(db) else 1
        faults: dict[str, str] = {}
        rows = 0
        # SQLite stops at a damaged page, so what lies beyond one is read from the other end.
        for table, way in product(self._tables, ("ASC", "DESC")):
            query = _FORMAT_1_ROWS[table] if own == 1 else f"SELECT * FROM {table} ORDER BY id"
            with past_damage(faults, table):
                for row in db.execute(f"{query} {way}") if way == "ASC" or table in faults else ():
                    if own == 1 or _is_sound(table, row):
                        self._take(table, row[: len(_COLUMNS[table])])
                        rows += 1
        self._in_database = max(self._in_database, rows)
        # Format 2 notes how many rows it has, and how many of them have been copied.
        head = db.execute("SELECT * FROM head").fetchone() if own == 2 else None
        if head and _is_sound("head", head):
            self._copied = head[2]
        if faults or database.format_of(db) != own or (own == 2 and rows != (head[1] if head else 0)):
            raise DamageError(_UNREAD)

    def take_log(self, path: Path) -> None:
        """SQLite drops its log from the first damaged page on, without a word. Format 1 has no other copy."""
        known = self._db.total_changes
        # With no room for a copy, a log that is sound must still open.
        with contextlib.suppress(*FAILURES), _with_all_its_log(path) as db:
            if "notes" in database.tables_of(db):
                self.take_database(db)
        self._unreadable |= self._db.total_changes > known

    def judge(self, faults: dict[str, str]) -> None:
        """Put right what the checks of today's format made of the files. Call it last."""
        if self._unreadable or self._in_database < self._in_copy:
            faults.setdefault(FILE, _UNREAD)
        # Only a whole database can say that there was nothing to copy, as in format 1.
        copy_is_short = self._in_copy < max(self._copied, FILE in faults)
        if faults.pop(LATEST, None) and (self._copy_has_gaps or copy_is_short):
            faults[COPY] = _UNREAD

    def head(self) -> Head:
        head = Head()
        # By id, but never before an earlier version: the two files need not have numbered their rows alike.
        query = """SELECT topic, subject, value FROM notes WHERE topic NOT IN ('names', 'struck')
            ORDER BY max(id) OVER (PARTITION BY topic, subject ORDER BY version), version"""
        for topic, subject, value in self._db.execute(query):
            with self._forgiving():
                head = _noting(head, topic, subject, value)
        return head

    def games(self, latest: str | None) -> Iterator[Stored]:
        for uuid, place, at, text in self._db.execute("SELECT uuid, place, at, start FROM games ORDER BY id"):
            with self._forgiving():
                start = decode(text, type=GameRecord)
                start = replace(start, names=tuple(map(ungarbled, start.names)))
                names = [tuple(map(ungarbled, own)) for own in self._notes("names", uuid, list[str])]
                place, at = msgspec.convert((place, at), tuple[int, int | None])
                game = Game(start, place, at, names, self._notes("struck", uuid, bool), NO_STEPS)
                query = """SELECT step, current, entry, at FROM steps WHERE game = ?1
                    AND version = (SELECT max(version) FROM steps WHERE game = ?1) ORDER BY step"""
                play = self._joined(rows := self._db.execute(query, (uuid,)).fetchall())
                if uuid == latest and play.result() is None:
                    # The board will replay this one, so it goes back to before its first lost step.
                    play = self._joined(row for due, row in enumerate(rows, 1) if row[0] == due)
                yield stored_as(game.with_steps(play.steps), play)

    def _take(self, table: str, row: Row) -> None:
        self._db.execute(f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * (len(row) - 1)})", row)

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        """Format 1 has no checksums, so a row may hold anything."""
        try:
            yield
        except (msgspec.DecodeError, DamageError, TypeError, UnicodeError):
            self._unreadable = True

    def _notes(self, topic: str, uuid: str, kind: Any) -> list[Any]:
        query, values = "SELECT value FROM notes WHERE topic = ? AND subject = ? ORDER BY version", []
        for (value,) in self._db.execute(query, (topic, uuid)).fetchall():
            with self._forgiving():
                values.append(decode(value, type=kind))
        return values

    def _joined(self, rows: Iterable[Row]) -> Play:
        """A game is joined up across steps that neither file has, which keeps its result."""
        play = Play()
        for _number, current, text, at in rows:
            with self._forgiving():
                entry = None if text is None else decode(text, type=EntryRecord)
                if entry and not play.knows(entry.parent):
                    entry = replace(entry, parent=max(play.current, 0), replaces=0)
                play.take(Step(current, entry, at if isinstance(at, int) else None))
        return play


def _noting(head: Head, topic: str, subject: str, value: str) -> Head:
    if topic == "tally":
        (first, second), wins = astuple(decode(value, type=Tally))
        return replace(head, tallies=[*head.tallies, Tally((ungarbled(first), ungarbled(second)), wins)])
    if subject in ("names", "players"):
        names = list(map(ungarbled, decode(value, type=list[str])))
        return head.choosing(subject, names) if topic == "choice" else replace(head, players=names)
    if topic == "choice":
        return head.choosing(subject, decode(value))
    return replace(head, latest=decode(value, type=str))


def without_tallies_against_oneself(head: Head) -> Head:
    """An old release could leave such a tally when a player was renamed."""
    for tally in tallies.current(it for it in head.tallies if len(it.pair) < 2).values():
        said = "The tally of %s against %s, %d to %d, is left out: they are one player."
        log.warning(said, *tally.names, *tally.wins)
    return replace(head, tallies=[it for it in head.tallies if len(it.pair) == 2])
