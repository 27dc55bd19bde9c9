"""What a player's button means in the show, when the board is asking for another player's hand."""

from pegboard.common.i18n import _
from pegboard.games.cribbage.claims.cards import judge
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.claims.pieces import with_the_rest
from pegboard.games.cribbage.claims.points import keys_for
from pegboard.games.cribbage.corrections.past import PastEntry, standing_in
from pegboard.games.cribbage.play.on_trust import tap
from pegboard.table.prompts.lists import Confirm
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Then
from pegboard.table.screen.text import message, player
from pegboard_engine.cribbage.entries import Claim, Peg, Skip, Why
from pegboard_engine.cribbage.game import Game
from pegboard_engine.errors import IllegalEntry

# What the last card pegs: alone, as 31, or with a pair or a fifteen. More is likelier a hand out of turn.
_LAST_CARD_POINTS = range(1, 4)


def out_of_turn(side: int, typed: str, context: Context[Game]) -> Outcome[Game]:
    game, seat = context.game, context.game.deal.turn or 0
    game.check_side(side)
    entries = standing_in(game.deal.number, context.head)
    outcome = (
        _last_card(side, typed, entries, context)
        or _more_of_the_hand(side, int(typed or 1), context)
        or _next_deal(side, typed, context)
        or _hand_over(side, typed, entries, context)
    )
    if outcome is None:
        raise IllegalEntry(Why.NOT_YOUR_HAND, seat=seat)
    return outcome


def _last_card(side: int, typed: str, entries: list[PastEntry], context: Context[Game]) -> Commit | None:
    """Points for the last card, after OK was pressed too soon. None if a go or last card is pegged."""
    deal = context.game.deal
    peg, replaces = (Peg(side, int(typed)), 0) if typed else tap(side, context)
    last = next((past for past in entries[replaces:] if past.reason != "heels"), None)
    pegged = last and (last.is_go or last.node.back(1).game.deal.phase == "show")
    early = deal.check == "hands" and not deal.counted and not pegged
    return Commit(peg, replaces) if early and peg.points in _LAST_CARD_POINTS else None


def _more_of_the_hand(side: int, points: int, context: Context[Game]) -> Outcome[Game] | None:
    """Another piece of a hand whose first piece has had its verdict, since the board knew the cards."""
    hand = with_the_rest(context.head, points)
    return judge(Draft(context.head.back(1), hand, replaces=1)) if hand and hand.side == side else None


def _next_deal(side: int, typed: str, context: Context[Game]) -> Commit | None:
    """The first press of the next deal, where the dealer pegged hand and crib in one run of presses."""
    deal, hand = context.game.deal, context.head.entry
    unchecked = isinstance(hand, Claim) and hand.ranks is None and deal.check == "hands"
    passes = unchecked and not typed and deal.call == (deal.dealer, "crib")
    return Commit(Peg(side, 1, tapped=True), implied=(Skip(),)) if passes else None


def _hand_over(side: int, typed: str, entries: list[PastEntry], context: Context[Game]) -> Confirm | None:
    """A hand that was counted before the dealer was put right went to the wrong player."""
    game, call = context.game, context.game.deal.call
    if call is None or call.part != "hand":
        return None
    for past in entries:
        is_hand = isinstance(past.node.entry, Claim) and past.node.entry.part == "hand"
        if is_hand and past.side == side and past.node.back(1).game.deal.dealer != game.deal.dealer:
            text = _("Give {name}'s {points} to {other}, who counts first?")
            asked = message(text, name=context.side(side), points=past.points, other=player(call.seat))
            given = past.given_to(game.sides[call.seat])
            return Confirm(_("Whose hand?"), asked, Then(given, keys_for(typed, side)))
    return None
