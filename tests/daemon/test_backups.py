"""What the board says of its backup folder, and its offer to restore from there."""

import json
import shutil

import pytest

from pegboard.cli.main import main
from pegboard.common.i18n import LANGUAGES, speaking
from pegboard.display.screen import render
from pegboard.service.backups import Restored, Restoring, found
from pegboard.store.transfer import folder
from pegboard.store.transfer.folder import NAME
from pegboard.store.transfer.restore import Imported
from pegboard.store.transfer.source import LeftOut
from pegboard.table.screen.names import Names
from tests.support.outside import ROOT
from tests.support.served import Served
from tests.support.stored import games_in
from tests.support.waiting import eventually

BACKUP = ROOT / "tests" / "fixtures" / "format3" / NAME


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def keys(tmp_path, stick, capsys):
    def screen_after(script):
        (tmp_path / "keys.txt").write_text(script)
        data = "--data", str(tmp_path / "data"), "--set", f"backup.folder={stick}"
        assert (
            main(["keys", str(tmp_path / "keys.txt"), "--json", "--set", "cribbage.check=challenge", *data])
            == 0
        )
        return " ".join(json.loads(capsys.readouterr().out)["screen"])

    return screen_after


def test_the_screen_says_whether_there_is_a_backup_until_the_next_key(keys, stick):
    assert "Backed up" in keys("")
    assert "Backed up" not in keys("P1")
    shutil.rmtree(stick)
    assert "No backup" in keys("")


def test_an_empty_board_offers_a_backup_until_it_is_restored(keys, stick):
    shutil.copy(BACKUP, stick)
    assert "A backup was found" in keys("")
    assert "backup" not in keys("UNDO")
    assert "Games added" in keys("OK")
    assert "Backed up" in keys("")


def test_a_board_is_not_offered_its_own_win_that_it_has_undone(keys, stick):
    keys("P1" + " 24 P1" * 6)
    assert b'"winners":[1]' in (stick / NAME).read_bytes()
    keys("UNDO")
    assert "Backed up" in keys("")


def test_a_running_board_restores_from_a_stick_that_is_plugged_in(tmp_path, stick, monkeypatch):
    def shows(words):
        board.daemon.edit(lambda: None).result()
        return words in " ".join(board.state["screen"])

    monkeypatch.setattr(folder, "LOOK_EVERY", 0.01)
    shutil.copy(BACKUP, stick)
    board = Served(tmp_path / "data", f"backup.folder={tmp_path / 'socket'}")
    try:
        stick.rename(tmp_path / "socket")
        eventually(lambda: shows("A backup was found"))
        board.press("OK")
        eventually(lambda: shows("Restored"))
        assert shows(f"Games added: {len(games_in(board.journal))}")
        board.press("OK")
        assert board.state["scores"] == [10, 1]
    finally:
        board.stop()


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_its_pages_fit(language, large):
    partly = Imported(added=10_000, left_out=[LeftOut("game", "")])
    with speaking(language):
        for page in (found(Restoring()), Restoring(), *map(Restored, (None, Imported(), partly))):
            assert render(page.scene(None), Names(language), large).clipped == []
