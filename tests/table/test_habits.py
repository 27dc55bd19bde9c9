"""What players do by habit, and the board takes."""

import pytest

from pegboard.table.view.page import details
from tests.support.play import BareTable

SHOW = "P1 2 P2 1 P1 OK "


@pytest.mark.parametrize("check", ["hands", "challenge"])
@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ("GO P2", [0, 1]),
        ("GO GO P1", [1, 0]),
        ("J P1", [2, 0]),
        ("GO 1 P2", [0, 1]),
        ("J 2 P1", [2, 0]),
        ("2 P2 GO UNDO", [0, 2]),
    ],
)
def test_go_or_a_jack_and_then_a_button(board, check, keys, scores):
    assert board(check=check).press("P1 " + keys).restart().scores == scores


def test_heels_is_the_dealers_where_the_board_knows_the_dealer():
    assert "for the dealer, Ann" in BareTable().press("P1 J P2").refused
    assert BareTable(check="challenge").press("P1 J P2").scores == [0, 2]


def test_nineteen_is_nothing():
    assert BareTable().press(SHOW + "19 P2 K 2 4 6 8").verdict == {"claimed": 0, "actual": 0}
    assert BareTable(check="challenge").press("P1 19 P2").says("Bo pegged 0")


def test_hands_pegged_as_play_are_skipped_with_go(board):
    table = board().press("P1 1 P1 8 P2 6 P1 4 P1 OK GO")
    assert table.says("pegged already")
    assert table.says("Ann's hand?")
    assert table.press("GO").says("Ann's crib?")
    assert (table.press("GO").restart().phase, table.dealer, table.scores) == ("play", 2, [11, 8])


@pytest.mark.parametrize(("button", "scores"), [("P1", [1, 2]), ("P2", [0, 3])])
def test_a_button_after_the_first_such_go_is_a_late_go(board, button, scores):
    table = board().press(f"P1 2 P2 OK GO {button}").restart()
    assert (table.scores, table.says("Bo's hand?")) == (scores, True)
    assert table.press("GO GO P1").says("Ann's crib? 1")


@pytest.mark.parametrize("points", [1, 2, 3])
def test_the_dealer_pegs_the_last_card_after_ok(board, points):
    table = board().press(f"P1 2 P2 OK {points} P1").restart()
    assert (table.scores, table.says("Bo's hand?")) == ([points, 2], True)


def test_a_hand_out_of_turn_is_still_refused():
    assert "Wrong dealer?" in BareTable().press(SHOW + "8 P1").refused
    assert "Wrong dealer?" in BareTable().press(SHOW + "0 P2 GO 1 P2").refused


def test_a_late_last_card_can_be_checked():
    table = BareTable().press("P1 2 P2 OK 3 P1 CHECK 4 9 GO")
    assert (table.verdict, table.scores) == ({"claimed": 3, "actual": 1}, [1, 2])
    assert table.press("OK").says("Bo's hand?")


def test_a_jack_as_the_starter_brings_a_reminder_of_heels():
    table = BareTable().press(SHOW + "0 P2 J 2 4 6 8")
    assert table.says("Heels? J, then P1")
    assert (table.press("J P1").scores, table.says("Heels?"), table.says("Ann's hand?")) == (
        [3, 2],
        False,
        True,
    )


@pytest.mark.parametrize("heels", ["J P1", "2 P1"])
def test_heels_that_was_pegged_brings_none(heels):
    assert not BareTable().press(f"P1 {heels} 1 P2 OK 0 P2 J 2 4 6 8").says("Heels?")


def test_what_suits_might_add_ends_the_count():
    table = BareTable().press(SHOW + "9 P2 5 4 6 9 K")
    assert table.press("DOWN").says("A flush would be more")


@pytest.mark.parametrize("order", [1, -1])
def test_a_hand_given_to_the_other_player_leaves_the_first_to_be_called(board, order):
    table = board().press(SHOW + "9 P2 5 4 6 9 K OK")
    for path in [("Entries", "Bo's hand", "Give it to Ann"), ("The deal", "Set the dealer", "Bo")][::order]:
        table.menu(*path)
    assert (table.restart().scores, table.says("Bo's hand?")) == ([10, 2], True)
    assert table.press("0 P2 GO").says("Bo's crib?")


@pytest.mark.parametrize("keys", ["8 P1 CHECK 5 7 7 8 2", "8 P1 7 7 8 2 CHECK 5 7 7 8 2"])
def test_a_starter_put_right_recounts_the_hand_before(board, keys):
    # With a 2 for the 5, Bo's 9 was cut to 4.
    table = board().press(SHOW + "9 P2 2 4 6 9 K OK OK")
    assert table.scores == [1, 6]
    table.press(keys)
    assert (table.scores, table.says("Recount: Bo 9")) == ([9, 11], True)
    assert table.restart().scores == [9, 11]
    assert table.menu("Entries", "Mended: Bo 9 (was 4)", "Strike it").scores == [9, 2]


def test_a_recount_takes_back_a_penalty_and_leaves_a_hand_that_was_mended():
    wrong = SHOW + "9 P2 2 4 6 9 K OK OK "
    assert BareTable(overclaim="penalty").press(wrong + "8 P1 CHECK 5 7 7 8 2").scores == [9, 11]
    table = BareTable().press(wrong).menu("Entries", "Bo's hand", "Change").press("7 OK")
    assert table.press("8 P1 CHECK 5 7 7 8 2").scores == [9, 9]


