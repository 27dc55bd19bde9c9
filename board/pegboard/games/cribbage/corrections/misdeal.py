"""Dealing again: finding where the deal began, and saying what the scores go back to."""

from itertools import takewhile

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.games.cribbage.corrections.past import PastEntry, mendable
from pegboard.games.cribbage.words.entries import describe
from pegboard.table.prompts.lists import Confirm, Item, fixed
from pegboard.table.prompts.prompt import Commit, Outcome
from pegboard.table.screen.scene import offer
from pegboard.table.screen.text import Text, joined, message, player
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import DealAgain
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Misdeal, Move

# A deal averages 3.5 entries and 15 points for each player. More than these is likely several deals.
_MAX_ENTRIES, _MAX_POINTS = 4, 20


def deal_again(question: str, entry: Misdeal | DealAgain, game: Game) -> Confirm:
    text = _("{name} deals, and the scores go back to {scores}.")
    told = message(text, name=player(entry.seat), scores=_scores(game, entry))
    return Confirm(question, told, Commit(entry))


def misdeal(head: Node[Game]) -> Outcome[Game]:
    game, played = head.game, head.game.just_played
    # The crib passes the deal on, so until more is pegged a misdeal is of the deal before.
    deal = played if played and any(played.gains) else game.deal
    pegged = [past for past in mendable(head) if past.deal == deal.number]
    whole: Misdeal | DealAgain = Misdeal(deal.dealer)
    if game.winners or deal is played:
        made = takewhile(lambda node: node.back(1).game.deal.number >= deal.number, head.in_force())
        first = min((node.number for node in made), default=head.number + 1)
        by_side = zip(deal.gains, game.pegs.uncut, game.scores, strict=True)
        taken = tuple(gain + full - cut for gain, full, cut in by_side)
        whole = DealAgain(deal.dealer, deal.number, first, taken)
    if deal.check != "challenge" or len(pegged) < 2:
        return deal_again(_("The last deal again?") if deal is played else _("Deal again?"), whole, game)

    # Here nobody has to mark the deals, so these entries may be of several.
    items: list[Item[Game]] = []
    for count, past in enumerate(pegged, 1):
        part = DealAgain(deal.dealer, deal.number + 1, past.node.number, _taken(head, pegged[:count]))
        way = whole if past is pegged[-1] else part
        hint = offer(Key.OK, message(_("back to {scores}"), scores=_scores(game, way)))
        items.append(Item(describe(past.node), Commit(way), hint=hint))
    players = game.rules.players
    one_deal = len(pegged) <= _MAX_ENTRIES * players and sum(deal.gains) <= _MAX_POINTS * players
    return fixed(_("Deal began with?"), items, len(items) - 1 if one_deal else 0)


def _taken(head: Node[Game], entries: list[PastEntry]) -> tuple[int, ...]:
    """What these entries gave each side, less what Move a peg has already taken back."""
    taken = [sum(shares) for shares in zip(*(past.by_side for past in entries), strict=True)]
    for node in takewhile(lambda node: node is not entries[-1].node, head.in_force()):
        if isinstance(move := node.entry, Move) and -taken[move.side] <= move.by < 0:
            taken[move.side] += move.by
    return tuple(taken)


def _scores(game: Game, entry: Misdeal | DealAgain) -> Text:
    return joined(game.apply(entry).scores, "-")
