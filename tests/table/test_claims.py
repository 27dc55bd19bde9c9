"""The show: claims, cards, suits, muggins and verdicts."""

import pytest

from tests.support.play import BareTable

TO_THE_SHOW = "P1 1 P1 OK"


def verdict(claimed, actual):
    return {"claimed": claimed, "actual": actual}


def test_a_whole_deal(board):
    table = board().press("P1 2 P2 1 P1 OK")
    assert (table.turn, table.lamps()) == (2, [2])

    assert table.press("8 P2 5 4 6 9 K").verdict == verdict(8, 9)
    assert table.says("1 short")
    assert table.press("1 0 P1 7 7 8 2").verdict == verdict(10, 8)
    assert table.says("2 over")
    assert table.press("5 P1 J 2 2 9").verdict is None
    assert table.press("J OK").verdict == verdict(5, 5)
    assert table.says("Right")
    assert (table.scores, table.dealer, table.phase) == ([14, 10], 2, "play")


def test_the_verdict_counts_the_hand_aloud_and_ok_only_clears_it():
    table = BareTable().press(f"{TO_THE_SHOW} 9 OK 5 4 6 9 K DOWN")
    assert table.screen[:4] == ["Fifteen 2  5 K", "Fifteen 4  6 9", "Fifteen 6  4 5 6", "Run is 9  4 5 6"]
    assert table.press("UP").says("Right")
    assert (table.press("OK").verdict, table.refused, table.turn) == (None, None, 1)


def test_each_kind_of_verdict_has_its_own_sound(board):
    tunes = {board().press(f"{TO_THE_SHOW} {claim} P2 5 7 7 8 2").mock.tune() for claim in (6, 8, 10)}
    assert len(tunes) == 3


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("8 P1", "MENU"),
        ("27 OK", "No hand makes 27"),
        ("OK", "points first"),
        ("K", "points"),
    ],
)
def test_a_claim_that_cannot_be_is_refused(keys, reason):
    table = BareTable().press(TO_THE_SHOW).press(keys)
    assert reason in table.refused
    assert (table.scores, table.turn) == ([1, 0], 2)


def test_a_three_card_hand_has_its_own_impossible_totals():
    table = BareTable(variant="five-card").press(TO_THE_SHOW)
    assert table.press("24 P2").refused
    assert table.press("20 P2 5 5 5 5").verdict == verdict(20, 20)


def test_a_fifth_card_of_a_rank_in_a_deal_is_refused_and_the_cards_keyed_stay():
    table = BareTable().press(f"{TO_THE_SHOW} 6 P2 7 7 7 K K 2 P1 7 2 7")
    assert "fifth 7" in table.refused
    assert table.press("2 K").says("[7] 7 2 2 K")


def test_go_pegs_a_claim_unchecked_and_a_starter_keyed_is_remembered():
    table = BareTable().press(f"{TO_THE_SHOW} 12 P2 5 4 GO")
    assert (table.scores, table.verdict) == ([1, 12], None)
    assert table.press("8 P1 7 7 8 2").verdict == verdict(8, 8)


@pytest.mark.parametrize(
    ("cards", "asked"),
    [
        ("5 2 2 7 9", False),
        ("5 2 4 7 9", True),
        ("5 J 2 2 9", True),
        ("J J 2 2 9", False),
        ("5 J J J J", False),
        ("2 2 4 7 9", True),
    ],
)
def test_suits_are_asked_only_when_open(cards, asked):
    assert (BareTable().press(f"{TO_THE_SHOW} 29 P2 {cards}").verdict is None) == asked


def test_four_jacks_always_have_nobs():
    assert BareTable().press(f"{TO_THE_SHOW} 21 P2 5 J J J J").verdict == verdict(21, 21)


def test_a_crib_that_pairs_the_starter_has_no_flush_to_ask_about():
    assert BareTable().press(f"{TO_THE_SHOW} 0 P2 2 GO 0 P1 GO 29 P1 2 4 8 K").verdict == verdict(29, 2)


@pytest.mark.parametrize(
    ("answers", "actual"),
    [
        ("", 0),
        ("J", 1),
        ("J J", 0),
        ("4", 4),
        ("4 4", 0),
        ("5", 6),
        ("5 J", 6),
        ("J 5", 6),
        ("5 5", 0),
        ("4 J", 1),
        ("J 4", 4),
        ("5 4", 4),
        ("J UNDO", 0),
    ],
)
def test_the_suit_answers_are_kept_possible(answers, actual):
    assert BareTable().press(f"{TO_THE_SHOW} 29 P2 K J 2 4 8 {answers} OK").verdict == verdict(29, actual)


