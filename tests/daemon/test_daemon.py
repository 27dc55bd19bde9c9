"""The daemon as the page sees it, on mock hardware."""

import threading
from contextlib import closing

import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.keys import Key
from pegboard.common.records import as_json
from pegboard.games.registry import REPORTS
from pegboard.mock.rig import MockRig
from pegboard.service.config import load_settings
from pegboard.service.core import Core
from pegboard.service.daemon import Daemon
from pegboard.store.journal import Journal
from tests.support.waiting import eventually


@pytest.fixture
def journal():
    with Journal.open(None, REPORTS) as journal:
        yield journal


@pytest.fixture
def daemon(journal):
    with closing(Daemon(load_settings(), journal, MockRig)) as daemon:
        loop = threading.Thread(target=daemon.run, name="loop")
        loop.start()
        yield daemon
        daemon.stop()
        loop.join()


def press(daemon, keys):
    [daemon.press(Key(key)) for key in keys.split()][-1].result(30)
    return as_json(daemon.snapshot().state)


def test_keys_are_taken_in_order_and_what_they_show_is_read_back(daemon):
    seen = []
    daemon.watch(lambda: seen.append(daemon.shown()))
    assert press(daemon, "P1 2 P2 1 P1")["scores"] == [1, 2]
    eventually(lambda: any(any(shown.frame[1][6:9]) and shown.tune for shown in seen))
    assert daemon.virtual
    eventually(lambda: daemon.shown().picture.awake and any(daemon.shown().picture.bits))


def test_a_choice_that_does_not_fit_fails_its_future_and_changes_nothing(daemon):
    daemon.choose({"cribbage.players": 3}).result(30)
    with pytest.raises(PegboardError, match="players"):
        daemon.choose({"cribbage.players": 9}).result(30)
    assert daemon.snapshot().settings.rules["cribbage"].players == 3


def test_an_edit_runs_on_the_loop_and_new_seats_are_taken_up(daemon):
    threads = []
    daemon.edit(lambda: threads.append(threading.current_thread().name)).result(30)
    assert threads == ["loop"]
    daemon.reseat(lambda seats: (*seats, "Ann", "Bo")).result(30)
    assert daemon.snapshot().settings.names == ("Ann", "Bo")


def test_a_watcher_that_raises_stops_neither_the_game_nor_the_other_watchers(daemon):
    told = threading.Event()
    daemon.watch(lambda: 1 / 0)
    daemon.watch(told.set)
    assert press(daemon, "P1 2 P2")["scores"] == [0, 2]
    assert told.wait(30)


def test_a_tick_that_keeps_failing_does_not_spin_the_loop(daemon, monkeypatch):
    ticks = []
    monkeypatch.setattr(Core, "tick", lambda _, now: ticks.append(now) or 1 / 0)
    press(daemon, "P1 9 P2")
    eventually(lambda: len(ticks) > 1)
    assert ticks[1] - ticks[0] > 0.99


def test_nobody_is_left_waiting_on_a_board_that_has_stopped(journal):
    daemon = Daemon(load_settings(), journal, MockRig)
    before = daemon.press(Key.P1)
    daemon.close()
    assert before.cancelled()
    assert daemon.press(Key.P1).cancelled()
    assert not daemon.shown().picture.awake
