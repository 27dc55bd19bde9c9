"""How much any client may ask of the board."""

import time
from collections.abc import Callable

MAX_BODY_BYTES = 4096
FILE_ROUTES = ("/page/camera/frame", "/page/camera/photograph", "/page/restore")
"""They may be sent more, and have limits of their own."""
MAX_HEADER_BYTES = 8190
"""For each header. Browsers send along the cookies of every other program on localhost."""
MAX_HEADERS = 48
BODY_SECONDS = 10.0
IDLE_SECONDS = 15.0
HANDSHAKE_SECONDS = 10.0
STALLED_SECONDS = 30.0
"""How long a page may take over one update, or over one block of a download."""
MAX_DOWNLOADS = 2

MAX_CONNECTIONS = 96
"""From the network, and as many again from this machine, so that neither can shut the other out."""
MAX_CONNECTIONS_EACH = 16
"""From one address on the network. A browser opens six, and one more for each tab."""

BURST = 300
PER_SECOND = 30
LOCAL_COST, PAIRED_COST, STRANGER_COST = 0.1, 1.0, 10.0
_MAX_ADDRESSES = 512


class Allowances:
    """A token bucket for each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, who: str, cost: float) -> bool:
        """Take `cost` from the address's allowance, if it has that much."""
        now = self._clock()
        left, then = self._buckets.pop(who, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[who] = (left - cost if left >= cost else left, now)
        if len(self._buckets) > _MAX_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return left >= cost
