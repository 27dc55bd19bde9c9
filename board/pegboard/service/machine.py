"""What only a built board has to look after: its date and its Wi-Fi."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from pegboard.devices.clock import Clock
from pegboard.service.core import Core
from pegboard.store.journal import Journal

if TYPE_CHECKING:
    from pegboard.wifi.wifi import Status, Wifi

_DATE_AGAIN_AFTER = 60.0


class Machine:
    """Only the core's thread may call it. `post` runs a job on that thread."""

    def __init__(
        self,
        clock: Clock,
        journal: Journal,
        core: Core,
        pair: Callable[[], str | None],
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        self.clock, self.dated, self._date_at = clock, False, 0.0
        self._journal, self._core, self._pair, self._post = journal, core, pair, post
        self._wifi: Wifi | None = None

    def wifi(self) -> "Wifi":
        from pegboard.wifi.wifi import Wifi  # A board that never pairs a phone never loads it.

        self._wifi = self._wifi or Wifi(self._core, self._pair, self._post)
        return self._wifi

    def turn(self, visited: bool) -> bool:
        """Call this at each turn of the loop. True if the page has something new to show."""
        before = (self.dated, self.status)
        if self._wifi:
            self._wifi.turn(visited)
        if not self.dated and time.monotonic() >= self._date_at and (now := self.clock()):
            # A full card refuses the change, so be ready to try again.
            self._date_at = time.monotonic() + _DATE_AGAIN_AFTER
            self._journal.redate(now - time.monotonic())
            self.dated = True
        return before != (self.dated, self.status)

    def forget_phones(self) -> None:
        if wifi := self._wifi:
            self._post(wifi.forget_phones)

    @property
    def status(self) -> "Status | None":
        return self._wifi.status if self._wifi else None
