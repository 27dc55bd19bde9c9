"""A built board far from any network that it knows, with only its pad and a phone."""

import re
import time
from datetime import UTC, datetime

import pytest
import zxingcpp
from PIL import Image, ImageOps
from playwright.sync_api import expect

from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.devices import clock
from pegboard.service import address
from tests.support.browser import PHONE, forgive, open_tab, overflow, serious_findings
from tests.support.network_manager import NETWORKS, NetworkManager
from tests.support.served import HOME, Served, short_game
from tests.support.waiting import eventually

HOTSPOT, ROUTERS = HOME, "127.0.0.3"
RIGHT, WRONG = NETWORKS["Home"]["password"], "Correct Horse"


@pytest.fixture
def air(home, tmp_path, monkeypatch):
    air = NetworkManager(tmp_path)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", air.address)
    monkeypatch.setattr(
        address, "home_address", lambda: (on := air.active) and (HOTSPOT if on["mode"] == "ap" else ROUTERS)
    )
    monkeypatch.setattr("pegboard.web.home.LOOK_FOR_NETWORK_EVERY", 0.05)
    yield air
    air.close()


@pytest.fixture
def built(air, tmp_path, monkeypatch):
    with monkeypatch.context() as service:
        service.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
        service.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(clock, "SYNCHRONISED", tmp_path / "synchronized")
        monkeypatch.setattr(clock, "CHIPS", tmp_path)
        no_date = clock.Clock()
    board = Served(tmp_path / "board", "cribbage.check=challenge", virtual=False, clock=no_date)
    yield board
    board.stop()


def shows(board, text):
    return eventually(lambda: text in " ".join(board.state["screen"]))


def scan(board, start):
    def read():
        panel = Image.frombytes("1", (WIDTH, HEIGHT), board.daemon.shown().picture.bits).convert("L")
        code = zxingcpp.read_barcode(ImageOps.scale(ImageOps.expand(panel, 8), 4, Image.NEAREST))
        return code and code.text.startswith(start) and code.text

    return eventually(read)


def ended(board):
    return [game["ended"] for game in board.ask("/page/history").json["games"]]


@pytest.mark.long
def test_from_no_network_to_names_the_date_and_the_home_wifi(built, air, visit, caplog):
    caplog.set_level("DEBUG", "pegboard")
    built.press(short_game())
    assert built.ask("/page/time", {"now": 2e9}).status == 200
    assert (air.active, ended(built)) == (None, [None])

    built.menu("Board", "Pair a phone")
    name, password = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", scan(built, "WIFI:")).groups()
    assert (air.active["name"], air.active["security"]["psk"]) == (name, password)
    built.press("OK")
    link = scan(built, f"http://{HOTSPOT}:")
    for route in ("time", "wifi/scan", "wifi/join"):
        assert built.ask(f"/page/{route}", {"now": 2e9, "name": "Café"}, at=HOTSPOT).status == 403
    phone = visit(link, PHONE)
    built.press("MENU")

    (when,) = eventually(lambda: all(ended(built)) and ended(built))
    assert datetime.fromisoformat(when).astimezone(UTC).timestamp() == pytest.approx(time.time(), abs=120)

    open_tab(phone, "Set-up")
    phone.get_by_label(re.compile("(Seat|Player) 1")).fill("Zoé")
    phone.get_by_role("button", name="Save the names").click()
    expect(phone.get_by_text("Saved.")).to_be_visible()
    built.press("P1")
    shows(built, "Zoé")
    expect(phone.get_by_text(re.compile(r"Version \d"))).to_be_visible()

    def join(typed, outcome):
        phone.get_by_label("Network", exact=True).select_option("Home")
        phone.get_by_label("Password", exact=True).fill(typed)
        phone.get_by_role("button", name="Join", exact=True).click()
        expect(phone.get_by_text("Now press OK on the board, to join Home.")).to_be_visible()
        shows(built, "Join this Wi-Fi? Home")
        built.press("OK")
        shows(built, outcome)

    phone.get_by_text("Join a Wi-Fi network").click()
    join(WRONG, "Wrong password")
    expect(phone.locator(".wifi .failed")).to_contain_text("Wrong password")
    assert (air.active["name"], air.active["security"]["psk"], air.saved) == (name, password, [])
    assert (serious_findings(phone), overflow(phone)[0]) == ([], 0)

    join(RIGHT, "Joined")
    assert air.saved == [("Home", RIGHT)]
    phone.goto("about:blank")
    # As it was told, the page may have lost the board meanwhile.
    forgive(phone, "ERR_CONNECTION")
    built.press("OK")
    expect(visit(scan(built, f"http://{ROUTERS}:"), PHONE).get_by_text("Zoé").first).to_be_visible()

    kept = b"".join(path.read_bytes() for path in built.folder.rglob("*") if path.is_file())
    for secret in (password, WRONG, RIGHT):
        assert secret not in caplog.text
        assert secret.encode() not in kept


def test_a_virtual_board_leaves_the_computers_wifi_and_date_alone(board):
    for route in ("time", "wifi/scan", "wifi/join"):
        assert board.ask(f"/page/{route}", {}).status == 404
