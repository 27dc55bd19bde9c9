"""Making the files anew from every sound record. That mends damage to any, and migrates formats 1 and 2.

The old files are not touched until the new ones are on the disk, so a kill at any moment loses nothing.
"""

import contextlib
import itertools
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from pegboard.store import checks, database, games, merge, second_copy, tallies
from pegboard.store.board_state import BoardState
from pegboard.store.checks import MADE, MADE_BY_FORMAT_2, Depth
from pegboard.store.database import FAILURES, FILE, is_damage, log_of, size_of, sync_folder, transaction
from pegboard.store.format import GAME_MARK, HEAD_MARK, Game, Head, fuller, sound_head
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.lines import Labels, lines_of, sound_records
from pegboard.store.second_copy import COPY, LATEST, Mark

if TYPE_CHECKING:
    from pegboard.store.old_formats import OldRows

log = logging.getLogger(__name__)

_PART, _NEXT_COPY, _NEXT_LATEST, _NEXT_VERDICT = "next.part", "next.copy", "next.latest", "next.json"


@dataclass(slots=True)
class Verdict:
    old: bool = False
    """Whether the files were of an older format."""
    database_whole: bool = False
    copy_whole: bool = False
    culprit: str = FILE
    kept_as: str = ""
    """What takes the place of "games" in the names of the old files."""

    @property
    def only_old(self) -> bool:
        return self.old and self.database_whole and self.copy_whole

    @property
    def lost(self) -> bool:
        """Whether games may be missing."""
        return not (self.database_whole or self.copy_whole)


def rebuild_aside(folder: Path) -> tuple[Connection, Verdict]:
    """The mended database, as a temporary one."""
    db = database.in_memory(spilling=True)
    try:
        with transaction(db):
            return db, _Gathering(folder, db, {}).run()
    except BaseException:
        db.close()
        raise


def rebuild(folder: Path, reports: AllReports) -> Verdict:
    """The caller holds the folder's lock."""
    part, copy, latest, note = new = [
        folder / name for name in (_PART, _NEXT_COPY, _NEXT_LATEST, _NEXT_VERDICT)
    ]
    _remove(*new)
    try:
        # A log would need as much room again, and a file that is not finished is made afresh anyway.
        with contextlib.closing(database.open_to_write(part, "MEMORY")) as db, transaction(db):
            verdict = _Gathering(folder, db, reports).run()
            serial, recent = games.count_commit(db), BoardState.read(db).recent()
            database.create(copy)
            mark = second_copy.append(copy, Mark(), games.lines_since(db, 0), recent)
            second_copy.write_latest(latest, mark, serial, recent)
        verdict.kept_as = _free_name(folder, "before-upgrade" if verdict.old else "damaged")
        note.write_bytes(msgspec.json.encode(verdict))
    except BaseException:
        _remove(*new)
        raise
    part.replace(folder / MADE)
    sync_folder(folder)
    put_in_place(folder)
    return verdict


def put_in_place(folder: Path) -> Verdict | None:
    """Swap in the new files, if they are made. A kill leaves this to do again."""
    if not (folder / MADE).exists():
        return None
    try:
        verdict = msgspec.json.decode((folder / _NEXT_VERDICT).read_bytes(), type=Verdict)
    except FAILURES:
        verdict = Verdict(kept_as=_free_name(folder, "damaged"))
    # After a plain mend, only the file at fault is worth the room.
    only, stem = None if verdict.old or verdict.lost else verdict.culprit, verdict.kept_as
    for old, new in ((COPY, _NEXT_COPY), (LATEST, _NEXT_LATEST)):
        if (folder / new).exists():
            if only in (None, old):
                _keep(folder / old, folder / old.replace("games", stem))
            (folder / new).replace(folder / old)
    for old in (FILE, *MADE_BY_FORMAT_2):
        kept = folder / (old.replace("games", stem) if old == FILE else f"{stem}.{old}")
        if only in (None, old):
            if size_of(log_of(folder / old)):
                _keep(log_of(folder / old), log_of(kept))
            _keep(folder / old, kept)
        _remove(folder / old)
    # The old log must be gone for good before there is a new database for it to spoil.
    sync_folder(folder)
    (folder / MADE).replace(folder / FILE)
    sync_folder(folder)
    _remove(folder / _NEXT_VERDICT)
    return verdict


def choices_in(folder: Path) -> dict[str, Any]:
    """Of a folder that is damaged or old, without reading its games."""
    with contextlib.suppress(*FAILURES):
        if (latest := second_copy.read_latest(folder / LATEST)) and (head := sound_head(latest.lines[0])):
            return head.choices
    with contextlib.closing(_old_rows("notes")) as old:
        with contextlib.suppress(*FAILURES), database.unchecked(folder / FILE) as db:
            if database.has_table(db, "board"):
                return games.head(db).choices
            old.take_database(db)
        if not (choices := old.head().choices):
            old.take_copy(lines_of(folder / COPY))
        return choices or old.head().choices


