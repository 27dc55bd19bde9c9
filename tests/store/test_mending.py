"""Whatever happens to one file, no finished game is lost or changed, and the board says so."""

import contextlib
import json
import random
import shutil
import sqlite3
import threading

import pytest

from pegboard.cli.main import main
from pegboard.common.errors import PegboardError
from pegboard.common.records import Chosen
from pegboard.common.value import replace
from pegboard.games.registry import REPORTS
from pegboard.store import checks, database, files, history, players
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import read, read_choices
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.totals import statistics
from pegboard.store.transfer.export import json_chunks
from tests.support.stored import Written, backup_of, full_disk, games_in, only_readable, restore
from tools.harm import HARMS, harm

GAMES = 8
PAGE_SIZE = 4096
LOG = f"{FILE}-wal"


def answers(db):
    return history.page(db, REPORTS), statistics(db, REPORTS)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A board's folder after a kill and after a clean stop, and what it should say."""
    root = tmp_path_factory.mktemp("sound")
    with Journal.open(root / "stopped", REPORTS) as journal, pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHANGES_A_MERGE", 10**6)  # So that every part of the log is in use.
        journal.append([Chosen("language", "fr")])
        for number in range(GAMES + 1):
            game = Written(journal)
            for _ in range(12):
                game.peg(1 + number % 2, 2)
            if number < GAMES:
                game.win()
            if number == 2:
                players.strike(journal, game.uuid)
        journal.count_last_game()
        players.set_tally(journal, ["Ann", "Bo"], [212, 198])
        players.rename(journal, "Ann", "Zoé")
        shutil.copytree(root / "stopped", root / "killed")
        with journal.reading() as db:
            return root, backup_of(journal), answers(db)


@pytest.fixture
def backup(sound):
    return sound[1]


@pytest.fixture
def folder(sound, tmp_path):
    return shutil.copytree(sound[0] / "stopped", tmp_path / "data")


@pytest.fixture
def killed(sound, tmp_path):
    return shutil.copytree(sound[0] / "killed", tmp_path / "killed")


def change(path, old, new, count=1):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, count))


def expect_whole(folder, backup):
    with checks.snapshot(folder, whole=True) as db:
        assert b"".join(json_chunks(db, REPORTS)) == backup


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("name", [FILE, LOG, COPY, LATEST])
def test_after_a_kill_and_any_harm_a_reader_and_the_board_have_everything(sound, killed, backup, name, how):
    harm(killed / name, how, random.Random(1))
    before = {path: path.read_bytes() for path in killed.iterdir() if not path.name.endswith("-shm")}
    assert read(killed, answers) == sound[2]
    assert read_choices(killed) == {"language": "fr"}
    assert {path: path.read_bytes() for path in before} == before
    with Journal.open(killed, REPORTS) as journal:
        # The log has a newer state of every page of the database, and much of a page is zeros.
        assert journal.take_warning() == "mended" or name == FILE or how == "zeroed in part"
    expect_whole(killed, backup)


def test_no_flipped_bit_changes_history_or_statistics(sound, folder):
    data, dice = (folder / FILE).read_bytes(), random.Random(5)
    used = [at for at, byte in enumerate(data) if byte]
    page_headers = [page + at for page in range(0, len(data), PAGE_SIZE) for at in (0, 4, 9)]
    for at in dice.sample(used, 30) + dice.sample(page_headers, 20):
        (folder / FILE).write_bytes(data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :])
        assert read(folder, answers) == sound[2], at


@pytest.mark.parametrize(
    ("at", "bit"), [(16, 1), (18, 1), (19, 4), (47, 8), (60, 1), (63, 1), (63, 2), (68, 1)]
)
def test_a_flipped_bit_in_the_header_does_not_pass_for_a_newer_format_or_a_full_disk(folder, backup, at, bit):
    data = bytearray((folder / FILE).read_bytes())
    data[at] ^= bit
    (folder / FILE).write_bytes(data)
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.saving, bool(journal.take_warning()), backup_of(journal)) == (True, True, backup)


