"""From what each scan saw to presses: bounce, ghosts and stuck keys. Times are seconds."""

from itertools import combinations

PRESS_AFTER = 0.008
"""A switch must be closed at two scans this far apart, so a spike on a wire scores nothing."""
RELEASE_AFTER = 0.03
"""It must then stay open this long before it can press again."""
STUCK_AFTER = 5.0


class Debouncer:
    """Switches are numbered: the pad's from 0, row by row, and then the buttons."""

    def __init__(self, rows: int, columns: int) -> None:
        self._columns = columns
        self._pad_size = rows * columns
        self.closed_at: dict[int, float] = {}
        """Each switch that is closed, or has only just opened."""
        self._open_at: dict[int, float] = {}
        self._spent: set[int] = set()
        self._started = False

    def update(self, closed: set[int], now: float) -> list[int]:
        """Take a scan. Return the switches that it shows to be newly pressed."""
        for switch in self.closed_at.keys() - closed:
            if switch not in self._spent or now - self._open_at.setdefault(switch, now) >= RELEASE_AFTER:
                del self.closed_at[switch]
                self._open_at.pop(switch, None)
                self._spent.discard(switch)
        for switch in closed:
            self.closed_at.setdefault(switch, now)
            self._open_at.pop(switch, None)
        if not self._started:
            # Nobody pressed a key that was down before the board was up.
            self._started = True
            self._spent |= closed
        if closed <= self._spent:
            return []
        # Three keys at the corners of a rectangle fake the fourth, and no scan can tell which that is.
        for one, other in combinations(closed, 2):
            across = other % self._columns - one % self._columns
            corners = {one, one + across, other - across, other}
            if len(corners) == 4 and corners <= closed and max(corners) < self._pad_size:
                self._spent |= corners
        pressed = sorted([s for s in closed - self._spent if now - self.closed_at[s] >= PRESS_AFTER])
        self._spent.update(pressed)
        buttons = [switch for switch in pressed if switch >= self._pad_size]
        # Two pad keys in one instant are a thumb across both, and neither can be trusted.
        return buttons if len(pressed) - len(buttons) > 1 else pressed

    def stuck(self, now: float) -> list[int]:
        return sorted(switch for switch, since in self.closed_at.items() if now - since >= STUCK_AFTER)
