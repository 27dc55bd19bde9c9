import os
import socket

import pytest

from pegboard.service import address
from tests.support.browser import CHROMIUM, FIREFOX, LAPTOP, Browsers
from tests.support.outside import missing
from tests.support.served import HOME, Served


@pytest.fixture
def home(monkeypatch):
    """Give the board a home network inside the loopback range."""
    try:
        socket.create_server((HOME, 0)).close()
    except OSError:
        missing(f"The loopback address {HOME}")
    monkeypatch.setattr(address, "home_address", lambda: HOME)


@pytest.fixture
def serve(tmp_path):
    boards = []

    def start(*flags, virtual=True):
        boards.append(Served(tmp_path / f"board-{len(boards)}", *flags, virtual=virtual))
        return boards[-1]

    yield start
    for board in boards:
        board.stop()


@pytest.fixture
def board(serve):
    return serve()


_browsers = Browsers()


def pytest_collection_modifyitems(items):
    """The tests that need a browser run together, so that it is started once.

    They come first, because a worker with nothing left to do takes over the end of another's list.
    """
    items.sort(key=lambda item: "visit" not in item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """While Playwright runs, no other test could start an event loop."""
    try:
        return (yield)
    finally:
        if nextitem is None or "visit" not in nextitem.fixturenames:
            _browsers.close()


def pytest_generate_tests(metafunc):
    """Firefox is slow to drive, so it takes only the tests marked for it, unless PEGBOARD_FIREFOX=all."""
    if "browser" in metafunc.fixturenames:
        both = os.environ.get("PEGBOARD_FIREFOX") == "all" or metafunc.definition.get_closest_marker(
            "firefox"
        )
        metafunc.parametrize(
            "browser", [CHROMIUM, pytest.param(FIREFOX, marks=pytest.mark.long)] if both else [CHROMIUM]
        )


@pytest.fixture
def visit(browser, serve):
    """Open an address, with no cookies. Any error left in `page.errors` fails the test.

    It asks for `serve` so that pages are closed before their boards are stopped.
    """
    pages = []

    def open_page(url, device=LAPTOP):
        page = _browsers.context(browser, device).new_page()
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.evaluate("() => location.protocol === 'http:' && localStorage.clear()")
        page.context.clear_cookies()
        page.close()
    assert [error for page in pages for error in page.errors] == []
