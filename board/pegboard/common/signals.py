"""What each output device is given: plain values that know nothing of any game."""

from pegboard.common.layout import LANES, LEDS
from pegboard.common.value import Value

WIDTH, HEIGHT = 128, 64


class Picture(Value):
    """The screen."""

    bits: bytes
    """Rows from the top, a bit a pixel, leftmost in the high bit: Pillow's mode "1"."""
    contrast: int = 255
    """From 0 to 255."""
    awake: bool = True
    """False switches the panel off."""


Frame = tuple[bytes, ...]
"""The track: for each lane, red, green and blue for each of its LEDs in turn."""

Tune = tuple[tuple[int, int], ...]
"""Notes as hertz and milliseconds. A rest is 0 Hz."""


class Speech(Value):
    """What to say. The text may be empty."""

    text: str
    language: str
    volume: int
    """From 1 to 5."""
    cuts: bool = True
    """A player's key cuts short what is being said. The board's own move waits its turn."""
    number: int = 0
    """It counts the keys, which tells the same words said again from words already heard."""


BLANK = Picture(bytes(WIDTH * HEIGHT // 8), awake=False)
DARK: Frame = (bytes(3 * LEDS),) * LANES
