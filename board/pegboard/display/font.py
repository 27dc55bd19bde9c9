"""The misc-fixed bitmap fonts. A picture is one big integer here, so placing a glyph is a shift and an OR."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pegboard.common.signals import WIDTH

_FOLDER = Path(__file__).parent / "fonts"


class Font(NamedTuple):
    name: str
    width: int
    height: int
    across: int = 1
    down: int = 1
    """How many pixels each one of the font's file is drawn as."""

    def scaled(self, across: int, down: int) -> "Font":
        return Font(self.name, self.width * across, self.height * down, across, down)


SMALL = Font("5x8", 5, 8)
PLAIN = Font("6x10", 6, 10)
NARROW_BOLD = Font("6x13B", 6, 13)
BOLD = Font("7x13B", 7, 13)
LARGE = Font("9x15B", 9, 15)
HUGE = Font("10x20", 10, 20)


@cache
def _file(name: str) -> str:
    """A line for each letter: its code, a colon, and its rows of pixels, all in hexadecimal."""
    return (_FOLDER / f"{name}.hex").read_text(encoding="ascii")


@cache
def ink(font: Font) -> tuple[int, int]:
    """The empty rows above a digit, and the rows that it fills."""
    bits = glyph(font, "8")
    highest, lowest = (bits.bit_length() - 1) // WIDTH, ((bits & -bits).bit_length() - 1) // WIDTH
    return font.height - 1 - highest, highest - lowest + 1


@cache
def glyph(font: Font, letter: str) -> int:
    """A letter's pixels, in rows as wide as the screen, with its bottom right corner in bit 0."""
    # A letter that the font lacks may still have a plain form, as the ễ of a name has in e.
    codes = [f"{ord(each):04X}:" for each in (letter, unicodedata.normalize("NFKD", letter)[0], "?")]
    file = _file(font.name)
    start = next(file.find(code) + len(code) for code in codes if code in file)
    rows = file[start : file.index("\n", start)]
    digits, width = len(rows) * font.down // font.height, font.width // font.across
    bits = 0
    for index in range(0, len(rows), digits):
        row = int(rows[index : index + digits], 16) >> (4 * digits - width)
        if font.across > 1:
            row = int("".join(pixel * font.across for pixel in f"{row:b}"), 2)
        for _copy in range(font.down):
            bits = bits << WIDTH | row
    return bits
