"""Cribbage's items of the main menu: the entries, the deal, the way of checking and the coach."""

from functools import partial

from pegboard.common.i18n import _
from pegboard.games.cribbage.claims.check import check_of
from pegboard.games.cribbage.corrections.misdeal import deal_again, misdeal
from pegboard.games.cribbage.corrections.past import PastEntry, mendable
from pegboard.games.cribbage.options import check_choices
from pegboard.games.cribbage.words.entries import describe, describe_mend, pegged
from pegboard.table.game_type import MenuItems
from pegboard.table.prompts.lists import Item, Listing, Menu, Number, fixed
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Refused
from pegboard.table.screen.text import message, player
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import SetCheck, SetDealer
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.entries import Misdeal, NextDeal


def menu_items(context: Context[Game]) -> MenuItems[Game]:
    game, coach = context.game, Item(_("Coach"), Listing(_coach_page))
    if not context.on_table:
        return MenuItems(coach=coach)
    none = Refused(_("No entries"), _("Nothing has been pegged in this game yet."))
    entries = Item(_("Entries"), Listing(_entries_page) if next(mendable(context.head), None) else none)
    # Against the board there are no misdeals, and every card is known.
    if game.ended or game.rules.against_board:
        return MenuItems(entries, coach=coach)
    if game.winners:
        return MenuItems(entries, Item(_("Misdeal"), misdeal(context.head)), coach=coach)
    return MenuItems(entries, Item(_("The deal"), Listing(_deal_page)), _checking_item(context), coach)


def _coach_page(context: Context[Game]) -> Menu[Game]:
    from pegboard.games.cribbage.coach.odds import coach_page  # The start must not wait for the coach.

    return coach_page(context)


def _entries_page(context: Context[Game]) -> Menu[Game]:
    items = []
    for past in mendable(context.head):
        label = describe_mend(context.game, past.last_mend) if past.last_mend else describe(past.node)
        title = message(_("Deal {deal}"), deal=past.deal)
        items.append(Item(label, Listing(partial(_mends_page, past)), title=title))
    return "", items


def _mends_page(past: PastEntry, context: Context[Game]) -> Menu[Game]:
    name = context.side(past.side)
    points: Number[Game] = Number(
        pegged(name, past.points), _("Should be"), past.changed_to, offered=past.points
    )
    items = [Item(_("Change the points"), points)]
    others = {side: context.side(side) for side in range(len(past.by_side)) if side != past.side}
    for side, other in others.items():
        items.append(Item(message(_("Give it to {name}"), name=other), past.given_to(side)))
    for side, other in others.items():
        if share := past.by_side[side]:
            label = message(_("Strike {name}'s {points}"), name=other, points=share)
            items.append(Item(label, past.without_share_of(side)))
    items.append(Item(_("Strike it"), past.struck()))
    if check := check_of(past, context.head):
        items.append(Item(_("Check it"), check))
    return message(_("Deal {deal}: {name} {points}"), deal=past.deal, name=name, points=past.points), items


def _deal_page(context: Context[Game]) -> Menu[Game]:
    game, deal = context.game, context.game.deal
    seats = range(game.rules.players)
    dealers = [Item(player(seat), _dealt_by(seat, game), ticked=seat == deal.dealer) for seat in seats]
    return _("The deal"), [
        Item(_("On to the next deal"), Commit(NextDeal())),
        Item(_("Misdeal"), misdeal(context.head)),
        Item(_("Set the dealer"), fixed(_("Who dealt?"), dealers, deal.dealer)),
    ]


def _dealt_by(seat: int, game: Game) -> Outcome[Game]:
    if game.deal.laying is None:
        return Commit(SetDealer(seat))
    # Every card keyed so far was put down to the wrong player.
    return deal_again(_("Key it again?"), Misdeal(seat), game)


def _checking_item(context: Context[Game]) -> Item[Game]:
    game, choices, was = context.game, check_choices(), context.settings.rules_of(Rules).check
    items: list[Item[Game]] = [
        Item(choice.explained, Commit(SetCheck(check, was)), ticked=check == game.next_check)
        for check, choice in choices.items()
    ]
    index = list(choices).index(game.next_check)
    title = _("From the next deal") if game.deal.begun else _("From now on")
    return Item(_("Checking"), fixed(title, items, index), choices[game.next_check].label)


def chooses(node: Node[Game]) -> tuple[Changes, Changes]:
    if not isinstance(node.entry, SetCheck):
        return {}, {}
    was = node.entry.was or node.back(1).game.next_check
    return {"cribbage.check": was}, {"cribbage.check": node.entry.to}