@pytest.mark.parametrize(
    ("name", "kept"), [(FILE, "damaged-1.sqlite3"), (COPY, "damaged-1.copy"), (LATEST, "damaged-1.latest")]
)
def test_the_damaged_file_alone_is_kept_and_the_log_names_it(folder, backup, caplog, name, kept):
    change(folder / name, b'"points":2', b'"points":3', -1)
    spoilt = (folder / name).read_bytes()
    with Journal.open(folder, REPORTS) as journal:
        assert [journal.take_warning(), journal.take_warning()] == ["mended", None]
    assert f"{name} is damaged" in caplog.text
    assert {path.name for path in folder.iterdir()} == {FILE, COPY, LATEST, kept}
    assert (folder / kept).read_bytes() == spoilt
    expect_whole(folder, backup)


@pytest.mark.parametrize("how", ["emptied", "zeroed", "deleted", "cut"])
@pytest.mark.parametrize("name", [FILE, LOG, COPY, LATEST])
@pytest.mark.parametrize("between_keys", [Journal.tend, Journal.now], ids=["noticed", "unnoticed"])
def test_harm_in_the_middle_of_a_game_loses_none_of_that_game(folder, name, how, between_keys):
    with Journal.open(folder, REPORTS) as journal:
        game = Written(journal)
        game.peg(1, 2)
        between_keys(journal)
        harm(folder / name, how, random.Random(2))
        between_keys(journal)
        game.peg(2, 3)
        assert game.win().saved
    with Journal.open(folder, REPORTS) as journal:
        assert len(games_in(journal)) == GAMES + 1
        assert not (journal.take_warning() and between_keys is Journal.tend)
        assert [entry.scores for entry in journal.latest().line] == [(2, 0), (2, 3), (121, 3)]


@pytest.mark.parametrize(
    ("name", "how"), [(FILE, "deleted"), (FILE, "emptied"), (COPY, "emptied"), (LATEST, "deleted")]
)
def test_a_file_that_is_lost_just_before_a_key_is_mended_just_after_it(folder, name, how):
    with Journal.open(folder, REPORTS) as journal:
        game = Written(journal)
        journal.count_last_game()
        harm(folder / name, how, random.Random(2))
        game.peg(1, 2)
        journal.tend()
        assert journal.take_warning() == "mended"


def test_a_board_that_loses_its_whole_folder_still_saves_its_game(folder):
    with Journal.open(folder, REPORTS) as journal:
        game = Written(journal)
        game.peg(1, 2)
        players.set_tally(journal, ["Cy", "Di"], [1, 2])
        shutil.rmtree(folder)
        journal.tend()
        game.peg(2, 3)
        assert (game.saved, journal.take_warning()) == (True, "damaged")
    with Journal.open(folder, REPORTS) as journal:
        assert (len(journal.latest().line), journal.choices()) == (2, {"language": "fr"})


def test_each_key_is_in_the_copy_at_once_and_another_thread_takes_a_win_to_the_disk(tmp_path, monkeypatch):
    def note(path):
        # The timer of an earlier test's journal may still go off.
        if path.is_relative_to(tmp_path):
            synced.append((path.name, threading.get_ident()))

    synced, copied = [], threading.Event()
    monkeypatch.setattr(files, "SYNC_AFTER", 0)
    with Journal.open(tmp_path, REPORTS) as journal:
        game = Written(journal)
        players.set_tally(journal, ["Ann", "Bo"], [1, 2])
        journal.followed_by(copied.set, copied.clear)
        monkeypatch.setattr(database, "sync", note)
        game.win()
        assert (b'"winners":[1]' in (tmp_path / LATEST).read_bytes(), synced) == (True, [])
        journal.tend()
        assert copied.wait(20)
        ((name, thread),) = synced
        assert (name, thread == threading.get_ident()) == (LATEST, False)


def test_a_sync_that_is_still_to_come_does_not_hold_up_the_programs_exit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "SYNC_AFTER", 3600)
    before = set(threading.enumerate())
    with Journal.open(tmp_path, REPORTS) as journal:
        Written(journal).win()
        journal.tend()
    (timer,) = set(threading.enumerate()) - before
    timer.cancel()
    assert timer.daemon


