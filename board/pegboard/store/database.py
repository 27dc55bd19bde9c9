"""The SQLite file: its schema, and how to open it for writing and for reading. See docs/storage.md."""

import contextlib
import errno
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

import msgspec

from pegboard.common.errors import PegboardError
from pegboard.store.format import VERSION
from pegboard.store.play import DamageError

FILE = "games.sqlite3"
APPLICATION = int.from_bytes(b"PegB")
PAGE_BYTES = 4096

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, uuid TEXT NOT NULL UNIQUE, place INTEGER NOT NULL, ended INTEGER,
    changed INTEGER NOT NULL, played INTEGER NOT NULL, about BLOB NOT NULL, checksum INTEGER NOT NULL
);
CREATE INDEX games_in_order ON games (place);
CREATE INDEX games_by_end ON games (ended);
CREATE INDEX games_by_change ON games (changed);
CREATE TABLE steps (id INTEGER PRIMARY KEY, steps BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE board (
    id INTEGER PRIMARY KEY, serial INTEGER NOT NULL, head BLOB NOT NULL, checksum INTEGER NOT NULL
);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_NOT_THE_FILES_FAULT = {
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
}
_UNREADABLE = {sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ, sqlite3.SQLITE_IOERR_CORRUPTFS}


FAILURES = (sqlite3.Error, OSError, DamageError, msgspec.DecodeError, UnicodeError)
"""All that a bad disk or a bad file can raise."""


def is_damage(error: Exception) -> bool:
    """Whether the fault is in a file's contents, and not a disk that is full, read-only or away."""
    if isinstance(error, sqlite3.Error):
        # It has no code if Python could not decode a text.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        return code in _UNREADABLE or code & 0xFF not in _NOT_THE_FILES_FAULT
    return not isinstance(error, OSError) or error.errno == errno.EIO


@contextlib.contextmanager
def past_damage(faults: dict[str, str] | None = None, name: str = "") -> Iterator[None]:
    """Damage ends the block, and is noted among the faults under the file's name."""
    try:
        yield
    except FAILURES as error:
        if not is_damage(error):
            raise
        if faults is not None:
            faults.setdefault(name, reason(error))


def reason(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def stamp(path: Path | str) -> tuple[int, ...]:
    """A file's inode, size and time. It changes when the file is written to, replaced or deleted."""
    try:
        status = os.stat(path)  # noqa: PTH116 (it runs after every key)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def create(path: Path) -> None:
    """Whoever may write to the folder may write to the file, be it root or a login user who makes it."""
    if path.exists():
        return
    path.touch()
    folder = path.parent.stat()
    with contextlib.suppress(OSError):
        path.chmod(folder.st_mode & 0o664)
        if sys.platform != "win32" and os.geteuid() == 0:
            os.chown(path, folder.st_uid, folder.st_gid)


def sync(path: Path) -> None:
    """Put a file, or a folder's names, on the disk. Windows and some network drives cannot be asked to."""
    with contextlib.suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def check_header(path: Path) -> None:
    """SQLite overlooks a lost header while its log has that page, and takes one flipped bit for read-only.

    Closing a file drops every lock that the process has on it, so call this only before connecting.
    """
    if size_of(path):
        with path.open("rb") as file:
            header = file.read(19)
        if not header.startswith(b"SQLite format 3\0") or header[18:] > b"\2":
            raise DamageError("its header is not SQLite's")


def remove_if_unfinished(path: Path) -> None:
    """A database has a rollback journal only while its first page is written, before it holds anything."""
    journal = Path(f"{path}-journal")
    if journal.exists() and size_of(path) <= PAGE_BYTES:
        path.unlink(missing_ok=True)
        journal.unlink()


def check_integrity(db: Connection, table: str = "") -> None:
    """A checksum cannot tell of a row that is missing, but the table's indexes do."""
    if db.execute(f"PRAGMA integrity_check({table or 1})").fetchall() != [("ok",)]:
        raise DamageError("it fails SQLite's integrity check")


def tables_of(db: Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")}


def format_of(db: Connection) -> int:
    """0 for a file that is not marked as Pegboard's."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    return int(db.execute("PRAGMA user_version").fetchone()[0]) if application == APPLICATION else 0


def in_memory(spilling: bool = False) -> Connection:
    """An empty database. One that is `spilling` moves to a nameless temporary file as it grows."""
    db = sqlite3.connect("" if spilling else ":memory:", isolation_level=None, check_same_thread=False)
    db.executescript(_SCHEMA)
    return db


def _connect(path: Path, options: str) -> Connection:
    """Open the file, and prove that it reads."""
    uri = f"{path.resolve().as_uri()}?{options}"
    db = sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA cache_size = -512")
        tables_of(db)
    except BaseException:
        db.close()
        raise
    return db


def open_to_write(path: Path, journal_mode: str = "WAL") -> Connection:
    """Open the database, making it if need be. The caller holds the folder's lock, and has checked it."""
    create(path)
    db = _connect(path, "mode=rw")
    try:
        db.execute(f"PRAGMA journal_mode = {journal_mode}")
        db.execute("PRAGMA synchronous = FULL")
        # A log that is written over syncs faster than one that grows, so it is kept short.
        db.execute("PRAGMA wal_autocheckpoint = 400")
        if not tables_of(db):
            db.executescript(_SCHEMA)
            sync(path.parent)
        # SQLite opens a write-protected file without a word, and only a write tells.
        db.executescript("BEGIN IMMEDIATE; DELETE FROM board WHERE 0; ROLLBACK;")
    except BaseException:
        db.close()
        raise
    return db


@contextlib.contextmanager
def transaction(db: Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _open_to_read(path: Path, stack: contextlib.ExitStack) -> Connection:
    if not size_of(path):
        # SQLite would delete the log of an empty file, even when opened read-only.
        return sqlite3.connect(":memory:", isolation_level=None)
    # On a full disk SQLite cannot write the index of its log, and `readonly_shm` has it kept in memory.
    for options in ("mode=ro", "mode=ro&readonly_shm=1"):
        try:
            return _connect(path, options)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
    # There is no such index, and none can be made: the writer has stopped, and the folder is closed to us.
    if not size_of(log_of(path)):
        return _connect(path, "immutable=1")
    # `immutable` would skip the log, which has the newest games.
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for file in (path, log_of(path)):
        shutil.copyfile(file, copy / file.name)
    return _connect(copy / path.name, "mode=ro")


@contextlib.contextmanager
def unchecked(path: Path) -> Iterator[Connection]:
    """Whatever the file holds at one moment, read-only. It has no tables if there is no file."""
    with contextlib.ExitStack() as stack:
        db = stack.enter_context(contextlib.closing(_open_to_read(path, stack)))
        db.execute("BEGIN")
        # A flipped bit must not pass for a newer release.
        version, own = format_of(db), 2 if "results" in tables_of(db) else VERSION
        if version > VERSION and (version ^ own).bit_count() > 1:
            raise PegboardError(
                f"{path} was written by a newer Pegboard (format {version}, and this one reads "
                f"{VERSION}): upgrade Pegboard. The file was left as it is."
            )
        yield db
