import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pegboard.common import paths
from pegboard.common.errors import PegboardError
from pegboard.common.records import WITHDRAWN, Chosen, Moved, Named, as_json
from pegboard.common.value import replace
from pegboard.games.registry import REPORTS
from pegboard.store import dating, history, players
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.lock import hold
from pegboard.store.reader import read_choices, reading
from pegboard.store.second_copy import COPY, LATEST
from tests.support.stored import Written, backup_of, board_on, games_in, only_readable, restore, stats_of


def test_a_restart_finds_the_line_of_the_game_without_what_was_undone(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        game = Written(journal)
        game.peg(1, 2)
        game.peg(2, 6)
        game.undo()
        game.peg(2, 3)
        game.peg(1, 1)
        game.undo()
        journal.append([Named(game.uuid, ("Zoé", "Bo"))])
        before = journal.latest()
    with Journal.open(tmp_path, REPORTS) as journal:
        saved = journal.latest()
    assert saved == before
    assert [(entry.number, entry.scores) for entry in saved.line] == [(1, (2, 0)), (3, (2, 3))]
    assert (saved.next_number, saved.start.names, saved.withdrawn) == (5, ("Zoé", "Bo"), False)


def test_a_withdrawn_start_is_still_the_latest_game(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal).win()
        second = Written(journal)
        journal.append([Moved(second.uuid, WITHDRAWN)])
    with Journal.open(tmp_path, REPORTS) as journal:
        assert (journal.latest().start.uuid, journal.latest().withdrawn) == (second.uuid, True)


def test_the_newest_choice_stands_and_names_are_remembered_most_recent_first(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        journal.append([Chosen("language", "nl"), Chosen("names", ("Cy", "", "bo"))])
        journal.append([Chosen("language", "fr")])
        Written(journal, ("Ann", "Bo"))
    with Journal.open(tmp_path, REPORTS) as journal:
        assert journal.choices() == read_choices(tmp_path) == {"names": ["Cy", "", "bo"], "language": "fr"}
        assert journal.players() == ["Ann", "Bo", "Cy"]


def test_a_win_that_is_undone_leaves_history(journal):
    game = Written(journal).win()
    assert len(games_in(journal)) == 1
    game.undo()
    assert games_in(journal) == []


def test_every_commit_waits_for_the_disk_and_goes_through_the_log(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        db = journal.edit(lambda db: db)
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_an_idle_board_and_its_readers_write_nothing(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal).win()
        players.set_tally(journal, ["Ann", "Bo"], [1, 2])  # An edit waits for the second copy.
        files = [tmp_path / FILE, tmp_path / f"{FILE}-wal", tmp_path / LATEST]
        before = [file.read_bytes() for file in files]
        assert journal.append([])
        journal.check()
        journal.tend()
        assert stats_of(journal)["games"] == 1
        assert [file.read_bytes() for file in files] == before


def test_a_key_costs_sqlite_the_same_work_however_long_the_game_and_the_history():
    def work(games, entries):
        with Journal.open(None, REPORTS) as journal:
            for _ in range(games):
                Written(journal).win()
            game = Written(journal)
            journal.count_last_game()
            for _ in range(entries):
                game.peg(1, 0)
            steps = []
            journal.edit(lambda db: db.set_progress_handler(lambda: steps.append(1), 1))
            steps.clear()
            game.win().undo()
            Written(journal).peg(1, 2)
            return len(steps)

    assert 0 < work(games=200, entries=2000) <= 1.2 * work(games=1, entries=1)


def test_a_key_is_one_statement_even_if_it_wins(journal):
    game, statements = Written(journal), []
    journal.edit(lambda db: db.set_trace_callback(statements.append))
    statements.clear()
    game.peg(2, 2)
    game.win().undo()
    assert len(statements) == 3


def test_no_key_counts_a_game_unless_a_script_plays_on_without_a_pause():
    counted = []
    reports = {"cribbage": replace(REPORTS["cribbage"], figures=lambda *game: counted.append(game) or [])}
    with Journal.open(None, reports) as journal:
        for _ in range(5):
            Written(journal).win()
        assert counted == []
        for _ in range(50):
            Written(journal).win()
        assert len(counted) > 25


def test_a_game_is_closed_between_keys_and_counts_the_same_before_and_after(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal).win()
        Written(journal)
        before = backup_of(journal), stats_of(journal)
        assert not (tmp_path / COPY).exists()
        journal.count_last_game()
        assert (backup_of(journal), stats_of(journal)) == before
    assert (tmp_path / COPY).read_bytes().split(b"\n")[0] == before[0].split(b",\n")[0].split(b"\n")[1]


def test_games_played_with_no_clock_are_dated_once_the_time_is_known_even_after_a_restart(
    tmp_path, monkeypatch
):
    uptime = [100]
    monkeypatch.setattr(dating.time, "monotonic", lambda: uptime[0])
    with monkeypatch.context() as earlier, Journal.open(tmp_path, REPORTS, lambda: 0) as journal:
        earlier.setattr(dating, "this_boot", lambda: "another")
        Written(journal).win()
    for uptime[0] in (200, 300):
        with Journal.open(tmp_path, REPORTS, lambda: 0) as journal:
            game = Written(journal)
            uptime[0] += 60
            game.win()
    with Journal.open(tmp_path, REPORTS) as journal:
        undated = backup_of(journal)
        journal.redate(1_800_000_000)
        assert [(game["started"], game["ended"]) for game in games_in(journal)] == [
            ("2027-01-15T08:05:00Z", "2027-01-15T08:06:00Z"),
            ("2027-01-15T08:03:20Z", "2027-01-15T08:04:20Z"),
            (None, None),
        ]
        dated = backup_of(journal)
        assert (restore(journal, undated).unchanged, backup_of(journal)) == (3, dated)
    (tmp_path / FILE).unlink()
    with Journal.open(tmp_path, REPORTS) as journal:
        assert backup_of(journal) == dated


def test_a_newer_database_is_refused_and_left_as_it_is(tmp_path):
    Journal.open(tmp_path, REPORTS).close()
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 4")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(PegboardError, match=r"newer Pegboard.*upgrade"):
        Journal.open(tmp_path, REPORTS)
    with pytest.raises(PegboardError, match="newer Pegboard"), reading(tmp_path):
        pass
    with hold(tmp_path):
        assert (tmp_path / FILE).read_bytes() == before
    assert read_choices(tmp_path) == {}


def test_a_second_process_is_told_how_to_stop_the_first_and_a_kill_frees_the_folder(tmp_path):
    code = (
        "import sys, pathlib; from pegboard.store.journal import Journal\n"
        "from pegboard.games.registry import REPORTS\n"
        "journal = Journal.open(pathlib.Path(sys.argv[1]), REPORTS); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(PegboardError, match=r"Another Pegboard.*stop it"):
            Journal.open(tmp_path, REPORTS)
        with reading(tmp_path) as db:
            assert as_json(history.page(db, REPORTS))["games"] == []
        first.kill()
    with Journal.open(tmp_path, REPORTS) as journal:
        assert journal.saving


def test_on_the_services_folder_the_cure_is_systemctl():
    with (
        Journal.open(paths.SERVICE_DATA, REPORTS),
        pytest.raises(PegboardError, match="The board is running"),
    ):
        hold(paths.SERVICE_DATA).__enter__()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_in_a_folder_that_a_group_shares_the_group_may_write_to_the_files(tmp_path):
    tmp_path.chmod(0o770)
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal)
        players.set_tally(journal, ["Ann", "Bo"], [1, 2])
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o660}


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PegboardError, match="is a file"):
        Journal.open(tmp_path / "file", REPORTS)
    assert read_choices(tmp_path / "file") == {}


def test_reading_a_folder_that_is_not_there_finds_nothing_and_makes_nothing(tmp_path):
    with reading(tmp_path / "none") as db:
        assert as_json(history.page(db, REPORTS)) == {"games": [], "next": None}
    assert not (tmp_path / "none").exists()


def test_a_folder_with_odd_letters_in_its_name_works(tmp_path):
    folder = tmp_path / "Zoé's #1 100%"
    with Journal.open(folder, REPORTS) as journal:
        Written(journal).win()
        assert len(games_in(journal)) == 1
    assert (folder / FILE).exists()


@pytest.mark.parametrize(
    "left", [("",), ("", "-wal"), ("", "-wal", "-shm")], ids=["stopped", "log", "killed"]
)
def test_a_user_who_may_only_read_the_folder_sees_every_game(tmp_path, public_folder, left):
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal).win()
        if len(left) == 1:
            journal.close()
        for suffix in left:
            shutil.copy(tmp_path / f"{FILE}{suffix}", public_folder)
    with only_readable(public_folder), reading(public_folder) as db:
        assert len(as_json(history.page(db, REPORTS))["games"]) == 1


