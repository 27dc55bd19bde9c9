"""`backup.folder`: every game leaves the card as it ends, whatever the stick does."""

import os
import random
import shutil
import sys

import pytest

from pegboard.cli.main import main
from pegboard.games.registry import REPORTS
from pegboard.store import players
from pegboard.store.database import FILE
from pegboard.store.format import GAME_MARK, HEAD_MARK, RELABEL_MARK
from pegboard.store.journal import Journal
from pegboard.store.transfer import folder, taken
from pegboard.store.transfer.folder import NAME, back_up
from tests.support.stored import Written, backup_of, games_in, restore
from tests.support.waiting import eventually
from tools.harm import HARMS, harm


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(folder, "LOOK_EVERY", 0.01)


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def games_on(stick):
    with Journal.open(None, REPORTS) as journal:
        if (stick / NAME).exists() and (data := (stick / NAME).read_bytes()).endswith(b"\n"):
            restore(journal, data)
        return games_in(journal)


def a_season(data, stick):
    with Journal.open(data, REPORTS) as journal:
        back_up(journal, str(stick))
        played = [Written(journal).win(1 + number % 2) for number in range(4)]
        Written(journal).peg(1, 2)
        players.strike(journal, played[0].uuid)
        players.set_tally(journal, ["Ann", "Bo"], [40, 41])
        players.rename(journal, "Ann", "Zoé")
        return backup_of(journal)


def brought_back(stick, data):
    assert main(["import", str(stick), "--data", str(data)]) in (0, 2)
    with Journal.open(data, REPORTS) as journal:
        return backup_of(journal)


def test_a_dead_card_comes_back_whole_and_nothing_else_on_the_stick_is_touched(tmp_path, stick):
    (stick / "holiday.jpg").write_bytes(b"sand")
    backup = a_season(tmp_path / "card", stick)
    assert brought_back(stick, tmp_path / "new") == backup
    assert ({path.name for path in stick.iterdir()}, (stick / "holiday.jpg").read_bytes()) == (
        {NAME, "holiday.jpg"},
        b"sand",
    )
    assert taken.last(tmp_path / "card").games == taken.last(tmp_path / "new").games == 4


def test_a_game_goes_as_it_ends_and_a_stick_that_was_out_catches_up(tmp_path, stick):
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        backup = back_up(journal, str(stick))
        Written(journal).win()
        eventually(lambda: len(games_on(stick)) == 1)
        pocket = stick.rename(tmp_path / "pocket")
        eventually(lambda: backup.state == "missing")
        assert all(Written(journal).win().saved for _ in range(3))
        assert not stick.exists()
        pocket.rename(stick)
        eventually(lambda: games_on(stick) == games_in(journal))


@pytest.mark.parametrize("how", HARMS)
def test_what_is_damaged_on_the_stick_is_added_again(tmp_path, stick, how):
    backup = a_season(tmp_path / "card", stick)
    harm(stick / NAME, how, random.Random(1))
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        back_up(journal, str(stick))
    assert brought_back(stick, tmp_path / "new") == backup


@pytest.mark.parametrize("mark", [GAME_MARK, HEAD_MARK, RELABEL_MARK])
@pytest.mark.parametrize("written", [5, 21, 40])
def test_a_stick_that_was_pulled_out_in_a_line_and_put_back_lacks_nothing(tmp_path, stick, mark, written):
    a_season(tmp_path / "card", stick)
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        back_up(journal, str(stick))
        players.strike(journal, games_in(journal)[0]["id"])
        backup = backup_of(journal)
    data = (stick / NAME).read_bytes()
    (stick / NAME).write_bytes(data[: data.rindex(mark) + written])
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        back_up(journal, str(stick))
    with Journal.open(None, REPORTS) as new:
        assert (restore(new, (stick / NAME).read_bytes()).left_out, backup_of(new)) == ([], backup)


def test_a_win_that_reached_the_stick_only_in_part_is_missed_though_its_start_is_there(tmp_path, stick):
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        back_up(journal, str(stick))
        game = Written(journal)
        game.peg(1, 2)
    with Journal.open(tmp_path / "card", REPORTS) as game.journal:
        back_up(game.journal, str(stick))
        game.win()
    with Journal.open(None, REPORTS) as new:
        assert [part.id for part in restore(new, (stick / NAME).read_bytes()[:-30]).left_out] == [game.uuid]


def test_damage_to_the_newest_tallies_on_the_stick_is_not_passed_over(tmp_path, stick, capsys):
    a_season(tmp_path / "card", stick)
    (stick / NAME).write_bytes((stick / NAME).read_bytes().replace(b"[40,41]", b"[40,47]"))
    assert main(["import", str(stick), "--data", str(tmp_path / "new")]) == 2
    assert "Left out: a tally" in capsys.readouterr().out


