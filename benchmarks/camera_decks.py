"""How many cards the reader names in decks whose indices it was never shown, German ones among them."""

import sys
from random import Random

from benchmarks.support import other_decks
from benchmarks.support.accuracy import Tally

MOST_WRONG = 2
"""The photographs may have 1 in their 895 cards, and these are 2,080."""
ROUNDS = 2


def main() -> int:
    if not other_decks.installed():
        print("Not measured: install the packages gnome-cards-data and librsvg2-bin.")
        return 0
    tally = Tally()
    for letters, decks in other_decks.DECKS.items():
        for deck in decks.split():
            faces, dice = other_decks.faces(deck), Random(deck)
            for _round in range(ROUNDS):
                for cards, jpeg in other_decks.pictures(faces, dice):
                    tally.read(deck, jpeg, letters, cards)
    return int(not tally.passes(MOST_WRONG))


if __name__ == "__main__":
    sys.exit(main())
