"""All that the board knows of one game."""

from typing import Generic

from pegboard.store.game_type import P, Reports
from pegboard.table.game_type import GameType
from pegboard_engine.game import G, R


class Definition(GameType[G, R], Generic[G, R, P]):
    reports: Reports[P]
