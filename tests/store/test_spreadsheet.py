"""Games from before the board."""

import json
from datetime import datetime
from itertools import accumulate

import pytest

from pegboard.common.errors import PegboardError
from pegboard.games.registry import REPORTS
from pegboard.store import players
from pegboard.store.journal import Journal
from pegboard.store.transfer import dates
from pegboard.store.transfer.export import csv_chunks
from tests.support.outside import ROOT
from tests.support.stored import Written, backup_of, games_in, player, restore, stats_of

CLEAN = "Date,Ann Score,Zoé Score,First Deal\n"
CLEAN += "2019-03-14,121,88,Zoé\n2019-03-14,121,88,Zoé\n2020-02-01,57,121,Ann\n"
ROWS = [(["Ann", "Zoé"], [121, 88], "2019-03-14")] * 2 + [(["Ann", "Zoé"], [57, 121], "2020-02-01")]


def rows(journal):
    def day(moment):
        return moment and f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d}"

    return [(game["names"], game["scores"], day(game["ended"])) for game in reversed(games_in(journal))]


def test_they_count_in_head_to_heads_streaks_skunks_and_spread_and_in_no_mean_of_hands(journal):
    assert restore(journal, CLEAN.encode()).added == 3
    ann = player(journal, "Ann")
    assert [ann[it] for it in ("wins", "longest_streak", "skunks", "skunked", "spread")] == [2, 2, 2, 1, 2]
    assert (player(journal, "Zoé")["double_skunks"], ann["hand"]["count"], ann["pegging"]["count"]) == (
        1,
        0,
        0,
    )
    assert [side["total"] for side in stats_of(journal)["head_to_head"][0]["sides"]] == [2, 1]
    assert [game["start"]["dealer"] for game in json.loads(backup_of(journal))["games"]] == [2, 2, 1]
    assert (journal.players(), journal.latest()) == (["Ann", "Zoé"], None)


def test_importing_again_adds_only_the_new_rows_even_after_a_rename(journal):
    restore(journal, CLEAN.encode())
    players.rename(journal, "Ann", "Anne")
    report = restore(journal, (CLEAN + "2019-03-14,121,88,Zoé\n").encode())
    assert (report.added, report.unchanged, report.differences) == (1, 3, [])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("121", "1.21E+02"),
        CLEAN.upper(),
        CLEAN.lower(),
        "Ann and Zoé's scores, points and all\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,299,297,\n",
        "sep=;\n" + CLEAN.replace(",", ";").replace(";121;", ";121,0;"),
        "Datum;Ann;Zoé;Jaar\n14-3-2019;121;88;2019\n14-3-2019;121;88;2019\n1-2-2020;57;121;2020\n",
        "Score Ann,Score Zoé,Date\n57,121,1 Feb 2020\n121,88,14 mars 2019\n121,88,March 14th 2019\n",
        "Date,Player 1,Score 1,Player 2,Score 2\n"
        "3/14/19,Ann,121,Zoé,88\n3/14/19,Ann,121,Zoé,88\n2/1/20,Ann,57,Zoé,121\n",
        "date,name,name,score,score,winner\n"
        "43538,Ann,Zoé,121,88,Ann\n43538,Ann,Zoé,121,88,Ann\n"
        "43862,Ann,Zoé,57,121,Zoé\n",
        "Date,Ann's points,Cy's points,Zoé's points\n"
        "20190314,121,,88\n14.03.2019 8:30 PM,121,,88\n01.02.2020,57,,121\n",
        CLEAN.replace("Date", ""),
        CLEAN.replace("Ann Score,Zoé Score", "Score d'Ann,Score de Zoé"),
        CLEAN.replace("Ann Score,Zoé Score", "Points for Ann,Zoé (points)"),
        CLEAN.replace("Score", "Total"),
        CLEAN.replace("Score", "Game Score"),
        CLEAN.replace(
            "2020-",
            "2019 total,242,176\nSubtotal,242,176\n2020\nDATE,ANN SCORE,ZOÉ SCORE,FIRST DEAL,NOTES\n2020-",
        ),
        ",Ann,Zoé\nWins,41,45\n" + CLEAN,
        CLEAN + ",0,0\n,0,0\n",
        "Game,Date,Ann,Zoé,Cy\n#1,2019-03-14,121,88,-\n#2,2019-03-14,121,88,0\n#3,2020-02-01,57,121,n/a\n",
        "Date,Ann Score,Zoé Score,Winner,Loser,Winning score,Losing score\n"
        "2019-03-14,121,88,Ann,Zoé,121,88\n2019-03-14,121,88,Ann,Zoé,121,88\n2020-02-01,57,121,Zoé,Ann,121,57\n",
        "Date,Ann,Zoé,Points A,Points Z,Ann %\n"
        "2019-03-14,121,88,2,0,100\n2019-03-14,121,88,2,0,100\n2020-02-01,57,121,0,3,67\n",
        "Date,Ann Score,Opponent,Opponent Score\n"
        "2019-03-14,121,Zoé,88\n2019-03-14,121,Zoé,88\n2020-02-01,57,Zoé,121\n",
        CLEAN.replace("Date", "Evening"),
        *(
            f"Date,{header}\n2019-03-14,Ann,Zoé,121,88\n2019-03-14,Ann,Zoé,121,88\n2020-02-01,Ann,Zoé,57,121\n"
            for header in (
                "Red,Blue,Red score,Blue score",
                "Dealer,Pone,Dealer score,Pone score",
                "Player,Opponent,For,Against",
                "Team A,Team B,A,B",
            )
        ),
        "Date,Ann,Zoé,Ann Score,Zoé Score\n"
        "2019-03-14,Won,Lost,121,88\n2019-03-14,W,L,121,88\n2020-02-01,Lost,Won,57,121\n",
        "Date,Ann,Zoé,Ann Points,Zoé Points\n"
        "2019-03-14,121,88,2,0\n2019-03-14,121,88,2,0\n2020-02-01,57,121,0,3\n",
        "Date,Ann Points,Ann Score,Zoé Points,Zoé Score\n"
        "2019-03-14,2,121,0,88\n2019-03-14,4,121,0,88\n2020-02-01,4,57,3,121\n",
        "Date,Ann,Zoé,Behind by,Points,Ann cumulative\n"
        "2019-03-14,121,88,33,33,121\n2019-03-14,121,88,33,33,242\n2020-02-01,57,121,64,64,299\n",
    ],
)
def test_a_table_as_people_keep_it_reads_as_a_clean_one(journal, text):
    assert restore(journal, text.encode("cp1252")).left_out == []
    assert rows(journal) == ROWS
    assert restore(journal, CLEAN.encode("utf-16")).added == 0


