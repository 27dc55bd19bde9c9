"""Whatever the rules refuse, the board can say why."""

import pytest

from pegboard.games.registry import GAMES
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import written
from pegboard_engine.cribbage.entries import Why
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.tricks import bidding

FIGURES = dict.fromkeys(("cards", "left", "number", "total", "points", "count", "score"), 1)
NAMES = Names("en", ("Ann", "Bo"))


@pytest.mark.parametrize(("game", "reasons"), [("cribbage", Why), ("whist22", bidding.Why)])
def test_every_reason_has_a_title_and_advice(game, reasons):
    for reason in reasons:
        refused = GAMES[game].controls.refusal(IllegalEntry(reason, **FIGURES))
        assert written(refused.title, NAMES)
        assert written(refused.advice, NAMES)
