"""The files of a data folder, as their one writer holds them: checked, kept alike, and mended."""

import contextlib
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from sqlite3 import Connection

from pegboard.store import checks, database, games, lock, mending, second_copy
from pegboard.store.board_state import BoardState, Recent
from pegboard.store.checks import Depth
from pegboard.store.database import FAILURES, FILE, is_damage, log_of, reason, stamp, transaction
from pegboard.store.format import VERSION
from pegboard.store.game_type import AllReports
from pegboard.store.play import DamageError
from pegboard.store.second_copy import COPY, LATEST, Copier, Mark

log = logging.getLogger(__name__)

Busy = Callable[[], AbstractContextManager[object]]
"""Entered around work that may take minutes on a Pi."""

WHOLE_AT_START_BYTES = 5_000_000
"""Some 200 games. Checking every row of more would delay the start, so the running board does it later."""
_SECONDS_AFTER_A_VAIN_MEND = 600


class Files:
    """With no folder there is one database, in memory."""

    def __init__(self, folder: Path | None, reports: AllReports, busy: Busy) -> None:
        self.busy = busy
        self.copied: Callable[[], None] = lambda: None
        """Called, from any thread, when the second copy has changed."""
        self.suspect = False
        """Any thread may set this, and everything is checked before the next write."""
        self.mends = 0
        self.lost = False
        """Whether the last mend found neither copy whole."""
        self._folder, self._reports = folder, reports
        self._lock: int | None = None
        self._db: Connection | None = None
        self._copier: Copier | None = None
        self._watched = [str(folder / FILE), str(log_of(folder / FILE))] if folder else []
        self._stamps: object = None
        self._serial = self._serial_copied = 0
        self._damage: Exception | None = None
        self._mend_after = float("-inf")

    @property
    def need_care(self) -> bool:
        """Whether the open files are in doubt, or the second copy has fallen behind."""
        if self._copier and self._copier.disturbed:
            self.suspect = True
        return self._copier is not None and (self._copier.failed or self._in_doubt())

    def despite_damage(self, work: Callable[[], object]) -> None:
        """If the work meets damage, mend it and do the work again."""
        try:
            work()
        except FAILURES as error:
            if self._folder is None or not is_damage(error):
                raise
            self._damage = error
            if time.monotonic() < self._mend_after:
                raise
            self._mend(self._folder, error)
            # A failing card must not set off a mend, and leave a damaged file, at every key.
            self._mend_after = time.monotonic() + _SECONDS_AFTER_A_VAIN_MEND
            work()
            self._mend_after = float("-inf")

    def connection(self) -> Connection:
        if self._damage is not None:
            raise self._damage.with_traceback(None)
        if self._copier and (self._in_doubt() or self._copier.failed):
            self.suspect |= self._in_doubt()
            self.disconnect()
        if self._db is None:
            self._db = self._open(self._folder) if self._folder else database.in_memory()
        return self._db

    @contextlib.contextmanager
    def committing(self, db: Connection) -> Iterator[None]:
        """A transaction. Call `copy` after it."""
        try:
            with transaction(db):
                changes = db.total_changes
                yield
                serial = games.count_commit(db) if db.total_changes != changes else self._serial
            self._serial = serial
        finally:
            # Even one that is rolled back may have spilled into the log.
            self.written()

    def written(self) -> None:
        self._stamps = self._stamps_now()

    def copy(self, db: Connection, recent: Recent, wait: bool) -> None:
        """Bring the second copy up to the database, now or in a moment. `recent` must be saved."""
        if self._copier is None:
            return
        since, behind = self._serial_copied, self._serial_copied != self._serial
        if wait:
            self.flush()
            self._copier.write(games.lines_since(db, since), self._serial, recent)
        else:
            self._copier.soon(list(games.lines_since(db, since)) if behind else [], self._serial, recent)
        self._serial_copied = self._serial

    def mend_at_once(self) -> None:
        self._mend_after = float("-inf")

    def flush(self) -> None:
        """Wait until all that was handed to `copy` is on the disk."""
        if self._copier:
            self._copier.flush()
            if self._copier.disturbed:
                raise DamageError("the second copy has been changed")

    def disconnect(self) -> None:
        if self._copier:
            self._copier.stop()
            self._copier = None
        if self._folder and self._db is not None:
            self._db.close()
            self._db = None

    def close(self) -> None:
        self.disconnect()
        if self._db is not None:
            self._db.close()
            self._db = None
        self._let_go()

    def _let_go(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _open(self, folder: Path) -> Connection:
        if self._lock is not None and not folder.exists():
            self._let_go()
        if self._lock is None:
            self._lock = lock.take(folder)
        if (verdict := mending.put_in_place(folder)) and not verdict.only_old:
            self.mends, self.lost = self.mends + 1, verdict.lost
        first = self._stamps is None
        if first:
            database.check_header(folder / FILE)
        if self.suspect or (first and database.size_of(folder / COPY) <= WHOLE_AT_START_BYTES):
            depth = Depth.WHOLE
        else:
            depth = Depth.SUMMARIES if first else Depth.NEWEST
        with self.busy():
            # Read-only, as a writer would merge a damaged log into the database when it closed.
            with checks.snapshot(folder, depth) as db:
                if (serial := games.serial(db)) < self._serial:
                    raise DamageError("it has lost its newest commits")
                recent = BoardState.read(db).recent()
            self.suspect, self._stamps = False, ()
            self._db = db = database.open_to_write(folder / FILE)
            try:
                latest = second_copy.read_latest(folder / LATEST)
                mark = latest.mark if latest else Mark()
                self._copier = Copier(folder, mark, self._tell_copied)
                self._serial, self._serial_copied = serial, mark.serial
                lengths = {game.uuid: length for game, _texts, length in recent.parts}
                if not latest or (mark.serial, mark.lengths) != (serial, lengths):
                    self.copy(db, recent, wait=True)
            except BaseException:
                self.disconnect()
                raise
        self.written()
        return db

    def _tell_copied(self) -> None:
        self.copied()

    def _stamps_now(self) -> object:
        return list(map(stamp, self._watched))

    def _in_doubt(self) -> bool:
        # SQLite would go on writing to a file that has been deleted or cut, without a word.
        return self.suspect or self._stamps != self._stamps_now()

    def _mend(self, folder: Path, error: Exception) -> None:
        self.disconnect()
        began = time.monotonic()
        try:
            with self.busy():
                verdict = mending.rebuild(folder, self._reports)
        finally:
            # On a full disk the mend keeps failing, so spend at most a twentieth of the time on it.
            self._mend_after = began + 20 * (time.monotonic() - began)
        self._serial, self._stamps, self._damage, self.suspect = 0, (), None, False
        self.copied()
        if verdict.old:
            log.info("The games in %s were brought up to format %d.", folder, VERSION)
        if verdict.only_old:
            return
        self.mends, self.lost = self.mends + 1, verdict.lost
        outcome = (
            "No other copy was whole. All that still reads was saved: import a backup to bring back the rest."
            if verdict.lost
            else "It was mended from the other copy, and no finished game is lost."
        )
        log.error("%s is damaged: %s. %s", folder / verdict.culprit, reason(error), outcome)
