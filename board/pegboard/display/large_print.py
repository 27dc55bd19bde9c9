"""A scene in type at least twice the usual height: up to four lines, and fewer where they will do.

What a player cannot do without is never dropped. If that is more than four lines, they take turns.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.display import strips, wording
from pegboard.display.canvas import Canvas
from pegboard.display.cards import MOST_CARDS, card_strip
from pegboard.display.fitting import fit, fits, wrap
from pegboard.display.font import BOLD, LARGE, NARROW_BOLD, PLAIN, SMALL
from pegboard.display.usual_print import usual_print
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Cards, Row, Scene
from pegboard.table.screen.text import Message, Text, beside, joined, short

_MOST_LINES, _LARGE_LINES = 4, 3
_LONGEST_PILE = 7
# By the height of a line. Longer texts get narrower letters, but hardly shorter ones.
_FONTS = {
    32: (LARGE.scaled(2, 2), BOLD.scaled(2, 2), LARGE.scaled(1, 2), PLAIN.scaled(1, 3), SMALL.scaled(1, 3)),
    24: (SMALL.scaled(2, 3), BOLD.scaled(1, 2), NARROW_BOLD.scaled(1, 2), SMALL.scaled(1, 3)),
    16: (SMALL.scaled(2, 2), SMALL.scaled(1, 2)),
}
_HEIGHTS = {1: (32, 16), 2: (32, 32), 3: (24, 24, 16), 4: (16, 16, 16, 16)}


class _Line(NamedTuple):
    content: Text | Cards
    lit: bool = False
    wrapped: bool = False
    """It is part of a longer sentence, so it keeps to the same type as the rest."""


_Part = list[_Line]
"""Lines that are never split between turns, such as those of one sentence."""


def large_print(scene: Scene, names: Names) -> list[Canvas]:
    if scene.link:
        # A QR code leaves no room for large type.
        return [usual_print(scene, names)]
    if scene.only_standings:
        canvas, foot = Canvas(HEIGHT), [_Line(line) for line in wording.foot(scene.hints, names, 1)]
        canvas.paste(strips.scores(scene.standings, names, HEIGHT - 16), 0)
        return [_write(canvas, foot, (16,), names)]
    parts = list(_needed(scene, names))
    if scene.ask and scene.standings and not scene.title and _length(parts) < _LARGE_LINES:
        parts[:0] = _standings(scene, names)
    turns = ([line for part in turn for line in part] for turn in _turns(parts, scene))
    return [_write(Canvas(HEIGHT), lines, _HEIGHTS.get(len(lines), _HEIGHTS[4]), names) for lines in turns]


def _needed(scene: Scene, names: Names) -> Iterator[_Part]:
    if scene.title and not (scene.cards and scene.ask):
        yield [_Line(_title(scene, names))]
    if scene.standings and not (scene.ask or scene.cards):
        yield from _standings(scene, names)
    if count := scene.count:
        pile, equals = wording.pile(count, _LONGEST_PILE), " = " if count.cards and not count.ended else ": "
        yield [_Line(pile if count.total is None else joined((pile, count.total), equals))]
    if cards := scene.cards:
        yield [_Line(cards)] if len(cards.hand) <= MOST_CARDS else _sentence(joined(cards.hand), names)
    yield from (_sentence(line, names) for line in scene.lines)
    if scene.news and (scene.urgent or scene.title):
        yield [_Line(_in_full(scene.news, names))]
    yield from ([_Line(_row(row, names))] for row in scene.rows)
    shown = scene.answers if scene.cursor is None else [scene.answers[scene.cursor]]
    if shown:
        yield [_Line(_row(wording.answer_row(it), names), it.ticked or not it.key) for it in shown]
    if number := wording.number(scene):
        # An arrow keeps the number apart from one that ends the question.
        between = " → " if short(scene.ask, names)[-1].isdigit() else " "
        yield _sentence(joined((scene.ask, number), between), names)
    elif scene.ask:
        yield [_Line(scene.ask)]
    yield from ([_Line(line)] for line in wording.foot(scene.hints, names, 1))


def _title(scene: Scene, names: Names) -> Text:
    """With its aside, and the dealer of standings that there is no room for."""
    dealer = [it.who for it in scene.standings if scene.ask and it.who.dealer in it.who.seats]
    parts = [scene.title, *filter(None, [wording.aside(scene)]), *dealer]
    longest_first = (joined(parts[:count], gap) for count in range(len(parts), 1, -1) for gap in ("  ", " "))
    return next((line for line in longest_first if fits(line, names)), scene.title)


def _row(row: Row, names: Names) -> Text:
    line = wording.row_line(row, names, ": ")
    return line if fits(line, names) and row.value != wording.TICK else wording.row_line(row, names, " ")


def _standings(scene: Scene, names: Names) -> list[_Part]:
    step = 3 if len(scene.standings) == 3 and fits(_abreast(scene, 0, 3), names) else 2
    return [[_Line(_abreast(scene, first, step))] for first in range(0, len(scene.standings), step)]


def _abreast(scene: Scene, first: int, count: int) -> Text:
    return joined((beside(it.who, it.figure) for it in scene.standings[first : first + count]), "  ")


def _in_full(text: Text, names: Names) -> Text:
    """The short form may point to a part of the usual screen that is not shown here."""
    full = Message(text.full, text.full, text.fields) if isinstance(text, Message) else text
    return full if fits(full, names, len(short(text, names, names.short)) - 3) else text


def _sentence(text: Text, names: Names) -> _Part:
    lines = wrap(text, SMALL, names)
    return [_Line(text)] if len(lines) == 1 else [_Line(line, wrapped=True) for line in lines]


def _length(parts: Sequence[_Part]) -> int:
    return sum(map(len, parts))


def _turns(parts: list[_Part], scene: Scene) -> list[list[_Part]]:
    """Each turn ends on the way on, where there is room: the question, or else the hints."""
    if _length(parts) <= _MOST_LINES:
        return [parts]
    at = len(parts) - 1 - bool(scene.ask and scene.hints)
    way_on, turns = parts[at], [list[_Part]()]
    # A player who presses a key at once must have seen every answer and its question, so the end comes first.
    step = -1 if scene.answers else 1
    for part in (parts[:at] + parts[at + 1 :])[::step]:
        if turns[-1] and _length([*turns[-1], part, way_on]) > _MOST_LINES:
            turns.append([])
        turns[-1].append(part)
    turns = [turn[::step] for turn in turns]
    full = [turn if _length([*turn, way_on]) > _MOST_LINES else [*turn, way_on] for turn in turns]
    return full if any(way_on in turn for turn in full) else [*full, [way_on]]


def _write(canvas: Canvas, lines: Sequence[_Line], heights: Sequence[int], names: Names) -> Canvas:
    top = HEIGHT - sum(heights)
    canvas.clipped += [str(line.content) for line in lines[len(heights) :]]
    for (content, lit, wrapped), height in zip(lines, heights, strict=False):
        if isinstance(content, Cards):
            canvas.paste(card_strip(content, names, height), top)
        else:
            font, (spelt,) = fit([content], _FONTS[height][-1 if wrapped else 0 :], names)
            canvas.centre(spelt, font, max(top + (height - font.height) // 2, 0))
            canvas.lines.append("> " * lit + spelt)
            if lit:
                canvas.fill(0, top, WIDTH, height)
        top += height
    return canvas
