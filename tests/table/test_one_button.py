"""Pegging with a button alone, a hole at a time."""

import pytest

from tests.support.play import BareTable

SHOW = "P1 1 P1 OK "


@pytest.mark.parametrize("check", ["hands", "challenge"])
def test_presses_add_to_one_entry_so_the_back_peg_stays(board, check):
    table = board(check=check).press("P1 4 P2 P2 P2 P2")
    assert (table.scores, table.back_pegs, table.lit(2)) == ([0, 7], [0, 4], [7, 4])
    assert table.restart().menu("Entries").screen[1:3] == ["> Bo pegged 3", "Bo pegged 4"]


@pytest.mark.parametrize("between", ["P1", "DOWN", "MENU MENU", "2 UNDO", "0 P2", "CHECK UNDO MENU MENU"])
def test_any_other_key_ends_the_entry(between):
    table = BareTable().press(f"P1 P2 P2 {between} P2")
    assert (table.scores[1], table.back_pegs[1]) == (3, 2)


def test_the_first_screen_teaches_it():
    assert BareTable().press("P1").says("press once per hole")


def test_a_hand_that_was_pressed_out_before_ok_is_not_pegged_twice():
    table = BareTable().press("P1 P1" + " P2" * 16 + " OK")
    assert (table.says("GO: pegged already"), table.press("GO").turn, table.scores) == (True, 1, [1, 16])


def test_a_refused_key_does_not_end_the_entry():
    assert BareTable().press("P1 P2 P2 K").press("P2").back_pegs == [0, 0]


def test_undo_takes_back_one_press(board):
    table = board().press("P1 P2 P2 P2 UNDO")
    assert (table.scores, table.says("Took back Bo's 1")) == ([0, 2], True)
    assert table.press("UP UNDO UNDO P2").back_pegs == [0, 0]
    assert table.restart().press("UNDO").scores == [0, 1]


@pytest.mark.parametrize("check", ["hands", "challenge"])
@pytest.mark.parametrize("presses", [10, 12, 19, 26, 31])
def test_presses_pass_through_totals_that_nothing_makes(check, presses):
    assert BareTable(check=check).press("P1" + " P2" * presses).scores == [0, presses]


def test_the_press_that_reaches_the_goal_wins():
    assert BareTable(head_start=[119, 0]).press("P1 P1 P1").winners == [1]


def test_presses_can_be_checked_as_one_claim():
    table = BareTable(check="challenge").press("P1" + " P2" * 11 + " CHECK 1 5 4 6 9 K OK")
    assert (table.verdict, table.scores) == ({"claimed": 11, "actual": 9}, [0, 9])


@pytest.mark.parametrize("end", ["", "OK", "P2 UNDO"])
def test_where_a_hand_is_asked_for_the_presses_count_up_the_claim(end):
    table = BareTable().press(SHOW + "P2 " * 9)
    assert (table.scores, table.says("Bo's hand? 9")) == ([1, 0], True)
    table.press(f"{end} 5 4 6 9 K")
    assert (table.verdict, table.scores) == ({"claimed": 9, "actual": 9}, [1, 9])


def test_a_whole_deal_needs_no_number():
    table = BareTable().press("P1 P2 P2 P1 OK" + " P2" * 9 + " P1" * 8 + " GO" + " P1" * 5 + " P2")
    assert (table.scores, table.dealer, table.phase) == ([14, 12], 2, "play")


def test_a_dealers_presses_may_run_from_the_hand_into_the_crib():
    table = BareTable().press("P1 P1 OK" + " P2" * 9 + " P1" * 13 + " P2 P2")
    assert (table.scores, table.dealer, table.phase) == ([14, 11], 2, "play")


def test_the_referee_waits_for_the_last_press():
    table = BareTable(check="cards").press("P1 5 7 K 7 GO GO K 8 Q GO GO 2 Q" + " P2" * 8)
    assert table.verdict is None
    assert table.fork().press("OK").verdict == {"claimed": 8, "actual": 8}
    assert table.press("P1").verdict == {"claimed": 8, "actual": 8}
    assert table.press("P1 " * 11 + "OK").verdict == {"claimed": 12, "actual": 12}


def test_a_forgotten_last_card_is_one_press():
    assert BareTable().press("P1 2 P2 OK P1 P1").scores == [2, 2]
    assert "Wrong dealer?" in BareTable().press(SHOW + "P1").refused


def test_muggins_a_second_try_and_a_hand_against_the_board_are_counted_up_too():
    assert BareTable(missed="muggins").press(SHOW + "6 P2 5 7 7 8 2 P1 P1 OK").scores == [3, 6]
    assert BareTable(learners=[2]).press(SHOW + "6 P2 5 7 7 8 2 P2 P2 OK").says("Right!")
    solo = BareTable(opponent="fair", seed=1).press("P1 2 3 OK OK 6 OK 7 OK GO OK 0 OK Q OK OK")
    assert solo.press("P1 P1 OK").verdict["claimed"] == 2


def test_a_button_keeps_its_other_meanings():
    assert BareTable().press("P2").scores == [0, 0]
    assert BareTable().press("P1 12 P2 P2").scores == [0, 12]
    assert BareTable(missed="given").press(SHOW + "P2 5 7 7 8 2").scores == [1, 8]
    assert BareTable(missed="given", check="challenge").press("P1 P2 1 5 7 7 8 2").scores == [0, 8]
    assert BareTable(missed="given").press("P1 P2").scores == [0, 1]


def test_a_press_that_passes_the_crib_offers_it_back_at_one_undo():
    table = BareTable().press("P1 2 P2 1 P1 OK 8 P2 GO 6 P1 P2")
    assert (table.scores, table.says("UNDO: count the crib")) == ([7, 11], True)

    table.press("UNDO")

    assert (table.scores, table.says("Ann's crib?")) == ([7, 10], True)
