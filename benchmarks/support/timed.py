"""A mock board whose journal is on disk, and the CPU time that each key costs it."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from pegboard.common.records import SavedGame, Write
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.service.upkeep import in_a_pause
from pegboard.store.journal import Journal


class TimedBoard(ExitStack):
    """It stands between the board and its journal, to learn which keys store something."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._journal = self.enter_context(Journal.open(folder, REPORTS))
        self._board = self.enter_context(closing(MockBoard(default_settings(), self)))
        self._stored = False
        self.every_key: list[float] = []
        """Milliseconds of CPU, as are the next two."""
        self.entries: list[float] = []
        self.undos: list[float] = []
        self._board.picture()
        self._board.frame()

    def choose(self, choices: Mapping[str, Any]) -> None:
        self._board.core.choose(choices, self._board.now)

    def prepare(self, *keys: str) -> None:
        """Press keys without timing them."""
        for key in keys:
            self._board.press(key)
        self._rest()

    def press(self, key: str) -> None:
        board, self._stored = self._board, False
        start = time.process_time()
        board.press(key)
        board.picture()
        if board.core.moving:
            # The first frame in which a peg has left its hole.
            board.wait((board.core.next_tick or 0) - board.now)
        board.frame()
        if board.core.settings.voice.say == "all":
            # Only a board with a speaker works out its words.
            board.speech()
        cost = 1000 * (time.process_time() - start)
        self.every_key.append(cost)
        if self._stored:
            (self.undos if key == "UNDO" else self.entries).append(cost)
        self._rest()

    def _rest(self) -> None:
        """What the daemon does while it waits for the next key."""
        self._board.settle()
        self._board.frame()
        self._journal.tend()
        in_a_pause(self._journal)

    # ports.Journal

    def latest(self) -> SavedGame | None:
        return self._journal.latest()

    def choices(self) -> dict[str, Any]:
        return self._journal.choices()

    def players(self) -> list[str]:
        return self._journal.players()

    def append(self, writes: Sequence[Write]) -> bool:
        if not self._journal.append(writes):
            raise RuntimeError("The journal is not saving, so there is nothing to measure.")
        self._stored = True
        return True
