"""The journal: the one writer of a data folder. Whatever the disk does, the game goes on."""

import contextlib
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from pegboard.common.errors import PegboardError
from pegboard.common.ports import Fault
from pegboard.common.records import PLAUSIBLE_TIMES, Chosen, Named, SavedGame, Write
from pegboard.store import checks, database, dating, games, reader, tallies
from pegboard.store.database import FAILURES, is_damage, reason
from pegboard.store.files import Busy, Files
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored
from pegboard.store.play import DamageError
from pegboard.store.recent import Recent

log = logging.getLogger(__name__)

T = TypeVar("T")
_RECOUNTS_AT_ONCE = 50
_MOST_OPEN = 5
"""Games are closed in a pause, but a script never pauses, and each open game takes memory."""
_RETRY_AFTER = 10
"""Seconds. A game's last key may be the one that the disk refused."""


class Journal:
    """Implements `ports.Journal`. Other threads may only `read`, `check`, `recount` and ask for `unsaved`."""

    def __init__(
        self, folder: Path | None, reports: AllReports, clock: Callable[[], float], busy: Busy
    ) -> None:
        self.folder, self.reports = folder, reports
        self.saving = True
        """False while the disk is not taking what is played."""
        self.is_saved = True
        self.closed_games = 0
        self._clock, self._failed_at = clock, 0.0
        self._files = Files(folder, reports, busy)
        self._closed: Callable[[], None] = lambda: None
        self._recounted: deque[Stored] = deque()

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
        with contextlib.ExitStack() as if_refused:
            if_refused.callback(journal._files.close)
            try:
                journal._files.save()
            except FAILURES as error:
                if must_save:
                    raise journal._cannot_edit(error) from error
                with contextlib.suppress(PegboardError), busy():
                    journal._files.recent = journal.read(Recent)
                journal._failed(error)
            if_refused.pop_all()
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._files.db or not self.is_saved:
            self._files.mend_after = 0
            self._keep_up(self._close_earlier)
        if not self.is_saved:
            log.error("The board stops with changes that could not be saved.")
        self._files.close()
        self._closed()

    # Play

    def latest(self) -> SavedGame | None:
        own = self._files.recent.latest
        return own.stored().game.to_resume() if own else None

    def choices(self) -> dict[str, Any]:
        return dict(self._files.recent.head.choices)

    def players(self) -> list[str]:
        return list(self._files.recent.head.players)

    def now(self) -> int | None:
        """Unix time, if the clock can be believed."""
        now = int(self._clock())
        return now if now in PLAUSIBLE_TIMES else None

    def append(self, writes: Sequence[Write]) -> bool:
        now = self.now()
        uptime = None if now else dating.uptime()
        for write in writes:
            self.is_saved = False
            if isinstance(write, (Named, Chosen)) and self.saving:
                self._move_tallies(write)
            try:
                self._files.recent.take(write, now, uptime)
            except DamageError as error:
                log.error("A write was left out, as %s.", error)
        return self._keep_up(self._close_earlier if len(self._files.recent.open) > _MOST_OPEN else None)

    def _move_tallies(self, write: Named | Chosen) -> None:
        """Players who had a tally and no names take it with them when their seats are named."""
        recent, head = self._files.recent, self._files.recent.head
        if isinstance(write, Named):
            before, now, but = recent.latest.game.seats if recent.latest else (), write.names, write.uuid
        elif write.name == "names":
            before, now, but = head.choices.get("names", ()), write.value, None
        else:
            return
        with contextlib.suppress(PegboardError):
            played = partial(self.read, partial(games.players, but=but))
            recent.head = replace(head, tallies=tallies.following(head.tallies, before, now, played))

    # History

    def read(self, work: Callable[[Connection], T]) -> T:
        """The work is given a snapshot, on a connection of its own. See `reader.read`."""
        if self.folder:
            return reader.read(self.folder, work, self._suspect)
        with self.reading() as db:
            return work(db)

    @contextlib.contextmanager
    def reading(self, whole: bool = False) -> Iterator[Connection]:
        if self.folder:
            with reader.reading(self.folder, whole, self._suspect) as db:
                yield db
            return
        with contextlib.closing(database.in_memory()) as copy:
            with self._files.in_use:
                assert self._files.db is not None
                self._files.db.backup(copy)
            yield copy

    @property
    def unsaved(self) -> Recent | None:
        """While saving fails, everything that the disk may lack."""
        return None if self.saving else self._files.recent

    def edit(self, work: Callable[[Connection], T]) -> T:
        """One transaction, for a change that is not play. If it cannot be stored, that is a PegboardError."""
        try:
            result = self._files.change(work)
        except FAILURES as error:
            raise self._cannot_edit(error) from error
        self._keep_up()
        return result

    def redate(self, started: float) -> None:
        """Date what was played with no clock. `started` is the Unix time at which the machine came on."""
        self.edit(partial(dating.redate, started=started))

    # Upkeep

    def take_warning(self) -> Fault | None:
        """What the screen should say of a mend, once."""
        warning, self._files.warning = self._files.warning, None
        return warning

    def during_long_work(self, busy: Busy) -> None:
        self._files.busy = busy

    def followed_by(self, copied: Callable[[], None], closed: Callable[[], None]) -> None:
        """Call `copied`, from any thread, when the second copy has news, and `closed` at the end."""
        self._files.copied, self._closed = copied, closed

    def tend(self) -> None:
        """Call this after each key has been shown, and now and then. It takes microseconds, or mends."""
        self._files.sync_soon()
        self._files.look()
        if self._files.suspect and self.saving:
            self._keep_up()

    def count_last_game(self) -> None:
        """Close earlier games, or store what the disk refused. It is slow, so call it in a pause."""
        if self.saving:
            if self._files.recent.earlier or self._recounted:
                self._keep_up(self._close_earlier)
            self._files.merge_log()
        elif not self.is_saved and abs(self._clock() - self._failed_at) >= _RETRY_AFTER:
            self._keep_up()

    def check(self) -> None:
        """Read every row of both copies, and leave any damage for `tend`. It is slow, so use a thread."""
        try:
            if self.folder:
                with checks.snapshot(self.folder, whole=True):
                    pass
        except (*FAILURES, PegboardError) as error:
            self._files.suspect |= is_damage(error)

    def recount(self, wait: Callable[[], None] = lambda: None) -> None:
        """Work out the figures that closed games lack, for `count_last_game` to store. Use a thread.

        `wait` is called before each piece of work, and may hold it back.
        """

        def due(db: Connection) -> list[str]:
            closed = games.every(db, "WHERE ended = 1 ORDER BY id DESC")
            return [own.game.uuid for own in closed if games.is_due(own, self.reports, study=True)]

        with contextlib.suppress(PegboardError):
            wait()
            for uuid in self.read(due):
                wait()
                if not self.saving:
                    return  # They would pile up in memory.
                # A snapshot that is held for long keeps SQLite's log growing.
                if stored := self.read(partial(games.load, uuid=uuid)):
                    self._recounted.append(games.counted(stored, self.reports, study=True))

    def _close_earlier(self, db: Connection) -> None:
        for own in self._files.recent.earlier:
            games.put(db, games.counted(own.stored(), self.reports))
            self.closed_games += 1
        for _ in range(min(len(self._recounted), _RECOUNTS_AT_ONCE)):
            game = self._recounted.popleft().game
            # An import may have brought more of the game meanwhile.
            if (now := games.load(db, game.uuid)) and now.game.steps == game.steps:
                games.amend(db, game.uuid, figures=game.figures)

    def _suspect(self) -> None:
        self._files.suspect = True

    def _keep_up(self, change: Callable[[Connection], None] | None = None) -> bool:
        try:
            if change:
                self._files.change(change)
            self._files.save()
        except (*FAILURES, PegboardError) as error:
            self._failed(error)
            return False
        if not self.saving:
            log.warning("Games are being saved again, and none of the play was lost.")
        self.saving = self.is_saved = True
        return True

    def _failed(self, error: Exception) -> None:
        if self.saving:
            log.error(
                "Games are not being saved in %s: %s. Play goes on, and is stored once the disk has room "
                "and can be written to.",
                self.folder,
                reason(error),
            )
        self.saving, self._failed_at = False, self._clock()

    def _cannot_edit(self, error: Exception) -> PegboardError:
        return PegboardError(
            f"Cannot write to {self.folder}: {reason(error)}. Nothing was changed. "
            "Check that the disk has room and that you may write there (on the Pi, use sudo)."
        )
