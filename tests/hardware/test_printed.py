"""The committed PDFs, read back at their true size."""

from math import dist

import pytest
from pypdf import PdfReader

from hardware.scripts.kit import HOME
from hardware.scripts.printed.cards import CARDS
from hardware.scripts.printed.paper import Paper
from hardware.scripts.printed.words import WORDS
from hardware.scripts.sizes import Sizes
from tests.support.cut_files import read_svg

MM = 25.4 / 72


def pages(name):
    return PdfReader(HOME / "print" / f"{name}.pdf").pages


def size_of(page):
    return round(float(page.mediabox.width) * MM, 1), round(float(page.mediabox.height) * MM, 1)


def texts(page):
    """Each text with its left end, right end, baseline and size in points."""
    found, ruler = [], Paper("")
    fonts = {name: font.get_object()["/BaseFont"] for name, font in page["/Resources"]["/Font"].items()}
    for values, operator in page.get_contents().operations:
        if operator == b"Tf":
            bold, points = "Bold" in fonts[values[0]], float(values[1])
        elif operator == b"Tm":
            x, y = float(values[4]) * MM, size_of(page)[1] - float(values[5]) * MM
        elif operator == b"Tj":
            text = values[0].original_bytes.decode("cp1252")
            found.append((text, x, x + ruler.measure(text, points, bold=bold), y, points))
    return found


def lines(page):
    steps, height = page.get_contents().operations, size_of(page)[1]
    for (start, one), (end, two), (_, three) in zip(steps, steps[1:], steps[2:], strict=False):
        if (one, two, three) == (b"m", b"l", b"S"):
            yield [(float(x) * MM, height - float(y) * MM) for x, y in (start, end)]


def rulers(drawn):
    return sum(abs(dist(*line) - 100) < 0.02 for line in drawn)


@pytest.mark.parametrize(("language", "courts"), [("en", "J Q K"), ("fr", "V D R"), ("nl", "B V H")])
def test_the_overlay_has_each_key_over_the_pads_own(language, courts):
    (page,), sizes = pages(f"overlay-{language}"), Sizes()
    assert rulers(lines(page)) == 1
    middles = {}
    for text, left, right, y, _ in texts(page):
        middles.setdefault(text, ((left + right) / 2, y))
    first_x, first_y = middles[courts[0]]
    for row, keys in enumerate([f"{courts} MENU", "1 2 3", "4 5 6", "7 8 9 UNDO", "GO 0 CHECK OK"]):
        for column, key in enumerate(keys.split()):
            assert middles[key][0] - first_x == pytest.approx(column * sizes.key_across, abs=0.05)
            assert round((middles[key][1] - first_y) / sizes.key_down) == row
    assert middles["8"][1] - first_y == pytest.approx(3 * sizes.key_down, abs=0.05)


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("name", CARDS)
def test_a_card_is_one_page_of_large_type_that_fits_a4_and_letter(name, language):
    (page,) = pages(f"card-{name}-{language}")
    assert size_of(page) == (210, 297)
    written = texts(page)
    assert all(left >= 10 and right <= 200 and 18 <= y <= 279 for _, left, right, y, _ in written)
    large = [text for text, *_, points in written if points >= 16]
    for step in (step for steps in CARDS[name].values() for step in steps):
        assert set(WORDS[language][step.name].split("\n")) <= set(large), (
            "a line is too long, and has wrapped"
        )


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_every_sentence_is_translated(language):
    assert set(WORDS[language]) >= set(WORDS["en"])
    same = {name for name, text in WORDS["en"].items() if WORDS[language][name] == text}
    assert same <= {"cribbage", "ascenseur", "whist22"}


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_the_templates_pages_join_up_to_a_cross_on_every_round_hole(paper, size):
    sheets = pages(f"template-{paper}")
    drawn = [list(lines(page)) for page in sheets]
    assert [size_of(page) for page in sheets] == [size] * 9
    assert [rulers(each) for each in drawn] == [2] * 9
    for index, name in enumerate(("faceplate", "baffle", "deck")):
        crosses, along = set(), 0
        for each in drawn[3 * index : 3 * index + 3]:
            level = [(start, end) for start, end in each if start[1] == end[1]]
            (left, top), (right, _) = min(level, key=lambda line: (-round(dist(*line)), line[0][1]))
            for (x, y), (end, _) in level:
                if left <= (x + end) / 2 <= right:
                    crosses.add((along + (x + end) / 2 - left, y - top))
            along += right - left
        holes = read_svg((HOME / "cutting" / f"{name}.svg").read_bytes(), Sizes().kerf).circles
        assert max(min(dist(hole[:2], cross) for cross in crosses) for hole in holes) < 0.03
