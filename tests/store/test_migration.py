"""A folder as release 1.0 left it when it was killed, with every game in the log."""

import itertools
import json
import pathlib
import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from pegboard.cli.main import main
from pegboard.common.records import Chosen
from pegboard.games.registry import REPORTS
from pegboard.store import games
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import read_choices, reading
from pegboard.store.transfer.export import json_chunks
from tests.support.outside import ROOT
from tests.support.stored import (
    as_released,
    backup_of,
    board_on,
    full_disk,
    games_in,
    player,
    restore,
    stats_of,
)

FIXTURES = ROOT / "tests" / "fixtures" / "format1"
LOG = f"{FILE}-wal"
with tarfile.open(FIXTURES / "killed.tar.xz") as archive:
    FILES = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
SAID = {name: json.loads(FILES[f"said/{name}.json"]) for name in ("history", "stats", "export", "state")}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    for name, data in FILES.items():
        if name.startswith("data/"):
            (tmp_path / name).write_bytes(data)
    return tmp_path / "data"


def as_format_1(export):
    return as_released(export, 1)


def holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_it_opens_with_the_same_history_statistics_and_game_and_the_old_files_are_kept(folder):
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.saving, journal.take_warning()) == (True, None)
        assert as_format_1(backup_of(journal)) == SAID["export"]
        # Release 1.0 had lost the skunk of the oldest game, to New match.
        games, stats = json.loads(json.dumps([SAID["history"]["games"], SAID["stats"]["cribbage"]]))
        games[-1]["skunk"] = 1
        for row in (*stats["players"], *stats["head_to_head"][0]["sides"]):
            row["skunks" if row["label"] == "Ann" else "skunked"] += 1
        assert holds(games_in(journal), games)
        assert holds(stats_of(journal), stats)
        with board_on(journal) as press:
            for field in ("scores", "back_pegs", "dealer", "game_points"):
                assert press()[field] == SAID["state"][field]
    for suffix in ("", "-wal"):
        assert (folder / f"before-upgrade-1.sqlite3{suffix}").read_bytes() == FILES[f"data/{FILE}{suffix}"]


def test_figures_are_worked_out_afresh(tmp_path):
    shutil.copyfile(FIXTURES / FILE, tmp_path / FILE)
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
        db.execute("UPDATE results SET figures = '[[{}, []], [{}, []]]'")
    with Journal.open(tmp_path, REPORTS) as journal:
        assert player(journal, "Zoé")["claims"]["points_missed"] == 3


def test_a_reader_does_not_migrate_and_says_nothing(folder, caplog):
    with reading(folder) as db:
        assert as_format_1(b"".join(json_chunks(db, REPORTS))) == SAID["export"]
    assert {path.name for path in folder.iterdir()} == {FILE, LOG, f"{FILE}-shm"}
    assert caplog.records == []


def test_the_choices_of_format_1_are_read_before_it_is_migrated(tmp_path):
    shutil.copyfile(FIXTURES / FILE, tmp_path / FILE)
    assert read_choices(tmp_path) == json.loads((FIXTURES / "export.json").read_bytes())["choices"] != {}


@pytest.mark.parametrize("at", [17, 97, 100_000, 300_000])
def test_a_flipped_bit_in_the_log_of_format_1_is_noticed_and_costs_nothing_after_it(folder, at):
    data = bytearray((folder / LOG).read_bytes())
    data[at] ^= 2
    (folder / LOG).write_bytes(data)
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.take_warning(), as_format_1(backup_of(journal))) == ("damaged", SAID["export"])


def test_an_emptied_database_of_format_1_is_read_from_its_log_which_is_kept(folder, caplog):
    (folder / FILE).write_bytes(b"")
    assert main(["history", "--json", "--data", str(folder)]) == 0
    assert "damaged" in caplog.text
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.take_warning(), as_format_1(backup_of(journal))) == ("damaged", SAID["export"])
    assert (folder / "before-upgrade-1.sqlite3-wal").read_bytes() == FILES[f"data/{LOG}"]


