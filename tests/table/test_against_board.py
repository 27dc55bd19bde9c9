"""A game against the board."""

import json
import re
from collections import Counter
from itertools import permutations

import msgspec
import pytest

from pegboard.cli.main import main
from pegboard.common.keys import RANK_KEYS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.opponent import dealing
from pegboard.settings.change import SettingsError
from pegboard_engine.analysis.expert import throw_cost
from pegboard_engine.cards import DECK, parse_card, parse_cards
from pegboard_engine.cribbage import show_points
from tests.support.against_board import next_keys, play_until
from tests.support.play import BareTable, settings_with
from tests.support.stored import backup_of, games_in

LEVELS = ["easy", "fair", "expert"]


def against(level="fair", seed=1, **rules):
    return BareTable(opponent=level, seed=seed, **rules).press("P1")


@pytest.mark.parametrize("level", LEVELS)
def test_a_whole_game_in_which_each_count_is_that_of_the_real_cards(level):
    table, counts = against(level, missed="given"), 0
    while not table.winners:
        before = table.table.keeper.now.latest.head.game
        table.press(next_keys(table.state))
        assert (table.refused, table.page.clipped) == (None, [])
        if table.verdict:
            seat, part = before.deal.call
            cards = dealing.counted(before, seat, part)
            assert table.verdict["actual"] == show_points(
                cards, dealing.dealt(before).starter, part == "crib"
            )
            counts += 1
    assert (max(table.scores), counts > 12, table.hand) == (121, True, None)


def test_the_deals_never_change_and_are_fair():
    assert " ".join(against().hand) == "2S 3C 6C 7H TC QS"
    deals = [dealing.shuffled(seed, deal) for seed in range(100) for deal in range(1, 53)]
    for cards in ([deal.hands[0] for deal in deals], [deal.hands[1] for deal in deals]):
        times = Counter(card for hand in cards for card in hand)
        # The 99.9th percentile of chi-squared with 51 degrees of freedom.
        assert sum((times[card] - 600) ** 2 / 600 for card in DECK) < 88


def test_without_a_seed_each_game_differs_but_an_undone_start_deals_the_same(board):
    table = board(opponent="easy")
    assert table.hand is None
    hand = table.press("P1").hand
    assert table.press("UNDO P2 UNDO").restart().press("P1").hand == hand
    assert table.menu("New game", "Abandon").press("OK P1").hand != hand


def test_a_power_cut_and_an_undo_come_back_to_the_same_cards(board):
    table = board(opponent="fair").press("P1")
    dealt = table.hand
    table.press(next_keys(table.state)).mock.settle()
    laying = table.state
    assert table.restart().state == laying
    assert (table.press("UNDO").phase, table.hand) == ("throw", dealt)
    table.press(next_keys(table.state)).mock.settle()
    assert table.state == laying


def test_the_board_takes_its_time_but_not_while_a_menu_is_open(board):
    table = board(opponent="fair", seed=1).press("P1")
    table.press(next_keys(table.state)).mock.wait(1)
    assert table.phase == "starter"
    table.mock.core.press(Key.MENU, table.mock.now)
    table.mock.wait(10)
    assert table.phase == "starter"
    table.press("MENU").mock.wait(2)
    assert (table.phase, table.count) == ("play", 0)
    table.mock.wait(1)
    assert (table.turn, table.count > 0) == (1, True)


def test_only_cards_that_are_held_and_fit_are_taken():
    table = against()
    missing = next(key for key in "23456789JQK" if key not in {card[0] for card in table.hand})
    assert table.press(missing).refused.startswith(f"No {missing}")
    play_until(table, lambda table: table.phase == "play" and table.turn == 1)
    assert "a card that fits" in table.press("GO").refused


def tap(table, code):
    card = parse_cards(code)[0]
    table.table.press(RANK_KEYS[card.rank], card.suit)
    table.look()
    return table


