"""On trust, and watched. Ann deals. She is due 1 in the play, 8 in hand and 6 in the crib, and Bo 1 and 9."""

import json
from contextlib import closing

import pytest

from pegboard.cli.main import main
from pegboard.table.view.page import scenes
from tests.support.play import BareTable, Board
from tests.support.seeing import laid, play, see
from tests.support.sight_tour import CRIB, DEAL

PLAYED = f"P1;{laid(DEAL)}1 P1 1 P2;"
TURNED = f"SEE {DEAL} {CRIB};"
RIGHT = f"{PLAYED}9 P2 8 P1;{TURNED}6 P1;"
SHORT = f"{PLAYED}8 P2 8 P1;{TURNED}"
NEXT = laid("2C@.5,.5 KH@.3,.8 QS@.3,.2")


def sums(lane, pegged, due):
    return {"lane": lane, "pegged": pegged, "due": due}


@pytest.fixture
def watched(after):
    return lambda script, **changes: after(script, check="challenge", **changes)


def test_a_right_deal_brings_no_word_and_the_dot_passes_when_the_cards_are_gathered(watched):
    table = watched(RIGHT)
    assert (table.doubt, table.dealer) == (None, 1)
    assert (see(table, "").doubt, table.dealer, table.scores) == (None, 2, [15, 10])
    assert table.table.step.said() == ""
    assert play(table, NEXT).dealer == 2


def test_a_doubt_comes_with_the_crib_moves_no_peg_and_is_shown_said_and_sent(watched):
    table = watched(SHORT)
    assert (table.doubt, table.scores) == (sums(2, 9, 10), [9, 9])
    assert table.says("Bo pegged 9 [5♦] 4♥ 6♣ 9♠ K♦ The play made 1, and this hand makes 9 OK: make it 10")
    said = table.table.step.said()
    assert said.startswith("Bo pegged 9. Starter: 5 of diamonds. 4 of hearts.")
    assert "The play made 1, and this hand makes 9." in said
    assert [card["code"] for card in scenes(table.view)["scene"]["cards"]["hand"]] == ["4H", "6C", "9S", "KD"]


def test_ok_puts_the_peg_right_and_undo_takes_that_back(watched):
    table = watched(SHORT + "OK")
    assert (table.doubt, table.scores) == (None, [9, 10])
    assert (table.press("UNDO").doubt, table.scores) == (None, [9, 9])


@pytest.mark.parametrize(
    ("keys", "scores"), [("6 P1", [15, 9]), ("P1", [10, 9]), ("UNDO", [1, 9]), ("DOWN", [9, 9])]
)
def test_any_other_key_lets_it_pass_and_acts_and_it_is_not_raised_again(watched, keys, scores):
    table = watched(SHORT).press(keys)
    assert (see(table, f"{DEAL} {CRIB}").doubt, table.scores) == (None, scores)


def test_it_stays_until_a_key_even_into_the_next_deal_and_one_shows_at_a_time(watched):
    table = watched(f"{SHORT}SEE;{NEXT}")
    assert (table.doubt, table.dealer) == (sums(2, 9, 10), 2)
    assert table.press("OK").doubt == sums(1, 9, 15)
    assert (table.press("OK").doubt, table.scores) == (None, [15, 10])


def test_the_dealer_is_doubted_on_passing_the_due_or_when_the_cards_are_gathered(watched):
    table = watched(f"{PLAYED}9 P2 8 P1;{TURNED}4 P1")
    assert table.doubt is None
    assert table.fork().press("4 P1").doubt == sums(1, 17, 15)
    assert see(table, "").doubt == sums(1, 13, 15)


def test_a_crib_that_is_pegged_after_the_gathering_is_not_put_down_to_the_next_deal(watched):
    table = watched(f"{PLAYED}9 P2 8 P1;{TURNED}SEE;6 P1;")
    mirrored = DEAL.replace(",.2", ",x").replace(",.8", ",.2").replace(",x", ",.8")
    play(table, f"{laid(mirrored)}1 P2 1 P1 9 P1 8 P2;SEE {mirrored} {CRIB};6 P2;SEE")
    assert (table.doubt, table.scores, table.dealer) == (None, [25, 25], 1)


def test_an_arm_over_everything_passes_the_dot_only_once(watched):
    table = watched(f"{PLAYED}9 P2 8 P1;{TURNED}SEE;{TURNED}")
    assert table.doubt is None
    assert (play(table, f"6 P1;SEE;{NEXT}").doubt, table.dealer) == (None, 2)


