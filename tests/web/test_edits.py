"""Naming seats, choosing numbers and putting the record right, through the page's routes."""

import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.names import MAX_LETTERS
from pegboard.store import history
from tests.support.served import short_game

CHALLENGE = "cribbage.check=challenge"
ANN_AND_BO = 'names=["Ann", "Bo"]'


def seats(board):
    """The names of the game on the table, and of the next."""
    snapshot = board.daemon.snapshot()
    return snapshot.view.context.seating, snapshot.settings.names


def newest_game(board):
    return board.ask("/page/history").json["games"][0]


def test_names_for_the_next_table_leave_the_open_game_alone_and_are_remembered(board):
    board.choose({"names": ["Ann", "Bo"]})
    board.press("P1")
    board.choose({"cribbage.players": 3})

    board.ask("/page/names", {"names": ["Cy", None, "Di"], "this_game": False})
    board.ask("/page/names", {"names": ["Anne", None], "this_game": True})

    assert seats(board) == (("Anne", "Bo"), ("Cy", "Bo", "Di"))
    board.stop()
    board.start()
    assert seats(board) == (("Anne", "Bo"), ("Cy", "Bo", "Di"))


def test_names_for_an_open_game_are_for_the_next_too_at_the_same_table(board):
    board.press("P1")
    board.ask("/page/names", {"names": ["Ann", "Bo"], "this_game": True})
    assert seats(board) == (("Ann", "Bo"), ("Ann", "Bo"))


def test_against_the_board_there_is_one_seat_to_name(serve):
    board = serve("cribbage.opponent=easy")
    assert board.ask("/page/names", {"names": ["Ann"], "this_game": False}).status == 200
    board.press("P1")
    board.ask("/page/names", {"names": ["Anne"], "this_game": True})
    assert seats(board) == (("Anne",), ("Anne",))


def test_match_points_follow_players_who_swap_seats_on_the_page(serve):
    board = serve(CHALLENGE, ANN_AND_BO)
    board.press(f"{short_game(1)} P1")
    won = board.state["game_points"]
    board.ask("/page/names", {"names": ["Bo", "Ann"], "this_game": True})
    assert board.state["game_points"] == won[::-1] != won


def test_a_form_that_is_behind_puts_no_old_name_back(serve):
    board = serve(CHALLENGE, ANN_AND_BO)
    board.press(short_game())
    board.ask("/page/rename", {"old": "Ann", "new": "Anne"})

    board.ask("/page/seats", {"id": newest_game(board)["id"], "names": [None, "Cy"]})
    board.ask("/page/names", {"names": [None, "Di"], "this_game": False})

    assert (newest_game(board)["names"], seats(board)[1]) == (["Anne", "Cy"], ("Anne", "Di"))


def test_names_set_for_this_run_outlast_every_edit_of_history(serve):
    board = serve(CHALLENGE, ANN_AND_BO)
    board.choose({"names": ["Cy", "Di"]})
    board.press(short_game())
    board.stop()
    board.start()
    game = newest_game(board)["id"]

    for route, body in [
        ("strike", {"id": game, "struck": True}),
        ("seats", {"id": game, "names": ["Cy", "Ed"]}),
        ("tally", {"names": ["Cy", "Ed"], "wins": [1, 2]}),
        ("rename", {"old": "Cy", "new": "Cyril"}),
    ]:
        assert board.ask(f"/page/{route}", body).status == 200
        assert seats(board)[1] == ("Ann", "Bo"), route
    board.ask("/page/rename", {"old": "Ann", "new": "Anne"})
    assert seats(board)[1] == ("Anne", "Bo")


def test_a_number_goes_to_the_lane_whose_option_it_was_typed_in(board):
    board.ask("/page/number", {"name": "cribbage.head_start", "label": "P2 starts on", "number": 7})
    assert board.state["scores"] == [0, 7]


def test_history_is_revised_by_a_win_that_no_page_saw_but_not_by_each_key(serve):
    board = serve(CHALLENGE)

    def revision():
        return board.ask("/page/live", {}).json["parts"]["history"]

    board.press("P1 2 P2 UNDO UNDO UP UNDO")
    assert revision() == 0
    board.press(short_game())
    assert revision() > 0


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("names", {"names": ["W" * (MAX_LETTERS + 1), ""], "this_game": False}, f"{MAX_LETTERS} letters"),
        ("names", {"names": ["A\x07", ""], "this_game": False}, "A bevat een teken"),
        ("names", {"names": ["Ann", ""], "this_game": True}, "intussen veranderd"),
        ("names", {"names": ["W" * 5000, ""], "this_game": False}, "veel te lang"),
        ("number", {"name": "whist22.lives", "label": "", "number": 3}, "intussen veranderd"),
        ("choose", {"cribbage.target": 5000}, "Kies 1 tot"),
        ("rename", {"old": "Nobody", "new": "Ann"}, "geen speler die Nobody heet"),
        ("tally", {"names": ["Ann", " "], "wins": [1, 2]}, "ontbreekt een naam"),
        ("game?id=gone", None, "Kies er een in Historie"),
        ("odds", None, "kansen"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_is_in_the_boards_language(serve, path, body, said):
    assert said in serve("language=nl").ask(f"/page/{path}", body).json["error"]


def test_the_stores_advice_for_a_terminal_goes_to_the_log_and_not_the_page(board, monkeypatch, caplog):
    def fail(*_arguments):
        raise PegboardError("Cannot write: use sudo.")

    monkeypatch.setattr(history, "find", fail)

    assert "nothing was changed" in board.ask("/page/strike", {"id": "a", "struck": True}).json["error"]
    assert "cannot read its games" in board.ask("/page/game?id=a").json["error"]
    assert caplog.messages == ["Cannot write: use sudo."] * 2