def test_each_tap_throws_or_lays_the_very_card():
    tables = (against(seed=seed) for seed in range(50))
    table = next(table for table in tables if len({card[0] for card in table.hand}) < 6)
    for thrown in permutations(table.hand, 2):
        after = tap(tap(table.fork(), thrown[0]), thrown[1])
        assert set(table.hand) - set(after.hand) == set(thrown)
        while after.turn != 1 or not after.view.scene.cards.playable:
            after.press("OK")
        for card in after.hand:
            assert set(after.hand) - set(tap(after.fork(), card).hand) == {card}


def test_down_on_the_start_screen_offers_one_player():
    table = BareTable()
    assert table.says("↓ Play the board")
    assert table.press("DOWN").says("Against the board: Fair")
    assert table.fork().press("DOWN").refused
    assert table.fork().press("CHECK").says("Against the board: Expert")
    assert table.fork().press("UP").table.settings.rules == BareTable().table.settings.rules
    assert (table.press("P1").phase, len(table.hand), table.says("Throw two cards")) == ("throw", 6, True)


def test_the_board_calls_muggins_but_not_on_a_learner():
    for learners, taken in (([], True), ([1], False)):
        table = play_until(
            against(seed=2, missed="muggins", learners=learners), lambda t: t.phase == "show" and t.turn == 1
        )
        before = table.press("OK").scores if table.verdict else table.scores
        table.press("0 P1" if taken else "0 P1 OK")
        actual = table.verdict["actual"]
        assert actual > 0
        assert table.scores == [before[0] + actual * (not taken), before[1] + actual * taken]


def test_its_hidden_cards_are_in_no_state_page_or_backup(board):
    table = board(opponent="expert", seed=3).press("P1")
    hidden = [str(card) for card in dealing.shuffled(3, 1).hands[1]]
    while table.phase != "show":
        snapshot = table.mock.core.snapshot
        told = msgspec.json.encode([snapshot.state, snapshot.details(), snapshot.panels()]) + backup_of(
            table.journal
        )
        face_up = [card for card in hidden if card in snapshot.panels().dealt.laid]
        assert len(face_up) == len(snapshot.panels().dealt.laid) - (
            4 - len(table.hand) if table.phase == "play" else 0
        )
        assert [card for card in hidden if re.search(rf"\b{card}\b", told.decode())] == face_up
        table.press(next_keys(table.state)).mock.settle()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_its_choices_do_not_change_with_the_players_hidden_cards(level, seed, monkeypatch):
    """The player's throw and last card are swapped for others, and the board plays as before."""

    def play(keys):
        table, seen = against(level, seed), []
        for script in keys:
            seen.append((table.press(script).count, table.scores, table.turn))
        return seen, table.table.keeper.now.latest.head.game.deal.thrown[1]

    table, keys = against(level, seed), []
    while table.phase == "throw" or len(table.hand) > 1:
        keys.append(next_keys(table.state))
        table.press(keys[-1])
    real, before = dealing.shuffled(seed, 1), play(keys)
    unseen = [real.hands[0][0], real.hands[0][-1], parse_card(table.hand[0])]
    used = {card.rank for card in (*real.hands[0], real.starter)}
    others = [card for card in DECK if card.rank not in used and card not in real.hands[1]][::5][:3]
    hand = tuple(sorted([*(card for card in real.hands[0] if card not in unseen), *others]))
    monkeypatch.setattr(dealing, "shuffled", lambda seed, deal: replace(real, hands=(hand, real.hands[1])))
    keys[0] = next_keys({"hand": list(map(str, others[:2])), "verdict": None, "turn": 1, "phase": "throw"})
    if "GO" in keys:
        keys, before = keys[: keys.index("GO")], (before[0][: keys.index("GO")], before[1])
    assert play(keys) == before


def test_a_script_of_keys_waits_for_the_board(tmp_path, capsys):
    table, keys = against(), ["P1"]
    while table.phase != "show":
        script = next_keys(table.state)
        keys += [script] * (table.turn == 1)
        table.press(script)
    (tmp_path / "keys").write_text(" ".join(keys))
    flags = ["--set", "cribbage.opponent=fair", "--set", "cribbage.seed=1", "--json"]
    assert main(["keys", str(tmp_path / "keys"), *flags]) == 0
    state = json.loads(capsys.readouterr().out)
    assert (state["scores"], state["verdict"]) == (table.press("OK").scores, table.verdict)


