"""The games that the board keeps score for. A new game is one more line here."""

from typing import Any

from pegboard.games.cribbage.definition import CRIBBAGE
from pegboard.games.definition import Definition
from pegboard.games.tricks.ascenseur import ASCENSEUR
from pegboard.games.tricks.whist22 import WHIST22
from pegboard.store.game_type import P, Reports
from pegboard_engine.game import G, R

GAMES: dict[str, Definition[Any, Any, Any]] = {}
REPORTS: dict[str, Reports[Any]] = {}


def register(game: Definition[G, R, P]) -> None:
    GAMES[game.codec.name], REPORTS[game.codec.name] = game, game.reports


register(CRIBBAGE)
register(ASCENSEUR)
register(WHIST22)