def test_an_empty_board_and_an_idle_one_leave_the_stick_as_it_is_and_a_new_one_only_adds(tmp_path, stick):
    a_season(tmp_path / "card", stick)
    before = (stick / NAME).read_bytes()
    for data in ("card", "new"):
        with Journal.open(tmp_path / data, REPORTS) as journal:
            back_up(journal, str(stick))
    assert (stick / NAME).read_bytes() == before
    with Journal.open(tmp_path / "new", REPORTS) as journal:
        back_up(journal, str(stick))
        Written(journal, ("Cy", "Di")).win()
    assert (len(games_on(stick)), (stick / NAME).read_bytes().startswith(before)) == (5, True)


def test_two_boards_that_share_a_folder_do_not_answer_each_other_for_ever(tmp_path, stick):
    with Journal.open(tmp_path / "pi", REPORTS) as pi, Journal.open(tmp_path / "laptop", REPORTS) as laptop:
        for count, journal in enumerate((pi, laptop), 1):
            Written(journal).win()
            back_up(journal, str(stick))
            eventually(lambda count=count: len(games_on(stick)) == count)
    assert (stick / NAME).read_bytes().count(HEAD_MARK) == 2


def test_a_home_folder_that_is_nobodys_is_a_missing_folder(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        backup = back_up(journal, "~no such user/games")
    assert backup.state == "missing"


def test_a_data_folder_that_is_given_as_a_backup_folder_gets_the_cure(tmp_path, stick, capsys):
    a_season(tmp_path / "card", stick)
    assert main(["import", str(tmp_path / "card"), "--data", str(tmp_path / "new")]) == 2
    assert "pegboard export --data FOLDER" in capsys.readouterr().err


def test_the_stick_keeps_up_through_a_mend(tmp_path, stick):
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        back_up(journal, str(stick))
        for number in range(6):
            Written(journal).win()
            if number == 3:
                (tmp_path / "card" / FILE).unlink()
    assert len(games_on(stick)) == 6


def test_a_game_that_is_won_during_a_backup_is_not_counted_as_backed_up(tmp_path, stick, monkeypatch):
    card, read = tmp_path / "card", folder.latest_in
    with Journal.open(card, REPORTS) as journal:
        before_the_win = read(card)
        assert Written(journal).win().saved
        monkeypatch.setattr(folder, "latest_in", lambda _card: before_the_win)
        back_up(journal, str(stick)).wait_for_first_look()

        assert taken.last(card).games == 0


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full")
def test_a_full_stick_is_said_to_be_so_and_play_goes_on(tmp_path, stick):
    (stick / NAME).symlink_to("/dev/full")
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        backup = back_up(journal, str(stick))
        backup.wait_for_first_look()
        assert Written(journal).win().saved
        eventually(lambda: backup.state == "full")
        assert taken.last(tmp_path / "card") is None or taken.last(tmp_path / "card").games == 0
        (stick / NAME).unlink()
        eventually(lambda: backup.state == "saved")
        assert len(games_on(stick)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a FIFO")
def test_a_stick_that_hangs_holds_up_neither_a_key_nor_the_stop(tmp_path, stick, monkeypatch, caplog):
    monkeypatch.setattr(folder, "PATIENCE", 0.05)
    os.mkfifo(stick / NAME)
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        backup = back_up(journal, str(stick))
        assert all(Written(journal).win().saved for _ in range(3))
    assert "too slow" in caplog.text
    let_go = os.open(stick / NAME, os.O_RDONLY | os.O_NONBLOCK)
    eventually(lambda: backup.state == "failed")
    os.close(let_go)


def test_only_a_built_board_looks_for_a_stick_and_only_for_one_that_is_mounted(tmp_path, stick, monkeypatch):
    with Journal.open(tmp_path / "card", REPORTS) as journal:
        monkeypatch.setattr(folder, "STICK", tmp_path / "no installer" / "stick")
        assert back_up(journal, "auto") is None
        monkeypatch.setattr(folder, "STICK", stick)
        assert back_up(journal, "off") is None
        backup = back_up(journal, "auto")
        Written(journal).win()
    assert (backup.state, list(stick.iterdir())) == ("missing", [])


def test_the_copies_that_a_syncing_program_makes_are_read_too(tmp_path, stick):
    a_season(tmp_path / "card", stick)
    shutil.move(stick / NAME, stick / "pegboard-backup (conflicted copy).jsonl")
    a_season(tmp_path / "other", stick)
    assert brought_back(stick, tmp_path / "new").count(b'"winners":[1]') == 4