@pytest.mark.parametrize("name", [COPY, LATEST])
def test_a_copy_whose_last_write_was_cut_short_is_finished_without_a_word(killed, tmp_path, name):
    with Journal.open(killed, REPORTS) as journal:
        Written(journal).win()
        latest = (killed / LATEST).read_bytes()
        if name == COPY:
            journal.count_last_game()
        torn, backup = shutil.copytree(killed, tmp_path / "torn"), backup_of(journal)
    (torn / LATEST).write_bytes(latest)
    (torn / name).write_bytes((torn / name).read_bytes()[: -900 if name == COPY else -20])
    with Journal.open(torn, REPORTS) as journal:
        assert not journal.take_warning()
    (torn / FILE).unlink()
    with Journal.open(torn, REPORTS) as journal:
        assert (journal.take_warning(), backup_of(journal)) == ("mended", backup)


@pytest.mark.parametrize("zeros", [1, 300, 900])
def test_zeros_that_a_power_cut_left_among_the_copys_newest_lines_are_no_damage(folder, tmp_path, zeros):
    with Journal.open(folder, REPORTS) as journal:
        synced = (folder / LATEST).stat().st_size
        game = Written(journal)
        for _ in range(9):
            game.peg(1, 2)
        game.win()
        cut, backup = shutil.copytree(folder, tmp_path / "cut"), backup_of(journal)
    with (cut / LATEST).open("r+b") as file:
        file.seek(synced + 200)
        file.write(bytes(zeros))
    with Journal.open(cut, REPORTS) as journal:
        assert (journal.take_warning(), backup_of(journal)) == (None, backup)


def test_a_power_cut_while_the_first_database_is_made_is_no_damage(tmp_path):
    (tmp_path / FILE).write_bytes(bytes(PAGE_SIZE))
    (tmp_path / f"{FILE}-journal").write_bytes(bytes(512))
    with Journal.open(tmp_path, REPORTS) as journal:
        assert (journal.take_warning(), Written(journal).saved) == (None, True)


