"""A thread for one output, so that a slow or missing device never delays a key."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from pegboard.devices.trouble import Trouble, as_trouble

log = logging.getLogger(__name__)
T = TypeVar("T")

FIRST_RETRY = 0.25
LONGEST_RETRY = 4.0


class Worker(Generic[T]):
    """Sends only the newest value it was given.

    With `repeat`, the value is a state, not an event: it is sent again that often, and until it gets through.
    `report(failing)` is called on the worker's thread when the device stops working, and when it is back.
    """

    def __init__(
        self,
        name: str,
        send: Callable[[T], None],
        close: Callable[[], None],
        report: Callable[[bool], None] = lambda failing: None,
        repeat: float | None = None,
    ) -> None:
        self._name, self._repeat = name, repeat
        self._send, self._close, self._report = send, close, report
        self._news = threading.Condition()
        self._fresh = self._stopping = False
        self.value: T | None = None
        self.trouble: Trouble | None = None
        """Why the last send failed, if it did."""
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def give(self, value: T) -> None:
        with self._news:
            self.value, self._fresh = value, True
            self._news.notify()

    def overtaken(self, seconds: float | None) -> bool:
        """Wait that long on the worker's thread, or less if a newer value comes or the worker is stopped."""
        with self._news:
            return self._news.wait_for(lambda: self._fresh or self._stopping, seconds)

    def stop(self) -> None:
        """Have the worker send what it still holds, and close its device."""
        with self._news:
            self._stopping = True
            self._news.notify()

    def join(self, deadline: float) -> None:
        self._thread.join(max(0, deadline - time.monotonic()))

    def _run(self) -> None:
        retry = FIRST_RETRY
        while True:
            if self.trouble and self._repeat is not None:
                # Looking for a lost device is slow, so a run of frames must not each set it off.
                with self._news:
                    self._news.wait_for(lambda: self._stopping, retry)
                retry = min(2 * retry, LONGEST_RETRY)
            else:
                self.overtaken(self._repeat)
                retry = FIRST_RETRY
            with self._news:
                value, fresh, stopping, self._fresh = self.value, self._fresh, self._stopping, False
            if value is not None and (fresh or not stopping):
                self._try(value)
            if stopping:
                self._close()
                return

    def _try(self, value: T) -> None:
        before = self.trouble
        try:
            self._send(value)
            self.trouble = None
        except Exception as error:
            self.trouble = as_trouble(error)
            if str(self.trouble) != str(before):
                unforeseen = error is not self.trouble
                log.error("Playing on without the %s. %s", self._name, self.trouble, exc_info=unforeseen)
        if before and not self.trouble:
            log.warning("The %s is back.", self._name)
        if bool(before) != bool(self.trouble):
            self._report(bool(self.trouble))