GAMES = [(121, 88), (57, 121), (121, 70), (121, 118), (64, 121), (121, 101), (80, 121), (125, 60)]
WORKED_OUT = {
    "margin": [abs(ann - zoe) for ann, zoe in GAMES],
    "spread": [ann - zoe for ann, zoe in GAMES],
    "holes left": [121 - min(game) for game in GAMES],
    "Zoé's wins only": [max(zoe - ann, 0) or "" for ann, zoe in GAMES],
    "running spread": list(accumulate(ann - zoe for ann, zoe in GAMES)),
    "both together": list(map(sum, GAMES)),
    "game's number": list(range(95, 103)),
    "Ann's tally": list(accumulate((ann > zoe for ann, zoe in GAMES), initial=40))[1:],
    "margin with a slip": [43, *(abs(ann - zoe) for ann, zoe in GAMES[1:])],
}


@pytest.mark.parametrize("kind", WORKED_OUT)
@pytest.mark.parametrize(
    "layout",
    [
        "Ann,Zoé,Avance|{a},{z},{x}",
        "Voorsprong,Ann,Zoé|{x},{a},{z}",
        "Ann points,Points in it,Zoé points|{a},{x},{z}",
        "Name,Score,Name,Score,Extra points|Ann,{a},Zoé,{z},{x}",
    ],
)
def test_a_column_that_is_worked_out_from_the_scores_is_no_player_under_any_heading(journal, layout, kind):
    header, row = layout.split("|")
    lines = [row.format(a=a, z=z, x=x) for (a, z), x in zip(GAMES, WORKED_OUT[kind], strict=True)]
    assert restore(journal, "\n".join([header, *lines]).encode()).left_out == []
    assert rows(journal) == [(["Ann", "Zoé"], list(game), None) for game in GAMES]


@pytest.mark.parametrize(
    "scores", ["121,61,60", "121,70,51 40,121,81", "121,88, 100,121, 121,61,60", "61,50,22 44,61,28"]
)
def test_scores_that_may_be_margins_or_best_hands_are_not_guessed_at(journal, scores):
    with pytest.raises(PegboardError, match=r"column Cy may or may not be a player.*Ann Score.*Notes"):
        restore(journal, "\n".join(["Ann,Bo,Cy", *scores.split()]).encode())
    restore(journal, "\n".join(["Ann Score,Bo Score,Cy Score", *scores.split()]).encode())
    assert rows(journal)[-1][0] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("others", ["71 64 88 59 93 77 68 82", "165 20 121 15 85 100 205 45"])
