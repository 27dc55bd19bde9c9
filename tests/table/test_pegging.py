"""Starting, pegging on trust, and winning."""

import pytest

from tests.support.play import BareTable


def test_one_press_starts_a_game(board):
    table = board()
    assert (table.phase, table.dealer) == ("start", None)
    assert table.says("low card deals")

    table.press("P2")

    assert (table.phase, table.dealer, table.scores) == ("play", 2, [0, 0])


def test_a_seat_number_and_ok_starts_too():
    assert BareTable(players=4).press("4 OK").dealer == 4


@pytest.mark.parametrize("keys", ["P3", "3", "0", "OK", "GO", "UNDO"])
def test_the_start_screen_refuses_what_cannot_start_a_game_for_two(keys):
    table = BareTable().press(keys)
    assert table.refused
    assert table.phase == "start"


def test_the_start_screens_choices_survive_a_restart(board):
    table = board().press("UP CHECK").restart().press("P3")
    assert (table.scores, table.phase) == ([0, 0, 0], "starter")


def test_five_card_stays_a_game_for_two():
    table = BareTable(variant="five-card").press("UP")
    assert "for 2" in table.refused
    assert len(table.scores) == 2


def test_nothing_moves_before_the_button():
    table = BareTable().press("P1 6")
    assert table.scores == [0, 0]
    assert table.press("P2").scores == [0, 6]


@pytest.mark.parametrize(
    ("check", "keys", "reason"),
    [
        ("hands", "25 P1", "No hand makes 25"),
        ("hands", "2 P3", "only two lanes"),
        ("hands", "2 OK", "your button"),
        ("hands", "123", "too many digits"),
        ("challenge", "25 P1", "No hand makes 25"),
        ("challenge", "30 P1", "No hand makes 30"),
    ],
)
def test_a_wrong_key_is_refused_with_its_reason_and_clears_the_number(board, check, keys, reason):
    table = board(check=check).press("P1").press(keys)

    assert reason in table.refused
    assert table.says(reason)
    assert table.mock.tune()[0][0] < 300
    assert table.press("2 P1").scores == [2, 0]


@pytest.mark.parametrize("points", [12, 13, 14, 15])
def test_rare_points_peg_only_on_a_second_press(points):
    table = BareTable().press(f"P1 {points} P2")
    assert (table.scores, table.refused) == ([0, 0], None)
    assert table.press("P2").scores == [0, points]


def test_a_count_keyed_by_mistake_gives_way_to_the_right_points():
    assert BareTable().press("P1 15 P2 2 P2").scores == [0, 2]


def test_the_other_button_does_not_confirm_rare_points():
    assert BareTable().press("P1 15 P2 P1").scores == [0, 0]


def test_an_empty_play_asks_about_the_last_card():
    table = BareTable().press("P1 OK")
    assert (table.phase, table.refused) == ("play", None)
    assert table.press("OK").phase == "show"


def test_undo_goes_back_for_a_forgotten_last_card():
    table = BareTable().press("P1 2 P2 OK UNDO 1 P1 OK")
    assert (table.phase, table.scores) == ("show", [1, 2])


def test_in_challenge_ok_passes_the_deal_and_any_hand_pegs_at_once():
    table = BareTable(check="challenge").press("P1 12 P1 0 P2 29 P2 OK")
    assert (table.scores, table.dealer, table.phase) == ([12, 29], 2, "play")


def test_the_back_peg_leapfrogs_and_zero_moves_nothing(board):
    table = board().press("P1 4 P2 6 P2 0 P2")
    assert table.back_pegs == [0, 4]
    assert (table.lit(1), table.lit(2), table.lit(3)) == ([0], [10, 4], [])


def test_a_win_on_heels_is_recorded():
    table = BareTable(head_start=[119, 0]).press("P1 2 P1")
    assert (table.phase, table.winners, table.game_points) == ("over", [1], [2, 0])


def test_scores_stop_at_the_target_and_only_a_few_keys_act():
    table = BareTable(head_start=[118, 100]).press("P1 9 P1")
    assert table.scores == [121, 100]
    assert table.says("Ann wins")
    for key in ("2", "P2", "GO", "J"):
        assert table.press(key).refused
    assert table.press("OK").phase == "start"
    assert table.says("Bo lost, so deals")


def test_the_non_dealer_counts_first_and_wins_before_the_dealer():
    table = BareTable(head_start=[119, 115]).press("P1 1 P2 OK 8 P2 5 4 6 9 K")
    assert (table.winners, table.scores) == ([2], [119, 121])
    assert table.verdict == {"claimed": 8, "actual": 9}
    assert table.press("OK").says("Bo wins")


@pytest.mark.parametrize(
    ("target", "loser", "says", "points"),
    [
        (121, 91, "wins", 1),
        (121, 90, "A skunk", 2),
        (121, 61, "A skunk", 2),
        (121, 60, "A double skunk", 4),
        (61, 31, "wins", 1),
        (61, 30, "A skunk", 2),
        (61, 0, "A skunk", 2),
    ],
)
def test_skunks(target, loser, says, points):
    table = BareTable(target=target, head_start=[target - 1, loser], game_points=[1, 2, 4]).press("P1 1 P1")
    assert table.says(says)
    assert table.game_points == [points, 0]


def test_with_three_lanes_the_runner_up_decides_the_skunk():
    assert BareTable(players=3, head_start=[120, 91, 3]).press("P1 1 P1").game_points == [1, 0, 0]


def test_a_match_is_tallied_between_games_and_starts_again_once_won(board):
    table = board(head_start=[120, 120], match=2).press("P1 1 P1 OK P2 1 P2 OK").restart()
    assert table.game_points == [1, 1]

    table.press("P1 1 P2")
    assert table.says("And the match, 1-2")
    assert table.press("OK").game_points == [0, 0]


def test_five_card_gives_three_for_last_and_goes_to_61():
    table = BareTable(variant="five-card", check="challenge").press("P1")
    assert table.scores == [0, 3]
    assert table.press("29 P2 29 P2").winners == [2]


def test_past_121_the_pegs_lap_and_the_lap_shows(board):
    table = board(target=181, head_start=[118, 0]).press("P1 9 P1")
    assert table.scores == [127, 0]
    assert table.lit(1) == [6, 118, 0]


def test_partners_share_a_lane_and_count_in_seat_order():
    table = BareTable(players=4).press("3 OK 1 P1 OK")
    turns = []
    for button in ("P2", "P1", "P2", "P1", "P1"):
        turns.append(table.turn)
        table.press(f"2 {button} GO")
    assert turns == [4, 1, 2, 3, 3]
    assert (table.scores, table.dealer) == ([7, 4], 4)


def test_the_start_screen_shows_house_rules_and_the_match_so_far():
    table = BareTable(missed="muggins", match=5, head_start=[120, 100]).press("P1 1 P1 OK")
    assert table.says("Cribbage 1-0")
    assert table.says("Muggins, Match: 5")
    assert table.press("UP UP").game_points == [0, 0]
    assert table.press("DOWN DOWN").game_points == [1, 0]
