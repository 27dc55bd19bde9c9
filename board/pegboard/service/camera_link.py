"""Between the reader's process and the core. The daemon loads this when a camera is first used."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from pegboard.camera import Camera, Preview, Region, Seen
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.ports import CameraState
from pegboard.service.core import Core
from pegboard.table.cards_in_view import InView

log = logging.getLogger(__name__)

BROWSER_SILENT_AFTER = 10.0
UNUSED_AFTER = 900.0
"""Seconds after which a reader with no camera of its own gives its memory back."""


class CameraLink:
    """`queue` runs a job on the core's thread. Pictures bypass it, so that none ever holds up a key."""

    def __init__(self, core: Core, queue: Callable[[Callable[[], object]], None]) -> None:
        self.sight: CameraState = "none"
        self._core, self._queue = core, queue
        self._source: str | None = None
        self._lock = threading.Lock()
        self._camera: Camera | None = None
        self._readers = 0
        self._aim = self._wanted_aim()
        self._used_at = time.monotonic()
        self._frame_at: float | None = None
        self._cards: tuple[InView, ...] = ()
        self._photographed: tuple[str, int | None] | None = None
        self._photograph_due = False
        self._why_lost: str | None = None

    def tick(self, now: float) -> None:
        own = self._core.settings.camera
        if (source := own.name if own.on else None) != self._source:
            self._change_to(source)
        if self._frame_at is not None and now > self._frame_at + BROWSER_SILENT_AFTER:
            self.no_more_frames(lost=True)
        if self._camera and (aim := self._wanted_aim()) != self._aim:
            self._aim = aim
            self._camera.adjust(deck=aim[0], region=aim[1], language=aim[2])
        if self._camera and not self._source and now > self._used_at + UNUSED_AFTER:
            self._drop_reader(None)
            self._queue(partial(self._look, "none"))

    def close(self) -> None:
        if self._camera:
            self._camera.close()

    # For the page's thread

    def frame(self, picture: bytes) -> None:
        first = self._frame_at is None
        self._reader().frame(picture, afresh=first)
        self._frame_at = time.monotonic()
        if first:
            self._queue(self._lost_or_back)

    def no_more_frames(self, *, lost: bool) -> None:
        if not self._source:
            self._frame_at = None
            self._queue(partial(self._look, "lost" if lost else "none"))

    def photograph(self, picture: bytes) -> Future[tuple[Seen, ...]]:
        reader = self._reader()
        self._queue(self._before_photograph)
        return reader.photograph(picture)

    def preview(self) -> Future[Preview]:
        camera = self._camera
        if self._live and self._why_lost:
            raise PegboardError(_("The camera gives no picture. {reason}").format(reason=self._why_lost))
        if camera is None or not self._live:
            raise PegboardError(_("No camera is looking at the table."))
        return camera.preview()

    @property
    def _live(self) -> bool:
        """Whether there is a camera on the table, the board's own or a browser's."""
        return bool(self._source or self._frame_at)

    def _reader(self) -> Camera:
        with self._lock:
            self._used_at = time.monotonic()
            if self._camera is None:
                self._aim = self._wanted_aim()
                self._camera = Camera(
                    self._source,
                    on_cards=self._news(self._read),
                    on_lost=self._news(self._lost_or_back),
                    on_back=self._news(self._lost_or_back),
                    deck=self._aim[0],
                    region=self._aim[1],
                    language=self._aim[2],
                )
            return self._camera

    def _wanted_aim(self) -> tuple[str, Region, str]:
        settings = self._core.snapshot.settings
        return settings.deck, Region(*settings.camera.shares), settings.language

    def _news(self, take: Callable[..., None]) -> Callable[..., None]:
        """A callback for the newest reader. What it says is dropped once another has taken its place."""
        reader = self._readers
        return lambda *news: self._queue(lambda: take(*news) if reader == self._readers else None)

    # On the core's thread

    def _change_to(self, source: str | None) -> None:
        """Open the board's own camera, or let it go. Without it, the game goes on from the pad."""
        self._drop_reader(source)
        self._frame_at = None
        self._queue(self._lost_or_back if source else partial(self._look, "none"))
        try:
            if source:
                self._reader()
        except PegboardError as error:
            log.error("Playing on without the camera. %s", error)
            self._queue(partial(self._lost_or_back, str(error)))

    def _drop_reader(self, source: str | None) -> None:
        with self._lock:
            old, self._camera, self._source = self._camera, None, source
            self._readers += 1
        self._cards, self._why_lost = (), None
        if old:
            # Waiting for a process to end would hold up the next key.
            threading.Thread(target=old.close, name="camera closing").start()

    def _look(self, sight: CameraState) -> None:
        self.sight, self._photograph_due = sight, False
        now = time.monotonic()
        self._core.camera(now, live=sight != "none")
        self._core.fault("camera", sight == "lost", now)
        # Earlier cards may have gone, so wait for the reader. Of a table that is still bare it says nothing.
        if sight != "looking":
            self._core.see(None, now)
        elif not self._cards:
            self._core.see((), now)

    def _read(self, seen: tuple[Seen, ...]) -> None:
        self._cards = tuple(InView(each.card, (each.x, each.y)) for each in seen)
        # A last frame may be read after its camera has stopped.
        if self._live or self._photograph_due:
            self._core.see(self._cards, time.monotonic())

    def _lost_or_back(self, why_lost: str | None = None) -> None:
        self._why_lost = why_lost
        if self._live:
            self._look("looking" if why_lost is None else "lost")

    def _before_photograph(self) -> None:
        """Nobody photographs the table between deals, so a card in both would seem to have stayed."""
        state, self._photograph_due = self._core.snapshot.state, True
        before, self._photographed = self._photographed, (state.game, state.dealer)
        if before not in (None, self._photographed) and not self._live:
            self._read(())
