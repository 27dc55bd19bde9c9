"""The menu: mending, the next game, and the board itself."""

import pytest

from pegboard.common.records import as_json
from pegboard.table.view.page import options
from tests.support.play import BareTable, Machine

A_DEAL = "1 P1 OK 0 P2 GO 0 P1 GO 0 P1 GO"
THE_NEXT = "1 P1 OK 0 P1 GO 0 P2 GO 0 P2 GO"


def test_mending_comes_first_and_undo_or_menu_leaves(board):
    table = board().press("P1 2 MENU")
    assert [line.strip("> ").split("  ")[0] for line in table.screen[1:5]] == [
        "Entries",
        "Move a peg",
        "The deal",
        "Checking",
    ]
    assert table.press("UNDO P1").scores == [2, 0]
    assert table.menu("Board").press("MENU 2 P2").scores == [2, 2]


def test_a_mistake_noticed_two_deals_later_can_be_put_right(board):
    table = board().press(f"P1 6 P2 {A_DEAL} {THE_NEXT}")
    table.menu("Entries", "Bo pegged 6", "Change the points").press("2 OK")
    assert (table.scores, table.dealer) == ([2, 2], 1)

    table.restart().menu("Entries", "Mended: Bo 2", "Give it to Ann")
    assert table.scores == [4, 0]
    assert table.menu("Entries", "Bo's 2 given to Ann", "Strike it").scores == [2, 0]
    assert table.press("UNDO UNDO UNDO").scores == [2, 6]


def test_striking_a_claim_takes_back_its_penalty_too():
    table = BareTable(overclaim="penalty").press("P1 1 P1 OK 12 P2 5 7 7 8 2")
    assert table.menu("Entries", "Bo 8, penalty 4", "Strike it").scores == [1, 0]


def test_a_mend_can_win_and_can_take_a_win_away():
    table = BareTable(head_start=[115, 0]).press("P1 2 P1")
    assert table.menu("Entries", "Ann pegged 2", "Change the points").press("9 OK").winners == [1]
    assert table.menu("Entries", "Mended", "Change the points").press("7 OK").winners == [1]
    assert table.menu("Entries", "Mended", "Change the points").press("4 OK").scores == [119, 0]
    assert table.phase == "play"


def test_moving_a_peg(board):
    table = board().press("P1").menu("Move a peg", "Bo", "Forward").press("40 OK")
    assert table.lit(2) == [40, 0]
    assert "40 at most" in table.menu("Move a peg", "Bo", "Back").press("41 OK").refused
    assert table.press("15 OK").lit(2) == [25, 0]


def test_a_misdeal_takes_back_this_deals_points_only(board):
    table = board().press(f"P1 6 P2 {A_DEAL} 2 P2 3 P1")
    table.menu("Entries", "Bo pegged 6", "Change the points").press("4 OK")
    table.menu("Entries", "Ann pegged 3", "Change the points").press("5 OK")
    table.menu("The deal", "Misdeal")
    assert table.says("back to 1-4")

    table.press("OK")
    assert (table.scores, table.dealer, table.lit(1)) == ([1, 4], 2, [1, 0])
    assert not table.menu("Entries").says("Mended: Ann")


def test_the_wrong_dealer_can_be_put_right_in_the_show():
    table = BareTable().press("P1 2 P2 OK 8 P1")
    assert table.refused
    table.menu("The deal", "Set the dealer", "Bo")
    assert (table.dealer, table.turn, table.scores) == (2, 1, [0, 2])


def test_five_cards_three_for_last_follows_the_dealer():
    assert BareTable(variant="five-card").press("P1").menu("The deal", "Set the dealer", "Bo").scores == [
        3,
        0,
    ]


def test_with_cards_keyed_a_new_dealer_starts_the_deal_again():
    table = BareTable(check="cards").press("P1 J 7 8").menu("The deal", "Set the dealer", "Bo").press("OK")
    assert (table.scores, table.dealer, table.phase) == ([0, 0], 2, "starter")


def test_going_on_to_the_next_deal():
    table = BareTable().press("P1 2 P2 OK").menu("The deal", "On to the next deal")
    assert (table.scores, table.dealer, table.phase) == ([0, 2], 2, "play")


def test_the_way_of_checking_changes_from_the_next_deal(board):
    table = board().press("P1 2 P2").menu("Checking", "Every card").restart()
    assert table.phase == "play"
    assert table.press(A_DEAL).phase == "starter"
    assert table.menu("New game", "Abandon").press("OK P1").phase == "starter"


@pytest.mark.parametrize(
    ("item", "phase", "points"), [("Abandon", "start", [0, 0]), ("End it", "over", [0, 1])]
)
def test_whatever_ends_a_game_asks_first_and_can_be_undone(board, item, phase, points):
    table = board().press("P1 2 P2").menu("New game", item)
    assert table.phase == "play"
    assert (table.press("OK").restart().phase, table.game_points) == (phase, points)
    assert (table.press("UNDO").phase, table.scores) == ("play", [0, 2])


def test_a_game_keeps_the_rules_it_started_with(board):
    table = board().press("P1").menu("New game", "Next game's rules", "Players", "3").press("MENU").restart()
    assert table.scores == [0, 0]
    assert table.menu("New game", "Abandon").press("OK").scores == [0, 0, 0]


