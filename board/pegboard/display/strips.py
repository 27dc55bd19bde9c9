"""The strips that usual print stacks up. They are cached, so none may be drawn on again."""

from collections.abc import Sequence
from functools import lru_cache

from pegboard.common.names import MAX_LETTERS
from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.display.canvas import Canvas
from pegboard.display.fitting import fit, fits, wrap
from pegboard.display.font import BOLD, HUGE, LARGE, NARROW_BOLD, PLAIN, SMALL, Font, ink
from pegboard.display.wording import foot, row_line
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Hint, Row, Standing
from pegboard.table.screen.text import DEALER_MARK, Text, beside, joined, short

_BODY = (PLAIN, SMALL)
_HEADING = (BOLD, NARROW_BOLD, SMALL)
# The huge font's digits and plain capitals fill only these of its 20 rows.
_DIGIT_TOP, _DIGIT_HEIGHT = 3, 13
_WIDEST_FIGURES = len("10/9")
_cached = lru_cache(maxsize=128)


@_cached
def title(text: Text, names: Names, large: bool) -> Canvas:
    fonts = (HUGE, LARGE, *_HEADING) if large else _HEADING
    return _centred([text], fonts, names)


@_cached
def bar(text: Text, names: Names, padded: bool) -> Canvas:
    """Dark on light."""
    canvas = _centred([text], _BODY, names, above=padded, width=WIDTH - 2)
    canvas.fill(0, 0, WIDTH, canvas.height)
    return canvas


@_cached
def paragraph(text: Text, names: Names, small: bool) -> Canvas:
    one_line = fits(text, names) and "\n" not in short(text, names)
    return _centred([text] if one_line else wrap(text, _BODY[small], names), _BODY[small:], names)


@_cached
def line(text: Text, names: Names, small: bool) -> Canvas:
    """It stays one line, if need be with very short names."""
    return _centred([text], _BODY[small:], names)


@_cached
def hints(offered: tuple[Hint, ...], names: Names, most_lines: int, padded: bool) -> Canvas:
    canvas = _centred(foot(offered, names, most_lines), (SMALL,), names, above=2 * padded)
    if padded:
        canvas.dotted(0)
    return canvas


