"""The process's loop. One thread does all the work, so a reader that hangs falls silent."""

import threading
import time
from contextlib import suppress
from queue import Empty, Queue
from typing import IO, Any

from pegboard.camera.messages import Message, packed, receive, send
from pegboard.camera.pictures import open_picture
from pegboard.camera.process.preview import preview
from pegboard.camera.process.sources import SourceLost, frames_from
from pegboard.camera.process.watcher import Watcher
from pegboard.camera.reader.network import load
from pegboard.camera.reader.read import read, seen
from pegboard.camera.values import Region
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking

TRY_AGAIN_AFTER = 2.0
SIGNS_OF_LIFE = 4
"""In each spell of the daemon's patience."""


def serve(inward: IO[bytes], outward: IO[bytes]) -> None:
    """Until the daemon closes the pipe, or dies."""
    load("finder")
    load("namer")
    # Short, so that a slow reader holds its sources up, and they drop frames.
    inbox: Queue[Message | None] = Queue(1)

    def listen() -> None:
        for message in receive(inward):
            inbox.put(
                Message("frame", {"at": time.monotonic()}, message.picture)
                if message.kind == "frame"
                else message
            )
            del message
        inbox.put(None)

    threading.Thread(target=listen, daemon=True).start()
    if start := inbox.get():
        with suppress(BrokenPipeError):
            _Server(inbox, outward, **start.fields).run()


class _Server:
    def __init__(
        self,
        inbox: Queue[Message | None],
        outward: IO[bytes],
        source: str | None,
        patience: float,
        speed: float,
    ) -> None:
        self._inbox, self._outward = inbox, outward
        self._source, self._patience, self._speed = source, patience, speed
        self._watcher = Watcher()
        self._working = False
        self._said_at = 0.0
        self._handed_at: float | None = None

    def run(self) -> None:
        if self._source:
            threading.Thread(target=self._capture, args=(self._source,), daemon=True).start()
        else:
            self._say("working")
        while True:
            if time.monotonic() - self._said_at >= self._patience / SIGNS_OF_LIFE:
                self._say("alive")
            if self._handed_at and time.monotonic() - self._handed_at > self._patience:
                self._handed_at = None
                self._lose("The browser's camera sends no more pictures: open its page again.")
            with suppress(Empty):
                if not (message := self._inbox.get(timeout=self._patience / SIGNS_OF_LIFE)):
                    return
                self._take(message)
                del message

    def _capture(self, source: str) -> None:
        while True:
            try:
                for at, frame in frames_from(source, self._patience, self._speed):
                    self._inbox.put(Message("frame", {"at": at}, frame))
            except SourceLost as error:
                self._inbox.put(Message("lost", {"why": str(error)}))
            time.sleep(min(TRY_AGAIN_AFTER, self._patience))

    def _take(self, message: Message) -> None:
        fields = message.fields
        match message.kind:
            case "adjust":
                self._watcher.adjust(fields["deck"], Region(*fields["region"]))
            case "frame":
                self._frame(message.picture, fields["at"])
            case "lost":
                self._lose(fields["why"])
            case "photograph" | "preview":
                try:
                    with speaking(fields["language"]):
                        self._answer(message)
                except PegboardError as error:
                    self._say("refused", number=fields["number"], why=str(error))

    def _answer(self, message: Message) -> None:
        number = message.fields["number"]
        if message.kind == "photograph":
            reading = read(open_picture(message.picture, _("The photograph")), self._watcher.deck)
            self._say(
                "photograph", number=number, cards=packed(seen(each, reading.size) for each in reading.found)
            )
        else:
            shown = preview(self._watcher)
            self._say("preview", shown.jpeg, number=number, cards=packed(shown.cards), faults=shown.faults)

    def _frame(self, frame: bytes, at: float) -> None:
        try:
            changed = self._watcher.take(frame, at)
        except PegboardError as error:
            # A webcam garbles a frame now and then. Only a run of them is a loss.
            if self._watcher.unusable(at) > self._patience:
                self._lose(str(error))
            return
        if not self._source:
            self._handed_at = time.monotonic()
        if not self._working:
            self._working = True
            self._say("working")
        if changed:
            self._say("cards", cards=packed(self._watcher.cards))

    def _lose(self, why: str) -> None:
        self._working = False
        self._watcher.interrupt()
        self._say("lost", why=why)

    def _say(self, kind: str, picture: bytes = b"", **fields: Any) -> None:
        self._said_at = time.monotonic()
        send(self._outward, Message(kind, fields, picture))
