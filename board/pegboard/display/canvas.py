"""Drawing on the screen or a strip of it, and noticing whatever does not fit."""

from functools import cache, lru_cache

from pegboard.common.signals import WIDTH
from pegboard.display.font import Font, glyph


@cache
def _block(width: int, height: int) -> int:
    return sum(((1 << width) - 1) << WIDTH * row for row in range(height))


@lru_cache(maxsize=256)
def _ink(text: str, font: Font) -> int:
    ink = 0
    for letter in text:
        ink = ink << font.width | glyph(font, letter)
    return ink


class Canvas:
    """A strip as wide as the screen. Ink toggles pixels, so text on a filled block comes out dark."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.bits = 0
        self.lines: list[str] = []
        """What was written, for a reader that cannot see it."""
        self.clipped: list[str] = []
        """Whatever lost a letter or a pixel for want of room."""

    def write(self, text: str, font: Font, x: int, y: int) -> None:
        room = (WIDTH - max(x, 0)) // font.width
        if x < 0 or len(text) > room:
            self.clipped.append(text)
            x, text = max(x, 0), text[:room]
        if not self._place(_ink(text, font), x + len(text) * font.width, y + font.height):
            self.clipped.append(text)

    def centre(self, text: str, font: Font, y: int, left: int = 0, width: int = WIDTH) -> None:
        if len(text) * font.width > width:
            self.clipped.append(text)
        self.write(text, font, left + (width - len(text) * font.width) // 2, y)

    def fill(self, x: int, y: int, width: int, height: int) -> None:
        self._place(_block(width, height), x + width, y + height)

    def card(self, width: int, *, solid: bool) -> None:
        """A card at the left, as tall as the strip, with its corners rounded."""
        self.fill(0, 1, width, self.height - 2)
        self.fill(1, 0, width - 2, 1)
        self.fill(1, self.height - 1, width - 2, 1)
        if not solid:
            self.fill(1, 1, width - 2, self.height - 2)

    def paste(self, strip: "Canvas", top: int) -> None:
        self.lines += strip.lines
        self.clipped += strip.clipped
        if top + strip.height > self.height:
            self.clipped += strip.lines
        else:
            self.bits |= strip.bits << (self.height - top - strip.height) * WIDTH

    def dotted(self, y: int) -> None:
        self._place(int("10" * (WIDTH // 2), 2), WIDTH, y + 1)

    def _place(self, ink: int, right: int, bottom: int) -> bool:
        """Toggle the ink with its bottom right corner here. False if some of it fell outside."""
        shift = (self.height - bottom) * WIDTH + WIDTH - right
        moved = ink << shift if shift >= 0 else ink >> -shift
        kept = moved & _block(WIDTH, self.height)
        self.bits ^= kept
        return kept.bit_count() == ink.bit_count()
