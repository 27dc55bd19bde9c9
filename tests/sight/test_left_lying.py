"""Cards stay where players put them, where hands are checked and for the referee. Ann deals."""

from contextlib import closing

import pytest

from tests.support.play import BareTable, Board
from tests.support.seeing import laid, play, see
from tests.support.sight_tour import CRIB, DEAL

ASKED = "Are these the cards?"
ROWS = "5D@.5,.5 9H@.3,.2 3D@.3,.8"
REFEREED = "P1;" + laid("JS 7H 8C 9H KS 7D QS KC 9C") + "SEE JS 7H 8C 9H KS 7D QS KC 9C AD 2C 4S 6H;"


@pytest.fixture
def referee(after):
    return lambda script, **changes: after(script, check="cards", **changes)


@pytest.mark.parametrize("show", [DEAL, "", "4H@.1,.5 KD@.15,.5 7S@.8,.5"])
def test_the_play_shows_whose_hand_is_whose_wherever_the_cards_go(after, show):
    table = after(f"P1;{laid(DEAL)}1 P1 1 P2 OK;SEE {show};9 P2")
    assert table.says("Right! [5♦] 4♥ 6♣ 9♠ K♦")
    assert table.press("8 P1").says("Right!")
    assert play(table, f"SEE {DEAL} {CRIB};6 P1").scores == [15, 10]


@pytest.mark.parametrize(("keys", "verdict"), [("9 P2 OK", "Right!"), ("8 P2 DOWN OK", "1 short")])
def test_with_the_play_missed_it_shows_one_group_and_asks(after, keys, verdict):
    table = after(f"P1;SEE 5D@.5,.5;2 P2 1 P1;SEE {DEAL};OK")
    assert table.fork().press(keys[:4]).says(ASKED)
    assert table.press(keys).says(f"{verdict} [5♦] 4♥")
    assert table.press("8 P1").says("Right! [5♦] 7♥")


@pytest.mark.parametrize("hand", ["SEE 4H 6C 9S KD;", laid("4H 6C 9S KD")])
@pytest.mark.parametrize(
    "start", ["P1;SEE 5D;SEE;1 P1 OK;", "P1 1 P1 OK;SEE 5D;SEE;", "P1;SEE JC;SEE;SEE 5D;1 P1 OK;SEE;"]
)
def test_the_starter_is_remembered_when_it_has_left_the_view(after, start, hand):
    assert after(f"{start}{hand}9 P2").says("Right! [5♦]")


def test_a_claim_may_come_in_pieces(after):
    assert after(f"P1;{laid(DEAL)}1 P1 1 P2 OK 2 P2 4 P2 3 P2").verdict == {"claimed": 9, "actual": 9}


def test_a_suit_that_was_guessed_decides_no_point(after):
    table = after("P1 1 P1 OK;SEE 5H 4C 9S KD 5D;6 P2 5;SEE JH 2C 2S 9H 5D;5 P1")
    assert table.says(f"[5♦] J♥ 2♣ 2♠ 9♥ {ASKED}")
    assert table.press("OK").verdict == {"claimed": 5, "actual": 4}


def test_a_photograph_serves_again_after_an_undo(after):
    photograph = "SEE 5D 4H 6C 9S KD;"
    assert after(f"P1 1 P1 OK;{photograph}9 P2 5 UNDO 9 P2;{photograph}5").scores == [1, 9]


@pytest.mark.parametrize("lost", [False, True])
def test_the_next_deal_may_share_a_card_with_the_last_that_was_seen(after, lost):
    table = after("P1 1 P1 OK;SEE 5D 4H 6C 9S KD;9 P2 5 8 P1 GO 0 P1 GO")
    table = see(table, None) if lost else table
    assert play(table, "1 P1 OK;SEE 5C 4H 6D 9C KS;9 P1 5").says("Right!")


def test_an_empty_table_is_told_what_to_show(after):
    assert after("P1 1 P1 OK;SEE;9 P2").says("Show or key the starter")


