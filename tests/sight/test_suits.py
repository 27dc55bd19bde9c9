import random
from itertools import product

from pegboard.games.cribbage.sight.find_hand import by_points
from pegboard_engine.cards import DECK, SUITS, Card
from pegboard_engine.cribbage.entries import Claim
from pegboard_engine.cribbage.show import show_points


def test_a_hand_with_some_suits_unseen_may_make_just_what_its_whole_cards_could():
    chance = random.Random(1)
    deck = [card for card in DECK if card.rank > 7 and (card.suit in "CD" or card.rank == 11)]
    for _hand in range(300):
        size, part = chance.choice([(3, "hand"), (4, "hand"), (4, "crib")])
        cards = chance.sample(deck, size + 1)
        ranks, seen = [card.rank for card in cards], [chance.choice([card.suit, None]) for card in cards]
        whole = (list(map(Card, ranks, suits)) for suits in product(*(suit or SUITS for suit in seen)))
        could = {show_points(it[1:], it[0], part == "crib") for it in whole if len(set(it)) == len(it)}
        claim = Claim(0, part, 0, ranks[0], tuple(ranks[1:]), suits=tuple(seen[1:]), starter_suit=seen[0])
        assert by_points(claim).keys() == could
