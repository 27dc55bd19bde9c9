"""What the board says: the state's `said`."""

import random
import re

import pytest

from pegboard.common.card_text import Face
from pegboard.common.i18n import LANGUAGES, speaking
from pegboard.common.keys import Key
from pegboard.games.cribbage.words.spoken_count import number_in_words, spoken_count
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import message, spoken
from pegboard_engine.cards import RANKS, SUITS, Card
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.show import score_hand, score_ranks
from tests.support.against_board import next_keys
from tests.support.play import BareTable, Board, keys_of
from tests.support.seeing import see
from tests.support.tour import ROUTES, press_all

ALL = {"voice.say": "all"}
NINE = "Fifteen two, fifteen four, fifteen six, and a run of three is nine."


def heard(table, script):
    said = []
    for key in keys_of(script):
        table.press_key(key)
        said.append(table.said)
    return said


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        ((4, 6, 9, 13, 5), NINE[:-1]),
        ((7, 8, 1, 2, 4), "Fifteen two, fifteen four"),
        ((2, 2, 8, 10, 12), "A pair is two"),
        ((11, 12, 13, 13, 1), "A double run is eight"),
        ((10, 11, 12, 13, 13), "A double run of four is ten"),
        ((11, 12, 13, 13, 13), "A triple run is fifteen"),
        ((11, 12, 12, 13, 13), "A double double run is sixteen"),
        ((11, 12, 13, 1, 1), "A pair is two, and a run of three is five"),
        ((9, 9, 9, 2, 2), "A pair is two, and a pair royal is eight"),
        ((2, 4, 6, 8, 10), ""),
    ],
)
def test_a_hand_is_counted_as_players_count_it(ranks, words):
    assert spoken_count(score_ranks(ranks)) == words


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_count_ends_on_the_total(language):
    chance, deck = random.Random(language), [Card(rank, suit) for rank in RANKS for suit in SUITS]
    with speaking(language):
        assert len({number_in_words(number) for number in range(30)}) == 30
        for _hand in range(500):
            starter, *hand = chance.sample(deck[: chance.choice((20, 52))], 5)
            if scores := score_hand(hand, starter, False):
                assert spoken_count(scores).endswith(f" {number_in_words(total(scores))}")


def test_by_default_it_says_points_verdicts_a_wrong_hands_count_and_the_winner():
    table = BareTable(head_start=[115, 0])

    assert heard(table, "P1 2 P2 K UNDO UP") == [
        None,
        None,
        "Bo pegged 2.",
        None,
        "Took back Bo's 2.",
        "Bo pegged 2.",
    ]
    assert set(heard(table, "OK 8 P2 5 4 6 9")) == {None}
    assert table.press("K").said == f"1 short. It is 9. Bo pegs 8. {NINE}"
    assert table.press("OK 4 P1 J 2 3 9").said == "At least 4. Ann pegs 4."
    assert table.press("DOWN").said == "Fifteen two, fifteen four."
    assert table.press("OK 2 P1 K 2 4 7").said == "Right! Ann pegs 2. Ann wins."
    assert table.press("OK").said.startswith("Ann wins. Ann 121, Bo 10. A double skunk!")


def test_everything_adds_prompts_right_counts_refusals_and_the_menu():
    table = BareTable(**ALL)

    assert table.press("P1").said == "Ann deals. Points, your button. Or press once per hole."
    assert table.press("1 P1 OK").said == "On to the hands. Bo's hand? Points, then your button."
    assert table.press("9").said == "9."
    assert table.press("P1").said.startswith("Not yours. Bo counts now.")
    assert table.press("9 P2 5 4 6 K").said == "King. Key card 4 of 4."
    assert NINE in table.press("9").said
    assert table.press("MENU").said == "Menu. Entries. Up or down then OK. UNDO: back."
    assert table.press("DOWN").said == "Move a peg."


def test_off_says_nothing():
    assert set(heard(BareTable(**{"voice.say": "off"}), "P1 2 P2 DOWN OK 8 P2 5 4 6 9 K")) == {None}


def test_a_card_that_scores_twice_is_counted_and_partners_win_together():
    table = BareTable(check="cards", players=4, head_start=[0, 111])

    assert table.press("P1 2 5 5").said == "Cy: Pair for 2."
    assert table.press("5").said == "Fifteen two, and a pair royal is eight. Di pegged 8."
    assert "Bo and Di win." in table.press("1 2 2 2").said


@pytest.mark.parametrize(("share", "language"), list(enumerate(LANGUAGES)))
def test_everything_answers_every_key_in_words_alone(share, language):
    for changes, route in ROUTES[share :: len(LANGUAGES)]:
        table = BareTable(language=language, **ALL | changes)
        for _key in press_all(table, re.sub("[|!]", " ", route)):
            said = table.step.said()
            assert said, (route, table.screen)
            assert not re.search(r"[↑↓→•_*{}\n\ue000-\uf8ff]|\.\.|\d/\d", said), said