def test_rules_chosen_on_the_board_survive_a_restart(board):
    table = (
        board()
        .menu("New game", "Players", "3", "P3 starts on", "10", "Play to", "Another number")
        .press("50 OK")
    )
    assert table.press("MENU").restart().says("3 players, to 50")
    assert table.scores == [0, 0, 10]
    assert table.menu("New game", "Dealt", "Five-card").press("MENU").restart().scores == [0, 3]


def test_a_rule_that_does_not_go_with_the_others_is_refused():
    assert BareTable().menu("New game", "P1 starts on", "Another number").press("121 OK").refused


@pytest.mark.parametrize("game", ["cribbage", "ascenseur", "whist22"])
def test_every_rule_is_offered_and_every_choice_is_taken(game):
    table = BareTable(game=game).table
    offered = [as_json(option) for option in options(table.view)]
    rules = table.settings.rules[game]
    assert {f"{game}.{name}" for name in rules.__slots__ if name not in ("seed", "teams")} <= {
        option["name"] for option in offered
    }

    for option in offered:
        for choice in option["choices"]:
            fresh = BareTable(game=game)
            fresh.table.choose({option["name"]: choice["value"]})
            assert fresh.press("1 OK").dealer == 1


def test_a_new_match_clears_the_tally(board):
    table = board(head_start=[120, 100]).press("P1 1 P1 OK").menu("New game", "New match").press("OK")
    assert table.restart().game_points == [0, 0]


def test_a_remembered_player_can_be_seated_and_two_can_change_seats():
    table = BareTable().press("P1").menu("Names", "Player 2", "Zoë").press("MENU")
    assert table.says("Ann• 0 Zoë 0")
    assert table.menu("Names", "Player 1", "Zoë").press("MENU").says("Zoë• 0 Ann 0")


def test_brightness_and_sound(board):
    table = board().press("P1")
    usual = table.mock.state()["leds"][0][0], table.mock.picture().contrast
    table.menu("Board", "Brightness", "5", "Sound", "Off").restart().press("2 P2")

    assert table.mock.state()["leds"][0][0] > usual[0]
    assert table.mock.picture().contrast > usual[1]
    assert table.mock.tune() == ()


def test_the_test_of_every_part_lights_every_hole_and_scores_nothing(board):
    table = board().press("P1").menu("Board", "Test every part")
    assert [len(table.lit(lane)) for lane in (1, 2, 3)] == [122] * 3
    assert table.press("2 P1 UNDO").says("UNDO")
    assert (table.press("MENU").scores, table.lit(3)) == ([0, 0], [])


def test_power_off_darkens_a_mock_board_until_the_next_key(board):
    table = board().press("P1 2 P2").menu("Board", "Power off").press("OK")
    assert table.says("safe to cut the power")
    assert table.lit(2) == []
    table.mock.wait(10)
    assert not table.mock.picture().awake

    assert (table.press("UNDO").scores, table.lit(2)) == ([0, 2], [2, 0])


def test_pairing_opens_the_page_to_the_network_and_forgetting_closes_it():
    machine = Machine()
    table = BareTable(machine).menu("Board", "Pair a phone")
    assert table.table.settings.web.network
    assert "ABCDEFGH" not in str(table.state)

    table.press("OK").choose("Forget all phones").press("OK")
    assert (machine.unpaired, table.table.settings.web.network) == (True, False)


def test_pairing_with_no_network_is_refused():
    table = BareTable(Machine(address=None)).menu("Board", "Pair a phone")
    assert "network" in table.refused
    assert not table.table.settings.web.network


def test_the_coach_gives_the_odds_only_when_asked():
    table = BareTable().press("P1")
    assert not table.says("%")
    assert table.menu("Coach", "Odds").says("Ann 56% Bo 44%")
    assert BareTable(players=3).press("P1").menu("Coach", "Odds").refused


def test_the_coach_says_what_was_best_to_throw_and_what_a_throw_cost():
    table = BareTable().press("P1").menu("Coach", "Throw to their crib").press("5 5 5 J 9 2")
    assert table.says("Throw 2 9")
    assert table.says("Flushes are left out")
    assert table.press("9 2").says("9 2 is as good")
    assert table.press("5 5").says("5 5 costs")
    assert table.press("K").refused
    assert table.press("OK 2 P1").scores == [2, 0]


def test_in_challenge_setting_the_dealer_mid_game_moves_no_points():
    table = BareTable(check="challenge", variant="five-card").press("P1 8 P2 6 P1")
    assert table.menu("The deal", "Set the dealer", "Bo").scores == [6, 11]


def test_what_an_opponent_had_from_a_claim_can_be_struck_alone(board):
    table = board(missed="muggins").press("P1 1 P1 OK 6 P2 5 7 7 8 2 2 P1")
    assert table.menu("Entries", "Bo 6, muggins 2", "Strike Ann's 2").scores == [1, 6]
    assert table.menu("Entries", "Struck: Ann's 2", "Strike it").scores == [1, 0]


def test_a_game_that_was_stopped_offers_no_mends():
    table = BareTable().press("P1 2 P1").menu("New game", "End it").press("OK MENU")
    assert table.says("> New game")


@pytest.mark.parametrize(("names", "kept"), [(["Ann", "Bo"], ("Ann", "Bo")), ([], ("Eve", "Fred"))])
def test_names_typed_after_a_win_are_for_the_next_game_unless_this_one_had_none(board, names, kept):
    table = board(names=names, head_start=[120, 0]).press("P1 1 P1")
    table.mock.core.choose({"names": ["Eve", "Fred"]}, 0)

    assert table.journal.latest().start.names == kept
    assert table.press("OK P1").says("Eve deals")
