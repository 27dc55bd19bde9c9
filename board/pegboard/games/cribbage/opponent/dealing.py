"""The cards of a deal. They follow from the game's seed and the deal's number, so they are never stored."""

from functools import lru_cache
from hashlib import sha256

from pegboard.common.value import Value
from pegboard_engine.cards import DECK, Card, pips
from pegboard_engine.cribbage.entries import Part
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import COUNT_LIMIT

PLAYER, BOARD = 0, 1
Hand = tuple[Card, ...]


class Dealt(Value):
    hands: tuple[Hand, Hand]
    """By seat, in rising order."""
    starter: Card


@lru_cache(maxsize=2)
def shuffled(seed: int, deal: int) -> Dealt:
    """Stored games depend on this order, so it must never change."""
    pack = sorted(DECK, key=lambda card: sha256(f"{seed} {deal} {card}".encode()).digest())
    return Dealt((tuple(sorted(pack[:6])), tuple(sorted(pack[6:12]))), pack[12])


def dealt(game: Game) -> Dealt:
    return shuffled(game.rules.seed or 0, game.deal.number)


def thrown(game: Game, seat: int) -> Hand:
    places = game.deal.thrown[seat] if game.deal.thrown else ()
    return tuple(dealt(game).hands[seat][place] for place in places)


def kept(game: Game, seat: int) -> Hand:
    return tuple(card for card in dealt(game).hands[seat] if card not in thrown(game, seat))


def laid(game: Game, seat: int) -> Hand:
    """In the order laid. Of two of a rank, the lower suit goes first, unless the other was tapped."""
    chosen = [card for own, card in game.deal.suited if own == seat]
    left, cards = list(dict.fromkeys((*chosen, *kept(game, seat)))), []
    for rank in game.deal.hands[seat]:
        cards.append(left.pop([card.rank for card in left].index(rank)))
    return tuple(cards)


def held(game: Game, seat: int) -> Hand:
    """What the seat has in its hand now. In the show it has picked its cards up again."""
    gone = laid(game, seat) if game.deal.phase == "play" else ()
    return tuple(card for card in kept(game, seat) if card not in gone)


def playable(game: Game, seat: int) -> Hand:
    count = game.deal.laying.count if game.deal.laying else 0
    return tuple(card for card in held(game, seat) if count + pips(card.rank) <= COUNT_LIMIT)


def counted(game: Game, seat: int, part: Part) -> Hand:
    return kept(game, seat) if part == "hand" else tuple(sorted(thrown(game, PLAYER) + thrown(game, BOARD)))