def test_a_column_that_never_wins_a_game_is_not_taken_for_a_player(journal, others):
    lines = [f"{ann},{zoe},{other}" for (ann, zoe), other in zip(GAMES, others.split(), strict=True)]
    with pytest.raises(PegboardError, match="column Stake may or may not be a player"):
        restore(journal, "\n".join(["Ann,Zoé,Stake", *lines]).encode())


def test_a_table_that_is_sorted_by_a_players_scores_keeps_that_player(journal):
    lines = [f"121,{100 - 3 * score % 17},{score}" for score in range(90, 99)]
    restore(journal, "\n".join(["Ann,Bo,Cy", *lines, "97,121,99", "99,98,121"]).encode())
    assert [names for names, _scores, _day in rows(journal)] == [["Ann", "Bo", "Cy"]] * 11


@pytest.mark.parametrize(
    "sums",
    ["Total,221,209|Average,110.5,104.5|Wins,1,1", "Avg,110,104|High,121,99|Best hand,24,20|Skunks,1,0"],
)
@pytest.mark.parametrize("label", ["Best of 3", "average game", "Max", "1"])
def test_sums_under_the_games_are_no_games_and_a_game_with_such_a_label_is_one(journal, label, sums):
    lines = [",Ann,Max", ",121,88", f"{label},100,121", *sums.split("|")]
    assert restore(journal, "\n".join(lines).encode()).left_out == []
    assert [scores for _names, scores, _day in rows(journal)] == [[121, 88], [100, 121]]


def test_a_last_row_with_no_date_and_no_winning_score_is_named_as_a_sum(journal):
    report = restore(journal, b"Date,Ann,Bo\n,50,40\n,121,88\n2020-02-03,70,60\n\n,12,11\n")
    assert (report.added, [(part.game, "a sum" in part.reason) for part in report.left_out]) == (
        3,
        [(6, True)],
    )


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"Ann,Bo,,Ann,Bo\n121,88,,100,121\n100,121,,121,70\n", "side by side"),
        (b"Winner,Winning score,Losing score\nAnn,121,88\n", "needs a header"),
        (b"Opponent,My score,Their score\nBo,121,88\nCy,90,121\n", "needs a header"),
        (b"Ann,Bo\n40,33\n42,34\n43,37\n43,39\n45,40\n", "running totals"),
    ],
)
def test_a_table_that_would_lose_games_or_make_up_players_is_refused(journal, table, cause):
    with pytest.raises(PegboardError, match=cause):
        restore(journal, table)


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("Marge", "121,70,51 121,95,88 100,121,97"),
        ("Marge", "90,110,121 120,106,121 120,121,120"),
        ("Cy", "61,50,35 44,61,38 61,52,31"),
        ("Cy", "121,90,80 121,90,80 121,90,80"),
        ("Win", "121,90,100 99,121,111 121,80,77"),
        ("Best", "121,90,100 99,101,121 121,80,77"),
    ],
)
@pytest.mark.parametrize("heading", ["{}", "{} Score"])
def test_a_third_player_is_not_passed_over(journal, heading, name, scores):
    header = ",".join(map(heading.format, ["Ann", "Bo", name]))
    restore(journal, "\n".join([header, *scores.split()]).encode())
    assert [names for names, _scores, _day in rows(journal)] == [["Ann", "Bo", name]] * 3


def test_a_player_who_joins_after_hundreds_of_games_is_one(journal):
    restore(journal, b"Ann,Bo,Cy\n" + b"121,90,\n" * 250 + b"121,90,80\n")
    assert rows(journal)[-1] == (["Ann", "Bo", "Cy"], [121, 90, 80], None)


def test_a_third_players_score_that_is_not_known_is_a_wrong_row(journal):
    (part,) = restore(journal, b"Ann,Bo,Cy\n121,90,80\n121,90,?\n").left_out
    assert (part.game, part.reason) == (3, "? is not a score")


def test_winners_and_losers_columns_and_no_dates(journal):
    restore(journal, b"Winner,Loser,Loser score,Winner score\nBo,Ann,100,121\nAnn,Bo,30,61\n")
    assert rows(journal) == [(["Bo", "Ann"], [121, 100], None), (["Ann", "Bo"], [61, 30], None)]
    assert (player(journal, "Ann")["skunks"], stats_of(journal)["evenings"]) == (1, [])