@pytest.mark.parametrize("level", ["scores", "all"])
def test_nothing_is_given_away_while_muggins_is_open(level):
    def until_the_call(last_card):
        table = BareTable(missed="muggins", **{"voice.say": level}).press("P1 1 P1 OK")
        said = heard(table, f"6 P2 5 4 4 {last_card} 9 DOWN 2 UNDO")
        assert table.says("Muggins?")
        del said[5]  # The card that differs, read back as it is keyed.
        return said, table.press("OK").verdict

    (short, verdict), (over, other) = until_the_call(6), until_the_call(8)
    assert short == over
    assert verdict["actual"] > 6 > other["actual"]


def test_against_the_board_a_listener_hears_their_cards_and_the_one_under_the_cursor():
    table = BareTable(opponent="fair", seed=1, **ALL)

    held = "2 of spades, 3 of clubs, 6 of clubs, 7 of hearts, 10 of clubs, queen of spades"
    assert f"You hold {held}. Throw two cards. To your crib." in table.press("P1").said
    assert table.press("CHECK CHECK").said == "3 of clubs, chosen."
    assert held in table.press("UNDO DOWN").said
    assert "Board laid 4. The count, 4. You hold 6 of clubs" in table.press("2 3 OK OK").said


def test_a_screen_reader_is_told_the_card_and_the_prompt_whatever_the_voice_says():
    table = BareTable(check="cards").press("P1 5 7 8")

    assert table.said == "Ann: Fifteen for 2."
    assert table.step.told().startswith("Ann laid 8. Ann: Fifteen for 2. The count, 15. Bo: key your card.")


def test_against_the_board_a_count_is_said_only_while_cards_are_laid():
    table, phases = BareTable(opponent="easy", seed=1, **ALL).press("P1"), []
    while table.phase != "show" or table.turn != 1:
        if "The count" in table.press(next_keys(table.state)).said:
            phases.append(table.phase)

    assert set(phases) == {"play"}


def test_a_checked_hand_that_is_put_back_without_its_verdict_is_said():
    assert BareTable().press("P1 1 P1 OK 8 P2 5 4 6 9 K OK UNDO UP").said == "Bo's hand: 8."


def test_a_choice_that_is_taken_back_and_a_new_dealer_are_said():
    table = BareTable(**ALL).press("P1 1 P1 OK 9 P2 5 4 6 9 K 8 P1 7 7 8 2 5 P1 J 2 2 9")

    chosen, unchosen, _again, _verdict, next_deal = heard(table, "J J J OK OK")
    assert chosen.startswith("Jack: yes, nobs, chosen.")
    assert unchosen.startswith("Jack: yes, nobs, not chosen.")
    assert next_deal.startswith("Bo deals. Points")


@pytest.mark.parametrize(
    ("changes", "script", "words"),
    [
        ({"language": "fr"}, "P1 1 P1 OK 8 P2 5 4 6 9 K", "C’est 9. Bo marque 8."),
        ({"language": "nl", "check": "cards"}, "P1 5 7 8", "Ann: Vijftien voor 2."),
        ({"language": "nl", "players": 4}, "P1 2 P2", "Bo en Di kregen 2."),
        ({"players": 3, "overclaim": "penalty"}, "P3 1 P1 OK 12 P1 5 4 6 9 K OK", "Bo and Cy peg 3."),
        ({"check": "cards"} | ALL, "P1 5 7 8 9 7 2 K 4 3", "Starter: 5. 7. 9. 2. 4. Bo's hand?"),
        ({"game": "ascenseur", "players": 3} | ALL, "3 OK", "Cy deals. Round 1 of 33, 1 card. Ann bids? Bid"),
        ({"game": "ascenseur", "players": 3} | ALL, "3 OK 1 OK 0 OK", "Cy bids? Not 0."),
    ],
)
def test_what_the_screen_shortens_is_said_in_full(changes, script, words):
    assert words in BareTable(**changes).press(script).said


def test_with_a_camera_it_reads_the_prompt_that_is_shown_and_what_the_cards_change(board):
    table = board(**ALL)

    def after(cards):
        table.mock.speech()
        see(table, cards)
        return [(speech.text, speech.cuts) for speech in table.mock.speech()]

    table.press("P1")
    assert after("JD") == [("Heels? jack, then P1.", False)]
    after("5D")
    assert "Starter: 5 of diamonds. Show or key the cards" in table.press("1 P1 OK 9 P2").said
    assert after("5D 7H 7S") == [("7 of hearts. 7 of spades. Too few: 2 of 4 cards.", False)]
    assert after("5D 7H 7S") == []


