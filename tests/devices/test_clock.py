import time
from contextlib import closing

import pytest

from pegboard.devices import clock
from pegboard.devices.clock import Clock
from tests.support.waiting import eventually

PHONE, CHIP = 1_900_000_000, 1_950_000_000


@pytest.fixture(autouse=True)
def service(tmp_path, monkeypatch):
    for name in ("NOTIFY_SOCKET", "RUNTIME_DIRECTORY", "PATH"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(clock, "SYNCHRONISED", tmp_path / "synchronized")
    monkeypatch.setattr(clock, "CHIPS", tmp_path)


def near(seconds):
    return pytest.approx(seconds, abs=60)


def test_the_first_believable_phone_gives_the_time_until_the_network_does():
    board = Clock()
    for told in (0, -1, float("nan"), PHONE * 1000):
        board.take(told)
    assert board() == 0
    board.take(PHONE)
    board.take(CHIP)
    assert board() == near(PHONE)
    assert Clock()() == near(PHONE), "A restart of the service keeps it"
    clock.SYNCHRONISED.touch()
    assert board() == near(time.time())


@pytest.mark.parametrize(
    ("read", "believed"), [(CHIP, CHIP), (12, PHONE), (946_684_900, PHONE), (None, PHONE)]
)
def test_a_clock_chip_is_believed_before_a_phone_unless_it_has_lost_the_time(tmp_path, read, believed):
    chip = tmp_path / "rtc0/since_epoch"
    chip.parent.mkdir()
    chip.write_text(f"{read}\n") if read else chip.mkdir()
    board = Clock()
    board.take(PHONE)
    assert board() == near(believed)


@pytest.mark.parametrize("synchronised", [True, False])
def test_chrony_is_believed_once_it_has_the_time(tmp_path, synchronised):
    (tmp_path / "chronyc").write_text(f"#!/bin/sh\n{'' if synchronised else 'exec /bin/sleep 60'}\n")
    (tmp_path / "chronyc").chmod(0o755)
    with closing(Clock()) as board:
        assert (eventually(board) if synchronised else board()) == near(time.time() * synchronised)


def test_a_board_started_by_hand_believes_the_system(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    assert Clock()() == near(time.time())
