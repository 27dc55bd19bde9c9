"""The page's own routes, given good and bad input."""

import json
from http.client import IncompleteRead

import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.names import MAX_LETTERS
from pegboard.store.transfer.export import json_chunks
from pegboard.web import download
from pegboard_engine.analysis.discards import rank_discards
from pegboard_engine.analysis.odds import win_chance
from pegboard_engine.cards import parse_cards
from tests.support.served import DEAL, short_game

TOO_LONG = "B" * (MAX_LETTERS + 1)


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/page/choose", b"{", "cannot be read"),
        ("/page/choose", b'{"names": ["\xff"]}', "cannot be read"),
        ("/page/choose", b'{"names":' + b"[" * 4000, "cannot be read"),
        ("/page/choose", [], "cannot be read"),
        ("/page/names", {"names": [TOO_LONG, None], "this_game": False}, f"{MAX_LETTERS} letters at most"),
        ("/page/names", {"names": ["Ann", "ann"], "this_game": False}, "twice"),
        ("/page/choose", {"cribbage.players": 9}, "2 to 4"),
        ("/page/rename", {"old": "Nobody", "new": "Ann"}, "no player called Nobody"),
        ("/page/rename", {"old": 1}, "$.old"),
        ("/page/strike", {"id": "' OR 1=1 --", "struck": True}, "no game"),
        ("/page/seats", {"id": "x", "names": ["Ann", "Bo"]}, "no game"),
        ("/page/tally", {"names": ["Ann", "Bo"], "wins": [-1, 2]}, "from 0 to"),
        ("/page/history?before=nothing", None, "no game"),
        ("/page/history?before=%ff%00", None, "no game"),
        ("/page/game", None, "`id`"),
        ("/page/export?format=xls", None, "xls"),
        ("/page/discards?cards=5H,5H,6C,7C,8C,9C&dealer=true", None, "5H is given twice"),
        ("/page/discards?cards=5H,6C&dealer=true", None, "6 cards, not 2"),
        ("/page/discards?cards=5H", None, "`dealer`"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_that_names_it(board, caplog, path, body, named):
    answer = board.ask(path, body)

    assert answer.status == 400
    assert named in answer.json["error"]
    assert "\n" not in answer.json["error"]
    assert not caplog.records


def test_a_form_is_not_taken_for_json(board):
    assert board.ask("/page/choose", {"language": "fr"}, Content_Type="text/plain").status == 400
    assert board.daemon.snapshot().settings.language == "en"


def test_the_coach_ranks_throws_for_the_game_on_the_board(serve):
    cards = "5H 5C JD 6H KS"
    best = rank_discards(parse_cards(cards), dealer=False, players=3)[0]

    answer = serve("cribbage.players=3").ask(f"/page/discards?cards={cards.replace(' ', ',')}&dealer=false")

    assert len(answer.json["options"]) == 5
    assert answer.json["options"][0]["discard"] == list(map(str, best.discard))
    assert answer.json["options"][0]["total"] == best.total


def test_the_odds_are_by_lane_for_the_deal_about_to_be_played(board):
    board.press(DEAL)

    second = win_chance(10, 14, dealer=True)
    assert board.ask("/page/odds").json["win"] == pytest.approx([1 - second, second])


def test_the_coach_keeps_out_of_the_trick_games(serve):
    answer = serve("game=whist22").ask("/page/odds")

    assert (answer.status, "only cribbage" in answer.json["error"]) == (400, True)


def test_a_download_of_many_blocks_is_the_whole_export(serve, monkeypatch):
    monkeypatch.setattr(download, "BLOCK_BYTES", 1)
    board = serve("cribbage.check=challenge")
    board.press(f"{short_game(1)} {short_game(2)}")

    answer = board.ask("/page/export?format=json")

    with board.journal.reading() as db:
        assert answer.body == b"".join(json_chunks(db, board.journal.reports))
    assert len(json.loads(answer.body)["games"]) == 2


def test_a_download_that_fails_half_way_does_not_look_whole(board, monkeypatch):
    def failing(*_given):
        yield b" " * 100_000
        raise PegboardError("The database is damaged.")

    monkeypatch.setattr(download, "json_chunks", failing)

    with pytest.raises((IncompleteRead, ConnectionError)):
        board.ask("/page/export")


def test_the_coach_reads_cards_as_people_write_them(serve):
    answer = serve("language=fr").ask("/page/discards?cards=5-cinq-V-roi-2-0&dealer=true").json

    assert answer["suits_left_out"]
    assert sorted(answer["options"][0]["discard"] + answer["options"][0]["keep"]) == list("255JKT")
