"""The date, on a Pi that has no clock of its own.

Such a Pi goes on from the time at which it was switched off, which looks right and is not. The board never
sets the system's clock: it only notes how far out that is.
"""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from pegboard.common.records import PLAUSIBLE_TIMES

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
"""systemd-timesyncd makes this file once it has had the time from the network, and a reboot removes it."""
CHIPS = Path("/sys/class/rtc")


class Clock:
    """It believes the network first, then a clock chip, and then the first phone."""

    def __init__(self) -> None:
        # systemd empties this folder when the Pi is switched off, but not when the service restarts.
        folder = os.environ.get("RUNTIME_DIRECTORY")
        self._note = Path(folder, "started") if folder else None
        self._chrony: subprocess.Popen[bytes] | None = None
        self._started: float | None = None
        # Whoever starts the board by hand is logged in, over a network that has given the time.
        self._by_hand = "NOTIFY_SOCKET" not in os.environ
        if self._by_hand:
            return
        with suppress(OSError):
            # With no limit to its tries, this ends once chrony has the time to within a second.
            self._chrony = subprocess.Popen(
                ["chronyc", "waitsync", "0", "1"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        for chip in CHIPS.glob("*/since_epoch"):
            with suppress(OSError):  # A chip whose battery has run down refuses to be read.
                self.take(int(chip.read_text()))
        if self._note and self._started is None:
            with suppress(OSError, ValueError):
                self._started = float(self._note.read_text())

    def __call__(self) -> float:
        """Unix time, or 0 while it is not known."""
        if self._by_hand or SYNCHRONISED.exists() or (self._chrony and self._chrony.poll() == 0):
            return time.time()
        return 0.0 if self._started is None else self._started + time.monotonic()

    def take(self, now: float) -> None:
        """Be told the time. It counts only if none is known yet."""
        if PLAUSIBLE_TIMES.start <= now < PLAUSIBLE_TIMES.stop and not self():
            self._started = now - time.monotonic()
            if self._note:
                with suppress(OSError):
                    self._note.write_text(str(self._started))

    def close(self) -> None:
        if self._chrony:
            self._chrony.kill()
            self._chrony.wait()
