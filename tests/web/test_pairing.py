import os
import re
import socket
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from pegboard.common.errors import PegboardError
from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.display.screen import render
from pegboard.service import address, pairing
from pegboard.service.pairing import FILE_NAME, Pairings
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Scene
from pegboard.web import server
from tests.support.served import HOME, LOCAL, PATIENCE


@pytest.mark.parametrize("tilt", [0, 12, 33])
def test_the_longest_address_starts_in_lower_case_and_scans_from_a_blurred_photo(home, board, tilt):
    given = board.daemon.pair()
    assert re.fullmatch(rf"http://{HOME}:{board.port}/P/[A-Z2-7]{{16}}", given)
    longest = f"http://192.168.100.100:65535/P/{'Z2' * 8}"

    bits = render(Scene(link=longest, lines=("Scan it",)), Names("en")).bits
    panel = ImageOps.expand(Image.frombytes("1", (WIDTH, HEIGHT), bits).convert("L"), 16)
    photo = ImageOps.scale(panel, 4, Image.NEAREST).rotate(tilt, Image.BICUBIC, expand=True)

    assert zxingcpp.read_barcode(photo.filter(ImageFilter.GaussianBlur(2))).text == longest


@pytest.mark.parametrize("as_scanned", [str.upper, str.lower])
def test_the_code_pairs_a_phone_and_leaves_the_address_bar(home, board, as_scanned):
    answer = board.ask(as_scanned(urlsplit(board.daemon.pair()).path), at=HOME)
    cookie = answer.headers["Set-Cookie"]

    assert (answer.status, answer.headers["Location"]) == (303, "/")
    assert "HttpOnly" in cookie
    assert board.ask("/api/state", at=HOME, Cookie=cookie.partition(";")[0]).status == 200


def test_a_wrong_code_gets_a_page_that_says_what_to_do(home, board):
    board.daemon.pair()

    answer = board.ask("/P/AAAAAAAAAAAAAAAA", at=HOME, Accept="text/html")

    assert (answer.status, answer.headers["Set-Cookie"]) == (403, None)
    assert b"QR code" in answer.body


def test_a_new_code_ends_the_last_but_not_the_phones_that_used_it():
    pairings = Pairings(None)
    first = pairings.invite()
    phones = [pairings.accept(first), pairings.accept(first)]

    pairings.invite()

    assert pairings.accept(first) is None
    assert phones[0] != phones[1]
    assert all(map(pairings.knows, phones))


def test_a_code_lasts_an_hour():
    now = 0
    pairings = Pairings(None, lambda: now)
    token = pairings.invite()

    now = 3599
    assert pairings.accept(token)
    now = 3600
    assert pairings.accept(token) is None


def test_with_no_code_shown_nothing_pairs():
    pairings = Pairings(None)
    assert pairings.accept("") is None

    token = pairings.invite()
    pairings.revoke()
    assert pairings.accept(token) is None
    assert pairings.accept("") is None


def test_past_the_most_phones_the_oldest_is_dropped():
    pairings = Pairings(None)
    token = pairings.invite()

    phones = [pairings.accept(token) for _ in range(pairing.MAX_PHONES + 1)]

    assert list(map(pairings.knows, phones)) == [False] + [True] * pairing.MAX_PHONES


def test_a_pairing_outlasts_a_restart_and_only_its_hash_is_stored(home, board):
    board.choose({"web.network": True})
    cookie = board.paired_cookie()

    board.stop()
    board.start()

    assert board.ask("/api/state", at=HOME, Cookie=cookie).status == 200
    secret = cookie.partition("=")[2].encode()
    assert not any(secret in file.read_bytes() for file in board.folder.iterdir())
    assert os.name != "posix" or (board.folder / FILE_NAME).stat().st_mode & 0o077 == 0


def test_unpairing_hangs_up_closes_the_network_and_holds_after_a_restart(home, board):
    cookie = board.paired_cookie()
    with board.connect(HOME) as phone:
        phone.sendall(f"HEAD / HTTP/1.1\r\nHost: {HOME}\r\nCookie: {cookie}\r\n\r\n".encode())
        assert b" 200 " in phone.recv(4096)

        board.daemon.unpair()

        assert phone.recv(4096) == b""
    with pytest.raises(ConnectionRefusedError):
        board.connect(HOME)
    assert board.ask("/api/state").status == 200

    board.stop()
    board.start()
    board.daemon.pair()
    assert board.ask("/api/state", at=HOME, Cookie=cookie).status == 403


def test_a_damaged_list_of_phones_lets_nobody_in_and_pairing_still_works(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"\xff\x00\n\n")
    pairings = Pairings(tmp_path)

    assert not pairings.knows("")
    secret = pairings.accept(pairings.invite())
    assert Pairings(tmp_path).knows(secret)


def test_a_folder_that_cannot_be_written_still_pairs_until_a_restart(tmp_path, caplog):
    pairings = Pairings(tmp_path / "gone")

    assert pairings.knows(pairings.accept(pairings.invite()))
    assert "ends at a restart" in caplog.text


def test_with_no_network_there_is_no_code(board, monkeypatch):
    monkeypatch.setattr(address, "home_address", lambda: None)

    assert board.daemon.pair() is None


def test_a_network_that_comes_up_after_the_board_is_found(home, serve, monkeypatch):
    monkeypatch.setattr("pegboard.web.home.LOOK_FOR_NETWORK_EVERY", 0.01)
    monkeypatch.setattr(address, "home_address", lambda: None)
    board = serve("web.network=true")

    monkeypatch.setattr(address, "home_address", lambda: HOME)

    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError), board.connect(HOME):
            break
        time.sleep(0.01)
    assert board.ask("/api/state", at=HOME).status == 403


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "tun0": "10.8.0.2", "eth0": "10.0.0.7"}, "10.0.0.7"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 0)}, None),
        ({"eth0": "203.0.113.9"}, None),
    ],
)
def test_the_home_address_is_a_private_one_on_a_real_adapter(monkeypatch, adapters, chosen):
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)

    assert address.home_address() == chosen


def test_a_port_in_use_is_one_clear_line(board):
    with socket.create_server((LOCAL, 0)) as taken:
        board.choose({"web.port": taken.getsockname()[1]})
        running = board.daemon.page

        with pytest.raises(PegboardError, match=r"port \d+: it is in use\. .*web\.port"):
            server.WebServer(board.daemon)
    assert board.daemon.page is running
