"""What format 3 stores must open whole for ever, from either copy, the export or a backup folder."""

import json
import shutil

import pytest

from pegboard.common.records import Entered, EntryRecord, GameRecord
from pegboard.common.value import replace
from pegboard.games.registry import REPORTS
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.play import RESULT_ONLY
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.stats.per_game import Figures
from pegboard.store.totals import statistics
from pegboard.store.transfer.folder import NAME
from tests.support.outside import ROOT
from tests.support.stored import Written, as_released, backup_of, board_on, games_in, player, restore

FIXTURES = ROOT / "tests" / "fixtures" / "format3"
EXPORT = (FIXTURES / "export.json").read_bytes()


@pytest.mark.parametrize(
    "files", [(FILE, COPY, LATEST), (FILE,), (COPY, LATEST), "export.json", NAME], ids=str
)
def test_nothing_is_lost(tmp_path, files):
    for name in files if isinstance(files, tuple) else ():
        shutil.copyfile(FIXTURES / name, tmp_path / name)
    with Journal.open(tmp_path, REPORTS) as journal:
        if isinstance(files, str):
            assert restore(journal, (FIXTURES / files).read_bytes()).left_out == []
        assert (journal.saving, bool(journal.take_warning())) == (True, len(files) < 3)
        assert as_released(backup_of(journal)) == as_released(EXPORT)
        assert ([121, 2], 2) in [(game["scores"], game["skunk"]) for game in games_in(journal)]
        with board_on(journal) as press:
            assert press()["scores"] == [10, 1]


def test_the_fixtures_hold_every_kind_of_entry():
    """A new kind needs a game in tools/make_fixtures.py, and `make fixtures`."""
    steps = [step for game in json.loads(EXPORT)["games"] for step in game["steps"]]
    held = {step["entry"]["kind"] for step in steps if "entry" in step}
    assert held - {RESULT_ONLY} == {kind for game in REPORTS.values() for kind in game.schema.kinds}
    for seen in (b'"starter_suit"', b'"suit"', b'"implied"'):
        assert seen in EXPORT


@pytest.mark.parametrize("lost", [FILE, LATEST])
def test_rules_fields_and_kinds_that_the_store_does_not_know_are_kept(tmp_path, lost):
    rules, data = {"jokers": [1, "é"]}, {"dealt": [["5H", "J\tD\n"]] * 900, "share": 0.25}
    with Journal.open(tmp_path, REPORTS) as journal:
        journal.append([GameRecord("a", "cribbage", rules, 1, ("", ""), (1, 2), (0, 0))])
        journal.append([Entered("a", EntryRecord(1, 0, "seen", data, (2, 0)))])
    (tmp_path / lost).unlink()
    with Journal.open(tmp_path, REPORTS) as journal:
        assert (journal.latest().start.rules, journal.latest().line[0].data) == (rules, data)


def test_where_the_lowest_score_wins_the_ranking_and_the_spread_are_turned_round(journal):
    game = Written(journal, ("Ann", "Bo", "Cy"))
    game.peg(2, 100)
    game.peg(3, 110)
    game.enter("peg", 1, 121, winners=(2,), points=121)
    assert games_in(journal)[0]["ranking"] == [2, 3, 1]
    assert [player(journal, name)["spread"] for name in ("Ann", "Bo", "Cy")] == [-21, 10, -10]


def with_figures(**changes):
    def trend(totals):
        return [figures for figures, _game, _at in totals.trend]

    return {"cribbage": replace(REPORTS["cribbage"], player=trend, **changes)}


def trend_of(journal):
    with journal.reading() as db:
        return statistics(db, journal.reports)["cribbage"].players[0].own


def test_stored_games_get_new_figures_and_slow_ones_and_are_then_not_replayed(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        for _ in range(5):
            Written(journal).win()
        Written(journal)
    replayed = []

    def figures(name):
        return lambda start, line: replayed.append(name) or [Figures(trend={name: len(line)})] * 2

    reports = with_figures(figures=figures("quick"), study=figures("slow"), counting=99)
    with Journal.open(tmp_path, reports) as journal:
        assert trend_of(journal).count({"quick": 1}) == 5
        assert 0 < trend_of(journal).count({"slow": 1}) < 5
        journal.recount()
        journal.count_last_game()
        replayed.clear()
        assert (trend_of(journal), replayed) == ([{"quick": 1}, {"slow": 1}] * 5, [])