def test_undo_goes_past_the_dot_and_an_ok_from_habit_does_not_pass_it_twice(watched):
    assert (watched(RIGHT + "SEE;UNDO").scores, watched(RIGHT + "SEE;UNDO UP").dealer) == ([9, 10], 2)
    assert watched(RIGHT + "SEE;OK").dealer == watched(RIGHT + "OK;SEE").dealer == 2


def test_a_peg_that_is_undone_and_made_wrongly_again_is_doubted_again(watched):
    assert watched(f"{PLAYED}9 P2 8 P1;{TURNED}9 P1 UNDO 7 P1").doubt == sums(1, 16, 15)


def test_points_on_the_wrong_button_bring_a_doubt_for_each_lane(watched):
    table = watched(f"{PLAYED}9 P1 8 P1;{TURNED}")
    assert table.doubt == sums(2, 1, 10)
    assert table.press("OK").doubt == sums(1, 18, 15)


def test_a_peg_that_was_mended_in_the_menu_is_not_doubted(watched):
    table = watched(f"{PLAYED}7 P2").menu("Entries", "Bo pegged 7", "Change the points").press("9 OK")
    assert (play(table, f"8 P1;{TURNED}").doubt, table.scores) == (None, [9, 10])


def test_a_win_with_more_than_the_cards_give_is_doubted_at_once(watched):
    table = watched(f"{PLAYED}12 P2", head_start=[0, 109])
    assert (table.doubt, table.winners) == (sums(2, 13, 10), [2])
    assert (table.fork().press("DOWN").winners, table.press("OK").winners, table.scores) == (
        [2],
        [],
        [1, 119],
    )


@pytest.mark.parametrize(
    "script", [f"P1;SEE {DEAL[:8]};12 P2", f"{PLAYED}9 P2 8 P1 6 P1", f"P1;{laid(DEAL[:26])}12 P2"]
)
def test_a_win_stands_where_its_cards_were_not_seen(watched, script):
    table = watched(script, head_start=[108, 109])
    assert (table.doubt, table.phase) == (None, "over")


def test_in_lowball_a_peg_that_loses_by_too_much_is_doubted(watched):
    assert watched(f"{PLAYED}12 P2", head_start=[0, 109], lowball=True).press("OK").winners == []


def test_with_muggins_missed_points_wait_for_the_end_of_the_deal_and_are_not_pegged(watched):
    table = watched(f"{PLAYED}7 P2 2 P1 8 P1;{TURNED}6 P1", missed="muggins")
    assert table.doubt is None
    assert see(table, "").doubt == sums(2, 8, 10)
    assert (table.press("OK").doubt, table.scores, table.dealer) == (None, [17, 8], 2)


@pytest.mark.parametrize(
    ("script", "head_start", "doubt"),
    [
        (f"{PLAYED}16 P2", [0, 109], sums(2, 17, 10)),
        (f"P1;{laid('5D@.5,.5 4H@.3,.2')}2 P2", [0, 119], sums(2, 2, 0)),
        (f"{PLAYED}7 P2 2 P1 8 P1", [110, 0], None),
        (f"{PLAYED}9 P2 6 P1 2 P2", [0, 109], None),
    ],
)
def test_muggins_explains_a_win_only_by_points_that_were_already_missed(watched, script, head_start, doubt):
    table = watched(script, missed="muggins", head_start=head_start)
    assert (bool(table.winners), table.doubt) == (True, doubt)


def test_a_card_that_only_covered_another_brings_no_false_doubt(watched):
    """Each lays a pile, and Ann's nine falls exactly on her king."""
    bo, ann = "QC@.48,.17 2D@.53,.14 7C@.52,.14 KC@.49,.12", "2S@.48,.89 KS@.5,.87 9S@.5,.87 QD@.48,.84"
    cards = [card for pair in zip(bo.split(), ann.split(), strict=True) for card in pair]
    tops = [f"SEE TS@.5,.5 {' '.join(cards[max(0, index - 1) : index + 1])};" for index in range(8)]
    pegs = ["", "", "2 P2", "", "2 P2", "", "", "1 P1"]
    played = ";".join(look + keys for look, keys in zip(tops, pegs, strict=True))
    first = "SEE TS@.5,.5 2D@.51,.15 7C@.5,.12 QC@.52,.16 KC@.53,.16"
    both = f"{first} 2S@.52,.89 9S@.5,.85 QD@.51,.85 KS@.52,.88"
    table = watched(f"P1; SEE TS@.5,.5; {played}; SEE TS@.5,.5; {first}; {both}")
    assert play(table, f"{both} 6S@.52,.7 6C@.53,.69 AD@.5,.7 TC@.53,.72").doubt is None
    assert (play(table, "4 P1; SEE").doubt, table.dealer) == (None, 2)