def test_where_the_board_counts_a_card_that_was_read_in_two_ways_is_confirmed(after):
    table = after(f"P1;{laid(DEAL)}SEE {DEAL.replace('KD', 'QD')};1 P1 1 P2 OK P2", missed="given")
    assert (table.says(ASKED), table.scores) == (True, [1, 1])
    assert table.press("OK").scores == [1, 10]


@pytest.mark.parametrize(
    "covered",
    ["SEE AD 2C 4S 6H;SEE JS AD 2C 4S 6H;", "SEE;SEE JS AD 2C 4S 6H;", "SEE;SEE JS;", "SEE;SEE JD;"],
)
def test_a_jack_that_is_uncovered_or_shows_in_the_shuffle_is_no_heels(referee, covered):
    table = referee(REFEREED + "6 P2 OK 6 P1 OK 2 P1")
    before = table.scores
    assert (table.dealer, play(table, covered).scores) == (2, before)
    assert (play(table, "SEE;" + laid("5D 7H")).scores, table.count) == (before, 7)


def test_a_card_that_shows_in_the_cut_gives_way_to_the_starter_and_heels_come_with_the_lead(referee):
    table = referee("P1;SEE 9C;SEE;SEE JD")
    assert table.scores == [0, 0]
    assert table.fork().press("OK").scores == [2, 0]
    assert (see(table, "JD 7H").scores, table.count) == ([2, 0], 7)


@pytest.mark.parametrize(("now", "count", "scores"), [("3H", 12, [0, 0]), ("6D", 15, [2, 0])])
def test_the_last_card_read_differently_in_its_place_is_a_correction(referee, now, count, scores):
    table = referee(f"P1;{laid(ROWS)}SEE {ROWS.replace('3D', now)}")
    assert (table.count, table.scores, table.turn) == (count, scores, 2)


@pytest.mark.parametrize(("key", "count", "turn"), [("OK", 15, 2), ("GO", 18, 1), ("CHECK", 12, 2)])
@pytest.mark.parametrize("place", [".3,.8", ".32,.81"])
@pytest.mark.parametrize("between", ["", f"SEE {ROWS[:-9]}"])
def test_a_card_that_is_lifted_and_replaced_brings_a_question(referee, between, place, key, count, turn):
    other = f"SEE {ROWS[:-9]} 6C@{place}"
    table = referee(f"P1;{laid(ROWS)}{between};{other}")
    assert (table.says("Ann's card is 6?"), table.count) == (True, 12)
    assert (play(table.press(key), other).count, table.turn, table.says("?")) == (count, turn, False)


def test_cards_that_cover_each_other_on_a_shared_pile_bring_no_question(referee):
    tops = "".join(f"SEE 5D@.5,.5 {card};" for card in ("", "9H@.3,.5", "3D@.32,.5", "6C@.3,.52"))
    assert referee(f"P1;{tops}").count == 18


def test_the_last_card_of_the_play_may_be_replaced_too(referee):
    table = referee(f"P1;{laid(DEAL)}SEE {DEAL.replace('KD', '8S')}")
    assert (table.says("Bo's card is 8?"), table.scores, table.press("OK").scores) == (True, [1, 1], [1, 3])


def test_a_starter_that_is_read_anew_is_put_right_and_each_player_keeps_their_cards(referee):
    table = referee(f"P1;{laid(DEAL)}SEE {DEAL.replace('5D', 'JD')}")
    assert table.says("The starter is J?")
    assert (table.fork().press("CHECK").scores, table.press("OK").scores) == ([1, 1], [3, 1])
    assert table.press("2 P2").says("Right! [J♦] 4♥ 6♣ 9♠ K♦")


@pytest.mark.parametrize("looks", [laid(DEAL), f"{laid(DEAL[:-19])}SEE {DEAL[:-19]} KD@.48,.2 8C@.48,.8;"])
def test_the_places_show_the_gos_and_the_turns_of_players_who_press_nothing(referee, looks):
    table = referee(f"P1;{looks}")
    assert (table.scores, table.press("9 P2").says("Right! [5♦] 4♥ 6♣ 9♠ K♦")) == ([1, 1], True)


