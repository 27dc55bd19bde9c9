"""Every screen, in every language and with long accented names, through all five outputs."""

import json
import re
from functools import cache

import pytest
from msgspec import Struct, structs
from msgspec.structs import fields

from pegboard.common.i18n import LANGUAGES, _, ngettext, pgettext, speaking
from pegboard.display.screen import render
from pegboard.table.screen.as_data import as_data
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.scene import UNKNOWN, Scene
from pegboard.table.screen.text import SUIT_SIGNS, short, spoken, written
from pegboard.table.view.narration import Step
from pegboard.table.view.page import scenes
from tests.support.tour import tour
from tools.catalogs import PACKAGE, extract

ALL_DIGITS_ALIKE = str.maketrans("123456789", "0" * 9)
FONTS = list((PACKAGE / "display" / "fonts").glob("*.hex"))
NOT_FOR_A_SCENE = ("statistics.py", "spoken_count.py", "view/narration.py")
NOT_FOR_A_SCENE += ("screen/speech.py", "screen/text.py", "screen/names.py")
NOT_FOR_A_SCENE += ("statistics/report.py", "review/words.py", "review/report.py", "review/again.py")
# Words for what the table never lets happen, and for the page alone.
IN_NO_SCENE = {
    "Buttons: {labels}",
    "Not now",
    "That does not fit this part of the deal.",
    "Game put away",
    "Ended early",
    "Round {round} mended",
    "{figure} (was {was})",
    "{name} bid {number}",
    "{name} took {number}",
}


def prompt_of(scene):
    """What the screen is about: its question, the menu's line, or else its title or its first sentence."""
    if scene.cursor is not None:
        return scene.answers[scene.cursor].label
    firsts = *scene.lines, *(row.label for row in (*scene.rows, *scene.answers))
    return scene.ask or scene.title or next(iter(firsts), None)


def cards_of(scene):
    cards = (scene.cards.starter, *scene.cards.hand) if scene.cards else ()
    return [card for card in cards if card not in (None, UNKNOWN)]


def ways_on(scene):
    """Each of these, alone, tells a player how to go on."""
    keyed = [answer.label for answer in scene.answers if answer.key]
    return [way for way in (scene.ask, *(hint.worded for hint in scene.hints[:1]), *keyed) if way]


def squeezed(text):
    return "".join(text.casefold().split()).strip(":,")


def on_the_screen(view, large):
    names, drawn = view.context.names, render(view.scene, view.context.names, large)
    assert drawn.clipped == [], drawn.lines
    letters = set("".join(drawn.lines)) - set(SUIT_SIGNS.values())  # Suits are drawn, and in no font.
    assert [letter for letter in letters if not in_every_font(letter)] == []
    shown = squeezed("".join(drawn.lines))
    return lambda text: any(squeezed(short(text, names, n)) in shown for n in (None, 20, *range(8, 1, -1)))


@cache
def in_every_font(letter):
    return all(f"\n{ord(letter):04X}:" in "\n" + file.read_text() for file in FONTS)


def in_words(words, names):
    assert not re.search(r"[↑↓→•_*{}\n…]|\.\.|\d/\d", words), words
    return lambda text: squeezed(spoken(text, names)) in squeezed(words)


def on_the_page(view):
    names = view.context.names
    sent = json.dumps(as_data(view.scene, names), ensure_ascii=False)
    return lambda text: (
        f'"code": "{text}"' in sent
        if text in cards_of(view.scene)
        else json.dumps(written(text, names), ensure_ascii=False) in sent
    )


def outputs(step):
    """For each output, a test of whether it has a text."""
    view, before, names = step.now, step.before, step.now.context.names
    # The voice reads a whole screen to someone who wakes the board. After a key only changes are read.
    voice = in_words(Step(view, view, step.cue, None).told(), names)
    region = in_words(step.told(), names)
    was = Scene() if before.covered else before.scene
    known = [was.title, prompt_of(was), *cards_of(was), *ways_on(was), *(hint.worded for hint in was.hints)]
    return {
        "usual print": on_the_screen(view, large=False),
        "large print": on_the_screen(view, large=True),
        "page": on_the_page(view),
        "voice": voice,
        "live region": lambda text: region(text) or text in known,
    }


def lacking(step):
    view, scene = step.now, step.now.scene
    assert ways_on(scene) or type(view.prompt).__name__ == "SwitchedOff", scene
    assert step.told()
    if view.refused:
        assert "UNDO" not in scenes(view)["refused_tap"]
        assert not re.search("[{}]", view.state.refused)
    for output, has in outputs(step).items():
        heard = output in ("voice", "live region")
        needed = [*filter(None, [prompt_of(scene)]), *cards_of(scene)]
        if heard and view.prompt.pause and not view.covered:
            needed = needed[:1]  # On the board's turn, a player's cards would be taken for its own.
        if heard and view.moment.notice and view.moment.page:
            needed = []  # A count is said as players say it, which test_said.py checks.
        yield from ((output, written(text, view.context.names)) for text in needed if not has(text))
        if ways_on(scene) and not any(map(has, ways_on(scene))):
            yield output, f"a way on from {render(scene, view.context.names).lines}"


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | Struct):
        for part in value if isinstance(value, tuple) else structs.astuple(value):
            yield from strings_in(part)


def never_shown(strings, language):
    """The table's messages that no scene had, as a template or filled in."""
    shown = "\0".join(strings)
    with speaking(language):
        for message in [*extract(PACKAGE / "table"), *extract(PACKAGE / "games")]:
            if not message.id or all(file.endswith(NOT_FOR_A_SCENE) for file, _line in message.locations):
                continue
            if message.pluralizable:
                forms = [ngettext(*message.id, number) for number in (1, 2)]
            else:
                forms = [pgettext(message.context, message.id) if message.context else _(message.id)]
            patterns = ("[^\0]+".join(map(re.escape, re.split(r"\{.*?\}", form))) for form in forms)
            if not all(re.search(pattern, shown) for pattern in patterns):
                yield message.id


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_output_has_the_prompt_the_cards_and_the_way_on_and_nothing_is_clipped(language):
    seen, faults = {}, set()
    for table in tour(language):
        view, step = table.view, table.step
        # Screens that differ only in which digits they have fit, and are read, alike.
        shape = repr(view.scene).translate(ALL_DIGITS_ALIKE), view.context.names
        if shape not in seen:
            seen[shape] = view.scene
            # A screen that no key brought, such as a warning, is read as if the board had been woken.
            faults.update(lacking(step if step and step.now is view else Step(view, view, Cue.KEY, None)))

    assert sorted(faults) == []
    parts = (getattr(scene, part.name) for scene in seen.values() for part in fields(scene))
    strings = {text for part in parts for text in strings_in(part)}
    assert set(never_shown(strings, language)) - IN_NO_SCENE == set()
