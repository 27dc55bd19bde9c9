"""A learner's seat."""

import pytest

from tests.support.play import BareTable
from tests.support.stored import player

SHOW = "P1 2 P2 1 P1 OK "
NINE = " P2 5 4 6 9 K OK "


@pytest.mark.parametrize(
    ("claim", "clue"),
    [
        ("7" + NINE, "another fifteen"),
        ("6" + NINE, "a run"),
        ("2 P2 K 4 4 4 8", "another pair"),
        ("0 P2 K J 2 4 6 J OK", "nobs"),
    ],
)
def test_a_short_claim_pegs_nothing_yet_and_says_what_to_look_for(claim, clue):
    table = BareTable(learners=[2]).press(SHOW + claim)
    assert (table.scores, table.verdict, table.says(f"Look for {clue}")) == ([1, 2], None, True)


@pytest.mark.parametrize(("second", "claimed"), [("9 P2", 9), ("8 OK", 8), ("OK", 7), ("12 P2", 12)])
def test_after_a_second_try_the_points_are_given_and_nobody_else_gains(board, second, claimed):
    table = board(learners=[2], missed="muggins", overclaim="penalty").press(SHOW + "7" + NINE + second)
    assert (table.verdict, table.scores) == ({"claimed": claimed, "actual": 9}, [1, 11])
    assert table.says("Right!" if claimed == 9 else "Fifteen 6, Run is 9")
    assert table.restart().scores == [1, 11]


def test_a_right_claim_is_not_asked_again_and_the_other_seat_has_muggins():
    table = BareTable(learners=[2], missed="muggins").press(SHOW + "9" + NINE)
    assert table.says("Right!")
    assert table.press("6 P1 7 7 8 2").says("Muggins?")


def test_the_statistics_count_the_first_try(board):
    table = board(learners=[2]).press(SHOW + "7" + NINE + "9 P2").menu("New game", "End it").press("OK")
    assert player(table.journal, "Bo")["claims"]["points_missed"] == 2


def test_a_learner_leaves_with_their_seat(board):
    table = board(players=3, learners=[1, 3]).press("DOWN")
    assert table.journal.choices()["cribbage.learners"] == [1]
