"""The Wi-Fi's steps on the pad, in virtual time, over the real D-Bus library and a mock NetworkManager."""

import re
from queue import SimpleQueue

import pytest

from pegboard.common.errors import PegboardError
from pegboard.wifi.wifi import ASK_SECONDS, IDLE_SECONDS, Wifi
from tests.support.network_manager import NETWORKS
from tests.support.play import Board
from tests.support.waiting import eventually

RIGHT = NETWORKS["Home"]["password"]


class Built(Board):
    def __init__(self, air):
        super().__init__()
        self.air, self.answers = air, SimpleQueue()
        self.wifi = Wifi(self.mock.core, self.pair, self.answers.put, lambda: self.mock.now)

    def pair(self):
        return self.air.active and "http://10.42.0.1:8121/P/ABCDEFGHIJKLMNOP"

    def settle(self):
        while self.wifi.status.doing not in ("", "asking"):
            self.answers.get(timeout=20)()
        return self

    def choose_pairing(self):
        self.mock.core.offer(self.wifi.pairing(), self.mock.now)
        return self

    def join(self, name, password=""):
        self.wifi.ask_to_join(name, password)
        return self.press("OK").settle()

    def later(self, seconds, visited=False):
        self.mock.wait(seconds)
        self.wifi.turn(visited)


@pytest.fixture
def board(air):
    board = Built(air)
    yield board
    board.close()


@pytest.fixture
def on_hotspot(board):
    return board.choose_pairing().settle()


def test_the_hotspot_is_wpa2_is_never_saved_and_stops_when_idle(board, air):
    board.later(IDLE_SECONDS)
    assert air.active is None
    board.choose_pairing().settle().press("DOWN")
    name, security = air.active["name"], air.active["security"]
    assert (security["key-mgmt"], security["proto"], air.saved) == ("wpa-psk", ["rsn"], [])
    assert re.fullmatch("[a-z2-9]{12}", security["psk"])
    assert board.says(name)
    assert board.says(security["psk"])

    board.later(IDLE_SECONDS - 1, visited=True)
    board.later(IDLE_SECONDS - 1)
    assert board.wifi.status.hotspot
    board.later(1)
    eventually(lambda: air.active is None)
    assert not board.press("OK").says(name)


def test_forgetting_phones_stops_the_hotspot_and_changes_its_password(on_hotspot, air):
    first = air.active["security"]["psk"]
    on_hotspot.wifi.forget_phones()
    eventually(lambda: air.active is None)
    on_hotspot.choose_pairing().settle()
    assert air.active["security"]["psk"] != first


def test_each_failure_is_named_and_leads_back_to_the_same_hotspot(on_hotspot, air, caplog):
    hotspot = air.active
    for name, password, said in [
        ("Home", RIGHT.strip(), "Wrong password"),
        ("Nowhere", RIGHT, "not found"),
        ("Broken", "no address here", "No address"),
    ]:
        assert on_hotspot.join(name, password).says(said)
        assert (air.active, air.saved, on_hotspot.wifi.status.hotspot) == (hotspot, [], True)
        assert password not in caplog.text


def test_open_hidden_and_wpa3_networks_join_and_a_failure_goes_back_to_the_last(on_hotspot, air):
    assert [seen.name for seen in on_hotspot.wifi.status.networks][::4] == ["Home", "Café"]
    for name in ("Café", "Attic", "New", "Home", "Home"):
        assert on_hotspot.join(name, NETWORKS[name].get("password", "left in the box")).says("Joined")
    assert air.saved == [("Café", None), ("Attic", "up the stairs"), ("New", "short"), ("Home", RIGHT)]

    assert on_hotspot.join("Home", "mistyped it").says("Wrong password")
    assert (air.active["name"], air.saved[-1]) == ("Home", ("Home", RIGHT))

    on_hotspot.press("OK").choose_pairing().press("DOWN OK").settle()
    assert air.active["mode"] == "ap"


def test_nothing_is_joined_unless_ok_is_pressed_in_time(on_hotspot, air):
    on_hotspot.press("MENU P1 5")
    before = on_hotspot.screen
    for keys, seconds in [("UNDO", 1), ("MENU", 1), ("P1", 1), ("", ASK_SECONDS)]:
        on_hotspot.wifi.ask_to_join("Home", RIGHT)
        assert on_hotspot.says("Join this Wi-Fi? Home")
        if keys:
            on_hotspot.press(keys)
        on_hotspot.later(seconds)
        assert (on_hotspot.wifi.status.outcome, air.active["mode"]) == ("declined", "ap")
        assert on_hotspot.screen == before


def test_what_could_never_work_is_refused_before_the_hotspot_is_left(on_hotspot):
    for name, password, cause in [
        ("Home", "seven77", "8 to 63"),
        ("Home", "z" * 64, "8 to 63"),
        ("Home", "new\nline here", "8 to 63"),
        ("New", "", "8 to 63"),
        ("Office", RIGHT, "user name"),
        ("", RIGHT, "1 to 32"),
        ("é" * 17, RIGHT, "1 to 32"),
    ]:
        with pytest.raises(PegboardError, match=cause):
            on_hotspot.wifi.ask_to_join(name, password)
    assert on_hotspot.wifi.status.doing == ""


def test_a_player_who_goes_back_to_the_game_is_not_interrupted(board):
    game = board.choose_pairing().press("MENU P1").screen
    assert board.settle().screen == game
    assert board.choose_pairing().says("Scan to join")


@pytest.mark.parametrize("lacking", ["manager", "bus"])
def test_a_machine_with_no_network_manager_says_so(board, air, lacking, monkeypatch, tmp_path):
    air.stop()
    if lacking == "bus":
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    assert board.choose_pairing().settle().says("No Wi-Fi")
