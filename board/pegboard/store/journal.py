"""The journal: the one writer of a data folder. Whatever the disk does, the game goes on."""

import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from pegboard.common.errors import PegboardError
from pegboard.common.ports import Fault
from pegboard.common.records import Chosen, GameRecord, Named, SavedGame, Write
from pegboard.store import checks, database, dating, games, reader, tallies
from pegboard.store.board_state import BoardState, OpenGame, Recent
from pegboard.store.checks import Depth
from pegboard.store.database import FAILURES, is_damage, reason
from pegboard.store.files import Busy, Files
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored
from pegboard.store.play import PLAUSIBLE_TIMES, DamageError

T = TypeVar("T")
log = logging.getLogger(__name__)

_RECOUNTS_AT_ONCE = 50


class Journal:
    """Implements `ports.Journal`. Other threads may call only `check`, `recount`, `now` and `reading`."""

    def __init__(
        self, folder: Path | None, reports: AllReports, clock: Callable[[], float], busy: Busy
    ) -> None:
        self.reports = reports
        self.folder = folder
        self.unsaved: Recent | None = None
        """While saving fails, everything that the disk may lack."""
        self.closed_games = 0
        self._clock = clock
        self._files = Files(folder, reports, busy)
        self._in_use = threading.Lock()
        self._state = BoardState()
        self._state.saved_head = self._state.head
        self._db: Connection | None = None
        self._trouble: str | None = None
        self._mends_told = 0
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
    def is_saved(self) -> bool:
        return self._state.is_saved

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

    def followed_by(self, copied: Callable[[], None], closed: Callable[[], None]) -> None:
        """Call `copied`, from any thread, whenever the second copy changes, and `closed` at the end."""
        self._files.copied, self._closed = copied, closed

    def now(self) -> int | None:
        """Unix time, if the clock can be believed."""
        now = int(self._clock())
        return now if now in PLAUSIBLE_TIMES else None

    def latest(self) -> SavedGame | None:
        return self._state.saved()

    def choices(self) -> dict[str, Any]:
        return dict(self._state.head.choices)

    def players(self) -> list[str]:
        return list(self._state.head.players)

    def append(self, writes: Sequence[Write]) -> bool:
        now = self.now()
        uptime = None if now else dating.uptime()
        for write in writes:
            if isinstance(write, GameRecord):
                # A game is in both copies before the next one begins.
                self.count_last_game()
                self._catch_up(then=lambda _db: self._files.flush())
            elif isinstance(write, Named | Chosen):
                self._move_tallies(write)
            try:
                self._state.take(write, now, uptime)
            except DamageError as error:
                log.error("A write was left out, as %s.", error)
        return self._catch_up()

    def tend(self) -> None:
        """Mend now what would otherwise wait for the next write. Finding nothing takes microseconds."""
        if self._files.need_care:
            self._catch_up()

    def count_last_game(self) -> None:
        """Close the game before the latest. Call this between keys: it takes as long as ten keys do."""
        if self.saving and (self._state.earlier or self._recounted):
            self._catch_up(then=self._close_earlier)

    def check(self) -> None:
        """Read every row of both copies, and leave any damage for `tend`. It is slow, so use a thread."""
        try:
            if self.folder is not None:
                with checks.snapshot(self.folder, Depth.WHOLE):
                    pass
        except (*FAILURES, PegboardError) as error:
            if is_damage(error):
                self._suspect()

    def recount(self, wait: Callable[[], None] = lambda: None) -> None:
        """Work out the figures that closed games lack, for `count_last_game` to store. Use a thread.

        `wait` is called before each piece of work, and may hold it back.
        """
        with contextlib.suppress(PegboardError):
            wait()
            with self.reading(Depth.NEWEST) as db:
                closed = games.every(db, "WHERE ended = 1 ORDER BY id DESC")
                due = [own.game.uuid for own in closed if games.is_due(own, self.reports, study=True)]
            for game_id in due:
                wait()
                # A snapshot that is held for long keeps SQLite's log growing.
                with self.reading(Depth.NEWEST) as db:
                    stored = games.load(db, game_id)
                if stored:
                    self._recounted.append(games.counted(stored, self.reports, study=True))

    def redate(self, started: float) -> None:
        """Date all that was played with no clock since the machine came on.

        `started` is the Unix time at which `time.monotonic()` was 0. It may raise a PegboardError.
        """
        with self.editing(Depth.NEWEST) as db:
            dating.redate(db, started)

    def read(self, work: Callable[[Connection], T]) -> T:
        if self.folder is not None:
            return reader.read(self.folder, work, self._suspect)
        with self.reading() as db:
            return work(db)

    def edit(self, work: Callable[[Connection], T]) -> T:
        with self.editing(Depth.NEWEST) as db:
            return work(db)

    @contextlib.contextmanager
    def reading(self, depth: Depth = Depth.SUMMARIES, whole: bool = False) -> Iterator[Connection]:
        """A snapshot for history, statistics and export, on a connection of its own."""
        if self.folder is not None:
            with reader.reading(self.folder, depth, self._suspect, whole) as db:
                yield db
            return
        with contextlib.closing(database.in_memory()) as copy:
            with self._in_use:
                self._files.connection().backup(copy)
            yield copy

    @contextlib.contextmanager
    def editing(self, depth: Depth = Depth.SUMMARIES) -> Iterator[Connection]:
        """One transaction, for a change that is not play. If it cannot be stored, that is a PegboardError."""
        with self._files.busy():
            # A game that a damaged index hides would be left out of the change.
            if not self._catch_up(then=lambda db: checks.check_database(db, depth)):
                raise self._cannot_edit(self._trouble)
            assert self._db is not None
            changes = self._db.total_changes
            try:
                with self._in_use, self._files.committing(self._db):
                    yield self._db
                    state = BoardState.read(self._db)
            except FAILURES as error:
                if not is_damage(error):
                    raise self._cannot_edit(reason(error)) from error
                self._suspect()
                raise PegboardError(
                    f"A file in {self.folder} is damaged: {reason(error)}. Nothing was changed. "
                    "The board mends it by itself: try again."
                ) from error
            if self._db.total_changes != changes:
                self._state = state
                self._catch_up(then=lambda db: self._files.copy(db, state.recent(), wait=True))

    def close(self) -> None:
        if not self.is_saved:
            self._files.mend_at_once()
        if self._db is not None or not self.is_saved:
            self._catch_up(then=self._close_earlier)
            self._catch_up(then=lambda _db: self._files.flush())
        if not self.is_saved:
            log.error("The board stops with changes that could not be saved.")
        self._db = None
        self._files.close()
        self._closed()

    def _suspect(self) -> None:
        self._files.suspect = True

    def _cannot_edit(self, cause: str | None) -> PegboardError:
        return PegboardError(
            f"Cannot write to {self.folder}: {cause}. Nothing was changed. "
            "Check that the disk has room and that you may write there (on the Pi, use sudo)."
        )

    def _start(self, must_save: bool) -> None:
        def read() -> None:
            self._db = self._files.connection()
            self._state = BoardState.read(self._db)

        try:
            self._files.despite_damage(read)
        except FAILURES as error:
            if must_save:
                raise self._cannot_edit(reason(error)) from error
            with contextlib.suppress(PegboardError), self._files.busy(), self.reading(Depth.NEWEST) as db:
                self._state = BoardState.read(db)
            self._failed(error)

    def _move_tallies(self, write: Named | Chosen) -> None:
        """Players who had a tally and no names take it with them when their seats are named."""
        head, latest = self._state.head, self._state.latest
        if isinstance(write, Named):
            named = tallies.newly_named(head.tallies, latest.game.seats if latest else (), write.names)
        elif write.name == "names":
            named = tallies.newly_named(head.tallies, head.choices.get("names", ()), write.value)
        else:
            return
        if named and self.saving:
            with contextlib.suppress(PegboardError), self.reading(Depth.NEWEST) as db:
                played = games.players(db, but=write.uuid if isinstance(write, Named) else None)
                self._state.head = replace(head, tallies=tallies.following(head.tallies, named, played))

    def _catch_up(self, then: Callable[[Connection], object] | None = None) -> bool:
        def work() -> None:
            with self._in_use:
                db = self._files.connection()
                if afresh := db is not self._db:
                    self._db = db
                    self._state.doubt_the_disk()
                if not self._state.is_saved:
                    self._save(db)
                    self._files.copy(db, self._state.recent(), wait=afresh)
                if then:
                    then(db)

        try:
            self._files.despite_damage(work)
        except (*FAILURES, PegboardError) as error:
            self._failed(error)
            return False
        if self._trouble is not None:
            log.warning("Games are being saved again, and none of the play was lost.")
            self._trouble = self.unsaved = None
        return True

    def _save(self, db: Connection) -> None:
        """Commit each game by itself, so that a retry on a full disk is cheap however many games wait."""
        state = self._state
        for own in state.open.values():
            if own.saved == len(own.texts):
                continue
            if own.saved is not None and own.row_id is not None:
                games.add_steps(db, own.row_id, own.saved, len(own.texts), b",".join(own.texts[own.saved :]))
                own.saved = len(own.texts)
                self._files.written()
            else:
                self._commit(db, own, with_head=own is state.latest)
        if state.saved_head is not state.head:
            self._commit(db, None, with_head=True)

    def _commit(self, db: Connection, own: OpenGame | None, with_head: bool) -> None:
        state = self._state
        with self._files.committing(db):
            row_id = games.put(db, own.stored(), is_open=True) if own else None
            if with_head:
                # The board may have started without being able to read what was there.
                stored = games.head(db)
                head = stored.then(state.head).remembering((), stored.players)
                games.put_head(db, head)
        if own:
            own.row_id, own.saved = row_id, len(own.texts)
        if with_head:
            state.head = state.saved_head = head

    def _close_earlier(self, db: Connection) -> None:
        closing = self._state.earlier
        recounted = [self._recounted.popleft() for _ in range(min(len(self._recounted), _RECOUNTS_AT_ONCE))]
        if not (closing or recounted):
            return
        with self._files.committing(db):
            for own in closing:
                games.put(db, games.counted(own.stored(), self.reports))
            for stored in recounted:
                # An import may have brought more of the game meanwhile.
                if (now := games.load(db, stored.game.uuid)) and now.game.steps == stored.game.steps:
                    games.amend(db, stored.game.uuid, figures=stored.game.figures)
        for own in closing:
            del self._state.open[own.game.uuid]
        self.closed_games += len(closing)
        self._files.copy(db, self._state.recent(), wait=False)

    def _failed(self, error: Exception) -> None:
        if self._trouble is None:
            log.error(
                "Games are not being saved in %s: %s. Play goes on, and is stored once the disk has room "
                "and can be written to.",
                self.folder,
                reason(error),
            )
        self._trouble, self.unsaved, self._db = reason(error), self._state.recent(), None
        self._files.disconnect()
