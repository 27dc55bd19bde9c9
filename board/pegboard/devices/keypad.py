"""The matrix pad and the players' buttons, on gpiozero."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from pegboard.common.keys import BUTTONS, Key
from pegboard.devices.debounce import Debouncer
from pegboard.devices.hardware import open_inputs
from pegboard.devices.trouble import Trouble, as_trouble
from pegboard.settings.hardware import Pins

log = logging.getLogger(__name__)

SCAN_EVERY = 0.01
_RETRY_AFTER = 0.5
_RELEASE_TRIES = 100


class Keypad:
    """At rest every row is low, so any key pulls its column down and sets `edge`.

    It must then be scanned until `busy` is false: rolling on to a key of the same column makes no edge.
    """

    def __init__(self, factory: Any, pins: Pins) -> None:
        self.keys = (*map(Key, pins.keymap), *BUTTONS)
        """The key of each switch."""
        self.edge, self._stopping = threading.Event(), threading.Event()
        self.trouble: Trouble | None = None
        """What `watch` last found wrong."""
        self._thread: threading.Thread | None = None
        self._debouncer = Debouncer(len(pins.rows), len(pins.columns))
        with ExitStack() as opened:
            self._rows = open_inputs(opened, factory, pins.rows, pull_up=None, active_state=False)
            self._columns = open_inputs(opened, factory, pins.columns, pull_up=True)
            self._buttons = open_inputs(opened, factory, pins.buttons, pull_up=True)
            self._opened = opened.pop_all()
        self._rest()
        for pin in self._columns + self._buttons:
            pin.edges = "falling"
            pin.when_changed = self._on_edge

    @property
    def busy(self) -> bool:
        return bool(self._debouncer.closed_at)

    def stuck(self, now: float) -> list[Key]:
        return [self.keys[switch] for switch in self._debouncer.stuck(now)]

    def scan(self, now: float) -> list[int]:
        """The switches newly pressed."""
        return self._debouncer.update(self.closed(), now)

    def closed(self) -> set[int]:
        """The switches that read as closed at this instant."""
        width = len(self._columns)
        first_button = len(self._rows) * width
        closed = {first_button + index for index, pin in enumerate(self._buttons) if not pin.state}
        low = [(index, pin) for index, pin in enumerate(self._columns) if not pin.state]
        if not low:
            return closed
        # A row is low or floating, never high: two keys of one column would short it to another.
        try:
            for row in self._rows[1:]:
                row.function = "input"
            for number, row in enumerate(self._rows):
                if number:
                    self._rows[number - 1].function = "input"
                    row.function = "output"
                for index, column in low:
                    if not column.state:
                        closed.add(number * width + index)
        finally:
            self._rest()
        return closed

    def watch(self, pressed: Callable[[Key], None], report: Callable[[bool], None]) -> None:
        """Scan on a thread, so that no key is missed while the game waits for the SD card."""

        def scan_until_closed() -> None:
            while not self._stopping.is_set():
                if not self._deliver(pressed, report):
                    self._stopping.wait(_RETRY_AFTER)
                elif self.busy:
                    self._stopping.wait(SCAN_EVERY)
                else:
                    self.edge.wait()
                self.edge.clear()

        # The first scan only notes what is already down, so it must come before anyone is told to play.
        self._deliver(pressed, report)
        self._thread = threading.Thread(target=scan_until_closed, name="keys", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self.edge.set()
        if self._thread:
            self._thread.join()
        for pin in self._columns + self._buttons:
            _stop_watching(pin)
        self._opened.close()

    def _deliver(self, pressed: Callable[[Key], None], report: Callable[[bool], None]) -> bool:
        """Pass on what one scan finds. Return whether the keys could be read."""
        now, before, failure = time.monotonic(), self.trouble, None
        try:
            for switch in self.scan(now):
                pressed(self.keys[switch])
            stuck = " ".join(self.stuck(now))
            self.trouble = Trouble("key-stuck", keys=stuck) if stuck else None
        except Exception as error:
            self.trouble = as_trouble(error)
            failure = f"The keys could not be read: {error!r}. Trying again."
        if str(self.trouble) != str(before):
            log.warning("%s", failure or self.trouble or "The keys are well again.")
            report(self.trouble is not None)
        return not failure

    def _rest(self) -> None:
        for row in self._rows:
            # lgpio claims an output low.
            row.function = "output"

    def _on_edge(self, _ticks: float, _state: int) -> None:
        # An exception here would end lgpio's one callback thread, so this only wakes a scanner.
        if not self.edge.is_set():
            self.edge.set()


def _stop_watching(pin: Any) -> None:
    """lgpio gives its thread 2 ms to let go of a pin. On a busy machine it then finds the pin in use."""
    for _ in range(_RELEASE_TRIES):
        with suppress(Exception):  # lgpio's own error has no narrower base.
            pin.when_changed = None
            return
        time.sleep(SCAN_EVERY)
    pin.when_changed = None
