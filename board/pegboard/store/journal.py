"""The journal: the one writer of a data folder. Whatever the disk does, the game goes on."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from pegboard.common.errors import PegboardError
from pegboard.common.ports import Fault
from pegboard.common.records import GameRecord, SavedGame, Write
from pegboard.store import checks, database, games, notes, reader
from pegboard.store.board_state import BoardState, Job
from pegboard.store.checks import Depth
from pegboard.store.database import FAILURES, DamageError, is_damage, reason
from pegboard.store.files import Busy, Files
from pegboard.store.games import PLAUSIBLE_TIMES
from pegboard.store.reports import AllReports
from pegboard.store.stats import cache

log = logging.getLogger(__name__)

_GAMES_TO_COUNT_AT_START = 8


class Journal:
    """Implements `ports.Journal`. Other threads may call only `check`, `now` and the two for reading."""

    def __init__(
        self, folder: Path | None, reports: AllReports, clock: Callable[[], float], busy: Busy
    ) -> None:
        self.reports = reports
        self.folder = folder
        self._clock = clock
        self._files = Files(folder, reports, busy)
        self._in_use = threading.Lock()
        self._state = BoardState()
        self._waiting: list[list[Job]] = []
        self._trouble: str | None = None
        self._mends_told = self._mends_stored_after = 0

    @classmethod
    def open(
        cls,
        folder: Path | None,
        reports: AllReports,
        clock: Callable[[], float] = time.time,
        must_save: bool = False,
        busy: Busy = contextlib.nullcontext,
    ) -> Self:
        """Lock the folder and read where play stands. None keeps everything in memory.

        Only a folder in use, a file in its place or a newer format is refused, with a PegboardError,
        and with `must_save` a folder that cannot be written to.
        """
        journal = cls(folder, reports, clock, busy)
        try:
            journal._start(must_save)
        except BaseException:
            journal._files.close()
            raise
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def saving(self) -> bool:
        """False while the disk is not taking what is played."""
        return self._trouble is None

    @property
    def damaged(self) -> bool:
        """Whether a damaged file was mended since the journal was opened."""
        return self._files.mends > 0

    def take_warning(self) -> Fault | None:
        """What the screen should say of a mend, once."""
        if self._mends_told == self._files.mends:
            return None
        self._mends_told = self._files.mends
        return "damaged" if self._files.lost else "mended"

    def during_long_work(self, busy: Busy) -> None:
        self._files.busy = busy

    def now(self) -> int | None:
        """Unix time, if the clock can be believed."""
        now = int(self._clock())
        return now if now in PLAUSIBLE_TIMES else None

    def latest(self) -> SavedGame | None:
        return self._state.saved()

    def choices(self) -> dict[str, Any]:
        return dict(self._state.choices)

    def players(self) -> list[str]:
        return list(self._state.players)

    def append(self, writes: Sequence[Write]) -> bool:
        now = self.now()
        jobs: list[Job] = []
        for write in writes:
            try:
                jobs += self._state.take(write, now, self.reports)
            except DamageError as error:
                log.error("A write was left out, as %s.", error)
        if jobs:
            self._waiting.append(jobs)
        # A game is in both files before the next one begins.
        return self._catch_up(flush=any(isinstance(write, GameRecord) for write in writes))

    def tend(self) -> None:
        """Mend now what would otherwise wait for the next write. Finding nothing takes microseconds."""
        if self._files.need_care:
            self._catch_up()

    def count_last_game(self) -> None:
        """Store its figures, if they are not yet. Call this between keys: it takes as long as ten of them."""
        if jobs := self._state.count(self.reports):
            self._waiting.append(jobs)
            self._catch_up()

    def check(self) -> None:
        """Read every row of both files, and leave any damage for `tend`. It is slow, so use a thread."""
        try:
            if self.folder is not None:
                with checks.snapshot(self.folder, Depth.WHOLE):
                    pass
        except (*FAILURES, PegboardError) as error:
            if is_damage(error):
                self._suspect()

    @contextlib.contextmanager
    def reading(self, depth: Depth = Depth.SUMMARIES) -> Iterator[Connection]:
        """A snapshot for history, statistics and export, on a connection of its own."""
        if self.folder is not None:
            with reader.reading(self.folder, depth, self._suspect) as db:
                yield db
            return
        with contextlib.closing(database.in_memory()) as copy:
            with self._in_use:
                self._files.connection().backup(copy)
            yield copy

    @contextlib.contextmanager
    def reading_with_unsaved(self) -> Iterator[list[Connection]]:
        """A snapshot with every row checked, then a database of anything that the disk has not taken."""
        waiting = list(self._waiting)
        with self.reading(Depth.WHOLE) as db, contextlib.closing(database.in_memory()) as rest:
            if uuid := notes.latest_uuid(db):
                # That game may have gone on since, and is then read from `rest` alone.
                for names in notes.every(db, "names", uuid, tuple[str, ...]):
                    notes.add(rest, "names", uuid, names)
                for struck in notes.every(db, "struck", uuid, bool):
                    notes.add(rest, "struck", uuid, struck)
            for jobs in waiting:
                for job in jobs:
                    job(rest)
            yield [db, rest] if waiting else [db]

    @contextlib.contextmanager
    def editing(self, depth: Depth = Depth.SUMMARIES) -> Iterator[Connection]:
        """One transaction, for a change that is not play. If it cannot be stored, that is a PegboardError."""
        with self._files.busy():
            # What is worked out from a damaged row would be stored with a sound checksum.
            if not self._catch_up(flush=True, then=lambda db: checks.check_database(db, depth)):
                raise self._cannot_edit(self._trouble)
            try:
                with self._in_use, self._files.committing_much() as db:
                    yield db
                    state = BoardState.read(db)
            except FAILURES as error:
                if not is_damage(error):
                    raise self._cannot_edit(reason(error)) from error
                self._suspect()
                raise PegboardError(
                    f"A file in {self.folder} is damaged: {reason(error)}. Nothing was changed. "
                    "The board mends it by itself: try again."
                ) from error
            self._state = state
            self._catch_up(then=lambda _db: self._files.copy_all())

    def close(self) -> None:
        if self.saving:
            self.count_last_game()
        if self._waiting or (self.saving and self._files.is_open):
            self._catch_up(flush=True, then=lambda _db: self._files.copy_all())
        if self._waiting:
            log.error("The board stops with %d changes that could not be saved.", len(self._waiting))
            self._waiting.clear()
        self._files.close()

    def _suspect(self) -> None:
        self._files.suspect = True

    def _cannot_edit(self, cause: str | None) -> PegboardError:
        return PegboardError(
            f"Cannot write to {self.folder}: {cause}. Nothing was changed. "
            "Check that the disk has room and that you may write there (on the Pi, use sudo)."
        )

    def _start(self, must_save: bool) -> None:
        try:
            self._files.despite_damage(self._read_and_tidy)
        except FAILURES as error:
            if must_save:
                raise self._cannot_edit(reason(error)) from error
            self._failed(error)
            with contextlib.suppress(PegboardError), self._files.busy(), self.reading(Depth.NEWEST) as db:
                self._state = BoardState.read(db)

    def _read_and_tidy(self) -> None:
        with self._files.committing_much() as db:
            self._state = BoardState.read(db)
            for uuid in cache.lacking(db)[:_GAMES_TO_COUNT_AT_START]:
                if game := games.load(db, uuid):
                    cache.keep(db, game, self.reports)

    def _catch_up(self, flush: bool = False, then: Callable[[Connection], object] | None = None) -> bool:
        def work() -> None:
            with self._in_use:
                if flush or self._files.copy_failed:
                    self._files.flush()
                self._store_waiting()
                if self._mends_stored_after != self._files.mends:
                    with self._files.committing() as db:
                        self._state.store_again(db)
                    self._mends_stored_after = self._files.mends
                if then:
                    then(self._files.connection())

        try:
            self._files.despite_damage(work)
        except (*FAILURES, PegboardError) as error:
            self._failed(error)
            return False
        if self._trouble is not None:
            log.warning("Games are being saved again, and none of the play was lost.")
            self._trouble = None
        return True

    def _store_waiting(self) -> None:
        if not self._waiting:
            self._files.connection()
        # Begin with one, so that trying a disk that is still full costs the same however much waits.
        count = 1
        while self._waiting:
            with self._files.committing() as db:
                for jobs in self._waiting[:count]:
                    for job in jobs:
                        job(db)
            del self._waiting[:count]
            count *= 8

    def _failed(self, error: Exception) -> None:
        if self._trouble is None:
            log.error(
                "Games are not being saved in %s: %s. Play goes on, and is stored once the disk has room "
                "and can be written to.",
                self.folder,
                reason(error),
            )
        self._trouble = reason(error)
        self._files.disconnect()
