"""`pegboard run` as a process, on mock pins and real MicroPython, with each fault put in mid-game."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import pytest

from pegboard.common.signals import DARK
from pegboard.store.database import FILE
from tests.support.outside import ROOT
from tests.support.pico import PtyPico
from tests.support.rigged import Rigged
from tests.support.waiting import eventually

pytestmark = pytest.mark.long


class Bench:
    """A board, its Pico, and a stand-in for systemd."""

    def __init__(self, folder, stack):
        self.data, self.bin, self._stack = folder / "data", folder / "bin", stack
        self.bin.mkdir()
        self.pico = stack.enter_context(PtyPico(folder / "usb"))
        # A socket's path must be short.
        self._address = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "notify"
        self.systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.systemd.bind(str(self._address))
        self.systemd.settimeout(30)

    def start(self, *settings, **environment):
        flags = [word for setting in ("web.on=false", *settings) for word in ("--set", setting)]
        environment |= {
            "NOTIFY_SOCKET": self._address,
            "RIGGED_USB": self.pico.folder,
            "RIGGED_PATH": self.bin,
        }
        self.board = self._stack.enter_context(Rigged(self.data, *flags, **environment))
        self.order, self.press = self.board.order, self.board.press
        return self.board.ready["state"]

    def state(self):
        return self.order("look")["state"]

    def warns(self, words):
        return any(words in line for line in self.state()["screen"])

    def logged(self, words):
        return sum(words in line for line in self.board.log)

    def expect_pegs(self, *scores):
        """The Pico's strips have the core's frame, and the brightest hole of each lane is its score."""
        self.order("rest")
        given = self.order("look")
        assert given["state"]["scores"] == list(scores)
        eventually(lambda: [lane.hex() for lane in self.pico.frame()] == given["frame"])
        for lane, score in zip(self.pico.frame(), scores, strict=False):
            assert max(range(122), key=lambda hole: sum(lane[3 * hole : 3 * hole + 3])) == score

    def expect_screen(self):
        eventually(lambda: (seen := self.order("look"))["awake"] and seen["picture"] == seen["given"])

    def expect_after_restart(self, *scores):
        assert self.board.stop() == 0
        assert self.start()["scores"] == list(scores)


@pytest.fixture
def bench(tmp_path):
    with ExitStack() as stack:
        yield Bench(tmp_path, stack)


@pytest.fixture
def game(bench):
    """In the middle of a game, at 1 to 2."""
    bench.start()
    bench.order("feed P1 2 P2 1 P1")
    bench.expect_pegs(1, 2)
    return bench


def test_sigterm_darkens_the_board_and_a_restart_brings_the_game_back(game):
    game.expect_screen()
    assert game.board.stop() == 0
    assert game.pico.frame() == DARK
    assert [game.systemd.recv(99) for _ in range(2)] == [b"READY=1", b"STOPPING=1"]
    assert game.board.log == []
    game.start()
    game.expect_pegs(1, 2)
    assert game.press("UNDO")["scores"] == [0, 2]


def test_the_watchdog_is_fed_by_the_loop_and_starves_when_it_hangs(bench):
    bench.start(WATCHDOG_USEC=150_000)
    assert [bench.systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
    bench.board.tell("hang")
    bench.systemd.settimeout(0.5)
    with pytest.raises(TimeoutError):
        [bench.systemd.recv(99) for _ in range(200)]
    assert bench.board.process.poll() is None


def test_the_page_comes_up_after_the_board(bench):
    bench.start("web.on=true", "web.port=0")
    state = bench.press("P1 2 P2")
    [address] = eventually(lambda: re.findall(r"http://\S+", " ".join(bench.board.log)))
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address + "api/state") as reply:
        assert json.load(reply)["scores"] == state["scores"] == [0, 2]
    assert bench.board.stop() == 0


def test_a_page_that_cannot_listen_does_not_stop_the_game(bench):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bench.start("web.on=true", f"web.port={taken.getsockname()[1]}")
        eventually(lambda: bench.logged("Playing on without the page"))
    assert bench.press("P1 2 P2")["scores"] == [0, 2]


def test_a_board_with_no_pico_is_played_from_the_screen_until_one_comes(bench):
    bench.pico.unplug()
    bench.start()
    assert bench.press("P1 2 P2 1 P1 OK 8 P2 5 4 6 9 K")["verdict"] == {"claimed": 8, "actual": 9}
    bench.expect_screen()
    bench.pico.plug()
    bench.expect_pegs(1, 10)
    assert bench.logged("No Pico") == 1


def test_a_pico_that_is_unplugged_comes_back_under_another_name(game):
    game.pico.unplug()
    game.press("2 P1")
    eventually(lambda: game.logged("without the track"))
    game.press("3 P2")
    game.pico.plug("ttyACM1")
    game.expect_pegs(3, 5)
    eventually(lambda: game.logged("The track is back"))


def test_a_pico_that_reboots_gets_its_pegs_back_with_no_key_pressed(game):
    game.pico.reboot()
    game.expect_pegs(1, 2)


def test_a_silent_pico_delays_no_key(game):
    game.pico.silent = True
    assert game.press("2 P1 2 P1 2 P1")["scores"] == [7, 2]
    assert not game.logged("does not answer"), "the keys waited for the link to give up"
    eventually(lambda: game.warns("No peg lights"))
    game.pico.silent = False
    game.expect_pegs(7, 2)
    eventually(lambda: not game.warns("No peg lights"))


def test_line_noise_never_lights_a_wrong_hole(game):
    count = iter(range(10**9))
    game.pico.garble = lambda data: data if next(count) % 3 else data[:7] + b"\xfe" + data[8:]
    game.press("4 P1 3 P2")
    game.order("rest")
    game.pico.garble = lambda data: data
    game.pico.hear(b"\x03")
    game.press("2 P2")
    game.expect_pegs(5, 7)
    assert not any(any(data[3 * 8 : 3 * 122]) for _, data in game.pico.writes())


def test_the_screen_comes_back_after_a_bus_error(game):
    for points in "23":
        game.order("bus EIO")
        game.press(f"{points} P1")
        game.order("panel on")
        game.order("bus ok")
        game.expect_screen()
    game.expect_pegs(6, 2)
    assert game.logged("bus failed") == 1


def test_an_spi_screen_that_lost_its_power_comes_back_though_it_cannot_say_so(game):
    game.order("panel off")
    game.press("2 P1")
    game.order("panel on")
    game.expect_screen()


def test_an_i2c_screen_that_is_missing_at_the_start_comes_back(bench):
    bench.start("display.bus=i2c", "display.driver=sh1106", RIGGED_PANEL="off")
    assert bench.press("P1 2 P2")["scores"] == [0, 2]
    eventually(lambda: bench.logged("No screen answers at I2C address 0x3C"))
    bench.order("panel on")
    bench.expect_screen()


def test_a_bouncing_key_counts_once_and_a_ghost_never(game):
    game.order("bounce 2")
    assert game.press("P1")["scores"] == [3, 2]
    game.order("hold 1")
    taken = game.order("hold 2")["taken"]
    game.order("hold 4")  # With 1 and 2, this fakes a 5.
    assert game.order("release 1 2 4")["taken"] == taken
    assert game.press("UNDO P2")["scores"] == [3, 3]


def test_a_stuck_key_is_warned_of_and_the_rest_of_its_column_still_works(game):
    game.order("hold Q")
    assert game.press("2 P1")["scores"] == [3, 2]
    eventually(lambda: game.warns("stuck"))
    game.order("release Q")
    eventually(lambda: not game.warns("stuck"))
    assert game.logged("Held down all the time: Q") == 1


def test_an_exception_in_the_core_or_the_scan_stops_no_later_key(game):
    for _ in range(2):
        game.order("fail core")
        game.press("9")
    game.order("fail pins")
    game.press("2 P1")
    game.expect_pegs(3, 2)
    assert game.logged("unexpected error") == game.logged("could not be read") == 1


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_play_goes_on_when_the_disk_takes_nothing_and_is_stored_once_it_does(game, fault):
    game.order(f"disk {fault}")
    assert game.press("2 P1 3 P2")["scores"] == [3, 5]
    assert game.warns("not being saved")
    game.order("disk ok")
    game.press("1 P1")
    assert not game.warns("not being saved")
    assert game.logged("not being saved") == 1
    game.expect_after_restart(4, 5)


def test_a_damaged_database_is_kept_and_its_game_goes_on(game):
    assert game.board.stop() == 0
    ruined = b"ruined" + (game.data / FILE).read_bytes()[6:]
    (game.data / FILE).write_bytes(ruined)
    game.start()
    assert game.warns("damaged")
    assert any(path.is_file() and path.read_bytes() == ruined for path in game.data.rglob("*"))
    assert game.press("2 P2")["scores"] == [1, 4]
    game.expect_after_restart(1, 4)


def test_a_second_process_is_refused_and_the_first_plays_on(game):
    second = subprocess.run(
        [sys.executable, "-m", "tests.support.rigged_run", "--data", game.data],
        cwd=ROOT,
        input="",
        capture_output=True,
        text=True,
    )
    assert second.returncode == 2
    assert "systemctl stop pegboard" in second.stderr
    game.press("2 P1")
    game.expect_pegs(3, 2)


def test_a_clock_that_jumps_neither_blanks_the_board_nor_reorders_the_game(game):
    game.order("clock 1e9")
    assert game.press("2 P1")["scores"] == [3, 2]
    game.order("clock -2.7e9")
    assert game.press("4 P2")["scores"] == [3, 6]
    game.expect_after_restart(3, 6)
    assert game.press("UNDO")["scores"] == [3, 2]


def test_power_off_in_the_menu_asks_systemctl(game):
    systemctl = game.bin / "systemctl"
    systemctl.write_text('#!/bin/sh\necho "$@" > "$0.asked"\n')
    systemctl.chmod(0o755)
    game.press("MENU")
    for item in ("Board", "Power off"):
        for _ in range(12):
            if any(line.startswith(">") and item in line for line in game.state()["screen"]):
                break
            game.order("feed DOWN")
        game.press("OK")
    assert not (game.bin / "systemctl.asked").exists()
    game.press("OK")
    assert (game.bin / "systemctl.asked").read_text() == "poweroff\n"
