"""The trick games' entries and refusals in words."""

from pegboard.common.i18n import _, ngettext
from pegboard.table.prompts.entry_words import deals, describe_common, noun_common
from pegboard.table.prompts.prompt import Refused
from pegboard.table.screen.text import Text, joined, message, player
from pegboard.table.state.session import Node
from pegboard_engine.entries import Misdeal, NextDeal
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.tricks.bidding import Why
from pegboard_engine.tricks.game import Bid, MendRound, Took, TrickGame


def cards_dealt(cards: int) -> Text:
    return message(ngettext("{cards} card", "{cards} cards", cards), cards=cards)


def _speaker(node: Node[TrickGame]) -> Text:
    return player(node.back(1).game.round.turn or 0)


def describe(node: Node[TrickGame]) -> Text:
    dealer = node.game.round.dealer
    if node.base is None or isinstance(node.entry, NextDeal):
        return deals(dealer)
    match node.entry:
        case Bid(number):
            return message(_("{name} bid {number}"), name=_speaker(node), number=number)
        case Took(number):
            return message(_("{name} took {number}"), name=_speaker(node), number=number)
        case Misdeal():
            return message(_("Again: {name} deals"), name=player(dealer))
        case MendRound() as mend:
            return joined(_mended(node, mend), ": ")
    return describe_common(node)


def _mended(node: Node[TrickGame], mend: MendRound) -> list[Text]:
    was = node.back(1).game.rounds[mend.round - 1]
    bids = _("{name} bid {number}"), was.bids, mend.bids
    tricks = _("{name} took {number}"), was.tricks, mend.tricks
    changes = [
        message(_("{figure} (was {was})"), figure=message(text, name=player(seat), number=new), was=old)
        for text, before, after in (bids, tricks)
        for seat, (old, new) in enumerate(zip(before, after, strict=True))
        if old is not None and new is not None and old != new
    ]
    mended = message(_("Round {round} mended"), round=mend.round)
    return [mended, joined(changes, ", ")] if changes else [mended]


def announce(node: Node[TrickGame], everything: bool) -> list[Text] | None:
    if isinstance(node.entry, MendRound):
        return _mended(node, node.entry)  # As two sentences, so that the standings do not repeat the first.
    # The last tricks of a round move the pegs, and the standings then say how.
    return [] if isinstance(node.entry, Took) and not everything else None


def stage(game: TrickGame) -> Text:
    return message(_("Round {round}"), round=game.round.number)


def noun(node: Node[TrickGame]) -> Text:
    match node.entry:
        case Bid(number) | Took(number):
            return message(_("{name}'s {points}"), name=_speaker(node), points=number)
        case Misdeal() | NextDeal():
            return _("the deal")
        case MendRound():
            return _("the change")
    return noun_common(node)


def refusal(error: IllegalEntry) -> Refused:
    assert isinstance(error.reason, Why)
    title, advice = _words()[error.reason]
    return Refused(title, advice, **error.figures)


def _words() -> dict[Why, tuple[str, str]]:
    not_now = _("Not now"), _("That does not fit this part of the deal.")
    return {
        Why.GAME_OVER: (_("Game over"), _("OK starts another. {undo} takes back the last entry.")),
        Why.WRONG_PHASE: not_now,
        Why.NO_SUCH_SEAT: not_now,
        Why.NO_SUCH_ROUND: not_now,
        Why.MORE_THAN_DEALT: (_("Too many"), _("With {cards} dealt, the most is {cards}.")),
        Why.HOOKED: (_("Not {number}"), _("The dealer may not make the bids add up to {cards}.")),
        Why.MORE_THAN_LEFT: (_("Too many"), _("Tricks left: {left} of {cards}. {undo} if another is wrong.")),
        Why.WRONG_SUM: (
            _("That makes {total}"),
            _("The tricks must add up to {cards}. {undo} if another is wrong."),
        ),
    }
