"""A card's rank with its suit beside it. The fonts' own suits are too small to tell apart."""

from functools import cache

from pegboard.display.canvas import Canvas
from pegboard.display.font import HUGE, NARROW_BOLD

SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", None: ""}
_WIDTH = 7
_DIGIT_TOP, _DIGIT_HEIGHT = 2, 9
# The red suits are hollow, as on a screen with one colour they must be.
_PIPS = {
    "C": "..###.. ..###.. ...#... ##.#.## ####### ##.#.## ...#... ..###..",
    "D": "...#... ..#.#.. .#...#. #.....# .#...#. ..#.#.. ...#...",
    "H": ".##.##. #..#..# #.....# #.....# .#...#. ..#.#.. ...#...",
    "S": "...#... ..###.. .#####. ####### ####### .#.#.#. ...#... ..###..",
}


def draw_suited(canvas: Canvas, face: str, suit: str, left: int, width: int) -> None:
    font = HUGE if len(face) == 1 else NARROW_BOLD
    x = left + (width - len(face) * font.width - _WIDTH) // 2
    y = (canvas.height - font.height + 1) // 2
    if face == "10":
        # As on real cards its 1 is a bare stroke, or it would touch the card's edge.
        canvas.fill(x + 2, y + _DIGIT_TOP, 2, _DIGIT_HEIGHT)
        canvas.write("0", font, x + font.width - 1, y)
    else:
        canvas.write(face, font, x, y)
    canvas.bits ^= _pip(suit, canvas.height) >> x + len(face) * font.width


@cache
def _pip(suit: str, height: int) -> int:
    """Its pixels, at the left of a strip."""
    canvas, rows = Canvas(height), _PIPS[suit].split()
    for y, row in enumerate(rows, (height - len(rows)) // 2):
        for x in (x for x, dot in enumerate(row) if dot == "#"):
            canvas.fill(x, y, 1, 1)
    return canvas.bits