def test_in_five_card_both_hands_may_be_counted_in_the_same_place(referee):
    played = laid("5D@.9,.9 TC@.3,.2 QD@.3,.8 9S@.36,.2")
    first, second = "TC@.36,.6 9S@.42,.6 6S@.48,.6", "QD@.3,.6 6C@.42,.6 7D@.48,.6"
    table = referee(f"P1;{played}SEE;SEE {first};4 P2;SEE;SEE {second};5 P1", variant="five-card")
    assert table.says("Right! [5♦] Q♦ 6♣ 7♦")


def test_with_no_places_it_offers_each_hand_that_the_play_allows(after):
    table = after(f"P1;{laid('5D 4H 7H 6C 7S 2D 9S 8C KD')}1 P1 1 P2 OK 9 P2")
    assert table.says(f"[5♦] 4♥ 6♣ 9♠ K♦ {ASKED}")
    assert table.press("OK 8 P1").scores == [9, 10]


def test_an_earlier_card_that_is_put_right_has_the_play_counted_again(referee):
    table = referee(f"P1;{laid(ROWS)}SEE {ROWS.replace('9H', '3H')};OK")
    assert (table.count, table.scores) == (6, [2, 0])


def test_a_count_may_be_laid_where_the_last_was_turned_down(referee):
    table = referee(
        "P1;" + laid("2D@.5,.5 KS@.3,.2 QS@.3,.8 9H@.4,.2") + "SEE 2D@.5,.5;SEE 2D@.5,.5 QH@.3,.8"
    )
    assert (table.count, table.scores) == (10, [0, 1])


def test_a_starter_and_a_lead_that_come_together_wait_for_the_starter_to_be_keyed(referee):
    table = referee("P1;SEE 5D@.5,.5 4H@.3,.2")
    assert table.says("Key the starter")
    assert table.press("5").count == 4


def test_undo_never_makes_an_entry(referee):
    table = referee("P1;" + laid("5D 7H 8C 2S") + "UNDO", head_start=[119, 0])
    assert (table.count, table.scores) == (7, [119, 0])
    assert table.press("UP").winners == [1]


@pytest.mark.parametrize(("keys", "count"), [("UNDO 5", 12), ("UNDO", 7)])
def test_a_misread_card_that_was_taken_back_is_not_laid_after_a_restart(keys, count):
    with closing(Board(check="cards")) as board:
        play(board, f"P1;{laid('5D 7H 3C')}{keys}").restart()
        assert (see(board, "5D 7H 3C").count, board.scores) == (count, [0, 0])


@pytest.mark.parametrize("then", ["5", f"SEE {ROWS};5", f"SEE {ROWS[:8]};SEE {ROWS[:-9]};5"])
def test_a_starter_and_a_lead_that_lay_there_before_the_dealers_press_are_not_the_cut(referee, then):
    table = referee(f"SEE {ROWS[:-9]};P1;{then}")
    assert (see(table, ROWS).count, table.turn) == (12, 2)


@pytest.mark.parametrize(
    ("cut", "then"),
    [
        ("9C 4S", "SEE {cut} 5D;SEE {cut} 5D 7H"),
        ("9C 4S", "5;SEE {cut} 7H"),
        ("9C@.2,.5 4S@.25,.5", "SEE {cut} 5D@.5,.5;SEE {cut} 5D@.5,.5 7H@.5,.2"),
        ("9C@.2,.2 4S@.2,.8", "SEE {cut} 5D@.5,.5;5;SEE {cut} 5D@.5,.5 7H@.5,.2"),
        ("9C@.2,.2 4S@.2,.8", "SEE {cut} 5D@.5,.5;SEE 5D@.5,.5;SEE 5D@.5,.5 7H@.5,.2"),
        ("JC@.2,.2 7H@.2,.8", "SEE JC@.2,.2;SEE;SEE 5D@.5,.5;SEE 5D@.5,.5 7H@.5,.2"),
    ],
)
def test_the_cut_for_deal_is_never_played_however_long_it_lies_there(referee, cut, then):
    table = referee(f"SEE {cut};P1;{then.format(cut=cut)}")
    assert (table.count, table.turn, table.scores, table.says("lay your card")) == (7, 1, [0, 0], True)