def test_the_log_is_merged_in_a_pause_and_never_during_a_key(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        game, merges = Written(journal), 0
        for _ in range(20):
            before = (tmp_path / FILE).read_bytes()
            for _ in range(10):
                game.peg(1, 0)
                game.undo()
                journal.tend()
            assert (tmp_path / FILE).read_bytes() == before
            journal.count_last_game()
            merges += (tmp_path / FILE).read_bytes() != before
            journal.tend()
        assert (merges, bool(journal.take_warning())) == (2, False)


def test_a_win_that_a_full_disk_refused_is_stored_once_there_is_room_with_no_key(tmp_path):
    now = 1_800_000_000
    with Journal.open(tmp_path, REPORTS, lambda: now) as journal:
        game = Written(journal)
        with full_disk():
            assert not game.win().saved
        now += 10
        journal.count_last_game()
        assert (journal.saving, len(games_in(journal))) == (True, 1)


def test_in_a_long_history_the_running_boards_check_finds_damage_to_an_old_game(folder, backup, monkeypatch):
    monkeypatch.setattr(files, "WHOLE_AT_START_BYTES", 0)
    change(folder / COPY, b'"points":2', b'"points":3')
    with Journal.open(folder, REPORTS) as journal:
        journal.tend()
        assert not journal.take_warning()
        journal.check()
        journal.tend()
        assert journal.take_warning()
    expect_whole(folder, backup)


def test_the_course_of_a_damaged_game_is_read_from_the_other_copy(folder, backup, capsys, caplog):
    command = ["history", json.loads(backup)["games"][0]["start"]["uuid"], "--json", "--data", str(folder)]
    assert main(command) == 0
    before = capsys.readouterr().out
    change(folder / FILE, b'"scores":[4,0]', b'"scores":[5,0]', -1)
    assert (main(command), capsys.readouterr().out) == (0, before)
    assert "No finished game is lost" in caplog.text


def test_damage_that_is_met_while_figures_are_worked_out_again_is_read_from_the_other_copy(sound, folder):
    change(folder / FILE, b'"scores":[4,0]', b'"scores":[5,0]', -1)
    later = {name: replace(own, counting=99) for name, own in REPORTS.items()}
    assert read(folder, lambda db: statistics(db, later)) == sound[2][1]


def test_the_list_of_games_reads_no_closed_games_steps(sound, folder, caplog):
    change(folder / FILE, b'"scores":[0,2]', b'"scores":[0,3]', -1)
    assert (read(folder, lambda db: history.page(db, REPORTS)), caplog.records) == (sound[2][0], [])


def test_an_edit_that_meets_damage_is_made_once_that_is_mended(folder, backup, monkeypatch):
    monkeypatch.setattr(files, "WHOLE_AT_START_BYTES", 0)
    change(folder / FILE, b'"scores":[0,2]', b'"scores":[0,3]', -1)
    with Journal.open(folder, REPORTS) as journal:
        players.strike(journal, json.loads(backup)["games"][1]["start"]["uuid"])
        assert (journal.take_warning(), games_in(journal)[-2]["struck"]) == ("mended", True)


def test_work_that_fails_on_sound_files_sets_off_no_mend(folder, caplog):
    def work(db):
        return db.execute("SELECT ?", ["\ud800"])

    with Journal.open(folder, REPORTS) as journal:
        for do in (journal.read, journal.edit):
            with pytest.raises(PegboardError):
                do(work)
        assert (Written(journal).saved, bool(journal.take_warning()), caplog.records) == (True, False, [])


def test_a_folder_that_is_read_only_gives_the_mended_game(folder, public_folder):
    for name in (COPY, LATEST):
        shutil.copy(folder / name, public_folder)
    with only_readable(public_folder), Journal.open(public_folder, REPORTS) as journal:
        assert (journal.saving, len(journal.latest().line), len(games_in(journal))) == (False, 12, GAMES)


def test_damage_on_a_full_disk_leaves_the_files_alone_and_play_goes_on(folder, backup):
    change(folder / FILE, b"SQLite", b"ruined")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with full_disk(), Journal.open(folder, REPORTS) as journal:
        assert len(journal.latest().line) == 12
        assert not Written(journal).saved
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_files_that_are_not_ours_are_each_kept(tmp_path):
    (tmp_path / FILE).write_text("shopping: milk, eggs\n" * 99)
    Journal.open(tmp_path, REPORTS).close()
    (tmp_path / FILE).unlink()
    with contextlib.closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("CREATE TABLE recipes (name)")
    with Journal.open(tmp_path, REPORTS) as journal:
        assert (journal.take_warning(), journal.latest(), journal.saving) == ("mended", None, True)
    assert b"milk" in (tmp_path / "damaged-1.sqlite3").read_bytes()
    assert b"recipes" in (tmp_path / "damaged-2.sqlite3").read_bytes()


def test_another_boards_database_put_in_the_folder_joins_its_games(folder, tmp_path):
    with Journal.open(tmp_path / "other", REPORTS) as journal:
        Written(journal, ("Cy", "Di")).win()
    shutil.copy(folder / FILE, tmp_path / "other")
    with Journal.open(tmp_path / "other", REPORTS) as journal:
        assert len(games_in(journal)) == GAMES + 1


def test_damage_to_different_games_in_both_copies_loses_nothing(folder, backup):
    change(folder / FILE, b'"scores":[0,2]', b'"scores":[0,3]', -1)
    change(folder / COPY, b'"scores":[2,0]', b'"scores":[3,0]', -1)
    with Journal.open(folder, REPORTS) as journal:
        assert backup_of(journal) == backup


def test_games_that_both_copies_have_lost_are_owned_up_to_and_a_backup_brings_them_back(folder, backup):
    for name in (FILE, COPY):
        change(folder / name, b'"scores":[0,2]', b'"scores":[0,3]', -1)
    with Journal.open(folder, REPORTS) as journal:
        assert (journal.take_warning(), len(games_in(journal))) == ("damaged", GAMES // 2)
        assert (restore(journal, backup).added, backup_of(journal)) == (GAMES // 2, backup)


def test_with_the_database_and_the_open_games_both_gone_the_closed_games_and_tallies_stay(folder, backup):
    for name in (FILE, LATEST):
        (folder / name).unlink()
    with Journal.open(folder, REPORTS) as journal:
        now, then = json.loads(backup_of(journal)), json.loads(backup)
    assert (now["games"], now["tallies"]) == (then["games"][:GAMES], then["tallies"])
