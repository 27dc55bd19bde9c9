"""A scene in the usual type: a strip for each part, from the top, as large as they can all be."""

from collections.abc import Iterator

from pegboard.common.signals import HEIGHT
from pegboard.display import strips, wording
from pegboard.display.canvas import Canvas
from pegboard.display.cards import MOST_CARDS, card_strip
from pegboard.display.font import SMALL
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Row, Scene
from pegboard.table.screen.text import joined

_VISIBLE_ANSWERS = 4
# What a crowded screen gives up, in order. A verdict is read from afar, so its title stays large for longer.
_LUXURIES = ("plain text", "large title", "two-line foot", "standings")
_OF_A_VERDICT = ("plain text", "two-line foot", "large title", "standings")


def usual_print(scene: Scene, names: Names) -> Canvas:
    if scene.link:
        return strips.qr_code(scene.link, (*scene.lines, *(hint.worded for hint in scene.hints)), names)
    kept: tuple[str, ...] = _OF_A_VERDICT if scene.cards and not scene.ask else _LUXURIES
    while (spare := _spare(stack := _strips(scene, names, kept))) < 0 and kept:
        kept = kept[1:]
    # Padding is tried last, so that the full screens, which are the slowest, never draw it.
    if spare and "plain text" in kept and _spare(padded := _strips(scene, names, (*kept, "padding"))) >= 0:
        stack, spare = padded, _spare(padded)
    *body, foot = stack
    return _stacked(body, foot, spare, to_the_top=bool(scene.rows or scene.answers) and not scene.ask)


def _spare(stack: list[Canvas]) -> int:
    return HEIGHT - sum([strip.height for strip in stack])


def _strips(scene: Scene, names: Names, kept: tuple[str, ...]) -> list[Canvas]:
    """From the top. The last is the foot, which has the hints."""
    padded, small, stack = "padding" in kept, "plain text" not in kept, []
    if aside := wording.aside(scene):
        stack.append(strips.pair(Row(scene.title, aside), names, small or not scene.ask))
    elif scene.title:
        large = "large title" in kept and not (scene.cards and scene.ask)
        stack.append(strips.title(scene.title, names, large))
    if scene.standings and "standings" in kept:
        stack.append(_standings(scene, names, padded))
    if count := scene.count:
        stack.append(
            strips.figure(wording.pile(count), "" if count.total is None else str(count.total), names)
        )
    if (cards := scene.cards) and len(cards.hand) > MOST_CARDS:
        stack.append(strips.paragraph(joined(cards.hand), names, small))
    elif cards:
        stack.append(card_strip(cards, names, 21 if padded else 18))
    for line in scene.lines:
        stack.append(strips.paragraph(line, names, small))
    if scene.news:
        stack.append(strips.line(scene.news, names, small))
    for row in scene.rows:
        stack.append(strips.pair(row, names, small))
    if scene.answers:
        stack += _answers(scene, names, small)
    if number := wording.number(scene):
        stack.append(strips.figure(scene.ask, number, names))
    elif scene.ask:
        stack.append(strips.bar(scene.ask, names, padded))
    most_lines = 1 + ("two-line foot" in kept and not scene.only_standings)
    return [*stack, strips.hints(scene.hints, names, most_lines, padded) if scene.hints else Canvas(0)]


def _standings(scene: Scene, names: Names, padded: bool) -> Canvas:
    sides = len(scene.standings)
    if scene.only_standings:
        return strips.scores(scene.standings, names, HEIGHT - SMALL.height)
    if scene.title or sides > 3:
        return strips.grid(scene.standings, 3 if sides > 4 and scene.ask else 2, names, padded)
    if scene.cards or scene.count:
        return strips.grid(scene.standings, sides, names, padded)
    return strips.scores(scene.standings, names, 25 + padded)


def _answers(scene: Scene, names: Names, small: bool) -> Iterator[Canvas]:
    # The answer after the cursor stays in sight, to show that there is more.
    top = max(0, min((scene.cursor or 0) - _VISIBLE_ANSWERS + 2, len(scene.answers) - _VISIBLE_ANSWERS))
    shown = scene.answers if scene.cursor is None else scene.answers[top : top + _VISIBLE_ANSWERS]
    for index, answer in enumerate(shown, top):
        lit = answer.ticked if scene.cursor is None else index == scene.cursor
        yield strips.pair(wording.answer_row(answer), names, small, lit)


def _stacked(body: list[Canvas], foot: Canvas, spare: int, *, to_the_top: bool) -> Canvas:
    """The foot keeps to the bottom, a list to the top, and other strips spread evenly."""
    share = min(max(spare, 0) // (len(body) + 1), 1 if to_the_top else HEIGHT)
    # What cannot be shared evenly goes between the strips first, where it shows most.
    odd = min(spare - share * (len(body) + 1), len(body) - 1)
    screen, top = Canvas(HEIGHT), 0
    for index, strip in enumerate(body):
        top += share + (0 < index <= odd)
        screen.paste(strip, top)
        top += strip.height
    screen.paste(foot, max(top, HEIGHT - foot.height))
    return screen