PLAYED = "P1 {} 7 8 9 GO GO K 7 Q GO GO K 9 "


@pytest.mark.parametrize("keys", ["CHECK 5 7 8 7 K 8 P2", "8 CHECK 5 7 8 7 K P2", "8 P2 CHECK 5 7 8 7 K"])
def test_a_wrong_card_is_keyed_again_at_the_show(keys):
    table = BareTable(check="cards").press(PLAYED.format(5) + keys)
    assert table.verdict == {"claimed": 8, "actual": 8}


def test_a_starter_that_was_no_jack_takes_heels_back():
    table = BareTable(check="cards").press(PLAYED.format("J"))
    ann = table.scores[0]
    assert table.press("CHECK 5 7 9 7 K 4 P2").scores[0] == ann - 2


@pytest.mark.parametrize("rules", [{}, {"overclaim": "penalty"}])
@pytest.mark.parametrize("hand", ["9 P2 5 4 6 9 K", "8 P2 K 2 4 6 8 OK"])
def test_every_verdict_says_how_to_key_the_cards_again(rules, hand):
    assert BareTable(**rules).press(SHOW + hand).says("CHECK")


def test_a_refused_key_keeps_the_redo():
    table = BareTable().press("P1 2 P2 UNDO K")
    assert table.refused
    assert table.press("UP").scores == [0, 2]


@pytest.mark.parametrize("key", ["GO", "K"])
def test_the_start_screen_says_how_to_get_more_players_after_an_undo(key):
    table = BareTable().press("P1 UNDO")
    assert table.says("↑ puts it back GO ↑ 3 players")
    assert table.press(key).press("UP").scores == [0, 0, 0]


def test_a_check_says_how_to_add_the_entry_before_after_an_undo():
    table = BareTable(check="challenge").press("P1 2 P1 1 P1 CHECK 3 UNDO")
    assert table.says("GO ↑ add the 2 before")
    assert table.press("GO UP").says("Ann claims 3")


def test_undoing_a_change_of_checking_changes_later_games_back(board):
    table = board().press("P1").menu("Checking", "Every card").restart()
    assert table.press("UNDO").journal.choices()["cribbage.check"] == "hands"
    assert table.press("UP").journal.choices()["cribbage.check"] == "cards"


@pytest.mark.parametrize("hands", ["29 P2 GO", "0 P2 GO 0 P1 GO 29 P1 GO"])
def test_a_misdeal_after_a_win(board, hands):
    table = board(head_start=[100, 100]).press(SHOW + hands)
    assert table.phase == "over"
    assert table.menu("Misdeal").says("go back to 100-100")
    assert (table.press("OK").restart().phase, table.scores, table.dealer) == ("play", [100, 100], 1)
    assert table.menu("Entries").refused


def test_a_misdeal_after_the_last_round(board):
    table = board(game="ascenseur", players=3, top=1).press("P3 1 OK 0 OK 1 OK 1 OK 0 OK OK OK MENU")
    table.choose("Misdeal").press("OK")
    assert (table.restart().phase, table.scores, table.round) == ("bids", [0, 0, 0], 1)


@pytest.mark.parametrize(
    ("players", "keys", "seat", "scores"),
    [(2, "K Q 5 GO GO 3", 1, [0, 2]), (3, "K Q 5 GO GO GO 3", 2, [2, 0, 2])],
)
def test_a_false_go_is_wound_back_with_one_key(board, players, keys, seat, scores):
    table = board(check="cards", players=players).press("P1 2 " + keys)
    assert table.screen[0] == "False go!"
    table.press("CHECK").restart()
    assert (table.count, table.turn) == (25, seat)
    assert table.scores == scores


def test_a_false_go_may_be_let_stand():
    table = BareTable(check="cards").press("P1 2 K Q 5 GO GO 3 OK")
    assert (table.scores, table.count, table.says("Ann's go was false")) == ([0, 1], 3, True)


def test_the_lists_show_the_deal_what_a_mend_changed_and_muggins():
    table = BareTable(missed="muggins").press(SHOW + "6 P2 5 7 7 8 2 2 P1 0 P1 GO 0 P1 GO 4 P2")
    table.menu("Entries", "Bo pegged 4", "Change").press("2 OK")
    listed = [entry.text for entry in details(table.view).entries]
    assert {"Deal 2 · Mended: Bo 2 (was 4)", "Deal 1 · Bo 6, muggins 2"} <= set(listed)
    assert table.menu("Entries").screen[:2] == ["Deal 2  1/6", "> Mended: Bo 2 (was 4)"]
    assert table.press("DOWN").screen[0] == "Deal 1  2/6"


def test_the_list_of_a_trick_game_shows_what_a_mend_changed():
    table = (
        BareTable(game="ascenseur", players=3)
        .press("P3 1 OK")
        .menu("Entries", "Round 1", "Ann bid")
        .press("0 OK")
    )
    assert details(table.view).entries[0].text == "Round 1 · Round 1 mended: Ann bid 0 (was 1)"


def test_the_last_card_is_not_called_a_go():
    assert BareTable(check="cards").press(PLAYED.format(5)).says("Last card for 1")