@pytest.mark.parametrize("on_disk", [True, False])
def test_a_reader_on_another_thread_keeps_its_snapshot_and_does_not_hold_up_play(tmp_path, on_disk):
    with Journal.open(tmp_path if on_disk else None, REPORTS) as journal, ThreadPoolExecutor(1) as thread:
        Written(journal).win()
        with journal.reading() as db:
            assert Written(journal).win().saved
            assert len(thread.submit(history.page, db, REPORTS).result().games) == 1
        assert len(thread.submit(games_in, journal).result()) == 2


def test_games_stay_in_the_order_played_whatever_the_clock_says():
    now = [0]
    with Journal.open(None, REPORTS, clock=lambda: now[0]) as journal:
        played = []
        for now[0] in (12, 1_800_000_000, 4_000_000_000, 1_790_000_000, 40, 10**15):
            played.append(Written(journal).win().uuid)
        games = games_in(journal)[::-1]
    assert [game["id"] for game in games] == played
    assert [game["ended"] and game["ended"][:4] for game in games] == [
        None,
        "2027",
        "2096",
        "2026",
        None,
        None,
    ]


@pytest.mark.parametrize("early", [False, True])
def test_a_new_match_does_not_change_how_the_last_game_ended(journal, early):
    with board_on(journal, {"cribbage.check": "challenge"}) as press:
        press("P1" + " 24 P1" * (1 if early else 6))
        if early:
            press.end_early()
        press("OK")
        before = games_in(journal)
        press.menu("New game", "New match")
        press("OK")
    assert [entry.kind for entry in journal.latest().line[-2:]] == ["close", "close"]
    assert games_in(journal) == before
    assert (before[0]["ended_early"], before[0]["skunk"]) == ((True, 0) if early else (False, 2))
