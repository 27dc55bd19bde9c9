"""House rules, and the named sets of them."""

import pytest

from pegboard.service.config import default_settings, load_settings
from pegboard.settings.change import SettingsError
from pegboard.table.view.page import options
from tests.support.play import BareTable, settings_with


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ({"per_trick": 5, "bonus": 5}, [10, 5, -5]),
        ({"per_trick": 10, "bonus": 20}, [30, 20, -10]),
        ({"per_trick": 5, "miss": "tricks"}, [15, 10, 0]),
    ],
)
def test_what_a_trick_is_worth(board, rules, scores):
    table = board(game="ascenseur", players=3, **rules).press("P3 1 OK 0 OK 1 OK 1 OK 0 OK OK")
    assert table.restart().scores == scores


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ({"top": 12, "bottom": 9, "order": "down-up"}, [12, 11, 10, 9, 10, 11, 12]),
        ({"deck": 60, "order": "up"}, list(range(1, 16))),
        ({"players": 2, "deck": 104, "order": "down", "bottom": 51}, [52, 51]),
    ],
)
def test_the_hands_that_are_dealt(rules, hands):
    assert settings_with("ascenseur", **rules).rules["ascenseur"].hands == hands


def test_ascenseur_for_two():
    table = BareTable(game="ascenseur", players=3).press("DOWN P2 1 OK 1 OK 1 OK OK")
    assert table.scores == [11, -1]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"bottom": 14}, "cannot be dealt from 52 cards with ascenseur.players = 4: use 1 to 13"),
        ({"top": 5, "bottom": 6}, "does not go with ascenseur.top = 5: use 1 to 5"),
        ({"deck": 32, "top": 9}, "cannot be dealt from 32 cards"),
        ({"deck": 105}, "use 4 to 104"),
        ({"per_trick": -1}, "use 0 to 99"),
    ],
)
def test_a_rule_that_does_not_fit_is_refused_with_the_reason(rules, reason):
    with pytest.raises(SettingsError, match=reason):
        settings_with("ascenseur", **rules)


def test_the_menu_gives_the_reason_too():
    table = BareTable(game="ascenseur").menu("New game").choose("Fewest", "Another").press("14 OK")
    assert table.refused == "Out of range. Choose 1 to 13, or change: Players."


def test_any_miss_costs_one_life():
    table = BareTable(game="whist22", players=3, miss="one").press("P3 5 OK 1 OK 1 OK 0 OK 4 OK OK")
    assert table.scores == [9, 9, 10]


@pytest.mark.parametrize(
    ("check", "keys", "scores"),
    [
        ("hands", "GO P2", [120, 120]),
        ("hands", "1 P2", [120, 120]),
        ("hands", "J P1", [120, 120]),
        ("hands", "2 P2", [120, 121]),
        ("challenge", "GO P1", [120, 120]),
        ("challenge", "1 P1", [121, 120]),
        ("cards", "J", [120, 120]),
        ("cards", "2 K Q 9 GO GO", [120, 120]),
        ("cards", "2 K 5", [121, 120]),
    ],
)
def test_the_stinkhole(board, check, keys, scores):
    assert (
        board(stinkhole=True, head_start=[120, 120], check=check).press("P1 " + keys).restart().scores
        == scores
    )


def test_heels_counts_for_a_player_who_needs_two():
    assert BareTable(stinkhole=True, head_start=[119, 0]).press("P1 J P1").winners == [1]


@pytest.mark.parametrize(("loser", "shown"), [(100, "Spread: 21"), (90, "A skunk! Spread 31"), (0, "+121")])
def test_the_win_screen_has_the_spread(loser, shown):
    assert BareTable(head_start=[120, loser]).press("P1 1 P1").says(shown)


SETS = {
    "Club": ("cribbage", {"missed": "muggins", "overclaim": "penalty", "game_points": (2, 3, 3)}),
    "Pub": ("cribbage", {"variant": "five-card", "goal": 61}),
    "Wizard": (
        "ascenseur",
        {"per_trick": 10, "bonus": 20, "deck": 60, "hands": list(range(1, 16)), "hook_from": 0},
    ),
}


@pytest.mark.parametrize("name", SETS)
def test_a_set_of_rules_from_the_menu_or_a_flag_and_back_home(name):
    game, rules = SETS[name]
    table = BareTable(game=game).menu("New game").choose("Set of rules", name)
    for settings in (table.table.settings, load_settings(None, [f"rule_set={name}"])):
        assert (settings.game, {rule: getattr(settings.rules[game], rule) for rule in rules}) == (game, rules)
    assert table.says(f"Set of rules {name}")
    assert table.choose("Set of rules", "Home").press("OK").table.settings.rules == default_settings().rules


def test_a_set_belongs_to_one_game_and_asks_before_it_replaces_a_house_rule():
    table = BareTable(game="ascenseur", bonus=5, **{"whist22.lives": 3, "cribbage.missed": "muggins"})
    was = table.table.settings.rules
    table.menu("New game").choose("Set of rules")
    assert (table.says("Wizard"), table.says("Club")) == (True, False)

    assert table.choose("Home").says("It replaces: Exact bid bonus")
    assert table.press("UNDO").table.settings.rules == was
    table.choose("Home").press("OK")
    assert table.table.settings.rules == {**was, "ascenseur": default_settings().rules["ascenseur"]}


def test_a_rule_beside_a_set_stands_and_an_unknown_set_is_named():
    assert load_settings(None, ["cribbage.missed=given", "rule_set=club"]).rules["cribbage"].missed == "given"
    with pytest.raises(SettingsError, match="home, club, league, pub, wizard"):
        load_settings(None, ["rule_set=bar"])


@pytest.mark.parametrize("game", ["cribbage", "ascenseur", "whist22"])
def test_one_list_has_every_rule(game):
    table = BareTable(game=game).menu("New game")
    offered = [it for it in options(table.view) if it.group != "voice" and it.name != "language"]
    assert table.screen[0].endswith(f"1/{len(offered)}")
    assert table.press("CHECK").refused


def test_ascenseur_can_be_for_two():
    assert BareTable(game="ascenseur").menu("New game", "Players", "2").scores == [0, 0]
