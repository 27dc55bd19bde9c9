"""Large print, and the scores on demand. The tour checks that neither is ever clipped."""

import pytest
from PIL import Image

from tests.support.play import BareTable

LARGE = {"display.large_print": True}


def heights(table):
    """Of each band of rows that has ink, from the top."""
    picture = Image.frombytes("1", (128, 64), table.page.bits)
    inked = "".join("#" if picture.crop((0, y, 128, y + 1)).getbbox() else " " for y in range(64))
    return [len(band) for band in inked.split()]


@pytest.mark.parametrize(
    ("changes", "script", "lines"),
    [
        ({}, "P1 6 P2", ["Ann• 0  Bo 6", "Points, your button"]),
        ({}, "P1 6 P2 UNDO", ["Ann• 0  Bo 0", "Took back Bo's 6"]),
        ({}, "P1 6 P2 OK 8", ["Ann• 0  Bo 6", "Bo's hand? 8_"]),
        ({}, "P1 6 P2 OK GO", ["That was pegged already", "Ann's hand? _"]),
        ({}, "P1 6 P2 OK 8 P2 5 4", ["[5] 4 _ _ _", "Key card 2 of 4"]),
        ({}, "P1 6 P2 OK 8 P2 5 4 6 9 K", ["1 short", "It is 9. Bo pegs 8"]),
        ({"check": "cards"}, "P1 2 K Q", ["K Q: 20", "Bo: key your card"]),
        ({"head_start": [120, 0]}, "P2 1 P1", ["Ann wins", "Ann 121  Bo 0"]),
        ({"game": "whist22"}, "P1 2", ["Round 1: 5 cards", "Bo bids 2_"]),
        ({"game": "whist22", "players": 3}, "P1 2 OK 1 OK 1", ["Bids: 3 of 5, 2 under", "Ann: not 2 → 1_"]),
    ],
)
def test_play_and_verdicts_have_two_lines_of_large_type(changes, script, lines):
    table = BareTable(**LARGE | changes).press(script)

    assert table.screen == lines
    assert len([height for height in heights(table) if height >= 18]) == 2


def test_a_verdict_keeps_every_line_on_its_later_pages():
    table = BareTable(missed="muggins", **LARGE).press("P1 1 P1 OK 8 P2 5 4 6 9 K OK 1 P1")
    first, lines = table.screen, []
    while not lines or table.screen != first:
        lines += table.screen
        table.press("DOWN")

    assert {"Muggins: Ann pegs 1", "[5] 4 6 9 K", "Fifteen 2: 5 K", "Run is 9: 4 5 6"} <= set(lines)


def test_a_question_with_choices_and_the_menu_keep_all_their_lines():
    for script in ("P1 1 P1 OK 12 P2 5 4 6 9 K", "P1 MENU", "P1 K"):
        assert BareTable(**LARGE).press(script).screen == BareTable().press(script).screen


@pytest.mark.parametrize("scores", [[6, 12], [88, 45], [120, 119], [110, 101, 3]])
def test_the_scores_on_demand_fill_the_screen(scores):
    table = BareTable(head_start=scores, players=len(scores)).press("P1 DOWN")
    first_score = Image.frombytes("1", (128, 64), table.page.bits).crop((0, 14, 128 // len(scores) - 1, 56))

    _left, top, _right, bottom = first_score.getbbox()
    assert bottom - top >= 27
    assert table.page.clipped == []
