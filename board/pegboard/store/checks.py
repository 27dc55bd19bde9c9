"""Finding damage. Each row is checked as it is read. These checks find what is missing, or not being read."""

import contextlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from pegboard.store import database, games, second_copy
from pegboard.store.database import FILE, log_of, size_of
from pegboard.store.format import VERSION
from pegboard.store.play import DamageError
from pegboard.store.second_copy import COPY, Commit

MADE = "migrated.sqlite3", "mended.sqlite3", "salvaged.sqlite3"
"""A new database that is whole, and has yet to take the old one's place. Its name says how it came about."""
_FIRST_COMMIT_BYTES = 10 * database.PAGE_BYTES
"""A kill may cut that short, and leave no tables. A longer log that gives none is damaged."""


@contextlib.contextmanager
def snapshot(folder: Path, whole: bool = False) -> Iterator[Connection]:
    """The database at one moment, read-only and empty if there is none. Raises any of FAILURES.

    Unless it is to check the `whole` of both copies, it takes the same time however many games there are.
    """
    # The copy is read first, as a running board may write to both meanwhile.
    latest = second_copy.latest_in(folder)
    with contextlib.ExitStack() as stack:
        db = stack.enter_context(database.unchecked(folder / FILE))
        if not database.tables_of(db) and size_of(log_of(folder / FILE)) < _FIRST_COMMIT_BYTES:
            db = stack.enter_context(contextlib.closing(database.in_memory()))
        check_database(db, latest, whole)
        if latest:
            second_copy.check(folder, latest, whole)
        elif games.serial(db) or size_of(folder / COPY):
            raise DamageError("a file is gone")
        if any((folder / name).exists() for name in MADE):
            raise DamageError("a mend was cut short")
        yield db


def check_database(db: Connection, latest: Commit | None, whole: bool) -> None:
    if database.format_of(db) != VERSION:
        raise DamageError("it is not a Pegboard database")
    if whole:
        database.check_integrity(db)
        deque(games.every(db, "ORDER BY id", with_steps=True), maxlen=0)
    # It may be ahead of the second copy, but never behind.
    ahead = games.serial(db) - (latest.serial if latest else 0)
    if ahead < 0:
        raise DamageError("it has lost its newest commits")
    for game in latest.games if latest else ():
        if len(games.needed(db, game.uuid).game.steps) < len(game.steps) and not ahead:
            raise DamageError("it has lost its newest steps")