def test_a_lost_page_of_format_1_does_not_cost_the_games_after_it(tmp_path):
    data = bytearray((FIXTURES / FILE).read_bytes())
    export = json.loads((FIXTURES / "export.json").read_bytes())
    page = data.index(b'"kind":"bid"') // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    (tmp_path / FILE).write_bytes(data)
    with Journal.open(tmp_path, REPORTS) as journal:
        last = as_format_1(backup_of(journal))["games"][-1]
        assert (journal.take_warning(), last) == ("damaged", export["games"][-1])


@pytest.fixture(params=[1, 2])
def old(request, folder):
    """A folder of each old format, and its export."""
    if request.param == 1:
        return folder, as_released(FILES["said/export.json"])
    shutil.rmtree(folder)
    shutil.copytree(FIXTURES.with_name("format2"), folder, ignore=shutil.ignore_patterns("*.json", "*.md"))
    return folder, as_released((FIXTURES.with_name("format2") / "export.json").read_bytes())


@pytest.mark.parametrize("room", [1, 20_000, 40_000])
def test_on_a_disk_that_fills_up_the_game_resumes_the_old_files_stay_and_nothing_is_lost(old, room):
    folder, export = old
    before = {path: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}
    with full_disk(room):
        journal = Journal.open(folder, REPORTS)
        assert (journal.saving, journal.latest().start.uuid) == (False, export["latest"])
        assert not journal.append([Chosen("language", "nl")])
    assert {path: path.read_bytes() for path in before} == before
    journal.close()
    with Journal.open(folder, REPORTS) as journal:
        assert as_released(backup_of(journal)) == export | {"choices": export["choices"] | {"language": "nl"}}


@pytest.mark.parametrize("and_a_new_file_is_lost", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_kill_before_any_step_of_the_migration_loses_nothing(
    old, tmp_path, monkeypatch, and_a_new_file_is_lost
):
    (folder, export), numbers, moments = old, itertools.count(), []
    kept = (folder / FILE).read_bytes()

    def photograph(owner, name):
        real = getattr(owner, name)

        def before(path, *others, **named):
            if name != "unlink" or path.exists():
                moments.append(shutil.copytree(folder, tmp_path / str(next(numbers))))
            return real(path, *others, **named)

        monkeypatch.setattr(owner, name, before)

    for owner, name in ((pathlib.Path, "replace"), (pathlib.Path, "unlink"), (games, "put_head")):
        photograph(owner, name)
    Journal.open(folder, REPORTS).close()
    monkeypatch.undo()
    assert len(moments) >= 8
    for moment in moments:
        new = *moment.glob("next.*"), *moment.glob("migrated.*")
        for lost in [path.name for path in new] if and_a_new_file_is_lost else ["nothing"]:
            left = shutil.copytree(moment, tmp_path / str(next(numbers)), ignore=shutil.ignore_patterns(lost))
            with reading(left) as db:
                assert as_released(b"".join(json_chunks(db, REPORTS))) == export
            with Journal.open(left, REPORTS) as journal:
                assert as_released(backup_of(journal)) == export
                assert and_a_new_file_is_lost or not journal.take_warning()
            assert and_a_new_file_is_lost or (left / "before-upgrade-1.sqlite3").read_bytes() == kept


def test_damage_from_before_the_checksums_is_kept_as_it_is_until_an_old_backup_mends_it(tmp_path):
    (tmp_path / FILE).write_bytes((FIXTURES / FILE).read_bytes().replace(b'"kind":"bid"', b'"kind":"cid"', 1))
    good = (FIXTURES / "export.json").read_bytes()
    with Journal.open(tmp_path, REPORTS) as journal:
        assert restore(journal, good).mended == 1
        assert as_format_1(backup_of(journal)) == json.loads(good)
