"""Where features meet: a learner, the board's own game, the voice, large print and undo."""

import re

import pytest

from tests.support.play import BareTable

ALL, LARGE = {"voice.say": "all"}, {"display.large_print": True}
SHORT = "P1 1 P1 OK 7 P2 5 4 6 9 K OK "
# The player keeps 6 7 10 Q and lays the last card, with the board's hand next to be counted.
PLAYED_OUT = "P1 2 3 OK OK 6 OK 7 OK GO OK 0 OK Q "


@pytest.mark.parametrize(
    ("script", "clue"), [(SHORT, "Look for another fifteen"), ("P1 2 P2 CHECK 4 6 5 OK", "Look for a run")]
)
def test_large_print_keeps_a_learners_clue(script, clue):
    table = BareTable(learners=[2], **LARGE).press(script)
    assert (len(table.page.turns), table.says(clue), table.says("More than")) == (1, True, True)


@pytest.mark.parametrize("large", [{}, LARGE])
def test_a_learner_against_the_board_has_the_suits_to_look_at(large):
    table = BareTable(opponent="fair", seed=1, learners=[1], **large).press(PLAYED_OUT + "OK OK 0 P1 OK 0 P1")
    assert (table.says("[K♥] 2♠ 3♣ 8♦ 8♥"), table.says("Look for a")) == (True, True)


@pytest.mark.parametrize("total", [19, 27, 99])
def test_a_second_try_that_no_hand_makes_is_refused_and_not_used_up(total):
    table = BareTable(learners=[2]).press(f"{SHORT} {total} P2")
    assert (bool(table.refused), table.scores) == (True, [1, 0])
    assert table.press("9 P2").says("Right!")


REKEYED = "P1 5 7 8 9 GO GO K 7 Q GO GO K 9 14 CHECK 5 7 9 7 8 "


def test_undo_after_rekeying_a_hand_takes_back_its_last_card_and_keeps_the_claim():
    table = BareTable(check="cards").press(REKEYED + "UNDO 6 P2")
    assert (table.says("[5] 7 9 7 6"), table.verdict["claimed"]) == (True, 14)


def test_a_refusal_after_rekeying_a_hand_leaves_no_extra_step_to_undo():
    table = BareTable(check="cards").press(REKEYED + "P1").press("8 P1").press("UNDO")
    assert table.says("[5] 7 9 7 _")


def test_the_start_screen_counts_one_player_against_the_board():
    table = BareTable().press("DOWN")
    assert (table.says("One player, to 121"), table.says("2 players, to")) == (True, False)


def test_lowball_offers_only_the_tables_that_can_play_it():
    table = BareTable(lowball=True, missed="given")
    assert [table.says(text) for text in ("Play the board", "3 players", "given")] == [False] * 3
    assert table.press("UP").says("1+3 against 2+4")


def test_a_loss_to_the_board_points_to_the_review():
    def ended(winner):
        table = BareTable(opponent="fair", seed=1).press("P1")
        return table.menu("Move a peg", winner, "Forward").press("121 OK")

    assert [ended(winner).says("The page tells you why") for winner in ("Board", "Ann")] == [True, False]


def test_three_partners_are_spoken_of_as_a_list_and_in_the_plural():
    table = BareTable(players=6, check="challenge", **ALL).press("2 OK 4 P1 CHECK")
    assert table.said.startswith("Ann, Cy and Ed claim 4.")


def test_a_mended_round_is_announced_once():
    table = BareTable(game="whist22", players=3).press("3 OK 5 OK 1 OK 1 OK 1 OK 1 OK OK OK")
    said = table.menu("Entries", "Round 1", "Ann bid").press("1 OK").said
    assert said == "Round 1 mended. Ann bid 1 (was 5). Ann 10, Bo 10, Cy 8."


def test_a_learners_first_try_is_what_new_cards_are_held_to():
    table = BareTable(learners=[2], overclaim="penalty").press("P1 1 P1 OK 4 P2 5 4 6 9 K OK 12 P2")
    table.press("CHECK 5 2 4 8 K OK")
    assert (table.verdict, table.scores) == ({"claimed": 4, "actual": 4}, [1, 4])


def test_the_voice_does_not_call_the_last_card_a_go():
    table = BareTable(opponent="fair", seed=1).press(PLAYED_OUT)
    assert "A run of three is three, and last card is four." in table.said


def test_the_voice_reads_the_boards_cards_as_it_counts_them_and_not_the_players():
    table = BareTable(opponent="fair", seed=1, **ALL).press(PLAYED_OUT)
    assert "6 of" not in table.said
    assert re.match(
        r"Board's hand. Starter: king of hearts. Ace of \w+. 4 of .* jack of \w+. It is 8.",
        table.press("OK").said,
        re.I,
    )


def test_large_print_does_not_cut_short_what_is_said_of_a_false_go():
    script = "P1 5 K Q 5 GO 2 GO 3"
    said = BareTable(check="cards", **LARGE).press(script).said
    assert ("others peg 2" in said, said) == (True, BareTable(check="cards").press(script).said)


def test_a_late_go_is_undone_whole_and_can_be_keyed_again(board):
    table = board().press("P1 2 P2 OK GO P2 UNDO")
    assert (table.scores, table.says("Took back Bo's 1"), table.says("Bo's hand?")) == ([0, 2], True, True)
    assert table.press("UP").scores == [0, 3]
    table.restart().press("UNDO").restart().press("GO P1")
    assert (table.scores, table.says("Bo's hand?")) == ([1, 2], True)


@pytest.mark.parametrize("rules", [{"variant": "five-card"}, {"players": 6}])
def test_more_players_are_offered_only_where_there_is_room(rules):
    assert BareTable().press("P1 UNDO").says("GO ↑")
    assert not BareTable(**rules).press("P1 UNDO").says("GO ↑")


def test_the_start_screen_against_the_board_offers_no_cut(board):
    table = board(opponent="fair")
    assert table.screen[-3:] == ["P2: the board deals", "Dealer: your button", "↑ 2 players  CHECK: level"]
    assert table.press("P2").says("Board deals")