def test_no_doubt_rests_on_a_card_that_was_missed(watched):
    seen = DEAL.replace(" 6C@.36,.2", "")
    assert watched(f"P1;{laid(seen)}1 P1 1 P2 5 P2 8 P1;SEE {seen} {CRIB};6 P1;SEE").doubt is None
    assert watched(f"P1;{laid(seen)}1 P1 1 P2 9 P2 8 P1;SEE {seen} {CRIB};8 P1").doubt == sums(1, 17, 15)


def pegged_as_laid(deal, pegs):
    """`pegs` has the keys that follow some of the cards."""
    looks = zip(deal.split(), laid(deal).split(";"), strict=False)
    return "P1;" + "".join(f"{look};{pegs.get(card[:2], '')};" for card, look in looks)


def test_a_miscount_in_the_play_before_a_missed_card_is_still_doubted(watched):
    seen = DEAL.replace(" 9S@.42,.2", "")
    script = pegged_as_laid(seen, {"6C": "2 P2", "2D": "1 P1", "KD": "1 P2"})
    table = watched(f"{script}9 P2 8 P1;SEE {seen} {CRIB}")
    assert (table.doubt, table.says("The play made 1")) == (sums(2, 12, 10), True)
    assert (table.press("OK").doubt, table.scores) == (None, [9, 10])


def test_a_lane_that_miscounts_both_the_play_and_its_hand_is_doubted(watched):
    seen = DEAL.replace("4H", "8H")
    script = pegged_as_laid(seen, {"2D": "1 P1", "KD": "1 P2"})
    assert watched(f"{script}9 P2 8 P1;SEE {seen} {CRIB}").doubt["lane"] == 2


@pytest.mark.parametrize(
    ("seen", "crib"), [(DEAL, CRIB.replace(" 3S@.76,.8", "")), (DEAL.replace(" 7S@.36,.8", ""), CRIB)]
)
def test_with_a_card_missed_a_crib_may_have_been_pegged_before_it_showed(watched, seen, crib):
    table = watched(f"P1;{laid(seen)}1 P1 1 P2 9 P2 8 P1 6 P1;SEE {seen} {crib}")
    assert (table.doubt, see(table, "").doubt, table.dealer) == (None, None, 2)


def test_a_last_card_that_shows_with_three_of_the_crib_is_not_of_the_crib(watched):
    script = f"P1;{laid(DEAL[:-10])}1 P1 1 P2 9 P2 8 P1;SEE {DEAL} {CRIB[:-10]};6 P1;SEE"
    assert (watched(script).doubt, watched(script.replace("9 P2", "8 P2")[:-9]).doubt) == (
        None,
        sums(2, 9, 10),
    )


def test_heels_count_though_an_arm_hid_the_starter_while_the_play_began(watched):
    deal = "JD@.5,.5 KS@.3,.2 5S@.3,.8 5D@.36,.2 QS@.36,.8 7H@.42,.2 6S@.42,.8 KC@.48,.2 9C@.48,.8"
    lead, rest = "KS@.3,.2 5S@.3,.8", deal.split(" ", 3)[3]
    script = (
        f"P1;SEE JD@.5,.5;2 P1;SEE {lead};2 P1;{laid(rest, f'JD@.5,.5 {lead}')}2 P2 1 P1 1 P2 1 P1 8 P2 6 P1"
    )
    table = watched(f"{script};SEE {deal} 3C@.7,.8 8H@.76,.8 8D@.82,.8 QH@.88,.8;2 P1;SEE")
    assert (table.doubt, table.scores, table.dealer) == (None, [14, 11], 2)


def test_a_doubt_follows_a_dealer_who_goes_on_pressing(watched):
    table = watched(f"{PLAYED}9 P2 8 P1;{TURNED}{'P1 ' * 8}")
    assert table.doubt == sums(1, 17, 15)
    assert table.fork().press("OK").scores == [15, 10]
    assert table.press("DOWN P1 P1").doubt is None


