"""From indices to cards: which letters this deck prints, and which corners belong together."""

import itertools
import statistics
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pegboard.camera.reader.find import Spot
from pegboard.camera.reader.index import LETTERS, NOTHING, SUITS, Chances
from pegboard.camera.reader.name import CERTAIN, Index
from pegboard.camera.values import DECKS
from pegboard_engine.cards import ACE, JACK, KING, QUEEN, RANK_LETTERS, Card

ALONE = 0.85
"""How sure one index must be to name a card."""
TOGETHER, SECOND = 0.72, 0.45
"""How sure two must be that agree, and lie as one card's corners do. Blur misleads both, so not much less."""
SMALLEST_REACH = 4.8
"""In pixels. The namer never learnt from smaller indices, and is sure of wrong names for them."""
MOST_APART = 2.5
"""An index so many times larger than most is a card's ornament."""
PRINTED = 0.93
"""How sure a letter must be to show that the deck prints it."""
FOREIGN = 0.15
"""The odds of a letter that the deck is not thought to print, against one that it does."""
ALIKE = {"B8", "B3", "B6", "BR", "BD", "83", "86", "89", "DQ", "HK", "RK"}
"""Letters that one corner may be taken for when the other is not."""
TO_CENTRE = 3.8 - 2.9j
"""From the top left index to the centre of a usual card, in reaches."""


class Found(NamedTuple):
    card: Card
    centre: complex
    corners: tuple[Spot, ...]

    @property
    def whole(self) -> bool:
        """Whether two opposite corners show."""
        return any(_opposite(one, other) for one in self.corners for other in self.corners)


def cards_from(indices: list[Index], deck: str) -> list[Found]:
    indices = _distinct(indices)
    if len(sizes := [abs(index.reach) for index in indices if index.chance > ALONE]) > 3:
        indices = [index for index in indices if abs(index.reach) < MOST_APART * statistics.median(sizes)]
    printed = {LETTERS[index.letters.argmax()] for index in indices if index.chance > PRINTED}
    ranks = _ranks(deck, printed)
    usual = {*RANK_LETTERS[:10], *DECKS[deck], *("1" if deck == "fr" else "")}
    for letters in DECKS.values():
        if len(printed & set(letters)) > 1:
            usual |= set(letters)
    odds = np.array([1 if letter in usual | printed else FOREIGN for letter in LETTERS] + [1, 1])
    by_card = defaultdict(list)
    for index in _reconciled(indices):
        letters = _not_elsewhere(index, indices) * odds
        letter, suit = int(letters[:NOTHING].argmax()), int(index.suits.argmax())
        card = Card(ranks[LETTERS[letter]], SUITS[suit])
        chance = float(letters[letter] / letters.sum() * index.suits[suit])
        if chance >= SECOND and abs(index.reach) >= SMALLEST_REACH:
            by_card[card].append(Spot(chance, index.middle, index.reach))
    # Decks differ in the size of their indices, so the whole cards show where the centres of the others lie.
    pairs = [pair for corners in by_card.values() for pair in itertools.combinations(corners, 2)]
    halves = [(other.middle - one.middle) / one.reach / 2 for one, other in pairs if _opposite(one, other)]
    shapes = [complex(half.real, -abs(half.imag)) for half in halves] or [TO_CENTRE]
    to_centre = sorted(shapes, key=abs)[len(shapes) // 2]
    return [found for card, corners in by_card.items() if (found := _card(card, corners, to_centre))]


def _distinct(indices: list[Index]) -> list[Index]:
    """Two candidates can settle on one index."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.chance):
        if all(abs(index.middle - other.middle) > 0.5 * abs(other.reach) for other in kept):
            kept.append(index)
    return kept


def _reconciled(indices: list[Index]) -> list[Index]:
    """One card has one name. Its opposite corners, if read as letters that look alike, are read together."""
    names = [(LETTERS[index.letters[:NOTHING].argmax()], index.suits.argmax()) for index in indices]
    corners = [(index, name) for index, name in zip(indices, names, strict=True) if index.chance >= SECOND]
    lonely = [
        (index, name)
        for index, name in corners
        if not any(name == other_name and _opposite(index, other) for other, other_name in corners)
    ]
    joint = {}
    for (one, (letter, suit)), (other, (rival, other_suit)) in itertools.combinations(lonely, 2):
        alike = letter + rival in ALIKE or rival + letter in ALIKE
        if suit == other_suit and alike and _opposite(one, other):
            letters = (one.letters + 0.02) * (other.letters + 0.02)
            # Blur closes gaps, so other letters pass for an 8 far more often than an 8 does for them.
            letters[LETTERS.index("8")] /= 10
            letters[np.maximum(one.letters, other.letters) < 0.02] = 0
            joint[id(one)] = joint[id(other)] = letters / letters.sum()
    return [Index(it.middle, it.reach, joint.get(id(it), it.letters), it.suits) for it in indices]


def _not_elsewhere(index: Index, indices: list[Index]) -> Chances:
    """A deck has each card once. So a fairly sure index is not what is surely read on another card."""
    letters = index.letters.copy()
    for other in indices if TOGETHER < index.chance < ALONE else ():
        letter, same_suit = other.letters.argmax(), other.suits.argmax() == index.suits.argmax()
        is_rival = same_suit and other.chance >= CERTAIN and letter != letters.argmax()
        if is_rival and not _on_one_card(index, other):
            letters[letter] = 0
    return letters


def _opposite(one: Spot | Index, other: Spot | Index) -> bool:
    """As the ends of a card's diagonal."""
    turn, step = other.reach / one.reach, (other.middle - one.middle) / one.reach
    return abs(turn + 1) < 0.35 and 3 < step.real < 15 and 0.4 < abs(step.imag) / step.real < 1.2


def _ranks(deck: str, printed: set[str]) -> dict[str, int]:
    """V is a French jack or a Dutch queen. Where the deck is neither, the letters beside it say which."""
    dutch = deck == "nl" or (deck != "fr" and bool(printed & set("BH")) and not printed & set("1DR"))
    others = {"1": ACE, "B": JACK, "D": QUEEN, "R": KING, "H": KING, "V": QUEEN if dutch else JACK}
    return {letter: rank for rank, letter in enumerate(RANK_LETTERS, ACE)} | others


def _card(card: Card, corners: list[Spot], to_centre: complex) -> Found | None:
    best = max(corners, key=lambda corner: corner.chance)
    together = [corner for corner in corners if _on_one_card(best, corner)]
    # Blur makes a diamond of any pip, in both corners alike.
    if best.chance < (TOGETHER if together and card.suit != "D" else ALONE):
        return None
    if not together:
        return Found(card, best.middle + to_centre * best.reach, (best,))
    every = (best, *together)
    one, other = max(itertools.combinations(every, 2), key=lambda two: abs(two[0].middle - two[1].middle))
    centre = (one.middle + other.middle) / 2
    if (one.reach / other.reach).real > 0:
        centre += to_centre.real * best.reach
    return Found(card, centre, every)


def _on_one_card(one: Spot | Index, other: Spot | Index) -> bool:
    """The bounds are wide, since they hold for jumbo and small indices, and for a card seen at a slant."""
    turn, step = other.reach / one.reach, (other.middle - one.middle) / one.reach
    if not 0.65 < abs(turn) < 1.55 or abs(turn.imag) > 0.45 * abs(turn):
        return False
    if turn.real > 0:
        return 2 < abs(step.imag) < 12 and abs(step.real) < 0.6 * abs(step.imag)
    return 2 < step.real < 15 and abs(step.imag) < 12
