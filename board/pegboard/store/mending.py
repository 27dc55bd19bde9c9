"""Mending and migrating are one routine: import every sound record of a folder into new files.

The old files are not touched until the new ones are on the disk. After a kill it is simply done again.
"""

import contextlib
import itertools
import logging
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from pegboard.common.ports import Fault
from pegboard.store import checks, database, games, merge, second_copy
from pegboard.store.checks import MADE
from pegboard.store.database import FILE, log_of, past_damage, size_of
from pegboard.store.format import VERSION
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.lines import Records, lines_of
from pegboard.store.play import DamageError
from pegboard.store.second_copy import COPY, LATEST, Commit, Copier

log = logging.getLogger(__name__)

_WARNINGS: dict[str, Fault | None] = dict(zip(MADE, (None, "mended", "damaged"), strict=True))
_MIGRATED, _MENDED, _SALVAGED = MADE


class Verdict(Struct):
    made: str
    """One of MADE."""
    old: bool
    """Whether the files were of an older format."""
    faults: dict[str, str]
    """What is wrong with each damaged file."""

    @property
    def warning(self) -> Fault | None:
        return _WARNINGS[self.made]

    def told(self, folder: Path) -> str:
        faults = "".join(f"{folder / name} is damaged: {fault}. " for name, fault in self.faults.items())
        if self.made == _SALVAGED:
            return faults + "No copy is whole, so games may be missing: import a backup to bring them back."
        return faults + "No finished game is lost: they were read from the other copy."


def gather(folder: Path, db: Connection, reports: AllReports) -> Verdict:
    """Fill an empty database from all the files of a folder, each in whatever format it has."""
    # A sound folder of today's format never needs this.
    from pegboard.store.old_formats import OldRows, without_tallies_against_oneself

    def take(stored: Stored) -> None:
        own, new = merge.find(db, stored, reports)
        new = replace(new, game=new.game.labelled(stored.game))
        if new != own:
            games.put(db, games.counted(new, reports))

    faults: dict[str, str] = {}
    latest, commits = None, []
    with past_damage(faults, LATEST):
        if (latest := second_copy.latest_in(folder)) is None:
            raise DamageError("it is gone")
        commits.append(latest)
        with past_damage(faults, COPY):
            second_copy.check(folder, latest, whole=True)
    with contextlib.closing(OldRows()) as old:
        for name in (FILE, *MADE):
            with past_damage(faults, name), database.unchecked(folder / name) as source:
                if not (tables := database.tables_of(source)):
                    raise DamageError("it is empty, or gone")
                if "notes" in tables:
                    old.take_database(source)
                    database.check_integrity(source)
                    continue
                with past_damage(faults, name):
                    commits.append(Commit(games.serial(source), head=games.head(source)))
                for stored in games.past_damaged_rows(source):
                    take(stored)
                checks.check_database(source, latest, whole=True)
        if size_of(log_of(folder / FILE)) and not (latest or size_of(folder / COPY)):
            old.take_log(folder / FILE)
        old.take_copy(folder / COPY)
        head = without_tallies_against_oneself(old.head())
        copy = Records(partial(lines_of, folder / COPY))
        still_open = (stored_as(game, game.play()) for game in (latest.games if latest else ()))
        for stored in itertools.chain(copy.games(), still_open, old.games(head.latest)):
            take(stored)
        head = head.then(copy.head)
        if old.format:
            old.judge(faults)
    commits.sort(key=lambda commit: commit.serial)
    for commit in commits:
        head = head.then(commit.head)
    head = head if games.load(db, head.latest) else replace(head, latest=None)
    games.put_head(db, head)
    games.count_commit(db, after=commits[-1].serial if commits else 0)
    return _verdict(faults, bool(old.format))


def _verdict(faults: dict[str, str], old: bool) -> Verdict:
    own = {name: fault for name, fault in faults.items() if name not in MADE}
    made = _MIGRATED if old and not own else _MENDED
    if FILE in own and own.keys() & {COPY, LATEST}:
        made = _SALVAGED
    # A mend that was cut short has made the old files look worse than they were.
    made = next((name for name in MADE if name not in faults), made)
    # If no file shows a fault, it is one that only the writer meets.
    return Verdict(made, old, own or {FILE: "SQLite cannot use it"})


def rebuild(folder: Path, reports: AllReports) -> Verdict:
    """The caller holds the folder's lock."""
    part, copy, latest = new = [folder / f"next.{kind}" for kind in ("part", "copy", "latest")]
    _remove(*new)
    try:
        # A log would need as much room again, and a file that is not finished is made afresh anyway.
        with contextlib.closing(database.open_to_write(part, "MEMORY")) as db, database.transaction(db):
            verdict = gather(folder, db, reports)
            database.create(copy)
            with contextlib.closing(Copier(copy, latest, Commit())) as copier:
                copier.catch_up(db, games.head(db), [])
    except BaseException:
        _remove(*new)
        raise
    if verdict.warning:
        log.error("%s The files have been made anew.", verdict.told(folder))
    if verdict.old:
        log.info("The games in %s were brought up to format %d.", folder, VERSION)
    made = part.replace(folder / verdict.made)
    database.sync(folder)
    _remove(*(folder / name for name in MADE if name != verdict.made))
    word = "before-upgrade" if verdict.old or verdict.made == _MIGRATED else "damaged"
    for name, path in ((COPY, copy), (LATEST, latest), (FILE, made)):
        # After a plain mend, only the file at fault is worth the room.
        if verdict.old or verdict.made == _SALVAGED or name in verdict.faults:
            _set_aside(folder / name, word)
        if name == FILE:
            # The old log must be gone for good before there is a new database for it to spoil.
            _remove(folder / FILE)
            database.sync(folder)
        path.replace(folder / name)
    database.sync(folder)
    return verdict


def _set_aside(path: Path, word: str) -> None:
    names = (path.with_stem(f"{word}-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    if size_of(log_of(path)):
        log_of(path).replace(log_of(kept))
    if path.exists():
        path.replace(kept)
        log.warning("The old %s is kept as %s.", path.name, kept)


def _remove(*paths: Path) -> None:
    for path, suffix in itertools.product(paths, ("-wal", "-shm", "-journal", "")):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