@_cached
def pair(row: Row, names: Names, small: bool, lit: bool = False) -> Canvas:
    """One text at the left and another at the right."""
    font, (spelt,) = fit([row_line(row, names, "\t")], _BODY[small:], names, WIDTH - 2)
    canvas = Canvas(_BODY[small].height)
    left, _tab, right = spelt.partition("\t")
    _ends(canvas, left + " " * bool(right), right, font, 1, WIDTH - 2, (canvas.height - font.height) // 2)
    if lit:
        canvas.fill(0, 0, WIDTH, canvas.height)
    canvas.lines.append("> " * lit + spelt.replace("\t", "  "))
    return canvas


@_cached
def figure(text: Text, number: str, names: Names) -> Canvas:
    """A text, and a large number beside it."""
    canvas = Canvas(_DIGIT_HEIGHT + 3)
    left = WIDTH - HUGE.width * len(number)
    font, lines = fit([text], (BOLD, NARROW_BOLD, *_BODY), names, left - 3)
    if len(lines[0]) * font.width > left - 3:
        lines = wrap(text, font, names, left - 3)
    for index, spelt in enumerate(lines):
        canvas.write(
            spelt, font, 0, (canvas.height - font.height * len(lines) + 1) // 2 + index * font.height
        )
    canvas.write(number, HUGE, left, 1 - _DIGIT_TOP)
    canvas.lines.append(" ".join([*lines, number]).strip())
    return canvas


@_cached
def scores(standings: tuple[Standing, ...], names: Names, height: int) -> Canvas:
    """Each score under its name, as large as the height allows. The name of whoever is to play is lit."""
    canvas, width, tall = Canvas(height), WIDTH // len(standings), height > HEIGHT // 2
    font, spelt = fit(
        [it.who for it in standings], (BOLD, NARROW_BOLD, *_BODY) if tall else _BODY, names, width - 2
    )
    figures = [short(it.figure, names) for it in standings]
    top = (font if tall else PLAIN).height + 1
    digits = _largest(max(map(len, figures)), width - 4, height - top) if tall else HUGE
    above, filled = ink(digits)
    for index, (name, score) in enumerate(zip(spelt, figures, strict=True)):
        canvas.centre(name, font, (top - font.height) // 2, index * width, width)
        canvas.centre(score, digits, top + (height - top - filled) // 2 - above, index * width, width)
        if standings[index].turn:
            canvas.fill(index * width, 0, width, font.height)
        if index and tall:
            # Or 89 beside 45 would be one number.
            canvas.fill(index * width - 1, top, 1, height - top)
    canvas.lines.append("  ".join(short(beside(*cell), names) for cell in zip(spelt, figures, strict=True)))
    return canvas


@_cached
def grid(standings: tuple[Standing, ...], columns: int, names: Names, padded: bool) -> Canvas:
    """Names and small figures. They read across each row in turn."""
    # Each column is its cells, a gap, a rule and another gap.
    pitch = (WIDTH + 3) // columns
    width, rows = pitch - 3, -(-len(standings) // columns)
    # The figures grow during a round, and must not change the names when they do.
    longest = max(len(short(it.who, names, MAX_LETTERS).removesuffix(DEALER_MARK)) for it in standings)
    whole = (longest + 1 + _WIDEST_FIGURES) * SMALL.width <= width
    # The dealer's mark stands in the gap between a name and its figure.
    texts = [
        joined((it.who, it.figure), "" if it.who.dealer == it.who.seats[-1] else " ") for it in standings
    ]
    font, cells = fit(texts, _BODY if padded or rows < 3 else (SMALL,), names, width, whole=whole)
    step, lines = font.height + (padded and font == SMALL), []
    canvas = Canvas(step * rows)
    for index, (standing, cell) in enumerate(zip(standings, cells, strict=True)):
        row, column = divmod(index, columns)
        right = short(standing.figure, names)
        name = cell.removesuffix(right).rstrip()
        # A figure keeps close to its own name, or it would be read with the next.
        used = min(width, font.width * (1 + max(map(len, cells[column::columns]))))
        x = column * pitch + 1 + (width - used) // 2
        _ends(canvas, name + ":" * name[-1].isdigit(), right, font, x, used, row * step)
        if standing.turn:
            canvas.fill(column * pitch, row * step, width + 1, step)
        lines.append(short(beside(name, right), names))
    for column in range(1, columns):
        canvas.fill(column * pitch - 1, 0, 1, canvas.height)
    canvas.lines += ["  ".join(lines[row * columns :][:columns]) for row in range(rows)]
    return canvas


@_cached
def qr_code(address: str, texts: tuple[Text, ...], names: Names) -> Canvas:
    """It has the whole screen, with a few words beside it."""
    import segno  # Only pairing needs it, so the start does not wait for it.

    matrix = segno.make(address, error="l", micro=False).matrix
    scale = (HEIGHT - 6) // len(matrix)
    margin = (HEIGHT - scale * len(matrix)) // 2
    room, words = WIDTH - HEIGHT - 2, joined(texts, "\n")
    font = PLAIN if len(wrap(words, PLAIN, names, room)) * PLAIN.height <= HEIGHT else SMALL
    beside_it = _centred(wrap(words, font, names, room), (font, SMALL), names, width=room)
    canvas = Canvas(HEIGHT)
    canvas.paste(beside_it, max(HEIGHT - beside_it.height, 0) // 2)
    canvas.bits >>= (WIDTH - room) // 2
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    for y, modules in enumerate(matrix):
        for x in (x for x, dark in enumerate(modules) if dark):
            canvas.fill(margin + x * scale, margin + y * scale, scale, scale)
    return canvas


def _centred(
    texts: Sequence[Text], fonts: Sequence[Font], names: Names, above: int = 0, width: int = WIDTH
) -> Canvas:
    """One under another. Each has the height of the first font, even if it needs a smaller one."""
    font, lines = fit(texts, fonts, names, width)
    pitch = fonts[0].height
    canvas = Canvas(above + pitch * len(lines))
    for index, spelt in enumerate(lines):
        top = above + index * pitch + (pitch - font.height + 1) // 2
        canvas.centre(spelt, font, top, (WIDTH - width) // 2, width)
    canvas.lines += lines
    return canvas


def _ends(canvas: Canvas, left: str, right: str, font: Font, x: int, width: int, y: int) -> None:
    if len(left + right) * font.width > width:
        canvas.clipped.append(left + right)
    canvas.write(left, font, x, y)
    canvas.write(right, font, x + width - len(right) * font.width, y)


@_cached
def _largest(digits: int, width: int, height: int) -> Font:
    """By the area of a digit, among those stretched to twice their shape at most."""
    scaled = [
        font.scaled(across, down)
        for font in (HUGE, LARGE, BOLD, PLAIN)
        for across in range(1, 5)
        for down in range(across, 2 * across + 1)
        if digits * across * font.width <= width and down * ink(font)[1] <= height
    ]
    return max(scaled, key=lambda font: font.width * ink(font)[1], default=SMALL)
