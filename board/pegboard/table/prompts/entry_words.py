"""Words for the entries that every game has."""

from pegboard.common.i18n import _
from pegboard.table.screen.text import Text, message, player, team
from pegboard.table.state.session import Abandon, Close, Node
from pegboard_engine.entries import End, Move, SetMatch
from pegboard_engine.game import Game


def deals(seat: int) -> Text:
    return message(_("{name} deals"), name=player(seat))


def describe_common(node: Node[Game]) -> Text:
    match node.entry:
        case Move(side, by):
            return message(
                _("{name} moved {points}"), name=team(node.game, side), points=f"+{by}" if by > 0 else by
            )
        case SetMatch():
            return _("Match points changed")
        case End():
            return _("Ended early")
        case Close() | Abandon():
            return _("Game put away")
    return _("Score as stored")


def noun_common(node: Node[Game]) -> Text:
    match node.entry:
        case Move():
            return _("the move")
        case SetMatch():
            return _("the change")
        case Close():
            return _("next game")
        case End() | Abandon():
            return _("the end")
    return _("an entry")
