"""Results around mends, moved pegs, misdeals and matches."""

import pytest

from pegboard.cli.main import main
from pegboard.common.records import as_json
from pegboard.games.registry import REPORTS
from pegboard.store import history
from pegboard.table.view.page import panels
from tests.support.play import BareTable
from tests.support.stored import games_in

ROUND = "P3 1 OK 0 OK 1 OK 1 OK 0 OK OK OK "
"""Of Ascenseur for three: 11, 10 and -1."""
ANN_WINS = "P1 1 P1 OK "
NEAR = {"head_start": [120, 100]}


def past_sheet(table):
    with table.journal.reading() as db:
        return history.one_game(db, REPORTS, games_in(table.journal)[0]["id"])[1].sheet


def end_it(table):
    return table.menu("New game", "End it").press("OK")


def choose(table, changes):
    table.mock.core.choose(changes, table.mock.now)
    return table


def test_a_mended_bid_changes_its_rounds_line_in_history(board):
    table = (
        board(game="ascenseur", players=3).press(ROUND).menu("Entries", "Round 1", "Ann bid").press("0 OK OK")
    )
    (row,) = past_sheet(end_it(table))
    assert (row.bids[0], row.tricks[0], row.scores, table.scores) == (0, 1, [-1, 10, -1], [-1, 10, -1])


def test_a_moved_peg_has_a_line_of_its_own(board):
    table = (
        board(game="ascenseur", players=3).press(ROUND).menu("Move a peg", "Bo", "Forward").press("5 OK OK")
    )
    table.press("0 OK 0 OK 0 OK 2 OK 0 OK OK OK")
    live = table.mock.core.snapshot.panels().sheet
    assert [(row.round, row.moved, row.scores) for row in live[:3]] == [
        (1, None, [11, 10, -1]),
        (None, [0, 5, 0], [11, 15, -1]),
        (2, None, [21, 13, 9]),
    ]
    assert past_sheet(end_it(table)) == live[:3]


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({"names": ["Cy", "Di"]}, [0, 0]),
        ({"names": ["Ann", "Di"]}, [0, 0]),
        ({"cribbage.match": 3}, [0, 0]),
        ({"names": ["bo", "ANN"]}, [0, 2]),
        ({"cribbage.missed": "muggins"}, [2, 0]),
    ],
)
def test_match_points_follow_the_players_and_new_ones_start_afresh(board, changes, points):
    table = choose(board(**NEAR).press(ANN_WINS * 2), changes)
    assert table.game_points == table.press("P1").restart().game_points == points


@pytest.mark.parametrize(("names", "points"), [(["Cy", "Di"], [0, 0]), (["Bo", "Ann"], [0, 2])])
def test_so_they_do_if_the_names_change_once_the_game_has_begun(board, names, points):
    table = choose(board(**NEAR).press(ANN_WINS * 2 + "P1"), {"names": names})
    assert table.restart().game_points == points


def test_naming_players_who_had_no_names_keeps_their_match(board):
    assert choose(board(names=[], **NEAR).press(ANN_WINS), {"names": ["Ann", "Bo"]}).game_points == [1, 0]


@pytest.mark.parametrize(("names", "points"), [("Bo Ann Di Cy", [0, 1]), ("Ann Cy Bo Di", [0, 0])])
def test_partners_keep_their_match_only_together(board, names, points):
    assert choose(board(players=4, **NEAR).press(ANN_WINS), {"names": names.split()}).game_points == points


def test_the_loser_deals_wherever_they_sit(board):
    assert (
        board(**NEAR).press(ANN_WINS).menu("Names", "Player 1", "Bo").press("MENU").says("Bo lost, so deals")
    )
    assert not choose(board(**NEAR).press(ANN_WINS), {"names": ["Cy", "Di"]}).says("lost")


def test_a_match_that_is_won_leaves_the_start_screen():
    table = BareTable(match=1, **NEAR).press(ANN_WINS)
    assert (table.screen[0], table.game_points) == ("Cribbage", [0, 0])


@pytest.mark.parametrize(("way", "score"), [("Forward", 13), ("Back", 3)])
def test_a_moved_peg_stays_through_a_misdeal(way, score):
    table = BareTable(head_start=[0, 8]).press("P1 2 P2").menu("Move a peg", "Bo", way).press("5 OK")
    assert table.menu("The deal", "Misdeal").press("OK").scores == [0, score]


