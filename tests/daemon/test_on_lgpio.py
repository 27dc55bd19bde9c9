"""`pegboard run` through gpiozero's real pin factory and the real lgpio, against the mock board."""

import time
from contextlib import closing
from typing import NamedTuple

import pytest

from pegboard.common.keys import Key
from pegboard.devices.debounce import RELEASE_AFTER
from pegboard.display.sound import tune_for
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings, load_settings
from pegboard.service.mock_board import MockBoard
from pegboard.store.journal import Journal
from pegboard.table.screen.cue import Cue
from tests.support.gpiochip import PI_5, ZERO_2_W, OnLgpio, build_shim, pitches
from tests.support.waiting import eventually

pytestmark = pytest.mark.long

FLAGS = ["cribbage.head_start=[0,110]"]
KEYS = """
    P1  P3  2 P2  UNDO  3 P1  OK
    8 P2  5 4 6 9 K  DOWN UP OK
    1 0 P1  7 Q 2 K  OK
    4 P1  J  GO  CHECK  1 K 7 9  OK
    3 P2
    MENU  UP OK  UP UP OK  Q  MENU
"""


class Press(NamedTuple):
    key: str
    changed_the_screen: bool
    tune: tuple
    writes: list


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    return build_shim(tmp_path_factory.mktemp("shim"))


def play(board, mock, key):
    """Hold the key until the screen is the mock board's, and listen to the end of its tune."""
    before = mock.state()["screen"]
    mock.press(key)
    screen, tune = mock.state()["screen"], mock.tune()
    if key == board.last_held:
        # The scanner must see the key up, however busy the computer is.
        time.sleep(0.3)
    board.hold(key)
    eventually(lambda: board.state()["screen"] == screen)
    board.release()
    time.sleep(sum(milliseconds for _, milliseconds in tune) / 1000 + RELEASE_AFTER)
    writes = []

    def quiet():
        time.sleep(0.03)
        writes.extend(more := board.buzzer())
        return not more

    eventually(quiet)
    return Press(key, screen != before, tune, writes)


def played(shim, folder, model, keys):
    with (
        closing(Journal.open(None, REPORTS)) as journal,
        closing(MockBoard(load_settings(flags=FLAGS), journal)) as mock,
        OnLgpio(shim, folder, model, FLAGS) as board,
    ):
        presses = [play(board, mock, key) for key in keys.split()]
        board.process.terminate()
        assert board.process.wait(30) == 0
        assert "keys" not in board.log
        assert "buzzer" not in board.log
    return presses


def test_a_zero_scans_every_key_and_sounds_every_tune(shim, tmp_path):
    presses = played(shim, tmp_path, ZERO_2_W, KEYS)
    assert {press.key for press in presses if press.changed_the_screen} == {key.value for key in Key}
    assert {press.tune for press in presses} == {tune_for(cue, default_settings().sound) for cue in Cue}
    whole = []
    for press in presses:
        notes = [hertz for hertz, _ in press.tune if hertz]
        heard = [min(notes, key=lambda note: abs(note - pitch)) for pitch in pitches(press.writes)]
        assert pitches(press.writes) == pytest.approx(heard, rel=0.005), press.key
        assert press.writes[-1][1] == 0, "the pin must rest low"
        whole.append(set(heard) == set(notes))
    # A busy computer may hold lgpio's thread up for a whole note. A click of 12 ms lost four in ten.
    assert sum(whole) >= 0.9 * len(whole)


def test_a_pi_5s_header_is_found_among_its_chips(shim, tmp_path):
    assert all(press.changed_the_screen for press in played(shim, tmp_path, PI_5, "P1 6 P2"))
