"""The files of a data folder, as their one writer holds them: checked, kept alike, and mended."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from pegboard.common.ports import Fault
from pegboard.store import checks, database, games, lock, mending, second_copy
from pegboard.store.database import FAILURES, FILE, is_damage, past_damage, size_of, stamp, transaction
from pegboard.store.format import encode
from pegboard.store.game_type import AllReports
from pegboard.store.play import DamageError
from pegboard.store.recent import Recent
from pegboard.store.second_copy import COPY, LATEST, Commit, Copier

T = TypeVar("T")
Busy = Callable[[], contextlib.AbstractContextManager[object]]
"""Entered around work that may take minutes on a Pi."""

WHOLE_AT_START_BYTES = 5_000_000
"""Some 200 games. Checking every row of more would delay the start, so the running board does it later."""
SYNC_AFTER = 0.2
"""Seconds from a win until the second copy waits for the disk: the screen and the pegs go first."""
CHANGES_A_MERGE = 150
"""About half as many keys as fill SQLite's log."""
_SECONDS_AFTER_A_VAIN_MEND = 300
"""A failing or full card must not set off a mend at every key."""


class Files:
    """With no folder there is one database, in memory."""

    def __init__(self, folder: Path | None, reports: AllReports, busy: Busy) -> None:
        self.recent = Recent()
        self.busy = busy
        self.copied: Callable[[], None] = lambda: None
        """Called, from any thread, when the second copy has a new result, name or tally."""
        self.suspect = False
        """Any thread may set this, and everything is checked before the next write."""
        self.warning: Fault | None = None
        self.mend_after = 0.0
        self.db = None if folder else database.in_memory()
        self.in_use = threading.Lock()
        self._folder, self._reports = folder, reports
        self._lock: int | None = None
        self._copier: Copier | None = None
        self._serial: int | None = None
        self._stamps: list[tuple[int, ...]] = []
        self._damage: Exception | None = None
        self._synced: object = None
        self._merges = 0
        self._copy_is_behind = self._written = False

    def save(self) -> None:
        """Store all that is in memory, after mending any damage that is in the way."""
        try:
            self._attempt()
        except FAILURES as error:
            if self._folder is None or not is_damage(error):
                raise
            self._damage = error
            if time.monotonic() < self.mend_after:
                raise
            self._mend(self._folder)

    def change(self, work: Callable[[Connection], T]) -> T:
        """One transaction, for what is not play. The second copy has it after the next `save`."""
        self.look()
        with past_damage():
            self.save()
            self._check(whole=False)
            return self._commit(work)
        self.suspect = True
        self.save()
        return self._commit(work)

    def look(self) -> None:
        """SQLite would go on writing to a file that has been deleted or cut. No key has time to ask."""
        if self._folder and self.db:
            stamps = [stamp(f"{self._folder}/{name}") for name in (FILE, f"{FILE}-wal", COPY, LATEST)]
            for then, now in zip(self._stamps, stamps, strict=False):
                replaced_or_cut = now[:1] != then[:1] or now[:2] < then[:2]
                self.suspect |= replaced_or_cut or (now != then and not self._written)
            self._stamps, self._written = stamps, False

    def sync_soon(self) -> None:
        """Take a new result, name or choice in the second copy to the disk. Other steps can wait."""

        def sync(path: Path) -> None:
            database.sync(path)
            self.copied()

        news = self._serial, (own := self.recent.latest) and own.play.result()
        if self._folder and news != self._synced:
            self._synced = news
            timer = threading.Timer(SYNC_AFTER, sync, [self._folder / LATEST])
            timer.daemon = True  # Closing the journal syncs everything.
            timer.start()

    def merge_log(self) -> None:
        """SQLite would do this itself when its log is full, and a key would wait for the card."""
        if self.db and self._merges != (merges := self.db.total_changes // CHANGES_A_MERGE):
            self.look()
            self._merges, self._written = merges, True
            # If it fails, the log still has everything.
            with contextlib.suppress(*FAILURES), self.in_use:
                if not self.suspect:
                    self.db.execute("PRAGMA wal_checkpoint")

    def close(self) -> None:
        self._disconnect()
        if self.db:
            self.db.close()
            self.db = None
        self._unlock()

    def _mend(self, folder: Path) -> None:
        try:
            with self.busy():
                verdict = mending.rebuild(folder, self._reports)
        finally:
            self.mend_after = time.monotonic() + _SECONDS_AFTER_A_VAIN_MEND
        self._serial, self._damage, self.suspect = 0, None, False
        self.warning = verdict.warning
        self._attempt()
        self.mend_after = 0

    def _attempt(self) -> None:
        if self._damage:
            raise self._damage.with_traceback(None)
        self._written = True
        try:
            if self._folder and (self.db is None or self.suspect):
                self._connect(self._folder)
            with self.in_use:
                self._store()
        except FAILURES:
            self._disconnect()
            raise

    def _store(self) -> None:
        """The database goes first, so that it is never behind the copy unless it is damaged."""
        db, recent, copier = self.db, self.recent, self._copier
        assert db is not None
        if copier and self._copy_is_behind:
            with self.busy():
                copier.catch_up(db, recent.head, recent.games())
            self._copy_is_behind, self._stamps = False, []
            self.look()
            self.copied()
        for own in recent.open.values():
            if own.row and (steps := own.play.steps[own.saved :]):
                text = encode(steps)
                own.saved = games.add_steps(db, own.row, own.saved, len(steps), text)
                if copier:
                    copier.add(b'{"steps":%s}' % text)
        if recent.is_changed:
            with transaction(db):
                changed, serial = recent.put(db), games.count_commit(db)
            self._serial = serial
            if copier:
                copier.add_commit(serial, recent.head, changed)

    def _commit(self, work: Callable[[Connection], T]) -> T:
        db = self.db
        assert db is not None
        with self.busy(), self.in_use, transaction(db):
            before = db.total_changes
            result, recent = work(db), Recent(db)
            recent.put(db)
            serial = games.serial(db) if db.total_changes == before else games.count_commit(db)
        self.recent, self._serial, self._copy_is_behind = recent, serial, True
        return result

    def _connect(self, folder: Path) -> None:
        self._disconnect()
        if not folder.exists():
            self._unlock()
        if self._lock is None:
            self._lock = lock.take(folder)
        if first := self._serial is None:
            database.remove_if_unfinished(folder / FILE)
            database.check_header(folder / FILE)
            self._serial = 0
        with self.busy():
            self._check(self.suspect or (first and size_of(folder / COPY) <= WHOLE_AT_START_BYTES))
        self.suspect = False
        self.db = database.open_to_write(folder / FILE)
        self._copier = Copier(folder / COPY, folder / LATEST, second_copy.latest_in(folder) or Commit())
        self._commit(self.recent.put_again)

    def _check(self, whole: bool) -> None:
        if self._folder:
            # Read-only, as a writer would merge a damaged log into the database when it closed.
            with checks.snapshot(self._folder, whole) as db:
                if games.serial(db) < (self._serial or 0):
                    raise DamageError("it has lost its newest commits")

    def _disconnect(self) -> None:
        if self._copier:
            self._copier.close()
        if self._folder and self.db:
            self.db.close()
            self.db = None

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
