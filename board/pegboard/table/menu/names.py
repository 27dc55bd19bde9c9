"""Seating players whom the board remembers. New names are typed on the page."""

from functools import partial

from pegboard.common.i18n import _
from pegboard.common.names import seated
from pegboard.table.prompts.lists import Item, Listing, Menu
from pegboard.table.prompts.prompt import Choose, Context, Refused
from pegboard.table.screen.short_names import short_names
from pegboard.table.screen.text import Text, message
from pegboard_engine.game import Game

_LETTERS_BESIDE_A_SEAT = 15


def names_page(context: Context[Game]) -> Menu[Game]:
    return _("Names"), [
        Item(_unnamed(seat), Listing(partial(_players_for, seat)), name or _("No name"))
        for seat, name in enumerate(short_names(context.seating, _LETTERS_BESIDE_A_SEAT))
    ]


def _unnamed(seat: int) -> Text:
    return message(_("Player {number}"), number=seat + 1)


def _players_for(seat: int, context: Context[Game]) -> Menu[Game]:
    known = [name for name in dict.fromkeys([*context.players(), *context.settings.names]) if name]
    text = _("New names are typed on the page. See Board, Pair a phone.")
    full = _("Type it in the page's Set-up tab. If no phone has the page yet, see Board, Pair a phone.")
    new = Refused(_("On the page"), message(text, full=full))
    players: list[Item[Game]] = [Item(name, _seat(name, seat, context)) for name in known]
    return _unnamed(seat), [
        *players,
        Item(_("No name"), _seat("", seat, context)),
        Item(_("A new name"), new),
    ]


def _seat(name: str, seat: int, context: Context[Game]) -> Choose:
    # Names beyond the seats in use are kept, for the day there are more players.
    every = context.seating + context.settings.names[len(context.seating) :]
    names = list(seated(every, max(seat + 1, len(every))))
    for other, sitting in enumerate(names):
        if name and sitting.casefold() == name.casefold():
            names[other] = names[seat]
    names[seat] = name
    return Choose({"names": names})
