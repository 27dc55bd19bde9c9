"""A phone as the camera: the code, HTTPS and its key."""

import logging
import os
import socket
import ssl
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest

from pegboard.service import address, pairing
from pegboard.service.pairing import Pairings
from pegboard.web import certificate, limits
from tests.support.browser import click_keys, expect_scores
from tests.support.served import HOME, PATIENCE

pytestmark = pytest.mark.usefixtures("home")
NO_SOCKET = """WebSocket = class {
    static OPEN = 1;
    set onclose(call) { if (call) setTimeout(call) }
    close() {}
}"""


class Phone:
    """Paired by the page's code, and led on to HTTPS. It trusts the board's certificate and no other."""

    def __init__(self, board):
        self.board = board
        invited = urlsplit(board.ask("/page/camera/invite", {}).json["address"])
        self.cookie = board.ask(invited.path, at=HOME).headers["Set-Cookie"].partition(";")[0]
        self.secure = urlsplit(
            board.ask("/page/camera/secure", {}, at=HOME, Cookie=self.cookie).json["address"]
        )
        self.trust = ssl.create_default_context(cafile=board.folder / certificate.FILE_NAME)

    def ask(self, path, **headers):
        connection = HTTPSConnection(HOME, self.secure.port, timeout=PATIENCE, context=self.trust)
        try:
            connection.request("GET", path, headers=headers)
            return connection.getresponse()
        finally:
            connection.close()

    def connect(self):
        return socket.create_connection((HOME, self.secure.port), PATIENCE)


def test_the_network_opens_when_this_machine_asks_and_https_when_a_paired_phone_does(board):
    board.ask("/page/camera/preview")
    with pytest.raises(ConnectionRefusedError):
        board.connect(HOME)

    assert board.ask("/page/camera/invite", {}).json["address"].endswith("#camera/phone")

    assert board.ask("/page/camera/secure", {}, at=HOME).status == 403
    assert board.ask("/page/camera/secure", {}).status == 400
    assert not (board.folder / certificate.FILE_NAME).exists()


def test_a_paired_phone_cannot_invite_another(board):
    assert board.ask("/page/camera/invite", {}, at=HOME, Cookie=board.paired_cookie()).status == 400


def test_with_no_network_the_page_says_what_to_do_and_opens_nothing_later(board, monkeypatch):
    monkeypatch.setattr(address, "home_address", lambda: None)

    assert "Wi-Fi" in board.ask("/page/camera/invite", {}).json["error"]
    assert not board.daemon.snapshot().settings.web.network


def test_https_lets_in_only_a_paired_phone_and_only_from_its_own_page(board):
    phone = Phone(board)
    own = f"https://{phone.secure.netloc}"

    assert [phone.ask(path).status for path in ("/", "/api/state", "/page/camera/preview")] == [403] * 3
    assert phone.ask("/", Cookie=phone.cookie, Origin=own.replace("https", "http")).status == 403
    answer = phone.ask("/", Cookie=phone.cookie, Origin=own)
    assert answer.status == 200
    assert f"wss://{phone.secure.netloc}" in answer.headers["Content-Security-Policy"]


@pytest.mark.long
def test_a_browser_that_refuses_the_socket_still_gets_the_page_and_its_keys(board, visit):
    address = Phone(board).secure.geturl()
    with visit("about:blank").context.browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.add_init_script(NO_SOCKET)
        page.goto(address)
        click_keys(page, "P1 2 P2")
        expect_scores(page, 0, 2)
        board.press("3 P1")
        expect_scores(page, 3, 2)


def test_a_built_board_takes_no_key_from_a_page_that_polls(serve):
    board = serve(virtual=False)

    assert board.ask("/page/live", {"keys": "P1"}).status == 400
    assert board.ask("/page/live", {}).json["parts"]["table"]["state"]["phase"] == "start"


def test_a_browser_that_keeps_https_cookies_apart_is_handed_its_own_once(board):
    phone = Phone(board)

    assert phone.ask(phone.secure.path).headers["Set-Cookie"].startswith(phone.cookie)
    assert phone.ask(phone.secure.path).status == 403


def test_a_carried_secret_ends_with_its_hour_and_with_its_pairing():
    now = 0
    pairings = Pairings(None, lambda: now)
    secret = pairings.accept(pairings.invite())
    token, now = pairings.carry(secret), pairing.TOKEN_LASTS
    assert pairings.accept(token) is None

    token = pairings.carry(secret)
    pairings.revoke()
    assert pairings.accept(token) is None


def test_after_a_restart_the_same_certificate_answers_at_the_same_address(serve):
    board = serve()
    while (phone := Phone(board)).secure.port != board.port + 1:
        board = serve()  # Something else had that port.

    board.stop()
    board.start()

    assert phone.ask("/api/state", Cookie=phone.cookie).status == 200


def test_forgetting_the_phones_hangs_up_and_closes_https(board):
    phone = Phone(board)
    with phone.trust.wrap_socket(phone.connect(), server_hostname=HOME) as line:
        board.menu("Board", "Forget all phones")
        board.press("OK")
        assert line.recv(1) == b""
    board.stop()
    board.start()
    with pytest.raises(ConnectionRefusedError):
        phone.connect()


def test_the_key_is_for_its_owner_only_and_in_no_log_or_export(board, caplog):
    caplog.set_level(logging.DEBUG)
    board.press("P1 2 P2")
    phone = Phone(board)
    with phone.connect() as plain:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"HTTP" not in plain.recv(100)
    file = board.folder / certificate.FILE_NAME
    key = file.read_text().splitlines()[3]
    export = board.ask("/page/export")
    board.stop()

    assert (export.status, key.encode() in export.body) == (200, False)
    assert [each for each in board.folder.rglob("*.*") if key.encode() in each.read_bytes()] == [file]
    assert key not in caplog.text
    assert phone.secure.path[3:] not in caplog.text
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


def test_a_handshake_that_never_ends_counts_as_a_connection_and_is_hung_up_on(board, monkeypatch):
    phone = Phone(board)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_EACH", 1)
    with phone.connect(), pytest.raises((ConnectionError, ssl.SSLError)):
        phone.ask("/", Cookie=phone.cookie)

    monkeypatch.setattr(limits, "MAX_CONNECTIONS_EACH", 16)
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.05)
    with phone.connect() as silent:
        assert silent.recv(1) == b""


def test_a_certificate_is_kept_until_the_address_changes_or_it_is_damaged(tmp_path):
    file = tmp_path / certificate.FILE_NAME

    def made_for(host):
        certificate.server_context(tmp_path, host)
        return file.read_bytes()

    first = made_for("192.168.1.20")
    assert made_for("192.168.1.20") == first
    file.write_bytes(first[:200])
    assert made_for("192.168.1.20") not in (first, first[:200])
    assert file.read_bytes() != made_for("10.42.0.1")


def test_a_certificate_that_cannot_be_written_is_a_refusal_and_the_page_goes_on(board, caplog):
    cookie = board.paired_cookie()
    (board.folder / certificate.FILE_NAME).mkdir()

    assert board.ask("/page/camera/secure", {}, at=HOME, Cookie=cookie).status == 400
    assert "HTTPS does not start" in caplog.text
    assert board.ask("/api/state", at=HOME, Cookie=cookie).status == 200
