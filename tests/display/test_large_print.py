"""Large print, and the scores on demand. The tour checks that neither is ever clipped."""

from contextlib import closing

import pytest
from PIL import Image

from pegboard.service.core import TURN_AFTER
from tests.support.play import BareTable, Board

LARGE = {"display.large_print": True}


def heights(table):
    """Of each band of rows that has ink, from the top."""
    picture = Image.frombytes("1", (128, 64), table.page.bits)
    inked = "".join("#" if picture.crop((0, y, 128, y + 1)).getbbox() else " " for y in range(64))
    return [len(band) for band in inked.split()]


@pytest.mark.parametrize(
    ("changes", "script", "lines"),
    [
        ({}, "P1 6 P2", "Ann• 0  Bo 6|Points, your button|OK: count the hands"),
        ({}, "P1 6 P2 UNDO", "Took back Bo's 6|Points, your button|↑ puts it back"),
        ({}, "P1 6 P2 OK 8", "Ann• 0  Bo 6|Bo's hand? 8_|Points, then your button"),
        ({}, "P1 6 P2 OK GO", "Bo: pegged already|Ann's hand? _|A late go? Your button"),
        ({}, "P1 6 P2 OK 8 P2 5 4", "[5] 4 _ _ _|Key card 2 of 4|GO: peg it unchecked"),
        ({}, "P1 6 P2 OK 7 P2 5 7 7 8 2", "1 short|It is 8. Bo pegs 7|CHECK: wrong card?  OK ↓"),
        ({"check": "cards"}, "P1 2 K Q 5", "K Q 5 = 25|Ann: key your card|GO: no card fits"),
        ({"opponent": "fair", "seed": 1}, "P1", "2♠ 3♣ 6♣ 7♥ 10♣ Q♠|Throw two cards|To your crib"),
        ({}, "MENU UP OK DOWN", "Board  2/12|> Large print: On|↑↓ then OK  UNDO: back"),
    ],
)
def test_most_screens_have_two_lines_of_the_largest_type_over_the_way_on(changes, script, lines):
    table = BareTable(**LARGE | changes).press(script)

    assert table.screen == lines.split("|")
    assert sum(heights(table)) >= 18 + 18 + 12


@pytest.mark.parametrize("script", ["GO", "DOWN", "P1 1 P1 OK 12 P2 5 4 6 9 K", "P1 MENU UP OK UP OK"])
def test_a_crowded_screen_keeps_every_word_at_twice_the_height(script):
    large, usual = (BareTable(**changes).press(script) for changes in (LARGE, {}))

    assert set(" ".join(usual.screen).split()) <= set(" ".join(large.screen).split())
    assert min(heights(large)) >= 12


@pytest.mark.parametrize(
    ("script", "news"),
    [
        ("P1 J", "Ann: Heels for 2"),
        ("P1 2 7 8", "Ann: Fifteen for 2"),
        ("P1 2 1 3 1 3 2 4 2 9", "Ann: Last card for 1"),
    ],
)
def test_the_referee_says_why_it_pegged(script, news):
    assert news in BareTable(check="cards", **LARGE).press(script).screen


def test_a_trick_round_keeps_the_dealer_the_trump_and_the_key():
    table = BareTable(game="ascenseur", players=4, order="down", **LARGE).press("P1")

    assert table.screen[1:] == ["Ann deals", "Bo bids _", "No trump this round  OK"]
    assert table.press("2 OK").screen[0] == "Round 1/13 13 cards Ann•"


def test_a_verdict_keeps_every_phrase_whole_on_its_later_pages_each_with_the_way_on():
    table = BareTable(missed="muggins", **LARGE).press("P1 1 P1 OK 8 P2 5 4 6 9 K OK 1 P1")
    first, lines = table.screen, []
    while not lines or table.screen != first:
        assert "OK" in table.screen[-1]
        lines += table.screen
        table.press("DOWN")

    assert {"Muggins: Ann pegs 1", "[5] 4 6 9 K", "Fifteen 2: 5 K", "Run is 9: 4 5 6"} <= set(lines)


def test_lines_that_do_not_fit_take_turns_until_a_key():
    with closing(Board(**LARGE)) as board:
        pictures = []
        for _turn in range(3):
            pictures.append(board.mock.picture())
            board.mock.wait(TURN_AFTER)
        assert pictures[0] == pictures[2] != pictures[1]

        playing = board.press("P1").mock.picture()
        board.mock.wait(TURN_AFTER)
        assert board.mock.picture() == playing


@pytest.mark.parametrize("scores", [[6, 12], [88, 45], [120, 119], [110, 101, 3]])
def test_the_scores_on_demand_fill_the_screen(scores):
    table = BareTable(head_start=scores, players=len(scores)).press("P1 DOWN")
    first_score = Image.frombytes("1", (128, 64), table.page.bits).crop((0, 14, 128 // len(scores) - 1, 56))

    _left, top, _right, bottom = first_score.getbbox()
    assert bottom - top >= 27
    assert table.page.clipped == []


@pytest.mark.parametrize(
    ("keys", "question", "answer"),
    [
        ("5 P2 5 J 2 2 9", "Has a jack", "J: yes, nobs"),
        ("13 P2 5 4 6 9 K", "A flush?", "4: hand is one suit"),
    ],
)
def test_the_first_picture_has_the_question_above_its_answers(keys, question, answer):
    table = BareTable(**{"display.large_print": True}).press(f"P1 1 P1 OK {keys}")

    assert table.screen[0].startswith(question)
    assert answer in table.screen[1:3]
