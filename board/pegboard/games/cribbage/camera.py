"""The door to `sight/`, which a board with no camera never loads."""

from pegboard.table.cards_in_view import Sight, Watching
from pegboard.table.prompts.prompt import Context
from pegboard_engine.cribbage.game import Game


def _follow(sight: Sight[Game], context: Context[Game], stored: object) -> Sight[Game]:
    from pegboard.games.cribbage.sight.watcher import follow

    return follow(sight, context, stored)


WATCHING = Watching(_follow, {"cribbage.check": "challenge"})
