"""`SEE` in `pegboard keys`, and `pegboard score --picture`."""

import io
import json
import sys

import pytest

from pegboard.cli.main import main
from tests.support.drawn_table import table

DEAL = """P1
SEE 5D                   # the starter
2 P2  1 P1  OK
SEE 5D 4H 6C 9S KD
9 P2                     # right, and pegged
1 0 P1
see 5d, 7h, 7s, 8c, 2d   # it is 8: are these the cards?
OK                       # 2 over
"""


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, text=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        code = main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return code, list(map(json.loads, out.splitlines())), err

    return run


def test_each_see_line_prints_one_state(run):
    code, states, _ = run("keys", "--each", text=DEAL + "SEE#gone")
    assert (code, len(states)) == (0, 16)
    assert [states[index]["seen"] for index in (0, 1, -1)] == [[], ["5D"], []]
    assert (states[-1]["scores"], states[-1]["verdict"]) == ([9, 11], {"claimed": 10, "actual": 8})


@pytest.mark.parametrize("place", ["{}@{},{}", "{}@{}.0,{}.5,", "{} @ {}%, {}%"])
def test_a_card_may_have_its_place(run, place):
    play = ("5D", 50, 50), ("4H", 30, 20), ("7H", 30, 80), ("6C", 36, 20), ("7S", 36, 80), ("2D", 42, 80)
    play += ("9S", 42, 20), ("8C", 48, 80), ("KD", 48, 20)
    cards = [place.format(*each) for each in play]
    looks = "".join(f"SEE {' '.join(cards[: last + 1])}\n" for last in range(len(cards)))
    script = f"P1\n{looks}P1 P2 8 P2 8 P1\nSEE {' '.join(cards)} JC@70,80 3S@76,80 3D@82,80 9H@88,80\n"
    (state,) = run("keys", "--set", "cribbage.check=challenge", text=script)[1]
    assert state["doubt"] == {"lane": 2, "pegged": 9, "due": 10}


@pytest.mark.parametrize("cards", ["5H6C", "five of hearts, six of clubs", "5H-6C", "5H;6C", "5 H 6 C@30,80"])
def test_cards_are_written_as_in_any_other_command(run, cards):
    assert run("keys", text=f"SEE {cards}")[1][0]["seen"] == ["5H", "6C"]


def test_a_picture_is_found_beside_the_file_whatever_its_encoding(run, tmp_path):
    table("5D 4H 6C 9S KD").save(tmp_path / "my hand.jpg")
    script = "SEE 5D\r\nP1 1 P1 OK 9 P2\r\nSEE my hand.jpg # Bo's\r\n"
    (tmp_path / "game.txt").write_bytes(script.encode("utf-16"))
    assert run("keys", tmp_path / "game.txt")[1][0]["scores"] == [1, 9]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("SEE 5D 5D", "twice"),
        ("SEE 5", "no suit"),
        ("SEE 5D@50", "not a place"),
        ("SEE 5D@50,101", "not a place"),
        ("SEE 5D@a,b 4H", "not a place"),
        ("SEE @5,5", "not a card"),
        ("SEE 5D@5,5 @6,6", "not a card"),
        ("SEE 5X", "not a card"),
        ("SEE missing.jpg", "Cannot read"),
        ("SEE game.txt", "not a JPEG"),
        ("SEE " + "a/" * 3000, "Cannot read"),
        ("P1 SEE 5D", "start its line"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_line_is_refused_before_any_key_is_stored(run, tmp_path, line, cause):
    (tmp_path / "game.txt").write_text(f"P1\n{line}\n")
    code, states, error = run("keys", tmp_path / "game.txt", "--data", tmp_path / "games")
    assert (code, states) == (2, [])
    assert "line 2" in error
    assert cause in error
    assert run("keys", "--data", tmp_path / "games")[1][0]["phase"] == "start"


def test_suits_go_through_an_export_and_an_import(run, tmp_path):
    run("keys", "--data", tmp_path / "one", text=DEAL)
    assert main(["export", "--output", str(tmp_path / "one.json"), "--data", str(tmp_path / "one")]) == 0
    assert main(["import", str(tmp_path / "one.json"), "--data", str(tmp_path / "two")]) == 0
    assert main(["export", "--output", str(tmp_path / "two.json"), "--data", str(tmp_path / "two")]) == 0
    assert '"suits":["H","C","S","D"]' in "".join((tmp_path / "two.json").read_text().split())


@pytest.mark.parametrize(
    ("cards", "starter", "points"),
    [("4H 6C 9S KD", "5", 9), ("JD 2C 5D 2S 9H", "5", 5), ("JD 2C 2S 9H", "5D", 5)],
)
def test_score_counts_the_hand_in_a_picture(run, tmp_path, cards, starter, points):
    table(cards).save(tmp_path / "hand.png")
    assert run("score", "--picture", tmp_path / "hand.png", "--starter", starter)[1][0]["points"] == points


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("4H 6C 9S", "4 are needed"), ("5H 5D 2C 3C 9S", "suit too"), ("JD 2C 2S 9H", "nobs")],
)
def test_score_refuses_a_picture_that_leaves_the_count_open(run, tmp_path, cards, cause):
    table(cards).save(tmp_path / "hand.png")
    code, _, error = run("score", "--picture", tmp_path / "hand.png", "--starter", "5")
    assert code == 2
    assert cause in error