def test_a_misdeal_asks_where_an_unmarked_deal_began(board):
    table = board(check="challenge").press("P1 2 P2 12 P2 8 P1 6 P1 3 P2 9 P1 16 P2 2 P1 4 P2")
    assert table.menu("The deal", "Misdeal").says("OK: back to 25-33")
    assert table.choose("Ann pegged 2").restart().scores == [23, 33]
    assert table.menu("Entries").screen[1] == "> Bo pegged 16"
    assert table.press("MENU 1 P1").menu("The deal", "Misdeal").press("OK").scores == [23, 33]


def test_a_misdeal_of_a_few_entries_offers_them_all():
    table = BareTable(check="challenge").press("P1 2 P2 1 P1").menu("The deal", "Misdeal")
    assert table.press("OK").scores == [0, 0]


def test_the_last_out_ranks_highest_and_is_shown_as_out():
    # Ann goes out first, on zero. Bo goes out later, and further below.
    table = BareTable(game="whist22", players=3, lives=1).press("P3 2 OK 4 OK 0 OK 1 OK 4 OK OK OK")
    table.press("0 OK 0 OK 0 OK OK OK")
    assert table.screen[:3] == ["Cy wins", "Cy 1  Bo out", "Ann out"]


def test_a_win_with_everyone_out_says_why():
    table = BareTable(game="whist22", players=3, lives=1).press("P3 0 OK 0 OK 0 OK 1 OK 2 OK OK OK")
    assert table.says("Ann wins Ann out 0 Bo out -1 Cy out -1 Least far below 0 wins")


@pytest.mark.parametrize("key", ["MENU", "UNDO"])
def test_a_mend_that_does_not_add_up_says_that_it_is_not_saved(key):
    table = (
        BareTable(game="ascenseur", players=3)
        .press(ROUND)
        .menu("Entries", "Round 1", "Bo took")
        .press("1 OK")
    )
    assert table.says("Sum 2, not 1")
    assert table.says("Not saved")
    assert "Not saved. The tricks made 2, not 1" in table.press(key).refused
    assert table.scores == [11, 10, -1]


@pytest.mark.parametrize("changes", [{"game": "ascenseur"}, {"cribbage.players": 3}])
def test_the_menu_closes_when_the_page_changes_the_game(board, changes):
    table = choose(board().menu("Coach"), changes)
    assert table.says("Dealer")
    assert table.press("1 OK").dealer == 1


@pytest.mark.parametrize(
    ("check", "keys", "doubt"),
    [
        ("hands", "", "as Ann starts to deal"),
        ("hands", "2 P1", "Before this deal"),
        ("challenge", "2 P1", "if Bo deals next"),
    ],
)
def test_the_odds_say_what_they_are_of(check, keys, doubt):
    table = BareTable(check=check).press("P1 " + keys)
    assert bool(as_json(panels(table.view))["coach"]["odds_from"]["doubt"]) == bool(keys)
    assert table.menu("Coach", "Odds").says(doubt)


def test_a_misdeal_does_not_take_back_twice_what_a_moved_peg_took_back():
    table = BareTable(head_start=[0, 8]).press("P1 6 P2").menu("Move a peg", "Bo", "Back").press("6 OK")
    assert table.menu("The deal", "Misdeal").press("OK").scores == [0, 8]


def test_history_shows_the_mend_the_move_and_who_was_out(board, tmp_path, capsys):
    table = board(folder=tmp_path, game="ascenseur", players=3).press(ROUND)
    table.menu("Entries", "Round 1", "Ann bid").press("0 OK OK").menu("Move a peg", "Bo", "Forward").press(
        "5 OK OK"
    )
    choose(end_it(table).press("OK"), {"game": "whist22", "whist22.players": 3, "whist22.lives": 1})
    table.press("P3 2 OK 4 OK 0 OK 1 OK 4 OK OK OK 0 OK 0 OK 0 OK OK OK")
    for game in games_in(table.journal):
        assert main(["history", game["id"], "--data", str(tmp_path)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Cy 1, Bo out, Ann out" in said
    assert "1 1 -1 (1/0) 10 (0/0) -1 (0/1) Moved 15 (+5)" in said