@pytest.mark.parametrize("keys", ["K J 2 2 8 4", "2 2 4 8 K 5", "K 2 4 6 8 J", "J J 2 4 8 J", "K 2 4 6 8 3"])
def test_an_answer_that_the_ranks_rule_out_is_refused(keys):
    table = BareTable().press(f"{TO_THE_SHOW} 29 P2 {keys}")
    assert table.refused
    assert table.press("OK").verdict


def test_four_of_a_suit_is_nothing_in_the_crib():
    assert BareTable().press(f"{TO_THE_SHOW} 0 P2 K GO 0 P1 GO 4 P1 2 4 6 8 4 OK").verdict == verdict(4, 0)


def test_a_three_card_flush():
    assert BareTable(variant="five-card").press(f"{TO_THE_SHOW} 4 P2 K 2 4 8 3 OK").verdict == verdict(4, 3)


@pytest.mark.parametrize(
    ("rules", "keys", "scores"),
    [
        ({}, "6 P2 5 7 7 8 2", [1, 6]),
        ({"missed": "given"}, "6 P2 5 7 7 8 2", [1, 8]),
        ({"missed": "muggins"}, "6 P2 5 7 7 8 2 OK", [1, 6]),
        ({"missed": "muggins"}, "6 P2 5 7 7 8 2 2 P1", [3, 6]),
        ({"missed": "muggins"}, "6 P2 5 7 7 8 2 1 P1", [2, 6]),
        ({"missed": "muggins"}, "6 P2 5 7 7 8 2 3 P1", [1, 6]),
        ({"missed": "muggins"}, "8 P2 5 7 7 8 2 2 P1", [1, 8]),
        ({"missed": "muggins", "players": 3}, "6 P2 5 7 7 8 2 2 P3", [1, 6, 2]),
        ({}, "12 P2 5 7 7 8 2", [1, 8]),
        ({"overclaim": "penalty"}, "12 P2 5 7 7 8 2", [5, 8]),
        ({"overclaim": "penalty", "players": 3}, "12 P2 5 7 7 8 2", [5, 8, 4]),
        ({"overclaim": "penalty", "players": 4}, "12 P2 5 7 7 8 2", [5, 8]),
        ({"overclaim": "penalty", "head_start": [119, 115]}, "12 P2 5 7 7 8 2", [120, 121]),
        ({"overclaim": "penalty", "head_start": [119, 100]}, "12 P2 5 7 7 8 2", [121, 108]),
        (
            {"overclaim": "penalty", "players": 3, "head_start": [118, 0, 118]},
            "12 P2 5 7 7 8 2",
            [119, 8, 121],
        ),
        ({"missed": "muggins", "head_start": [118, 0]}, "6 P2 5 7 7 8 2 2 P1", [121, 6]),
    ],
)
def test_what_a_wrong_claim_costs(rules, keys, scores):
    table = BareTable(**rules).press(f"{TO_THE_SHOW} {keys}")
    assert table.verdict["actual"] == 8
    assert table.scores == scores


def test_muggins_is_asked_before_a_right_claim_too_and_only_of_opponents(board):
    table = board(missed="muggins").press(f"{TO_THE_SHOW} 8 P2 5 7 7 8 2")
    assert (table.verdict, table.scores, table.lamps()) == (None, [1, 0], [1])
    assert "opponent" in table.press("2 P2").refused
    assert table.press("OK").verdict == verdict(8, 8)


@pytest.mark.parametrize("missed", ["muggins", "given"])
def test_a_covered_claim_is_spared_the_suits_only_when_missed_points_are_lost(missed):
    assert BareTable(missed=missed).press(f"{TO_THE_SHOW} 8 P2 5 4 6 9 K").says("one suit")


def test_with_given_a_bare_button_lets_the_board_count():
    table = BareTable(missed="given").press(f"{TO_THE_SHOW} P2 5 7 GO")
    assert table.refused
    assert table.press("7 8 2").verdict == verdict(None, 8)
    assert table.scores == [1, 8]


@pytest.mark.parametrize(
    ("hand", "words"), [("K 2 2 8 8", "Two pairs make 4"), ("1 J Q Q K", "Two runs make 8")]
)
def test_a_second_pair_or_run_is_counted_with_the_first(hand, words):
    assert BareTable().press(f"P1 1 P1 OK 0 P2 {hand} DOWN").says(words)
