"""The running board: it joins the core to the devices and the cameras, and owns the loop."""

import contextvars
import logging
import signal
import socket
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pegboard.common.findings import Health
from pegboard.common.keys import Key
from pegboard.common.ports import CameraState, Fault, Shown
from pegboard.devices.clock import Clock
from pegboard.devices.rig import Listener, Rig
from pegboard.service.camera_search import CameraSearch
from pegboard.service.core import Core
from pegboard.service.machine import Machine
from pegboard.service.pairing import Pairings
from pegboard.service.systemd import Notifier
from pegboard.service.upkeep import Upkeep, in_a_pause
from pegboard.settings.camera import reader_installed
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.table.view.snapshot import Snapshot

if TYPE_CHECKING:
    from pegboard.service.camera_link import CameraLink

log = logging.getLogger(__name__)
T = TypeVar("T")

# A signal may land on another thread, and on Windows it never interrupts a wait.
_LONGEST_WAIT = 1.0
_TICK_AGAIN_AFTER = 1.0


class Page(Protocol):
    """The web server, which is started later if at all."""

    @property
    def visited(self) -> bool:
        """Whether any phone is connected."""

    def pair(self) -> str | None:
        """Let phones in, and return an address for the QR code. None if there is no home network."""

    def shut_out_phones(self) -> None: ...

    def stop(self) -> None: ...


