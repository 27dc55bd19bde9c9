"""The games that the board keeps score for. A new game is one more line here."""

from typing import Any

from msgspec import convert

from pegboard.common.value import replace
from pegboard.games.cribbage.definition import CRIBBAGE
from pegboard.games.definition import Definition
from pegboard.games.tricks.ascenseur import ASCENSEUR
from pegboard.games.tricks.whist22 import WHIST22
from pegboard.store.game_type import P, Reports
from pegboard_engine.game import G, R

GAMES: dict[str, Definition[Any, Any, Any]] = {}
REPORTS: dict[str, Reports[Any]] = {}


def register(game: Definition[G, R, P]) -> None:
    reports = replace(game.reports, seats=lambda start: convert(start.rules, game.codec.rules).players)
    GAMES[game.codec.name], REPORTS[game.codec.name] = game, reports


register(CRIBBAGE)
register(ASCENSEUR)
register(WHIST22)
