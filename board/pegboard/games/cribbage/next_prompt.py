"""What the board asks for between entries: points on trust, a card as it is laid, or a claim."""

from pegboard.games.cribbage.claims.verdict import verdict_on
from pegboard.games.cribbage.corrections.false_go import false_go
from pegboard.games.cribbage.play.card_by_card import Cutting, Playing
from pegboard.games.cribbage.play.on_trust import Pegging
from pegboard.games.cribbage.play.show import Counting
from pegboard.games.cribbage.words.entries import boards_last_card
from pegboard.table.prompts.prompt import Notice, Prompt
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.game import Game


def prompt_for(game: Game) -> Prompt[Game]:
    deal = game.deal
    if game.rules.against_board:
        from pegboard.games.cribbage.opponent import prompts  # A table of people never loads it.

        return prompts.prompt_for(game)
    if deal.call:
        return Counting(deal.call)
    if deal.phase == "starter":
        return Cutting()
    return Playing(deal.laying) if deal.laying else Pegging()


def notice_on(node: Node[Game]) -> Notice[Game] | None:
    """What shows once this entry is made. A player's card that wins goes straight to the win screen."""
    if boards_last_card(node.game):
        from pegboard.games.cribbage.opponent import prompts

        return prompts.LastCard(node)
    return verdict_on(node) or (None if node.game.winners else false_go(node))
