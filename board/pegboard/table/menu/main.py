"""The main menu. Corrections come first, since they are needed most. Board is last, one UP from the top."""

from functools import partial

from pegboard.common.i18n import _
from pegboard.table.game_type import Games
from pegboard.table.menu.board import board_page
from pegboard.table.menu.names import names_page
from pegboard.table.menu.new_game import new_game_item
from pegboard.table.prompts.lists import Choices, Item, Listing, Menu, Number, fixed
from pegboard.table.prompts.prompt import Commit, Context
from pegboard.table.screen.text import Text
from pegboard_engine.entries import Move
from pegboard_engine.game import Game


def main_menu(games: Games) -> Listing[Game]:
    return Listing(partial(_items, games))


def _items(games: Games, context: Context[Game]) -> Menu[Game]:
    own = games[context.name].controls.menu(context)
    mendable = context.on_table and not context.game.ended
    items = [
        own.entries if mendable else None,
        Item(_("Move a peg"), Listing(_whose_peg)) if mendable else None,
        own.deal,
        own.checking,
        new_game_item(games, context),
        Item(_("Names"), Choices(names_page)),
        own.coach,
        Item(_("Board"), Choices(board_page)),
    ]
    return _("Menu"), [item for item in items if item]


def _whose_peg(context: Context[Game]) -> Menu[Game]:
    return _("Whose peg?"), [
        Item(context.side(side), _which_way(side, context.side(side)), score)
        for side, score in enumerate(context.game.scores)
    ]


def _which_way(side: int, name: Text) -> Listing[Game]:
    ways = ((_("Forward"), 1), (_("Backward"), -1))
    moves = [(way, partial(_move, side, sign)) for way, sign in ways]
    return fixed(name, [Item(way, Number(name, way, move, digits=3, offered=1)) for way, move in moves])


def _move(side: int, sign: int, holes: int) -> Commit:
    return Commit(Move(side, sign * holes))
