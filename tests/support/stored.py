"""Games for the store's tests: written straight to a journal, or pressed on the mock board."""

import contextlib
import io
import itertools
import json
import os
import sys

import pytest

from pegboard.common.records import Entered, EntryRecord, GameRecord, Moved, as_json
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.settings.change import changed
from pegboard.store import history
from pegboard.store.totals import statistics, statistics_as_json
from pegboard.store.transfer import restore as importing
from pegboard.store.transfer.export import json_chunks
from pegboard.store.transfer.opening import source_in

RULES = {"players": 2, "check": "hands", "variant": "six-card", "target": 121, "missed": "lost"}
NOBODY = 65534
_numbers = itertools.count(1)


class Written:
    """A game of cribbage, written entry by entry as the table would."""

    def __init__(self, journal, names=("Ann", "Bo"), **rules):
        self.journal = journal
        self.uuid = f"{next(_numbers):08x}-0000"
        self.rules = RULES | {"players": len(names)} | rules
        sides = (1, 2, 1, 2) if len(names) == 4 else tuple(range(1, len(names) + 1))
        self.scores = {0: (0,) * max(sides)}
        self.parents = {}
        self.current, self.deal = 0, 1
        self.saved = journal.append(
            [GameRecord(self.uuid, "cribbage", self.rules, 1, names, sides, self.scores[0])]
        )

    def enter(self, kind, lane=1, gain=0, winners=(), replaces=0, **data):
        number, base = len(self.scores), self.current
        for _ in range(replaces):
            base = self.parents[base]
        gains = [gain * (at == lane) for at in range(1, len(self.scores[0]) + 1)]
        self.scores[number] = tuple(map(sum, zip(self.scores[base], gains, strict=True)))
        data |= {
            "lane": lane,
            "deal": self.deal,
            "dealer": 2 - self.deal % 2,
            "check": self.rules["check"],
            "gains": gains,
        }
        entry = EntryRecord(number, self.current, kind, data, self.scores[number], winners, replaces)
        self.parents[number], self.current = self.current, number
        self.saved = self.journal.append([Entered(self.uuid, entry)])
        return number

    def peg(self, lane, points):
        return self.enter("peg", lane, points, points=points)

    def undo(self):
        self.current = self.parents[self.current]
        self.saved = self.journal.append([Moved(self.uuid, self.current)])

    def win(self, lane=1, skunk=0):
        points = self.rules["target"] - self.scores[self.current][lane - 1]
        self.enter("peg", lane, points, winners=(lane,), points=points, skunk=skunk)
        return self


def games_in(journal):
    with journal.reading() as db:
        return [as_json(game) for game in history.ended(db, REPORTS)]


def stats_of(journal, game="cribbage"):
    with journal.reading() as db:
        return statistics_as_json(statistics(db, REPORTS))[game]


def player(journal, label, game="cribbage"):
    return next(own for own in stats_of(journal, game)["players"] if own["label"] == label)


def backup_of(journal):
    with journal.reading() as db:
        return b"".join(json_chunks(db, REPORTS))


def restore(journal, data, rehearse=lambda saved, choices: choices, choose=importing.as_usual, dates=None):
    """Import these bytes, or the backup of this other journal."""
    file = io.BytesIO(data if isinstance(data, bytes) else backup_of(data))
    return importing.restore(journal, source_in(file, "file", dates), rehearse, choose)


def as_released(export, version=2):
    """An export without what later formats have added to it."""
    export = json.loads(export) | {"version": version}
    for record in (export, *export["tallies"], *export["games"]):
        record.pop("checksum", None)
        record.pop("figures", None)
    return export


@contextlib.contextmanager
def full_disk(room=1):
    """No file can be written past that many bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


class Presser:
    """Call it with keys to press them on the mock board. It returns the state after them."""

    def __init__(self, board):
        self.board, self.core = board, board.core

    def __call__(self, keys=""):
        for word in keys.split():
            for key in word if word.isdigit() else [word]:
                self.board.press(key)
        return as_json(self.core.snapshot.state)

    def menu(self, *path):
        """Open the menu, and at each level choose the first item that has these words."""
        self("MENU")
        for words in path:
            for _ in range(40):
                if any(line.startswith(">") and words in line for line in self()["screen"]):
                    break
                self("DOWN")
            else:
                pytest.fail(f"The menu has no {words!r}: {self()['screen']}")
            self("OK")
        return self()

    def end_early(self):
        self.menu("New game", "End it")
        return self("OK")


@contextlib.contextmanager
def board_on(journal, settings=None):
    board = MockBoard(changed(default_settings(), journal.choices() | (settings or {})), journal)
    with contextlib.closing(board):
        yield Presser(board)


@contextlib.contextmanager
def only_readable(folder):
    """Inside, this process may read the folder and not write to it, even if it is root's."""
    if sys.platform == "win32":
        pytest.skip("Windows has no such permissions")
    root = os.geteuid() == 0
    paths = [folder, *folder.iterdir()]
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        for path in paths:
            with contextlib.suppress(FileNotFoundError):
                path.chmod(0o755 if path.is_dir() else 0o644)