@pytest.mark.parametrize(
    "table",
    [
        b"Winner,Loser,Winning score,Losing score\nAnn,Bo,90,121\nAnn,Bo,121,90\n",
        b"Ann,Bo,Won by\n90,121,ann\n121,90,Ann\n",
    ],
)
def test_a_winner_with_the_lower_score_is_a_wrong_row(journal, table):
    (part,) = restore(journal, table).left_out
    assert (part.game, part.reason) == (2, "Ann is the winner, but has a lower score")
    assert rows(journal) == [(["Ann", "Bo"], [121, 90], None)]


@pytest.mark.parametrize("second", ["Date,Bo,Ann", ",Bo,Ann", "Date,Cy,Di", "Date,Ann,Bo,Cy"])
def test_a_second_table_is_not_read_under_the_first_ones_names(journal, second):
    with pytest.raises(PegboardError, match="row 4: a second table"):
        restore(journal, f"Date,Ann,Bo\n2020-01-05,121,70\n\n{second}\n2021-01-06,100,121\n".encode())
    assert games_in(journal) == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2022/05/03 9:15:22 PM GMT+1", "2022-05-03T21:15:22+01:00"),
        ("2022/05/03 9:15:22 PM GMT-5:30", "2022-05-03T21:15:22-05:30"),
        ("Tue May 03 2022 21:15:22 GMT+0200 (Central European Summer Time)", "2022-05-03T21:15:22+02:00"),
        ("3 May 2022, 9pm", "2022-05-03T21:00"),
        ("3 mai 2022 à 21h", "2022-05-03T21:00"),
    ],
)
def test_a_time_may_name_its_zone_or_have_no_minutes(written, meant):
    assert dates.read(written, "dmy").timestamp() == datetime.fromisoformat(meant).timestamp()


def test_dates_that_can_be_read_two_ways_are_not_guessed_at(journal):
    table = b"Date,Ann,Bo\n3/3/2020,121,90\n1/2/2020,121,90\n"
    with pytest.raises(PegboardError, match=r"row 3.*1 February 2020 or 2 January 2020.*--dates dmy"):
        restore(journal, table)
    assert games_in(journal) == []
    restore(journal, table, dates="mdy")
    assert [day for _names, _scores, day in rows(journal)] == ["2020-01-02", "2020-03-03"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2020-02-30,Ann,121,Bo,90", "2020-02-30 is not a date"),
        ("2919-02-03,Ann,121,Bo,90", "is not a date"),
        ("########,Ann,121,Bo,90", "######## is not a date"),
        ("2020-02-02,Ann,2,Bo,1", "2 is not a score"),
        (",Ann,121,Bo,9o", "9o is not a score"),
        (",Ann,121,Bo,-4", "-4 is not a score"),
        (",Ann,121,Bo,90.5", "90.5 is not a score"),
        (",Ann,121,Bo,912", "912 is not a score"),
        (",Ann,121,Bo,", "a score is missing"),
        (",Ann,,Bo,", "a score is missing"),
        (",Ann,121,Bo,1.000", "1.000 is not a score"),
        (",Ann,121,,90", "a name is missing"),
        (",Ann,121,Bo,121", "no winner"),
        (",Ann,121,ANN,90", "there twice"),
        (f",Ann,121,{'B' * 21},90", "too long"),
    ],
)
def test_a_wrong_row_is_named_with_its_cause_and_costs_only_itself(journal, row, cause):
    report = restore(journal, f"Date,Player,Score,Player,Score\n\n{row}\n2020-02-03,Ann,121,Bo,90\n".encode())
    assert (report.added, [part.game for part in report.left_out]) == (1, [3])
    assert cause in report.left_out[0].reason


@pytest.mark.parametrize("clock", [0, 1_800_000_000])
def test_they_stand_before_the_boards_own_games_with_or_without_a_clock(clock):
    with Journal.open(None, REPORTS, lambda: clock) as journal:
        first = Written(journal).win()
        restore(journal, CLEAN.encode())
        second = Written(journal).win()
        assert [game["id"] for game in games_in(journal)[:2]] == [second.uuid, first.uuid]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_boards_own_table_gives_its_results_and_a_backup_then_makes_them_whole(journal, language):
    def table(board):
        with board.reading() as db:
            return b"".join(csv_chunks(db, language))

    restore(journal, (ROOT / "tests" / "fixtures" / "format3" / "export.json").read_bytes())
    Written(journal, ("=1+1", "")).win()
    assert restore(journal, table(journal)).added == 0
    with Journal.open(None, REPORTS) as other:
        assert restore(other, table(journal)).left_out == []
        assert sorted(table(other).splitlines()) == sorted(table(journal).splitlines())
        report = restore(other, journal)
        assert (report.added, report.mended, report.updated > 0) == (0, 0, True)
        assert games_in(other) == games_in(journal)
