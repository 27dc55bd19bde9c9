"""The entries that the board makes for itself. Its choices see its own cards and those that are face up."""

from collections.abc import Sequence
from itertools import takewhile

from pegboard.games.cribbage.opponent import dealing
from pegboard.games.cribbage.opponent.dealing import BOARD, PLAYER, Hand
from pegboard.table.state.session import Node
from pegboard_engine.analysis.player import Player
from pegboard_engine.cards import Card
from pegboard_engine.cribbage.claims import claim_of
from pegboard_engine.cribbage.deal import Call
from pegboard_engine.cribbage.entries import Claim, Go, Lay, Starter, Throw
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Entry


def _player(game: Game) -> Player:
    assert game.rules.opponent != "none"
    return Player(game.rules.opponent, game.rules.seed)


def throw(game: Game, players_cards: Hand) -> Throw:
    """The player's throw, with the board's own."""
    hands, dealer = dealing.dealt(game).hands, game.deal.dealer == BOARD
    own = _player(game).throw(hands[BOARD], dealer=dealer, scores=game.scores[::-1], target=game.rules.goal)
    return throw_of(game, players_cards, own)


def throw_of(game: Game, *by_seat: Sequence[object]) -> Throw:
    hands = dealing.dealt(game).hands
    places = (sorted(map(hand.index, cards)) for hand, cards in zip(hands, by_seat, strict=True))
    return Throw(tuple((low, high) for low, high in places))


def claim(game: Game, call: Call, claimed: int | None) -> Claim:
    cards, starter = dealing.counted(game, call.seat, call.part), dealing.dealt(game).starter
    return claim_of(call.seat, call.part, claimed, cards, starter)


def move(head: Node[Game]) -> Entry:
    game = head.game
    starter = dealing.dealt(game).starter
    if game.deal.call:
        return claim(game, game.deal.call, None)
    if game.deal.laying is None:
        return Starter(starter.rank)
    if not dealing.playable(game, BOARD):
        return Go()
    card = _player(game).lay(
        dealing.kept(game, BOARD),
        thrown=dealing.thrown(game, BOARD),
        starter=starter,
        laid=face_up(head),
        dealer=game.deal.dealer == BOARD,
        scores=game.scores[::-1],
        target=game.rules.goal,
    )
    return Lay(card.rank)


def face_up(head: Node[Game]) -> list[Card]:
    """Every card laid in this deal, in order."""
    cards = [list(dealing.laid(head.game, seat)) for seat in (PLAYER, BOARD)]
    this_deal = takewhile(lambda node: not isinstance(node.entry, Throw), head.in_force())
    seats = [node.back(1).game.deal.turn or 0 for node in this_deal if isinstance(node.entry, Lay)]
    return [cards[seat].pop() for seat in seats][::-1]
