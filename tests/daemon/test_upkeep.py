"""What a running board does, and says, about its files."""

import threading

import pytest

from pegboard.common.i18n import LANGUAGES
from pegboard.common.records import GameRecord
from pegboard.display.screen import render
from pegboard.games.registry import REPORTS
from pegboard.mock.hardware import MockHardware
from pegboard.service import systemd, upkeep
from pegboard.service.config import default_settings
from pegboard.store import mending, players
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.second_copy import LATEST
from pegboard.table.screen.names import Names
from tests.support.served import PATIENCE, Served, short_game
from tests.support.stored import games_in
from tests.support.waiting import eventually

WAITING_SCREEN = upkeep.waiting_screen("en", 0)
WAITING = render(WAITING_SCREEN, Names("en")).bits


@pytest.fixture
def serve(tmp_path):
    boards = []
    yield lambda: boards.append(Served(tmp_path, "cribbage.check=challenge")) or boards[-1]
    for board in boards:
        board.stop()


def warns(board, words):
    return any(words in line for line in board.state["screen"])


def test_an_idle_board_mends_a_file_that_is_deleted_and_says_so_each_time(serve, tmp_path):
    board = serve()
    board.press(short_game())
    for name in (LATEST, FILE):
        board.press("1 P1")
        assert not warns(board, "mended")
        board.daemon.edit(lambda: players.set_tally(board.journal, "AB", [1, 2])).result(PATIENCE)
        board.daemon.edit((tmp_path / name).unlink).result(PATIENCE)
        eventually(lambda: warns(board, "damaged, mended"))
        assert (tmp_path / name).exists()
    assert len(games_in(board.journal)) == 1


def test_a_last_game_that_cannot_be_resumed_is_still_warned_of_once_the_board_runs(serve, tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        journal.append([GameRecord("a", "bridge", {}, 1, ("", ""), (1, 2), (0, 0))])
    board = serve()
    board.daemon.edit(lambda: None).result(PATIENCE)
    assert warns(board, "Last game damaged")


def test_a_long_mend_feeds_the_watchdog_and_says_so_on_the_screen(serve, tmp_path, monkeypatch):
    fed, go_on, rebuild = [], threading.Event(), mending.rebuild
    monkeypatch.setattr(upkeep, "BEAT", 0.01)
    monkeypatch.setattr(upkeep, "waiting_screen", lambda *_: WAITING_SCREEN)
    monkeypatch.setattr(mending, "rebuild", lambda *given: go_on.wait(PATIENCE) and rebuild(*given))
    monkeypatch.setattr(systemd.Notifier, "feed", lambda _self, now: fed.append(now))
    board = serve()
    board.press("P1 6 P2")
    board.daemon.edit((tmp_path / FILE).unlink).result(PATIENCE)
    eventually(lambda: board.daemon.shown().picture.bits == WAITING)
    fed.clear()
    eventually(lambda: len(fed) > 3)
    go_on.set()
    board.press("2 P1")
    eventually(lambda: board.daemon.shown().picture.bits != WAITING)
    assert board.state["scores"] == [2, 6]


def test_long_work_at_the_start_is_shown_before_the_devices_are_open(monkeypatch):
    monkeypatch.setattr(upkeep, "BEAT", 0.01)
    monkeypatch.setattr(upkeep, "waiting_screen", lambda *_: WAITING_SCREEN)
    hardware = MockHardware(default_settings())
    with upkeep.starting(hardware, default_settings):
        eventually(lambda: hardware.panel.picture().bits == WAITING)
    hardware.close()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_waiting_screen_fits(language):
    assert render(upkeep.waiting_screen(language, 3599), Names(language)).clipped == []


def test_the_last_games_figures_are_stored_once_the_next_game_pauses(serve):
    def counted():
        with board.journal.reading() as db:
            return db.execute("SELECT count(ended) FROM games").fetchone()[0]

    board = serve()
    board.press(short_game())
    assert counted() == 0
    board.press("OK P1")
    eventually(counted)
