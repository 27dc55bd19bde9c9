"""What the daemon and the reader's process say to each other. Both are our own code, so it is pickled."""

import pickle
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

Message = tuple[Any, ...]
"""Its kind, then its parts: see `Camera._hear` and `Server._take`."""


class Mailbox:
    """Messages in order, but for frames: only the newest is kept, so a slow reader never falls behind."""

    def __init__(self) -> None:
        self._messages: deque[Message] = deque()
        self._change = threading.Condition()

    def put(self, message: Message, *, wait: bool = False) -> None:
        """With `wait`, only once all earlier ones have been taken."""
        with self._change:
            self._change.wait_for(lambda: not (wait and self._messages))
            if message[0] == "frame":
                self._messages = deque(each for each in self._messages if each[0] != "frame")
            self._messages.append(message)
            self._change.notify_all()

    def get(self, timeout: float | None = None) -> Message:
        """An empty one if none comes in time."""
        with self._change:
            if not self._change.wait_for(lambda: self._messages, timeout):
                return ()
            self._change.notify_all()
            return self._messages.popleft()


def send(pipe: IO[bytes], message: Message) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[Message]:
    """Ends with the pipe, even in the middle of a message."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
