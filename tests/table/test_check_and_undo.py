"""CHECK, UNDO, redo and resume."""

import msgspec
import pytest

from pegboard.common.records import EntryRecord, SavedGame
from tests.support.play import BareTable


def test_check_replaces_an_entry_and_one_undo_brings_it_back(board):
    table = board(check="challenge").press("P1 3 P2 12 P2 CHECK 1 5 4 6 9 K OK")
    assert (table.verdict, table.scores, table.back_pegs) == ({"claimed": 12, "actual": 9}, [0, 12], [0, 3])

    assert table.restart().press("UNDO").scores == [0, 15]
    assert table.press("UNDO").scores == [0, 3]


def test_check_never_spares_the_suits():
    table = BareTable(check="challenge").press("P1 8 P2 CHECK 1 5 4 6 9 K")
    assert table.verdict is None
    assert table.press("4 OK").verdict == {"claimed": 8, "actual": 13}


@pytest.mark.parametrize(
    ("keys", "actual"),
    [
        ("7 8 OK", 2),
        ("7 8 GO", 3),
        ("K 9 4 5 3 GO", 5),
        ("7 6 8 6 OK", 0),
        ("5 9 5 OK", 0),
        ("3 2 1 3 OK", 3),
    ],
)
def test_check_on_a_card_in_the_play(keys, actual):
    assert BareTable(check="challenge").press(f"P1 5 P2 CHECK 3 {keys}").scores == [0, actual]
    assert BareTable().press(f"P1 5 P2 CHECK {keys}").verdict == {"claimed": 5, "actual": actual}


@pytest.mark.parametrize(
    ("keys", "reason"), [("K K K 2", "Past 31"), ("2 2 2 2 2", "fifth"), ("OK", "cards laid")]
)
def test_a_pile_that_cannot_be_is_refused(keys, reason):
    assert reason in BareTable().press(f"P1 2 P2 CHECK {keys}").refused


def test_up_adds_points_pegged_in_two_goes(board):
    table = board().press("P1 4 P1 2 P2 2 P2 CHECK UP 7 8 GO")
    assert (table.verdict, table.scores) == ({"claimed": 4, "actual": 3}, [4, 3])
    assert table.restart().press("UNDO").scores == [4, 4]
    assert table.press("CHECK UP UP").says("Ann claims 4")
    assert table.press("UP").refused


def test_check_can_take_away_a_win():
    table = BareTable(check="challenge", head_start=[110, 0]).press("P2 12 P1")
    assert table.winners == [1]
    table.press("CHECK 1 5 7 7 8 2")
    assert (table.winners, table.scores, table.phase, table.game_points) == ([], [118, 0], "play", [0, 0])


def test_check_on_an_unchecked_crib_goes_back_into_the_last_deal():
    table = BareTable().press("P1 1 P1 OK 8 P2 5 7 7 8 2 0 P1 GO 6 P1 GO CHECK 3 3 9 9")
    assert (table.verdict, table.scores, table.dealer) == ({"claimed": 6, "actual": 8}, [7, 8], 2)


def test_muggins_applies_to_a_check_in_the_play():
    assert BareTable(missed="muggins").press("P1 2 P2 CHECK 4 6 5 OK 3 P1").scores == [3, 2]


def test_check_shows_a_verdict_again_and_then_takes_the_cards_again():
    table = BareTable().press("P1 1 P1 OK 8 P2 6 7 7 K 2 OK")
    assert table.press("CHECK").verdict == {"claimed": 8, "actual": 6}
    assert table.press("CHECK 5 7 7 8 2").verdict == {"claimed": 8, "actual": 8}
    assert table.scores == [1, 8]
    assert table.press("2 P1").says("[5] _ _ _ _")


@pytest.mark.parametrize("keys", ["P1", "P1 J P1 OK"])
def test_check_is_refused_until_points_are_pegged_on_trust(keys):
    assert BareTable().press(f"{keys} CHECK").refused


def test_undo_takes_back_a_key_then_an_entry_and_names_it():
    table = BareTable().press("P1 2 P2 1 P1 OK 12 P2 5 4 UNDO")
    assert table.says("[5] _ _ _ _")
    assert table.press("UNDO UNDO UNDO").says("1_")
    assert table.press("UNDO UNDO UNDO").says("Took back Ann's 1")
    assert (table.scores, table.phase) == ([0, 2], "play")


def test_a_miscount_can_be_taken_back_after_a_tea_break(board):
    table = board(check="challenge").press("P1 8 P2 12 P2")
    table.mock.wait(10 * 60)

    assert table.press("UNDO").lit(2) == [8, 0]


def test_each_up_puts_back_one_undo_until_another_key(board):
    table = board().press("P1 1 P1 2 P1 3 P1 UNDO UNDO UNDO UP UP")
    assert table.scores == [3, 0]
    assert table.press("1 P2 UP").refused
    assert table.restart().scores == [3, 1]


def test_a_restart_keeps_the_back_pegs_and_undo_and_drops_only_what_was_half_made(board):
    table = board().press("P1 4 P2 6 P2 OK 8 P2 5 4 6 9 K 2 P1 7").restart()
    assert (table.scores, table.lit(2), table.turn) == ([0, 18], [18, 10], 1)
    assert table.press("UNDO UNDO UNDO").lit(2) == [4, 0]
    assert table.restart().press("UP").refused


def test_undo_reopens_the_game_just_ended(board):
    table = board(head_start=[120, 100]).press("P1 1 P1 OK").restart()
    assert table.press("UNDO").phase == "over"
    assert (table.press("UNDO").phase, table.scores, table.game_points) == ("play", [120, 100], [0, 0])


def test_an_earlier_game_is_closed_for_good_once_another_is_started(board):
    table = board(head_start=[120, 100]).press("P1 1 P1 OK P2 UNDO")
    assert (table.phase, table.game_points) == ("start", [1, 0])
    assert table.press("UNDO").refused
    assert table.press("UP").dealer == 2
    assert table.press("UNDO").restart().press("UNDO").refused


def saved_game(*records):
    start = BareTable().press("P1").table.take_writes()[0]
    return SavedGame(start, records, len(records) + 1)


def test_where_a_replay_disagrees_the_stored_scores_stand():
    peg = EntryRecord(1, 0, "peg", {"lane": 1, "points": 2}, (5, 0))
    illegal = EntryRecord(2, 1, "peg", {"lane": 2, "points": 11}, (5, 11))
    table = BareTable(saved=saved_game(peg, illegal))

    assert table.press("1 P1").scores == [6, 11]
    assert table.press("UNDO UNDO").scores == [5, 0]


def test_a_stored_win_stands():
    table = BareTable(saved=saved_game(EntryRecord(1, 0, "peg", {"lane": 1, "points": 2}, (121, 0), (1,))))
    assert table.winners == [1]


@pytest.mark.parametrize(
    "change", [{"game": "whist"}, {"rules": {"players": 9}}, {"scores": (0,)}, {"dealer": 7}]
)
def test_a_game_that_cannot_be_replayed_does_not_stop_the_board(change):
    table = BareTable(saved=SavedGame(msgspec.structs.replace(saved_game().start, **change), (), 1))
    assert table.says("damaged")
    assert table.press("P1").phase == "play"


def test_a_starter_put_right_recounts_the_hand_before():
    table = BareTable().press("P1 1 P1 OK 9 P2 6 4 6 9 K OK 8 P1 7 7 8 2 CHECK 5 7 7 8 2")
    assert table.says("Recount: Bo")