def test_a_card_that_was_taken_back_and_played_later_hides_no_miscount(watched):
    begun, rest = "5D@.5,.5 4H@.3,.2", DEAL.split(" ", 2)[2]
    script = f"P1;{laid(begun + ' 2D@.3,.8')}SEE {begun};{laid(rest, begun)}1 P1 1 P2 8 P2 8 P1;{TURNED}"
    assert watched(script).doubt == sums(2, 9, 10)


def test_the_starter_may_be_put_beside_each_hand_in_turn(watched):
    """The hands are laid out again, so that some cards lie where they were played and some do not."""
    bo, ann = "6C@.24,.2 4H@.3,.2 9S@.42,.2 KD@.48,.2", "2D@.42,.8 7H@.48,.8 7S@.54,.8 8C@.6,.8"
    shown = f"SEE 5D@.36,.2 {bo};8 P2;SEE 5D@.36,.8 {ann};8 P1;SEE 5D@.36,.8 {ann} {CRIB}"
    assert watched(PLAYED + shown).doubt == sums(2, 9, 10)


def test_a_crib_that_lies_close_to_a_hand_stays_whole_as_the_cards_are_gathered(watched):
    crib = "JC@.3,.67 3S@.36,.67 3D@.42,.67 9H@.48,.67"
    table = watched(f"{PLAYED}9 P2 8 P1;{laid(crib, DEAL)}8 P1 OK;SEE 4H@.3,.2 7S@.36,.8 3S@.36,.67;SEE")
    assert (table.doubt, table.scores, table.dealer) == (None, [15, 10], 2)


def test_a_card_that_was_misread_as_one_of_the_crib_brings_no_doubt(watched):
    seen, rest = DEAL.replace("KD", "9H"), DEAL.replace(" KD@.48,.2", "")
    assert watched(f"P1;{laid(seen)}1 P1 1 P2 9 P2 8 P1;SEE {rest} {CRIB}").doubt is None


def test_a_card_that_is_read_anew_in_its_place_takes_a_false_doubt_away(watched):
    misread = DEAL.replace("KD", "9D")
    table = watched(f"P1;{laid(misread)}1 P1 1 P2 9 P2 8 P1;SEE {misread} {CRIB}")
    assert table.doubt
    assert play(table, TURNED).doubt is None


@pytest.mark.parametrize("hides", [False, True])
def test_a_card_may_be_laid_on_its_players_last(watched, hides):
    table, lying = watched("P1;SEE 5D@.5,.5"), {}
    for number, card in enumerate(DEAL.split()[1:]):
        row = card[-2:]
        lying[row if hides else card] = f"{card[:2]}@{0.3 + number / (400 if row == '.2' else 70)},{row}"
        see(table, f"5D@.5,.5 {' '.join(lying.values())}")
    assert play(table, f"1 P1 1 P2 8 P2 8 P1;SEE {CRIB}").doubt == sums(2, 9, 10)


def test_the_starter_may_be_cut_before_the_right_dealer_has_pressed(watched):
    assert watched(f"P2;SEE 5D@.5,.5;UNDO;{SHORT}").doubt == sums(2, 9, 10)


def test_after_a_deal_that_the_camera_missed_the_pegs_show_who_dealt(watched):
    table = watched(f"P2 3 P1 12 P2;{laid(DEAL)}1 P1 1 P2 9 P2 8 P1;{TURNED}6 P1;SEE")
    assert (table.doubt, table.dealer) == (None, 2)


@pytest.mark.parametrize("cut", range(1, 16))
def test_a_restart_at_any_point_changes_nothing(cut):
    lines = f"{SHORT}OK;8 P1;DOWN;SEE".split(";")
    with closing(Board(check="challenge")) as board:
        doubts = []
        for number, line in enumerate(lines):
            doubts.append(play(board.restart() if number == cut else board, line).doubt)
        assert list(filter(None, doubts)) == [sums(2, 9, 10), sums(1, 17, 15)]
        assert (board.scores, board.dealer) == ([17, 10], 2)


def test_a_stored_note_that_is_damaged_costs_only_what_was_seen():
    with closing(Board(check="challenge")) as board:
        saved = play(board, PLAYED).journal.latest()
    saved.line[-1].data["seen"] = {"deal": "?"}
    assert see(BareTable(saved=saved, check="challenge"), f"{DEAL} {CRIB}").scores == [1, 1]