class Daemon:
    """Implements `ports.Host` and `rig.Listener`. Other threads only ever put a job on its queue.

    All its times are monotonic, as a Pi's wall clock jumps when it first finds the network.
    """

    def __init__(
        self, settings: Settings, journal: Journal, open_rig: Callable[[Settings, Listener], Rig]
    ) -> None:
        self.journal, self.pairings = journal, Pairings(journal.folder)
        self.page: Page | None = None
        self.machine: Machine | None = None
        self.edits = 0
        """It counts the changes to what is stored that no key made."""
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._unanswered: set[Future[Any]] = set()
        self._watchers: list[Callable[[], None]] = []
        self._notifier = Notifier()
        self._camera: CameraLink | None = None
        self._search: CameraSearch | None = None
        self._camera_lock = threading.Lock()
        self._no_tick_before = 0.0
        self._stopping = False
        self._rig = rig = open_rig(settings, self)
        self.virtual = rig.virtual
        try:
            self._core = Core(settings, journal, rig, self, time.monotonic())
            self._upkeep = Upkeep(journal, self._core, rig, self._notifier, self.shown_changed, self.restore)
        except BaseException:
            rig.close()
            raise

    def run(self) -> None:
        """Take keys until `stop`."""
        self._notifier.say("READY=1")
        while not self._stopping:
            self._turn()
        self._notifier.say("STOPPING=1")

    def stop(self) -> None:
        """Safe in a signal handler, and from any thread."""
        self._stopping = True
        self._jobs.put(lambda: None)

    def stop_on_signals(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self.stop())

    def close(self) -> None:
        """Put out the screen and the track, and let go of everything."""
        self._stopping = True
        self._guarded(self._core.darken)
        self._rig.close()
        # The page's server would wait for an answer to whatever it has asked meanwhile.
        for future in self._unanswered.copy():
            future.cancel()
        if self.page:
            self.page.stop()
        if self._camera:
            self._camera.close()
        if self._search:
            self._search.close()

    def look_after_machine(self, clock: Clock) -> None:
        """Keep the date, and let the menu and the page change the Wi-Fi. A virtual board does neither."""

        def let_in() -> str | None:
            if address := self.pair():
                self.choose({"web.network": True})
            return address

        self.machine = Machine(clock, self.journal, self._core, let_in, self._jobs.put)

    def look_for_cameras(self) -> None:
        """From now on, ask about each camera that is plugged in."""
        if self._core.settings.camera.automatic and reader_installed():
            self._search = CameraSearch(self._core, self._jobs.put)

    # For the page's thread

    @property
    def sight(self) -> CameraState:
        return self._camera.sight if self._camera else "none"

    @property
    def cameras_found(self) -> tuple[str, ...]:
        """Those plugged into a built board, as `camera.use` names them."""
        return self._search.found if self._search else ()

    def snapshot(self) -> Snapshot:
        return self._core.snapshot

    def shown(self) -> Shown:
        return self._rig.shown()

    def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed`, from any thread, whenever `snapshot` or `shown` may differ. It must not block."""
        self._watchers.append(changed)

    def press(self, key: Key, suit: str | None = None) -> Future[None]:
        """Press a key, through the switch matrix if the board is virtual."""

        def job() -> None:
            for found in self._rig.touch(key):
                self._core.press(found, time.monotonic(), suit=suit)

        return self.on_loop(job)

    def choose(self, changes: Mapping[str, Any], *, as_defaults: bool = False) -> Future[None]:
        return self.on_loop(lambda: self._core.choose(changes, time.monotonic(), as_defaults=as_defaults))

    def edit(self, job: Callable[[], object]) -> Future[None]:
        """Run a job that changes the journal, then have the core read the game's names again."""

        def edit() -> None:
            job()
            self._edited()

        return self.on_loop(edit)

    def reseat(self, job: Callable[[tuple[str, ...]], Sequence[str]]) -> Future[None]:
        """As `edit`, but the job is given the `names` setting and returns its new value."""
        return self.on_loop(lambda: self._edited(job(self._core.settings.names)))

    def _edited(self, seats: Sequence[str] | None = None) -> None:
        self._core.reread_names(time.monotonic(), seats)
        self.edits += 1

    def restore(self, job: Callable[[], Settings]) -> Future[None]:
        """An edit after which the core takes up the journal's latest game, and the job's settings."""

        def restore() -> None:
            self._core.restore(job, time.monotonic())
            self.edits += 1

        return self.on_loop(restore)

    def camera(self) -> "CameraLink":
        from pegboard.service.camera_link import CameraLink  # A board with no camera never loads it.

        with self._camera_lock:
            self._camera = self._camera or CameraLink(self._core, self._jobs.put)
            return self._camera

    # ports.Host

    def pair(self) -> str | None:
        return self.page.pair() if self.page else None

    def pairing_guide(self) -> object:
        return self.machine.wifi().pairing() if self.machine and self.page else None

    def unpair(self) -> None:
        if self.machine:
            self.machine.forget_phones()
        if self.page:
            self.page.shut_out_phones()
        self.pairings.revoke()

    def power_off(self) -> bool:
        return self._rig.power_off()

    def health(self) -> Health:
        from pegboard.service.address import home_address  # It is slow to load.

        return Health(self._rig.findings(), socket.gethostname().partition(".")[0], home_address())

    # rig.Listener

    def key_pressed(self, key: Key) -> None:
        self._jobs.put(lambda: self._core.press(key, time.monotonic()))

    def fault_changed(self, fault: Fault, present: bool) -> None:
        self._jobs.put(lambda: self._core.fault(fault, present, time.monotonic()))

    def shown_changed(self) -> None:
        for changed in self._watchers:
            self._guarded(changed)

    # The loop

    def _turn(self) -> None:
        now = time.monotonic()
        # The watchdog is fed from here, so a loop that hangs gets the board restarted.
        self._notifier.feed(now)
        self._guarded(lambda: self._upkeep.turn(now))
        self._guarded(self._turn_machine)
        if self._camera or self._core.settings.camera.on:
            self._guarded(lambda: self.camera().tick(now))
        times = (self._tick_at, self._notifier.next_feed, now + _LONGEST_WAIT)
        try:
            job = self._jobs.get(timeout=max(0, min(due for due in times if due is not None) - now))
        except Empty:
            self._guarded(lambda: in_a_pause(self.journal))
        else:
            self._guarded(job)
            self.shown_changed()
        now = time.monotonic()
        if (due := self._tick_at) is not None and now >= due:
            if not self._guarded(lambda: self._core.tick(now)):
                self._no_tick_before = now + _TICK_AGAIN_AFTER
            self.shown_changed()

    def _turn_machine(self) -> None:
        if self.machine and self.machine.turn(visited=bool(self.page and self.page.visited)):
            self.edits += 1
            self.shown_changed()

    @property
    def _tick_at(self) -> float | None:
        due = self._core.next_tick
        return None if due is None else max(due, self._no_tick_before)

    def on_loop(self, job: Callable[[], T]) -> Future[T]:
        """Have the main thread run a job between keys, in the language that the caller is speaking."""
        future, context = Future[T](), contextvars.copy_context()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(context.run(job))
            except Exception as error:
                future.set_exception(error)

        self._unanswered.add(future)
        future.add_done_callback(self._unanswered.discard)
        self._jobs.put(run)
        if self._stopping:
            future.cancel()
        return future

    @staticmethod
    def _guarded(job: Callable[[], object]) -> bool:
        try:
            job()
        except Exception as error:
            log.exception("The board carries on after an unexpected error: %r", error)
            return False
        return True