def test_it_is_for_two_and_choosing_it_makes_it_so():
    with pytest.raises(SettingsError, match="six-card cribbage for two"):
        settings_with(opponent="easy", players=3)
    table = BareTable(players=3).menu("New game").choose("Play the board", "Easy").press("MENU")
    assert table.says("Against the board: Easy")
    assert table.press("P2").says("Board•")


def test_the_menus_expert_plays_to_the_score():
    table = BareTable(head_start=[119, 113]).press("P1").menu("Coach").choose("Expert: own")
    assert table.press("2 5 6 8 9 Q").screen[0] in ("Throw 6 Q", "Throw 9 Q")
    assert table.says("wins")
    assert re.search(r"2 5 costs \d+\.\d%", " ".join(table.press("2 5").screen))
    between_games = BareTable().menu("Coach").choose("Expert: their").press("5 5 5 J 2 9")
    assert (between_games.screen[0], between_games.says("Pegging")) == ("Throw 2 9", True)


def test_such_games_are_counted_apart_and_history_prices_each_throw(board, tmp_path, capsys):
    table = board(folder=tmp_path, opponent="expert", seed=1, target=40).press("P1")
    while not table.winners:
        table.press(next_keys(table.state)).mock.settle()
    data = ["--data", str(tmp_path)]
    assert main(["stats", "--json", *data]) == 0
    stats = json.loads(capsys.readouterr().out)
    assert stats["cribbage"]["games"] == 0
    assert {player["label"] for player in stats["cribbage-against-board"]["players"]} == {
        "Ann",
        "The board (Expert)",
    }

    (game,) = games_in(table.journal)
    assert main(["history", game["id"], "--json", *data]) == 0
    own, boards, *_later = json.loads(capsys.readouterr().out)["throws"]
    assert (own["cards"], own["thrown"]) == (["2S", "3C", "6C", "7H", "TC", "QS"], ["2S", "QS"])
    assert own["points"] == pytest.approx(
        throw_cost(parse_cards("2S 3C 6C 7H TC QS"), parse_cards("2S QS"), dealer=True).points, abs=0.01
    )
    assert (own["win"] > 0, boards["win"], boards["thrown"]) == (True, 0, boards["best"])
    assert main(["history", game["id"], *data]) == main(["stats", *data]) == 0
    said = capsys.readouterr().out
    assert ("What cost Ann most" in said, "Cribbage against the board: 1 game" in said) == (True, True)


def test_the_screen_shows_suits_and_marks_the_card_that_check_is_on():
    table = against()
    assert table.says("2♠ 3♣ 6♣ 7♥ 10♣ Q♠")
    assert table.press("CHECK CHECK").says("2♠ >3♣")
    assert play_until(table.press("UNDO"), lambda table: table.verdict).view.scene.cards.hand[0].suit


def test_the_boards_last_card_is_shown_with_its_pile_before_the_hand_is_called():
    table = BareTable(opponent="fair", seed=1).press("P2 2 3 OK 6 OK 7 OK 0 OK GO OK Q OK")
    assert (table.says("J Q 5 25"), table.says("Last card for 1")) == (True, True)
    assert table.press("2 P1").verdict["claimed"] == 2


def test_so_is_a_card_with_which_the_board_wins():
    table = BareTable(opponent="fair", seed=1, head_start=[0, 120]).press("P2 2 3 OK 6 OK 7 OK")
    assert (table.winners, table.says("6 5 7 4 22"), table.press("OK").says("Board wins")) == (
        [2],
        True,
        True,
    )


@pytest.mark.parametrize(("dealer", "crib"), [("P1", "own crib"), ("P2", "their crib")])
@pytest.mark.parametrize("item", ["Throw to {}", "Expert: {}"])
def test_the_coach_advises_on_the_cards_that_were_dealt(dealer, crib, item):
    table = BareTable(opponent="fair", seed=1).press(dealer)
    ranks = {card[:-1].replace("T", "10") for card in table.hand}
    throw, *cards = table.menu("Coach", item.format(crib)).screen[0].split()
    assert (throw, len(cards), set(cards) <= ranks) == ("Throw", 2, True)
