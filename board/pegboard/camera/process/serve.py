"""The process's loop. One thread does all the work, so a reader that hangs falls silent."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO

from pegboard.camera.messages import Mailbox, Message, send
from pegboard.camera.pictures import open_picture
from pegboard.camera.process.preview import preview
from pegboard.camera.process.sources import frames_from
from pegboard.camera.reader.index import load
from pegboard.camera.reader.read import read_photograph
from pegboard.camera.tracking.watcher import Frame, Watcher
from pegboard.camera.values import Seen
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking

TRY_AGAIN_AFTER = 2.0
SIGNS_OF_LIFE = 4
"""How often the process says that it is alive, within the time for which the daemon will wait."""


class Server:
    def __init__(self, outward: IO[bytes], source: str | None, patience: float, speed: float) -> None:
        self._inbox, self._outward = Mailbox(), outward
        self._source, self._patience, self._speed = source, patience, speed
        self._watcher, self._language = Watcher(), "en"
        self._said_at = 0.0
        self._unusable_since: float | None = None

    def run(self, messages: Iterator[Message]) -> None:
        """Until the daemon closes the pipe, or dies."""
        load("finder")
        load("namer")
        # The first settings come before any frame, so that even the first loss is told in their language.
        self._take(next(messages))
        threading.Thread(target=self._listen, args=(messages,), daemon=True).start()
        if self._source:
            threading.Thread(target=self._capture, args=(self._source,), daemon=True).start()
        else:
            self._say("working")
        while True:
            if time.monotonic() - self._said_at >= self._patience / SIGNS_OF_LIFE:
                self._say("alive")
            with speaking(self._language):
                self._take(self._inbox.get(self._patience / SIGNS_OF_LIFE))

    def _listen(self, messages: Iterator[Message]) -> None:
        for message in messages:
            self._inbox.put(message)
            # Or a photograph would stay in memory until the next message.
            del message
        self._inbox.put(("end",))

    def _capture(self, source: str) -> None:
        while True:
            try:
                with speaking(self._language):
                    for at, frame in frames_from(source, self._patience, self._speed):
                        # A video that is played fast must not lose the frames that its own pace would allow.
                        self._inbox.put(("frame", frame, at), wait=self._speed > 1)
            except PegboardError as error:
                self._inbox.put(("lost", str(error)))
            time.sleep(min(TRY_AGAIN_AFTER, self._patience))

    def _take(self, message: Message) -> None:
        watcher = self._watcher
        match message:
            case "adjust", deck, region, language:
                self._language = language
                if (deck, region) != (watcher.deck, watcher.region):
                    self._watcher = Watcher(deck, region)
            case ("gap",):
                self._watcher = Watcher(watcher.deck, watcher.region)
            case "frame", frame, at if watcher.wants(at):
                self._frame(frame, at)
            case "lost", why:
                self._lose(why)
            case "photograph" | "preview" as kind, language, picture:
                try:
                    with speaking(language):
                        self._say(kind, preview(watcher) if kind == "preview" else self._read(picture))
                except PegboardError as error:
                    self._say("refused", error)
            case ("end",):
                sys.exit()

    def _read(self, picture: bytes) -> tuple[Seen, ...]:
        name = _("The photograph")
        _give_memory_back()
        reading, found = read_photograph(open_picture(picture, name), name, self._watcher.deck)
        _give_memory_back()
        return tuple(reading.seen(each.card, each.centre) for each in found)

    def _frame(self, frame: Frame, at: float) -> None:
        first = self._watcher.reading is None
        try:
            news = self._watcher.take(frame, at)
        except PegboardError as error:
            # A webcam garbles a frame now and then. Only a run of them is a loss.
            self._unusable_since = self._unusable_since or at
            if at - self._unusable_since > self._patience:
                self._lose(str(error))
            return
        self._unusable_since = None
        if first:
            self._say("working")
        if news:
            self._say("cards", self._watcher.cards)

    def _lose(self, why: str) -> None:
        self._watcher = Watcher(self._watcher.deck, self._watcher.region)
        self._say("lost", why)

    def _say(self, *message: object) -> None:
        self._said_at = time.monotonic()
        send(self._outward, message)


def _give_memory_back() -> None:
    """Linux's C library keeps what was freed. A large photograph needs that room, and leaves far more."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
