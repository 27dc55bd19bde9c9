"""Looking after the journal on a running board: its daily check, its warnings, and its long work."""

import contextlib
import gc
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from pegboard.common.alongside import alongside
from pegboard.common.i18n import _, speaking
from pegboard.common.signals import Picture
from pegboard.devices.hardware import Hardware
from pegboard.devices.rig import Rig
from pegboard.devices.screen import Screen
from pegboard.display.screen import render
from pegboard.service.core import Core
from pegboard.service.systemd import Notifier
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.store.transfer.folder import back_up
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Hint, Scene

if TYPE_CHECKING:
    from pegboard.service.backups import Backups

log = logging.getLogger(__name__)

FIRST_CHECK_AFTER = 10.0
CHECK_EVERY = 24 * 3600.0
QUIET = 10.0
"""The seconds without a key after which past games are studied."""
BEAT = 0.5
LONGEST_WORK = 3600.0
"""Work that takes longer has hung, and is left to the watchdog."""
_CONTRAST = 144


def waiting_screen(language: str, seconds: float) -> Scene:
    with speaking(language):
        clock = Hint(f"{int(seconds) // 60}:{int(seconds) % 60:02}")
        return Scene(
            title=_("Please wait"), lines=(_("The board is working on its saved games."),), hints=(clock,)
        )


def _picture(language: str, seconds: float) -> Picture:
    return Picture(render(waiting_screen(language, seconds), Names(language)).bits, _CONTRAST)


@contextlib.contextmanager
def _beating(beat: Callable[[float], None]) -> Iterator[None]:
    """Call `beat` with the seconds gone by. It takes a thread, as one commit can outlast the watchdog."""
    began = time.monotonic()

    def run(done: threading.Event) -> None:
        while not done.wait(BEAT) and (seconds := time.monotonic() - began) < LONGEST_WORK:
            beat(seconds)

    with alongside(run, "busy"):
        yield


@contextlib.contextmanager
def starting(hardware: Hardware, settings: Callable[[], Settings]) -> Iterator[None]:
    """For long work before the devices are open, such as a migration. A quick start touches none."""
    opened: list[tuple[Screen, str]] = []

    def beat(seconds: float) -> None:
        try:
            if not opened:
                chosen = settings()
                opened.append((Screen(hardware, chosen.display), chosen.language))
            screen, language = opened[0]
            screen.send(_picture(language, seconds))
        except Exception as error:
            # The board reports a missing screen once it runs.
            log.debug("The screen cannot say that the board is busy: %r", error)

    try:
        with _beating(beat):
            yield
    finally:
        for screen, _language in opened:
            with contextlib.suppress(Exception):
                screen.close()


def in_a_pause(journal: Journal) -> None:
    """Do now what a key would otherwise have to wait for."""
    journal.count_last_game()
    # Left to itself, Python collects its garbage in the middle of a key, and takes longer than the key.
    gc.collect(1)


def _aside(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


class Upkeep:
    def __init__(
        self,
        journal: Journal,
        core: Core,
        rig: Rig,
        notifier: Notifier,
        changed: Callable[[], None],
        restore: Callable[[Callable[[], Settings]], Future[None]],
    ) -> None:
        now = time.monotonic()
        self._changed = changed
        self._journal, self._core, self._rig, self._notifier = journal, core, rig, notifier
        self._check_at = now + FIRST_CHECK_AFTER
        self._saving = True
        self._closed_games: int | None = journal.closed_games
        self._counter = threading.Thread()
        self._backups: Backups | None = None
        self._restore = restore
        self._folder = back_up(journal, core.settings.backup.folder)
        journal.during_long_work(self._busy)
        self.turn(now)

    def turn(self, now: float) -> None:
        """Call this at each turn of the loop."""
        if now >= self._check_at:
            self._check_at, self._closed_games = now + CHECK_EVERY, None
            _aside(self._journal.check)
        if self._closed_games != self._journal.closed_games and not self._counter.is_alive():
            # Old games may lack this release's figures, and each new one lacks those that are slow.
            self._closed_games = self._journal.closed_games
            self._counter = _aside(lambda: self._journal.recount(self._wait_for_quiet))
        self._journal.tend()
        if (backups := self._backups or self._first_backup()) and backups.turn(now):
            self._changed()
        if self._saving != self._journal.saving:
            self._saving = self._journal.saving
            self._core.fault("storage", not self._saving, now)
            self._changed()
        if warning := self._journal.take_warning():
            # A second mend is news too.
            self._core.fault(warning, False, now)
            self._core.fault(warning, True, now)
            self._changed()

    def _first_backup(self) -> "Backups | None":
        if self._folder is None or not self._folder.is_wanted:
            return None
        from pegboard.service.backups import Backups  # A board with no stick never loads it.

        self._backups = Backups(
            self._folder, self._journal, self._core, _aside, lambda job: self._restore(job).result()
        )
        return self._backups

    def _wait_for_quiet(self) -> None:
        """A busy thread slows each key, as Python runs one thread at a time."""
        while (left := self._core.last_key + QUIET - time.monotonic()) > 0:
            time.sleep(left)

    @contextlib.contextmanager
    def _busy(self) -> Iterator[None]:
        covered: list[Picture] = []

        def beat(seconds: float) -> None:
            self._notifier.feed(time.monotonic())
            if not covered:
                covered.append(self._rig.shown().picture)
            self._rig.show(_picture(self._core.settings.language, seconds))

        try:
            with _beating(beat):
                yield
        finally:
            if covered:
                self._rig.show(covered[0])
