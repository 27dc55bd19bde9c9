"""What format 2 stored must open whole for ever, from either file or the export."""

import json
import random
import shutil
import zlib

import pytest

from pegboard.games.registry import REPORTS
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import read_choices
from pegboard.store.second_copy import COPY
from tests.support.outside import ROOT
from tests.support.stored import as_released, backup_of, board_on, games_in, restore, stats_of
from tools.harm import HARMS, harm

FIXTURES = ROOT / "tests" / "fixtures" / "format2"
EXPORT = (FIXTURES / "export.json").read_bytes()


@pytest.fixture
def folder(tmp_path):
    for name in (FILE, COPY):
        shutil.copyfile(FIXTURES / name, tmp_path / name)
    return tmp_path


def expect_whole(journal):
    assert as_released(backup_of(journal)) == as_released(EXPORT)


def test_the_folder_opens_whole_and_the_old_files_are_kept(folder):
    assert read_choices(folder) == json.loads(EXPORT)["choices"]
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.saving, bool(journal.take_warning())) == (True, False)
        expect_whole(journal)
        assert ([121, 2], 2) in [(game["scores"], game["skunk"]) for game in games_in(journal)]
        with board_on(journal) as press:
            assert press()["scores"] == [10, 1]
    for name, kept in ((FILE, "before-upgrade-1.sqlite3"), (COPY, "before-upgrade-1.copy")):
        assert (folder / kept).read_bytes() == (FIXTURES / name).read_bytes()


def test_the_export_imports_whole(journal):
    assert restore(journal, EXPORT).left_out == []
    expect_whole(journal)


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("name", [FILE, COPY])
def test_with_one_file_harmed_it_opens_from_the_other(folder, name, how):
    harm(folder / name, how, random.Random(4))
    with Journal.open(folder, REPORTS) as journal:
        warning = journal.take_warning()
        # Lesser harm may miss all that is in use.
        assert warning == "mended" or (warning is None and how not in ("emptied", "zeroed", "deleted"))
        expect_whole(journal)


def test_its_age_is_not_given_as_the_cause_of_a_files_damage(folder, caplog):
    (folder / COPY).write_bytes(b"")
    Journal.open(folder, REPORTS).close()
    assert f"{COPY} is damaged: not all of it could be read" in caplog.text


@pytest.mark.parametrize("row", [b'{"number":1,', b'{"number":3,', b'{"number":7,'])
def test_a_backup_makes_whole_the_games_that_both_files_had_lost_a_row_of(folder, row):
    for name in (FILE, COPY):
        (folder / name).write_bytes((folder / name).read_bytes().replace(row, b"?" * len(row)))
    with Journal.open(folder, REPORTS) as journal:
        assert journal.take_warning() == "damaged"
        damaged = backup_of(journal)
        report = restore(journal, EXPORT)
        assert (report.added, report.mended > 0) == (0, True)
        expect_whole(journal)
        assert restore(journal, damaged).added == 0
    (folder / FILE).unlink()
    with Journal.open(folder, REPORTS) as journal:
        expect_whole(journal)


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp1252"])
def test_an_export_that_went_through_a_windows_console_has_its_accents_back(journal, code_page):
    assert restore(journal, EXPORT.decode(code_page).encode("utf-16")).left_out == []
    expect_whole(journal)


def test_a_folder_with_a_players_tally_against_themselves_loses_only_that_and_says_so(folder, caplog):
    lines = (folder / COPY).read_bytes()
    tally = b'{"names":["Player 2","Player 2"],"wins":[3,4]}'
    row = b"notes\t%d\ttally\tthemselves\t1\t%s" % (lines.count(b"\n") + 1, tally)
    (folder / COPY).write_bytes(lines + b"%s\t%08x\n" % (row, zlib.crc32(row, 2)))
    with Journal.open(folder, REPORTS) as journal:
        expect_whole(journal)
    assert caplog.text.count("Player 2 against Player 2, 3 to 4, is left out") == 1


def test_a_backup_with_a_players_tally_against_themselves_loses_only_that(journal):
    export = json.loads(EXPORT)
    export["tallies"].insert(1, {"names": ["Player 2", "Player 2"], "wins": [3, 4]})
    (part,) = restore(journal, json.dumps(export).encode()).left_out
    assert (part.kind, part.damage) == ("tally", False)
    expect_whole(journal)
    assert stats_of(journal)["head_to_head"][0]["sides"][0]["earlier"] == 212
