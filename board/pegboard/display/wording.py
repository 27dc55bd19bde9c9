"""The parts of a scene as lines of text, worded alike in usual and in large print."""

from collections.abc import Sequence

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.display.fitting import fits
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Answer, Count, Hint, Row, Scene, with_key
from pegboard.table.screen.text import Joined, Text, joined, message

TICK = "•"


def aside(scene: Scene) -> Text:
    return scene.aside if scene.cursor is None else f"{scene.cursor + 1}/{len(scene.answers)}"


def number(scene: Scene) -> str:
    """What stands beside the question, if it is about a number."""
    if scene.offered is not None and not scene.typed:
        return str(scene.offered)
    return "" if scene.typed is None else f"{scene.typed}_"


def pile(count: Count, most: int | None = None) -> Text:
    """A long pile loses its first cards."""
    cards = joined(count.cards if most is None or len(count.cards) <= most else ("…", *count.cards[-most:]))
    return message("({cards})", cards=cards) if count.ended else cards if count.cards else _("The count")


def answer_row(answer: Answer) -> Row:
    if answer.key:
        return Row(with_key(answer.key, answer.label))
    return Row(answer.label, TICK if answer.ticked else answer.value)


def row_line(row: Row, names: Names, between: str) -> Text:
    """A value that is a list too long for the line keeps its first and its last."""
    line = joined((row.label, row.value), between) if row.value != "" else row.label
    if isinstance(row.value, Joined) and len(row.value.parts) > 3 and not fits(line, names):
        return joined((row.label, joined((row.value.parts[0], "…", row.value.parts[-1]))), between)
    return line


def foot(hints: Sequence[Hint], names: Names, most_lines: int) -> list[Text]:
    """The hints, side by side where they fit. Those with no room left are cut down to their keys."""
    worded = [hint.worded for hint in hints]
    for whole in range(len(hints), 0, -1):
        # They are cut down only on the last line.
        keys = [hint.keys[0] for hint in hints[whole:] if len(hint.keys) == 1 and most_lines == 1]
        # Before another key, a bare arrow would read as "↓ OK": as if OK were what it does.
        keys.sort(key=lambda key: key in (Key.UP, Key.DOWN))
        line = joined([*worded[:whole], joined(keys)] if keys else worded[:whole], "  ")
        if fits(line, names):
            break
    else:
        whole, line = 1, joined(worded[:1])
    more = foot(hints[whole:], names, most_lines - 1) if most_lines > 1 else []
    return [line, *more] if hints else []