def _old_rows(only: str | None = None) -> "OldRows":
    from pegboard.store.old_formats import OldRows  # A sound folder of today's format never needs it.

    return OldRows(only)


def _free_name(folder: Path, word: str) -> str:
    names = (f"{word}-{number}" for number in itertools.count(1))
    return next(name for name in names if not any(folder.glob(f"{name}.*")))


def _keep(path: Path, kept: Path) -> None:
    if path.exists():
        path.replace(kept)
        log.warning("The old %s is kept as %s.", path.name, kept)


def _remove(*paths: Path) -> None:
    for path, suffix in itertools.product(paths, ("-wal", "-shm", "-journal", "")):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


@contextlib.contextmanager
def _past_damage() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        if not is_damage(error):
            raise


class _Gathering:
    """Fills a new database from all the files of a folder, each in whatever format it has."""

    def __init__(self, folder: Path, db: Connection, reports: AllReports) -> None:
        self._folder, self._db, self._reports = folder, db, reports
        self._verdict = Verdict()
        self._heads: list[tuple[int, Head]] = []
        """Each with the commit that it is from."""
        self._mark: Mark | None = None

    def run(self) -> Verdict:
        folder, verdict = self._folder, self._verdict
        self._judge_copy()
        with contextlib.closing(_old_rows()) as old:
            for name in (FILE, MADE, *MADE_BY_FORMAT_2):
                with _past_damage(), database.unchecked(folder / name) as source:
                    is_old = database.has_table(source, "notes")
                    verdict.database_whole |= old.take_database(source) if is_old else self._take_all(source)
            old.take_copy(lines_of(folder / COPY))
            self._take_copy([folder / COPY, folder / LATEST])
            if old.format:
                self._take_old(old)
        head = Head()
        for _serial, later in sorted(self._heads, key=lambda found: found[0]):
            head = head.then(later)
        games.put_head(self._db, head if games.load(self._db, head.latest) else replace(head, latest=None))
        # If neither shows a fault, it is in what only the board's start looks at: the database's header.
        if verdict.copy_whole or not verdict.database_whole:
            verdict.culprit = FILE
        return verdict

    def _judge_copy(self) -> None:
        self._verdict.culprit = LATEST
        with _past_damage():
            if latest := second_copy.read_latest(self._folder / LATEST):
                self._mark, self._verdict.culprit = latest.mark, COPY
                self._heads.append((latest.mark.serial, sound_head(latest.lines[0]) or Head()))
                second_copy.check(self._folder / COPY, latest.mark, whole=True)
                self._verdict.copy_whole = True

    def _take_all(self, source: Connection) -> bool:
        """Take whatever reads. Raises if the database is not whole."""
        with _past_damage():
            self._heads.append((games.serial(source), games.head(source)))
        with _past_damage():
            for (row_id,) in source.execute("SELECT id FROM games NOT INDEXED"):
                found = []
                with _past_damage():
                    found = list(games.every(source, "WHERE id = ?", row_id, with_steps=True))
                for stored in found:
                    self._take(stored)
        checks.check_database(source, Depth.WHOLE)
        if self._mark:
            checks.check_against(source, self._mark)
        return True

    def _take_copy(self, paths: list[Path]) -> None:
        labels = Labels()
        for record in sound_records(paths):
            labels.take(record)
        for record in sound_records(paths):
            if record.startswith(GAME_MARK):
                game = labels.on(msgspec.json.decode(record, type=Game))
                self._take(stored_as(game, game.play()))
        if not (self._mark or self._verdict.database_whole):
            heads = (line.strip() for path in paths for line in lines_of(path) if line.startswith(HEAD_MARK))
            self._heads += [(0, head) for head in map(sound_head, heads) if head]

    def _take_old(self, old: "OldRows") -> None:
        verdict, head = self._verdict, old.head()
        # A rename could leave a player with a tally against themselves.
        for tally in tallies.current(it for it in head.tallies if len(it.pair) < 2).values():
            said = "The tally of %s against %s, %d to %d, is left out: they are one player."
            log.warning(said, *tally.names, *tally.wins)
        self._heads.insert(0, (0, replace(head, tallies=[it for it in head.tallies if len(it.pair) == 2])))
        for game, play in old.games(head.latest):
            self._take(stored_as(game, play))
        verdict.old, verdict.culprit = True, COPY
        verdict.database_whole &= old.whole and not old.database_is_behind
        verdict.copy_whole |= old.copy_is_whole(verdict.database_whole)

    def _take(self, stored: Stored) -> None:
        own, new = merge.find(self._db, stored, self._reports)
        names, struck = fuller(new.game.names, stored.game.names), fuller(new.game.struck, stored.game.struck)
        new = replace(new, game=replace(new.game, names=names, struck=struck))
        if new != own:
            games.put(self._db, games.counted(new, self._reports))