def resumed_without_notes(script):
    """As a game that format 2 stored: its entries have suits, but nothing else of what was seen."""
    with closing(Board(check="cards")) as board:
        saved = play(board, script).journal.latest()
    for entry in saved.line:
        entry.data.pop("seen", None)
    return BareTable(saved=saved, check="cards")


@pytest.mark.parametrize("lying", ["JS", "JS AD 2C 4S 6H"])
def test_with_no_notes_the_last_deals_cards_are_still_left_over(lying):
    table = resumed_without_notes(REFEREED + "6 P2 OK 6 P1 OK 2 P1")
    before = table.scores
    assert (play(table, f"SEE {lying};{laid('5D 7S', lying)}").count, table.scores) == (7, before)


@pytest.mark.parametrize(("view", "count"), [("5D 7H 3C", 12), ("5D 7H 5S 3C", 15)])
def test_with_no_notes_a_misread_card_that_was_keyed_instead_is_not_laid(view, count):
    table = resumed_without_notes(f"P1;{laid('5D 7H 3C')}UNDO 5")
    assert play(table, f"SEE;SEE {view}").count == count
    assert see(table, f"{view} 2S").count == count + 2


def test_with_no_notes_a_card_that_is_taken_back_is_not_laid_again():
    table = resumed_without_notes("P1;" + laid("5D 7H 8C"))
    assert play(table, "SEE 5D 7H 8C;UNDO;SEE 5D 7H 8C").count == 7


@pytest.mark.parametrize("left", ["", DEAL[:8]])
def test_the_dot_passes_for_players_who_peg_their_hands_with_one_button_and_never_press_ok(after, left):
    table = after(f"P1;{laid(DEAL)}P1 P2{' P2' * 9}{' P1' * 8};SEE {DEAL} {CRIB};{'P1 ' * 6}")
    assert table.dealer == 1
    assert (see(table, left).dealer, table.scores) == (2, [15, 10])
    assert (table.press("UNDO").dealer, table.scores) == (1, [14, 10])


def test_hands_that_were_gathered_before_they_were_claimed_are_still_checked(after):
    table = after(f"P1;{laid(DEAL)}P1 P2;SEE {DEAL} {CRIB};SEE;OK 9 P2")
    assert (table.says("Right!"), table.dealer) == (True, 1)


def test_a_last_card_that_pegs_many_points_is_not_taken_for_the_show(after):
    deal = "KD@.5,.5 AH@.3,.2 AC@.3,.8 2H@.36,.2 9C@.36,.8 3H@.42,.2 4D@.42,.8 5S@.48,.2 6C@.48,.8"
    table = after(f"P1;{laid(deal)}9 P1;SEE {deal} {CRIB};SEE;OK 7 P2")
    assert (table.says("Right!"), table.dealer) == (True, 1)


@pytest.mark.parametrize("crib", ["", "AD 2C 4S 6H"])
def test_a_card_misread_in_the_play_and_keyed_in_the_show_has_its_suit_and_is_not_in_the_crib(referee, crib):
    show = "SEE JS 7H 8C 9H KS 7D QS 5H 9C"
    table = referee(f"P1;{laid('JS 7H 8C 9H KS 7D QS KC 9C')}SEE JS;{show} {crib};4 P2 CHECK J 7 9 7 5")
    assert table.says("Right! [J♠] 7♥ 9♥ 7♦ 5♥")
    assert play(table, f"6 P1 OK;{show} AD 2C 4S 6H;2 P1").says("Right! [J♠] A♦")


def test_a_card_of_the_crib_lends_no_suit_to_a_hand_that_is_keyed(referee):
    assert referee(f"{REFEREED}4 P2 CHECK J 7 9 7 2").says("[J♠] 7♥ 9♥ 7♦ 2 ")
