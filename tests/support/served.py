"""A whole board with its page, running in this process, and plain HTTP to ask it things.

The "home network" is 127.0.0.2, so nothing listens or is sent outside the loopback range.
"""

import json
import socket
import threading
import time
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

from pegboard.common.keys import Key
from pegboard.common.records import as_json
from pegboard.games.registry import REPORTS
from pegboard.mock.rig import MockRig
from pegboard.service.config import load_settings
from pegboard.service.daemon import Daemon
from pegboard.store.journal import Journal
from pegboard.web.server import WebServer

LOCAL, HOME = "127.0.0.1", "127.0.0.2"
PATIENCE = 20

DEAL = "P1  2 P2  1 P1  OK  8 P2 5 4 6 9 K  1 0 P1 7 7 8 2  5 P1 J 2 2 9 J OK"
"""The first deal of a game, with a short claim, an over-claim and a right one. It leaves 14 to 10."""


class PhysicalRig(MockRig):
    """Mock parts that the page is told are real."""

    virtual = False


class Served:
    def __init__(self, folder, *flags, virtual=True, clock=None):
        """With a `clock` it is a built board, which looks after its date and its Wi-Fi."""
        self.folder, self.port, self._clock = folder, 0, clock
        self._flags, self._rig = flags, MockRig if virtual else PhysicalRig
        self.start()

    def start(self):
        self.journal = Journal.open(self.folder, REPORTS, self._clock or time.time)
        settings = load_settings(None, [*self._flags, f"web.port={self.port}"], self.journal.choices())
        self.daemon = Daemon(settings, self.journal, self._rig)
        if self._clock:
            self.daemon.look_after_machine(self._clock)
        self.url = WebServer(self.daemon).url
        self.port = urlsplit(self.url).port
        self._thread = threading.Thread(target=self.daemon.run, daemon=True)
        self._thread.start()

    def stop(self):
        if self._thread.is_alive():
            self.daemon.stop()
            self._thread.join()
            self.daemon.close()
            self.journal.close()

    @property
    def state(self):
        return as_json(self.daemon.snapshot().state)

    def press(self, keys):
        for name in keys.split():
            self.daemon.press(Key(name)).result(PATIENCE)

    def choose(self, changes):
        self.daemon.choose(changes).result(PATIENCE)

    def menu(self, *items):
        """Open the menu, and choose the item with each of these words in turn."""
        self.press("MENU")
        for item in items:
            for _ in range(20):
                if any(line.startswith(">") and item in line for line in self.state["screen"]):
                    break
                self.press("DOWN")
            else:
                raise LookupError(f"The menu has no {item!r}: {self.state['screen']}")
            self.press("OK")

    def ask(self, path, body=None, *, at=LOCAL, method=None, source=None, **headers):
        """One request. Headers are keywords, with `_` for `-`. A body that is not bytes is sent as JSON."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if body is not None:
            headers.setdefault("Content-Type", "application/json")
            body = body if isinstance(body, bytes) else json.dumps(body)
        connection = HTTPConnection(at, self.port, PATIENCE, (source, 0) if source else None)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        is_json = content and response.headers.get_content_type() == "application/json"
        value = json.loads(content) if is_json else None
        return SimpleNamespace(status=response.status, headers=response.headers, body=content, json=value)

    def paired_cookie(self):
        """Pair as a phone does, and return its Cookie header."""
        answer = self.ask(urlsplit(self.daemon.pair()).path, at=HOME)
        return answer.headers["Set-Cookie"].partition(";")[0]

    def connect(self, at=LOCAL, source=None):
        return socket.create_connection((at, self.port), PATIENCE, (source, 0) if source else None)


def short_game(winner=1):
    """Keys for a game to 121 in `challenge`, from the start screen back to it. The loser makes 24."""
    return f"P1 2 4 P{3 - winner} " + f"2 4 P{winner} " * 6 + "OK"
