"""The last release's expert, loaded into this process so that it can sit at the same table."""

import sys
from importlib import import_module
from statistics import fmean
from time import process_time
from typing import Any

from benchmarks.support.release import checkout
from pegboard_engine import Card
from tools.selfplay.games import play_game

ENGINE = "pegboard_engine"


class ReleasedExpert:
    def __init__(self) -> None:
        ours, folder = _unload_engine(), str(checkout() / "engine")
        sys.path.insert(0, folder)
        try:
            engine = import_module(ENGINE)
            assert str(engine.__file__).startswith(folder)
            # It reads all its tables now, and so needs its modules' names no more.
            self._player = import_module(f"{ENGINE}.analysis").Player("expert")
            self._card = engine.Card
        finally:
            sys.path.remove(folder)
            _unload_engine()
            sys.modules.update(ours)

    def throw(self, cards: Any, **position: Any) -> tuple[Card, Card]:
        low, high = self._player.throw(self._theirs(cards), **position)
        return Card(low.rank, low.suit), Card(high.rank, high.suit)

    def lay(self, kept: Any, *, thrown: Any, starter: Card, laid: Any, **position: Any) -> Card:
        kept, thrown, laid, (starter,) = map(self._theirs, (kept, thrown, laid, [starter]))
        card = self._player.lay(kept, thrown=thrown, starter=starter, laid=laid, **position)
        return Card(card.rank, card.suit)

    def _theirs(self, cards: Any) -> list[Any]:
        return [self._card(card.rank, card.suit) for card in cards]


class Yardstick(ReleasedExpert):
    """What the release's expert takes to throw, and to play a game against itself, in milliseconds of CPU.

    A machine's speed drifts, so `measure` is called again and again among the work that is judged.
    """

    def __init__(self) -> None:
        super().__init__()
        self._throws: list[float] = []
        self._games: list[float] = []
        # The first game fills its caches.
        play_game([self, self], 0)
        self._throws.clear()
        self.measure()

    def measure(self) -> None:
        start = process_time()
        play_game([self, self], len(self._games) + 1)
        self._games.append(1000 * (process_time() - start))

    @property
    def throw_ms(self) -> float:
        return fmean(self._throws)

    @property
    def game_ms(self) -> float:
        return fmean(self._games)

    def throw(self, cards: Any, **position: Any) -> tuple[Card, Card]:
        start = process_time()
        thrown = super().throw(cards, **position)
        self._throws.append(1000 * (process_time() - start))
        return thrown


def _unload_engine() -> dict[str, Any]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == ENGINE}