def test_a_live_camera_brings_this_way_unless_another_was_chosen():
    def way(table, live):
        table.table.camera(live=live)
        return table.table.settings.rules["cribbage"].check

    table = see(BareTable(), "5D")
    assert [way(table, live) for live in (False, True, False, True)] == ["hands", "challenge"] * 2
    assert table.table.take_writes() == []
    assert see(table, "").says("On trust, and watched")
    assert table.press("CHECK").says("Hands are checked")
    assert way(table, True) == way(BareTable(check="hands"), True) == "hands"


def test_hands_cribs_and_claims_are_in_history_and_statistics(tmp_path, capsys):
    def run(*arguments):
        assert main([*arguments, "--data", str(tmp_path)]) == 0
        return capsys.readouterr().out

    with closing(Board(tmp_path, check="challenge", head_start=[100, 0])) as board:
        play(board, f"{SHORT}OK 6 P1;SEE;6 P1 OK")
    (game,) = json.loads(run("history", "--json"))["games"]
    (deal,) = json.loads(run("history", game["id"], "--json"))["deals"]
    assert (deal["starter"], deal["play"][:2]) == ("5D", [[2, "4H"], [1, "7H"]])
    hands = [(it["seat"], it["crib"], it["points"], it["claimed"]) for it in deal["hands"]]
    assert hands == [(2, False, 9, 8), (1, False, 8, 8), (1, True, 6, 6)]
    assert "5D 4H 6C 9S KD Hand 9 8" in " ".join(run("history", game["id"]).split())
    ann, bo = sorted(json.loads(run("stats", "--json"))["cribbage"]["players"], key=lambda it: it["name"])
    assert (ann["crib"]["points"], ann["pegging"]["points"], ann["claims"]["right"]) == (6, 1, 2)
    assert (bo["hand"]["points"], bo["claims"]["points_missed"]) == (9, 1)


def test_after_a_deal_that_the_camera_missed_only_the_lane_that_miscounted_is_doubted(watched):
    script = pegged_as_laid(DEAL, {"2D": "1 P1", "KD": "1 P2"}).replace("P1;", "P2 3 P1 12 P2;", 1)
    table = watched(f"{script}7 P2 8 P1;{TURNED}")
    assert (table.doubt, table.press("OK").doubt) == (sums(2, 8, 10), None)


def test_after_a_missed_deal_the_pegs_of_the_play_show_who_dealt_though_the_sums_are_equal(watched):
    deal = "QS@.5,.5 9C@.3,.2 9D@.3,.8 TH@.36,.2 2C@.36,.8 8C@.42,.2 8D@.42,.8 TS@.48,.2 4C@.48,.8"
    script = pegged_as_laid(deal, {"9D": "2 P1", "2C": "1 P1", "8D": "2 P1", "4C": "1 P1"})
    table = watched(f"P2 3 P1 12 P2{script[2:]}8 P2 2 P1;SEE {deal} {CRIB};4 P1")
    assert (table.doubt, see(table, "").doubt, table.dealer) == (None, None, 2)


@pytest.mark.parametrize(
    ("pegs", "head_start"),
    [
        ("1 P1", [120, 0]),
        ("1 P1 1 P2", [0, 120]),
        ("1 P2 2 P1", [119, 0]),
        ("1 P1 1 P2 9 P2", [0, 111]),
        ("P1 P2 9 P2 8 P1", [112, 0]),
    ],
)
def test_a_loser_who_turns_up_the_crib_is_not_doubted_for_what_was_never_counted(watched, pegs, head_start):
    table = watched(f"P1;{laid(DEAL)}{pegs};{TURNED}", head_start=head_start)
    assert (table.phase, table.doubt, see(table, "").doubt) == ("over", None, None)


@pytest.mark.parametrize(("start", "score"), [(100, 110), (111, 120)])
def test_a_loser_who_was_short_before_the_win_is_doubted_once(watched, start, score):
    table = watched(f"{PLAYED}7 P2 8 P1;{TURNED}", head_start=[112, start])
    assert table.doubt == sums(2, 8, 10)
    assert (table.press("OK").doubt, table.scores) == (None, [121, score])


@pytest.mark.parametrize("large", [False, True])
def test_with_muggins_the_doubt_says_how_much_was_missed(watched, large):
    table = watched(f"{PLAYED}7 P2 8 P1;{TURNED}6 P1;SEE", missed="muggins", **{"display.large_print": large})
    assert table.says("2 short")
