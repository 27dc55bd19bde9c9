"""Fill a data folder with realistic games: `python -m benchmarks.filling FOLDER GAMES`.

Fifty games are played on the real table, key by key, by players who sometimes miscount. The rest are copies.
"""

import random
import sys
from collections.abc import Mapping
from pathlib import Path
from sqlite3 import Connection
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from pegboard.common.keys import Key
from pegboard.common.ports import NoMachine
from pegboard.games.registry import GAMES, REPORTS
from pegboard.service.config import default_settings
from pegboard.store import games as stored
from pegboard.store.journal import Journal
from pegboard.table.state.for_programs import State
from pegboard.table.table import Table
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.show import score_ranks

ORIGINALS = 50
_CRIBBAGE = {"game": "cribbage", "names": ["Ann", "Bo"]}
_MIX: list[Mapping[str, Any]] = [
    *[_CRIBBAGE] * 6,
    _CRIBBAGE | {"names": ["Zoé", "Ann"]},
    {"game": "ascenseur", "names": ["Ann", "Bo", "Zoé", "Wim"]},
    {"game": "whist22", "names": ["Wim", "Ann", "Bo", "Zoé"]},
    _CRIBBAGE,
]
_RANK_KEYS = " 1234567890JQK"


class Players:
    """Random players at a real table, whose games go into `journal`."""

    def __init__(self, journal: Journal, seed: int) -> None:
        self._journal = journal
        self._random = random.Random(seed)
        self._table = Table(
            GAMES, default_settings(), journal.latest(), NoMachine(), journal.players, self.new_uuid
        )

    def new_uuid(self) -> str:
        return str(UUID(int=self._random.getrandbits(128), version=4))

    def play(self, choices: Mapping[str, Any]) -> None:
        """One whole game, put away at its end."""
        self._table.choose(choices)
        self._press(self._random.choice(("P1", "P2")))
        while not self._state.winners:
            self._deal() if choices["game"] == "cribbage" else self._bid_or_count()
        while self._state.phase != "start":
            self._press("OK")

    @property
    def _state(self) -> State:
        return self._table.view.state

    def _press(self, *keys: str) -> None:
        for key in keys:
            self._table.press(Key(key))
            self._journal.append(self._table.take_writes())

    def _deal(self) -> None:
        for points in [*self._random.choices((1, 2, 3, 6), (2, 10, 2, 1), k=self._random.randint(1, 4)), 1]:
            self._press(str(points), self._random.choice(("P1", "P2")))
            if self._state.winners:
                return
            if self._random.random() < 0.03:
                self._press("UNDO", "UP")
        self._press("OK")
        deck = self._random.sample([*range(1, 14)] * 4, 17)
        starter = deck.pop()
        for hand in range(3):
            # Players keep the better cards, and the crib gets what is left.
            held = deck[hand * 6 :][:6]
            choices = [held[at : at + 4] for at in range(len(held) - 3)]
            self._claim(max(choices, key=lambda ranks: total(score_ranks(ranks))), starter, first=hand == 0)
            if self._state.winners:
                return

    def _claim(self, ranks: list[int], starter: int, first: bool) -> None:
        scores = score_ranks([*ranks, starter])
        claim = total(scores)
        if scores and self._random.random() < 0.1:
            claim -= self._random.choice(scores).points
        elif claim < 16 and self._random.random() < 0.03:
            claim += 2
        self._press(*str(claim), "OK", *(_RANK_KEYS[rank] for rank in [starter] * first + ranks))
        if self._state.verdict is None:
            self._press("OK")  # No flush and no nobs.
        self._press("OK")

    def _bid_or_count(self) -> None:
        """A number that the board refuses is simply tried again."""
        state = self._state
        fair = [self._random.randrange(len(state.scores)) for _card in range(state.cards or 0)].count(0)
        self._press(*str(fair), "OK")
        if self._state.refused and state.phase == "tricks":
            self._press("OK")


def fill(folder: Path, games: int) -> None:
    """Add that many ended games, four in five of them cribbage, and leave the board at its start screen."""
    with Journal.open(None, REPORTS) as scratch, Journal.open(folder, REPORTS, must_save=True) as journal:
        with journal.reading() as db:
            players = Players(scratch, seed=db.execute("SELECT count(*) FROM games").fetchone()[0])
        for number in range(min(games, ORIGINALS)):
            players.play(_MIX[number % len(_MIX)])
        with scratch.reading() as db:
            originals = [stored.counted(own, REPORTS) for own in stored.every(db, with_steps=True)]

        def add(db: Connection) -> None:
            first_place = stored.last_place(db) + 1
            for number in range(games):
                own, uuid = originals[number % len(originals)], players.new_uuid()
                game = replace(own.game, start=replace(own.game.start, uuid=uuid), place=first_place + number)
                stored.put(db, replace(own, game=game))
            if games:
                stored.put_head(db, replace(stored.head(db), latest=uuid, players=scratch.players()))

        journal.edit(add)


if __name__ == "__main__":
    fill(Path(sys.argv[1]), int(sys.argv[2]))