def test_a_script_hears_its_own_key_as_well_as_the_boards_reply(board):
    assert (
        board(opponent="fair", seed=1)
        .press("P1 2 3 6 7")
        .mock.state()["said"]
        .startswith("Ann laid 7. Ann: Run for 4.")
    )


@pytest.mark.parametrize(("level", "advised"), [("all", True), ("scores", False)])
def test_the_coach_speaks_only_to_one_who_hears_everything(level, advised):
    table = BareTable(**{"voice.say": level}).menu("Coach", "Throw to own crib").press("5 5 J Q 2 3")

    assert (table.said or "").startswith("Throw 2, 3. Worth") == advised


@pytest.mark.parametrize("name", ["Ann J", "A", "<b>{0}", "x+1 ↑ 2/3"])
def test_a_name_is_said_as_it_is_written(name):
    assert BareTable(names=[name, "Bo"]).press("P2 2 P1").said == f"{name} pegged 2."


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "A {card}: {points}, ↑", "A queen of hearts: minus 3, up"),
        ("fr", "D’abord {card} → {points}", "D’abord dame de cœur, moins 3"),
        ("nl", "V of {card}, {points}", "V of harten vrouw, min 3"),
    ],
)
def test_cards_and_signs_are_read_as_words_and_other_letters_are_left_alone(language, text, words):
    assert spoken(message(text, card=Face(12, "H"), points=-3), Names(language)) == words


def test_a_number_is_kept_apart_from_a_name_that_ends_in_one():
    table = BareTable(names=[]).press("P1 6 P2 DOWN")

    assert table.said.startswith("Player 1: 0, Player 2: 6.")
    assert table.screen[0] == "Player 1: 0  Player 2: 6"


def test_the_last_player_out_is_said_in_whole_words():
    table = BareTable(game="whist22", players=5, lives=1, language="fr")

    assert "éliminé, à moins 2" in table.press("P1" + " 4 OK" * 5 + " 1 OK" * 4 + " OK").said


def test_down_says_the_scores_in_seat_order_and_whose_turn_it_is():
    table = BareTable(head_start=[6, 11]).press("P1 1 P2 DOWN")

    assert (table.said, table.screen[0], table.refused) == ("Ann 6, Bo 12. Ann deals.", "Ann 6  Bo 12", None)
    assert table.press("OK DOWN").said == "Ann 6, Bo 12. Bo's turn."
    assert table.press("8 DOWN").refused
    assert (
        BareTable(check="cards", players=4).press("P1 2 K DOWN").said
        == "Ann and Cy 0, Bo and Di 0. Cy's turn."
    )


@pytest.mark.parametrize("script", ["P1 2 P2", "P1 2 P2 UNDO", "P1 2 P2 OK", "P1 2 P2 OK 8 P2 5 4 6 9 K OK"])
def test_down_changes_the_meaning_of_no_key_after_it(script):
    table = BareTable().press(script)
    for key in Key:
        direct, after_down = table.fork(), table.fork().press("DOWN")
        direct.press_key(key)
        after_down.press_key(key)
        assert after_down.state == direct.state


def test_in_a_trick_game_down_speaks_the_standings():
    table = BareTable(game="ascenseur", players=3).press("P1 0 OK 1 OK 1 OK 0 OK 1 OK OK")

    assert table.said == "After round 1, points. Cy 11, Bo 10, Ann minus 1."
    assert table.press("OK").said is None
    assert table.press("DOWN").said == "After round 1, points. Cy 11, Bo 10, Ann minus 1."


def test_the_keys_that_the_manual_gives_turn_everything_on():
    assert BareTable().press("MENU UP OK OK DOWN OK").table.settings.voice.say == "all"


def test_the_menu_has_the_settings_and_a_new_language_is_spoken_at_once():
    table = BareTable().menu("Board").choose("Voice", "Everything")

    assert "Voice, All" in table.said
    assert table.choose("Volume", "2").table.settings.voice.volume == 2
    assert table.choose("Large print", "On").table.settings.display.large_print
    assert "Langue, Français" in table.choose("Language", "Français").said


@pytest.mark.parametrize(
    ("level", "words"), [("scores", None), ("all", "Points, your button. OK: count the hands.")]
)
def test_the_key_that_wakes_the_board_says_where_it_is_only_to_one_who_hears_everything(level, words):
    board = Board(**{"voice.say": level}).press("P1 2 P2")
    board.mock.wait(4000)

    assert board.press("OK").said == words
    board.close()


def test_the_boards_own_move_does_not_cut_short_what_it_is_saying():
    board = Board(opponent="easy", seed=1, **ALL).press("P1")
    for card in board.hand[:2]:
        board.press(card[:-1].replace("10", "0").replace("A", "1"))
    board.mock.settle()

    cuts = [speech.cuts for speech in board.mock.speech()]
    assert (cuts[:3], set(cuts[3:])) == ([True] * 3, {False})
    board.close()
