"""The daemon's side of the reader's process: starts it, listens to it, and starts it again."""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any

from pegboard.camera.messages import Mailbox, Message, receive, send
from pegboard.camera.program import Program
from pegboard.camera.values import WHOLE, Preview, Region, Seen, check_installed
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking, spoken

log = logging.getLogger(__name__)

# -P keeps the current folder's files from standing in for modules.
COMMAND = [sys.executable, "-P", "-m", "pegboard.camera.process"]
SLOWEST_START = 10.0
"""The least time that the process is given for its first word, however little patience there is after."""
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30.0
LONGEST_GAP = 3.0
"""Seconds between a browser's frames. After more, it may be another camera or another deal."""
MOST_WAITING = {"photograph": 2, "preview": 16}


class Camera:
    """Watches `source` until it is closed. With no source it reads only what it is handed.

    No method waits for the reader, and any thread may call them. The callbacks come from one thread of the
    camera's own, and should only queue their news. `patience` is how many seconds the reader or the source
    may be silent, and `speed` plays a video file that many times faster. A loss is told in `language`.
    """

    def __init__(
        self,
        source: str | None,
        *,
        on_cards: Callable[[tuple[Seen, ...]], object],
        on_lost: Callable[[str], object],
        on_back: Callable[[], object],
        deck: str = "en",
        region: Region = WHOLE,
        patience: float = 20,
        speed: float = 1,
        language: str | None = None,
    ) -> None:
        check_installed()
        self._on_cards, self._on_lost, self._on_back = on_cards, on_lost, on_back
        self._source, self._patience, self._speed = source, patience, speed
        self._deck, self._region, self._language = deck, region, language or spoken()
        self._lock, self._closed = threading.Lock(), threading.Event()
        # Each question's kind, language and answer. The reader answers them in order.
        self._waiting: deque[tuple[str, str, Future[Any]]] = deque()
        self._told: tuple[Seen, ...] = ()
        self._lost, self._framed_at = False, 0.0
        self._reader: Program | None = None
        self._start()
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        """Of the reader's process, while there is one."""
        return reader.pid if (reader := self._reader) else None

    def adjust(self, *, deck: str, region: Region, language: str | None = None) -> None:
        with self._lock:
            self._deck, self._region, self._language = deck, region, language or self._language
            self._unsent.put(("adjust", deck, region, self._language))

    def frame(self, picture: bytes, *, afresh: bool = False) -> None:
        """The next frame of a camera elsewhere, such as a browser's. Send about five a second.

        With `afresh`, what earlier frames showed is forgotten, and the cards are told again.
        """
        if self._source:
            raise PegboardError(_("The board has a camera of its own: switch that off to use another."))
        before, self._framed_at = self._framed_at, time.monotonic()
        if afresh or self._framed_at > before + LONGEST_GAP:
            self._unsent.put(("gap",))
        self._unsent.put(("frame", picture, self._framed_at))

    def photograph(self, picture: bytes) -> Future[tuple[Seen, ...]]:
        """Read all of one picture at once. Its cards go to `on_cards` too, as the cards in view."""
        return self._ask("photograph", picture)

    def preview(self) -> Future[Preview]:
        return self._ask("preview")

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._reader:
                self._reader.kill()
        self._thread.join()

    def _ask(self, kind: str, picture: bytes = b"") -> Future[Any]:
        answer: Future[Any] = Future()
        # So that an asker who gives up cannot cancel it under the thread that answers.
        answer.set_running_or_notify_cancel()
        with self._lock:
            if self._closed.is_set():
                answer.set_exception(PegboardError(_("The camera is switched off: switch it on first.")))
            elif not self._reader:
                answer.set_exception(_restarting())
            elif sum(kind == other for other, *_rest in self._waiting) >= MOST_WAITING[kind]:
                answer.set_exception(PegboardError(_("The card reader is busy: try again in a moment.")))
            else:
                self._waiting.append((kind, spoken(), answer))
                self._unsent.put((kind, spoken(), picture))
        return answer

    def _start(self) -> None:
        unsent = Mailbox()
        unsent.put(("start", self._source, self._patience, self._speed))
        unsent.put(("adjust", self._deck, self._region, self._language))
        # Only now, or a frame from another thread could come first.
        self._unsent = unsent
        try:
            self._reader = Program(COMMAND, leader=True)
        except OSError as error:
            log.warning("The card reader cannot start: %s.", error)
        else:
            threading.Thread(target=_write, args=(self._reader.input, unsent), daemon=True).start()

    def _supervise(self) -> None:
        pause = FIRST_PAUSE
        while not self._closed.is_set() or self._reader:
            started = time.monotonic()
            last_words = self._listen(self._reader) if self._reader else ""
            with speaking(self._language):
                self._lose(_("The card reader has stopped, and is being started again."), last_words)
            # A reader that never gets going must not take the processor from the game.
            ran_well = time.monotonic() - started > 2 * LONGEST_PAUSE
            pause = FIRST_PAUSE if ran_well else min(2 * pause, LONGEST_PAUSE)
            self._closed.wait(pause)
            with self._lock:
                if not self._closed.is_set():
                    self._start()

    def _listen(self, reader: Program) -> str:
        """Until the reader ends or hangs. Returns its last words."""
        first_wait = max(3 * self._patience, SLOWEST_START)
        for message in reader.watched(receive(reader.output), first_wait, self._patience):
            self._hear(message)
        with self._lock:
            self._reader, waiting, self._waiting = None, self._waiting, deque()
        last_words = reader.end()
        # Writing this fails, which ends the thread that writes.
        self._unsent.put(("end",))
        for _kind, language, answer in waiting:
            with speaking(language):
                answer.set_exception(_restarting())
        return last_words

    def _hear(self, message: Message) -> None:
        match message:
            case "lost", why:
                self._lose(why)
            case ("working",) if self._lost:
                self._lost = False
                log.info("The camera is back.")
                self._call(self._on_back)
            case "cards", cards if cards or self._told:
                self._tell(cards)
            case "photograph", cards:
                self._tell(cards)
                self._oldest_answer().set_result(cards)
            case "preview", preview:
                self._oldest_answer().set_result(preview)
            case "refused", error:
                self._oldest_answer().set_exception(error)

    def _oldest_answer(self) -> Future[Any]:
        with self._lock:
            return self._waiting.popleft()[-1]

    def _tell(self, cards: tuple[Seen, ...]) -> None:
        self._told = cards
        self._call(self._on_cards, cards)

    def _lose(self, why: str, detail: str = "") -> None:
        if not (self._lost or self._closed.is_set()):
            self._lost = True
            log.warning("%s", f"{why} {detail}".strip())
            self._call(self._on_lost, why)

    def _call(self, callback: Callable[..., object], *news: object) -> None:
        try:
            if not self._closed.is_set():
                callback(*news)
        except Exception:
            log.exception("The camera's news could not be taken.")


def _write(pipe: IO[bytes], unsent: Mailbox) -> None:
    with suppress(OSError), pipe:
        while True:
            send(pipe, unsent.get())


def _restarting() -> PegboardError:
    return PegboardError(_("The card reader is being started again. Try again in a moment."))
