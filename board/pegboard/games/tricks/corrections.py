"""The menu's ways out of a muddle: a round's bids and tricks, and the deal."""

from functools import partial

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.tricks.words import cards_dealt
from pegboard.table.game_type import MenuItems
from pegboard.table.prompts.lists import Choices, Confirm, Item, Listing, Menu, Number, fixed
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Refused, Return
from pegboard.table.screen.scene import Scene, offer
from pegboard.table.screen.text import message, player
from pegboard_engine.entries import Misdeal, NextDeal
from pegboard_engine.seats import with_item
from pegboard_engine.tricks.bidding import Round
from pegboard_engine.tricks.game import MendRound, TrickGame


def menu_items(context: Context[TrickGame]) -> MenuItems[TrickGame]:
    if not context.on_table:
        return MenuItems()
    game = context.game
    deal: Item[TrickGame] | None = None
    if not game.winners:
        deal = Item(_("The deal"), Listing(_deal_page))
    elif game.round.turn is None and not game.ended:
        text = message(_("{name} deals, and the last round is taken back."), name=player(game.round.dealer))
        deal = Item(_("Misdeal"), Confirm(_("Deal again?"), text, Commit(Misdeal(game.round.dealer))))
    none = Refused(_("No entries"), _("Nobody has bid in this game yet."))
    begun = any(past.begun for past in game.rounds)
    return MenuItems(Item(_("Entries"), Listing(_rounds) if begun else none), deal)


def _rounds(context: Context[TrickGame]) -> Menu[TrickGame]:
    return _("Newest first"), [
        Item(message(_("Round {round}"), round=past.number), _sheet(past), cards_dealt(past.cards))
        for past in reversed(context.game.rounds)
        if past.begun
    ]


class RoundPage(Choices[TrickGame], kw_only=True):
    draft: Round

    def unsaved(self, context: Context[TrickGame]) -> Refused | None:
        if self.draft.adds_up:
            return None
        text = _("The tricks made {total}, not {cards}. Mend two players in MENU, Entries.")
        cards = self.draft.cards
        return Refused(_("Not saved"), text, total=cards - self.draft.tricks_left, cards=cards)

    def scene(self, context: Context[TrickGame]) -> Scene:
        scene = Listing.scene(self, context)
        mend = offer(Key.OK, _("choose"), _("Not saved. Mend another"))
        return scene if self.draft.adds_up else replace(scene, hints=(mend,))


def _sheet(draft: Round) -> Choices[TrickGame]:
    return RoundPage(partial(_figures, draft), draft=draft)


def _figures(draft: Round, context: Context[TrickGame]) -> Menu[TrickGame]:
    # While the tricks do not add up, only they can be changed.
    unsaved = draft != context.game.rounds[draft.number - 1]
    fields = [(True, draft.bids, _("{name} bid")), (False, draft.tricks, _("{name} took"))]
    items = []
    for is_bid, numbers, text in fields[unsaved:]:
        for seat in draft.order:
            if (number := numbers[seat]) is not None:
                label = message(text, name=player(seat))
                mend = partial(_set, draft, is_bid, seat)
                items.append(Item(label, Number(label, _("Should be"), mend, offered=number), number))
    title = _("Sum {total}, not {cards}. Next?") if unsaved else _("Round {round}")
    return message(title, round=draft.number, total=draft.cards - draft.tricks_left, cards=draft.cards), items


def _set(draft: Round, is_bid: bool, seat: int, number: int) -> Outcome[TrickGame]:
    """The mend is made as soon as the tricks add up."""
    draft.check_dealt(number)
    if is_bid:
        draft = replace(draft, bids=with_item(draft.bids, seat, number))
    else:
        draft = replace(draft, tricks=with_item(draft.tricks, seat, number))
    mend = MendRound(draft.number, draft.bids, draft.tricks)
    return Commit(mend) if draft.adds_up else Return(_sheet(draft))


def _deal_page(context: Context[TrickGame]) -> Menu[TrickGame]:
    game = context.game
    now = game.round
    seats = [seat for seat, plays in enumerate(game.playing) if plays]
    dealers = [Item(player(seat), _again(now, seat), ticked=seat == now.dealer) for seat in seats]
    misdeal = [Item(_("Misdeal"), _again(now, now.dealer))] if now.dealer in seats else []
    skipping = _("Skip this round?"), _("Nobody scores in it, and the deal passes on.")
    return _("The deal"), [
        Item(_("On to the next deal"), Confirm(*skipping, Commit(NextDeal()))),
        *misdeal,
        Item(_("Set the dealer"), fixed(_("Who dealt?"), dealers)),
    ]


def _again(now: Round, dealer: int) -> Outcome[TrickGame]:
    if not now.begun:
        return Commit(Misdeal(dealer))
    text = message(_("{name} deals, and this round's bids are cleared."), name=player(dealer))
    return Confirm(_("Deal again?"), text, Commit(Misdeal(dealer)))
