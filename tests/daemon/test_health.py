"""What a builder with no terminal reads on the screen of a running board."""

import threading
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import pytest

from pegboard.common.findings import Finding, Health
from pegboard.common.i18n import LANGUAGES, speaking
from pegboard.devices import debounce
from pegboard.devices.rig import Rig
from pegboard.devices.trouble import words
from pegboard.doctor.checkup import Checkup
from pegboard.doctor.parts import examine
from pegboard.doctor.rehearsal import MockBuilder, miswired
from pegboard.games.registry import REPORTS
from pegboard.service import address
from pegboard.service.config import default_settings
from pegboard.service.daemon import Daemon
from pegboard.store.journal import Journal
from tests.support.play import BareTable, Machine, Seated
from tests.support.waiting import eventually

FIND_A_FAULT = "MENU UP OK UP UP UP OK"


class Running(Seated):
    def __init__(self, daemon):
        self.daemon = daemon

    @property
    def view(self):
        return self.daemon.snapshot().view

    @property
    def screen(self):
        return self.daemon.snapshot().screen

    def press_key(self, key):
        self.daemon.press(key).result(30)


@contextmanager
def running(*faults):
    settings = default_settings()
    with ExitStack() as stack:
        mock = stack.enter_context(closing(miswired(settings, faults)))
        journal = stack.enter_context(closing(Journal.open(None, REPORTS)))
        daemon = Daemon(settings, journal, lambda *given: Rig(mock, *given))
        stack.callback(daemon.close)
        loop = threading.Thread(target=daemon.run)
        loop.start()
        stack.callback(loop.join)
        stack.callback(daemon.stop)
        yield Running(daemon), mock


def read_on(board):
    """All the screens of a text, without spaces, since a line may end anywhere."""
    text = ""
    for _ in range(int(board.screen[0].rpartition("/")[2])):
        text += "".join(board.screen[1:-1])
        board.press("DOWN")
    return plain(text)


def plain(text):
    return "".join(text.replace("`", "").split())


def test_a_board_that_starts_with_no_pico_says_what_to_check_until_it_is_plugged_in():
    with running("no-pico") as (board, mock):
        eventually(lambda: board.says("No peg lights") and board.says("Check its USB cable"))
        mock.pico.plugged = True
        eventually(lambda: not board.says("No peg lights"))
        assert board.press(f"{FIND_A_FAULT} UP").says("> Track ok")


@pytest.mark.parametrize(("key", "phase"), [("OK", "start"), ("P1", "play")])
def test_ok_clears_that_screen_and_any_other_key_also_acts(key, phase):
    with running("no-pico") as (board, _):
        eventually(lambda: board.says("USB cable"))
        board.press(key)
        assert (board.phase, board.refused, board.says("USB cable")) == (phase, None, False)


@pytest.mark.parametrize(
    ("graver", "warning"), [("storage", "not being saved"), ("damaged", "games damaged")]
)
def test_a_missing_part_never_hides_a_warning_about_the_games(graver, warning):
    table = BareTable()
    for each in (graver, "track"):
        table.table.fault(each, True)
    table.look()
    assert table.says(warning)


@pytest.mark.parametrize(
    ("mistake", "part"),
    [("no-pico", "track"), ("silent-pico", "track"), ("bus-off", "screen"), ("under-voltage", "system")],
)
def test_the_menu_opens_on_the_faulty_part_and_gives_the_doctors_own_words(mistake, part):
    with closing(miswired(default_settings(), [mistake])) as mock:
        findings = examine(part, Checkup(mock, default_settings(), MockBuilder(mock)))
        (found,) = (finding for finding in findings if finding.fault)
    with running(mistake) as (board, _):
        eventually(lambda: found in board.daemon.health().findings[part])
        assert board.press(FIND_A_FAULT).says(f"> {part.capitalize()} FAULT")
        assert read_on(board.press("OK")).startswith(plain(found.text + found.cure))


def test_a_key_that_is_down_from_the_start_is_named(monkeypatch):
    monkeypatch.setattr(debounce, "STUCK_AFTER", 0.02)
    with running("stuck-key") as (board, _):
        eventually(lambda: board.says("A key is stuck") and board.says("no two wires touch"))
        assert board.press(f"{FIND_A_FAULT} OK").says("Held down all the time: 8.")


def test_the_menu_gives_the_address_or_says_that_there_is_none(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "pegboard.lan")
    with running() as (board, _):
        monkeypatch.setattr(address, "home_address", lambda: None)
        assert board.press("MENU UP OK UP UP UP UP OK").says("No network")
        monkeypatch.setattr(address, "home_address", lambda: "192.168.1.23")
        assert board.press("OK").says("192.168.1.23 pegboard.local")
        assert board.press("DOWN").says("ssh, a space and NAME@192.168.1.23")


class AnyFact(dict):
    def __missing__(self, _):
        return "/dev/serial/by-id/usb-MicroPython_Board"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_trouble_can_be_read_whole_on_the_screen(language):
    with speaking(language):
        texts = [[text.format_map(AnyFact()) for text in pair] for pair in words().values()]
    for cause, cure in texts:
        host = Machine()
        host.health = partial(Health, {"track": [Finding("fault", cause, "any", cure)]})
        table = BareTable(host, language=language).press(f"{FIND_A_FAULT} OK")
        for _ in range(int(table.screen[0].rpartition("/")[2])):
            assert not table.press("DOWN").page.clipped
        assert read_on(table) == plain(cause + cure)
