"""A row of cards. The fonts' own suits are too small to tell apart, so these are drawn here."""

from functools import lru_cache

from pegboard.common.signals import WIDTH
from pegboard.display.canvas import Canvas
from pegboard.display.font import HUGE, LARGE, NARROW_BOLD, ink
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import UNKNOWN, Cards
from pegboard.table.screen.text import SUIT_SIGNS, short

MOST_CARDS = 6
_CARD_WIDTH, _PIP_WIDTH, _BESIDE_STARTER = 22, 7, 7
_TALL = 24
# The red suits are hollow, as on a screen with one colour they must be.
_PIPS = {
    "C": "..###.. ..###.. ...#... ##.#.## ####### ##.#.## ...#... ..###..",
    "D": "...#... ..#.#.. .#...#. #.....# .#...#. ..#.#.. ...#...",
    "H": ".##.##. #..#..# #.....# #.....# .#...#. ..#.#.. ...#...",
    "S": "...#... ..###.. .#####. ####### ####### .#.#.#. ...#... ..###..",
}


@lru_cache(maxsize=4)
def card_strip(cards: Cards, names: Names, height: int) -> Canvas:
    """The starter is dark on light, as is the card under the cursor."""
    canvas, starter = Canvas(height), [cards.starter] if cards.starter else []
    faces, apart = [*starter, *cards.hand], _BESIDE_STARTER * len(starter)
    pitch = min(_CARD_WIDTH + 2, (WIDTH + 2 - apart) // max(len(faces), 1))
    x = (WIDTH + 2 - apart - pitch * len(faces)) // 2
    words = []
    for index, face in enumerate(faces):
        is_starter, is_marked = index < len(starter), index - len(starter) == cards.cursor
        # Only the next card to be keyed has a question mark.
        rank = short(face, names) if face != UNKNOWN else "?" * (index == faces.index(UNKNOWN))
        canvas.bits |= _card(rank, face.suit, pitch - 2, height, is_starter or is_marked) >> x
        x += pitch + apart * is_starter
        word = "_" if face == UNKNOWN else rank + SUIT_SIGNS[face.suit]
        words.append(f"[{word}]" if is_starter else ">" * is_marked + word)
    canvas.lines.append(" ".join(words))
    return canvas


@lru_cache(maxsize=256)
def _card(rank: str, suit: str | None, width: int, height: int, solid: bool) -> int:
    """Its pixels, at the left of a strip."""
    canvas, down = Canvas(height), 2 if height >= _TALL else 1
    canvas.card(width, solid=solid)
    font = NARROW_BOLD.scaled(1, down) if len(rank) > 1 else LARGE.scaled(1, down) if down > 1 else HUGE
    above, tall = ink(font)
    x, top = (width - len(rank) * font.width - _PIP_WIDTH * bool(suit)) // 2, (height - tall) // 2
    if rank == "10":
        # As on real cards its 1 is a bare stroke, or it would touch the card's edge.
        canvas.fill(x + 2, top, 2, tall)
        canvas.write("0", font, x + font.width - 1, top - above)
    else:
        canvas.write(rank, font, x, top - above)
    rows = _PIPS[suit].split() if suit else []
    for y, row in enumerate(rows):
        for across in (across for across, dot in enumerate(row) if dot == "#"):
            canvas.fill(
                x + len(rank) * font.width + across, (height - down * len(rows)) // 2 + down * y, 1, down
            )
    return canvas.bits
