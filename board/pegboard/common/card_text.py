"""Reading cards as people write them: `5H`, `5❤`, `five of hearts`, `hartenvijf`, `6-7-8`, `5H5CJD`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pegboard.common import card_vocabulary as vocabulary
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import courts, rank_name
from pegboard_engine.cards import ACE, DECK, JACK, RANK_LETTERS, SUITS, TEN, Card, fifth_of_a_rank

MAX_CHARACTERS = 20_000

# A rank and its suit may have a space or a hyphen between them, but none of these.
_BETWEEN_CARDS = re.compile(r"[,;/|+&\n、]")
_WORD = re.compile(r"""[^\s,;/|+&、.:_*"'`()\[\]{}·•\u2010-\u2015\u2212\u2018-\u201f«»-]+""")
_ARTICLE = re.compile(r"\bL['\u2019]")
_LONGEST_FIRST = sorted([*vocabulary.RANK_WORDS, *vocabulary.SUIT_WORDS, "10"], key=len, reverse=True)
_PART = re.compile("|".join([*_LONGEST_FIRST, "."]))
_HIGHEST_COUNT = 31


class Face(NamedTuple):
    """A card whose suit may have been left out."""

    rank: int
    suit: str | None = None

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + (self.suit or "")


def shown(cards: Iterable[Card | Face]) -> str:
    """As people write them: `10H VD` in French."""
    return " ".join(rank_name(card.rank) + (card.suit or "") for card in cards)


def words_in(text: str) -> list[str]:
    """The words between the separators, in capitals, with no accents or invisible marks."""
    return _WORD.findall(_plain(text))


def read_faces(text: str, packs: int = 1) -> list[Face]:
    """Cards, each with its suit if that was given. With more than one pack, the caller checks for repeats."""
    groups = [_WORD.findall(group) for group in _BETWEEN_CARDS.split(_plain(text))]
    words = [word for group in groups for word in group]
    _refuse_loose_letters(words)
    # A deck has one ace of spades, so two of AS can only be the French for ace.
    as_is_a_rank = words.count("AS") > 1 and courts() == "VDR"
    faces = [face for group in groups for face in _with_suits(list(_items(group, as_is_a_rank)))]
    if packs == 1:
        check_one_deck(faces)
    return faces


def read_trump(text: str) -> str | None:
    """A suit, or the card that was turned up for it. None for words such as "no trump"."""
    name = " ".join(words_in(text))
    if name in vocabulary.NO_TRUMP:
        return None
    if suit := _suit(name):
        return suit
    with suppress(PegboardError):
        if len(turned := read_faces(text)) == 1 and turned[0].suit:
            return turned[0].suit
    raise PegboardError(f"{text[:20]!r} is not a suit: name the trump as C, D, H or S, or in a word.")


def check_one_deck(faces: Sequence[Face]) -> None:
    if len(faces) > len(DECK):
        raise PegboardError(f"{len(faces)} cards are given, and a deck has {len(DECK)}: check the cards.")
    for index, face in enumerate(faces):
        if face.suit and face in faces[:index]:
            raise PegboardError(f"{shown([face])} is given twice, and a deck has only one: check the cards.")
    ranks = [face.rank for face in faces]
    if rank := fifth_of_a_rank(ranks):
        raise PegboardError(
            f"There are {ranks.count(rank)} cards of rank {rank_name(rank)}, "
            "and a deck has four: check the cards."
        )


def has_no_suits(faces: Sequence[Face]) -> bool:
    """Among bare ranks, AS is the French for ace."""
    return any(not face.suit for face in faces) and all(not f.suit or f == (ACE, "S") for f in faces)


def whole_cards(faces: Sequence[Face], why: str) -> list[Card]:
    """The cards, if each has its suit. `why` finishes the sentence "5 has no suit, and"."""
    for face in faces:
        if not face.suit:
            name = rank_name(face.rank)
            raise PegboardError(f"{name!r} has no suit, and {why}: add C, D, H or S, as in {name}H.")
    return [Card(face.rank, face.suit) for face in faces if face.suit]


def _plain(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise PegboardError(f"The cards take more than {MAX_CHARACTERS:,} characters: give just the cards.")
    letters = unicodedata.normalize("NFKD", text).upper().translate(vocabulary.SIGNS)
    visible = (letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return _ARTICLE.sub(" ", "".join(visible))


def _rank(part: str) -> int | None:
    if len(part) == 1 and part in courts():
        return JACK + courts().index(part)
    if len(part) == 1 and part in RANK_LETTERS:
        return ACE + RANK_LETTERS.index(part)
    return {"1": ACE, "0": TEN, "10": TEN}.get(part) or vocabulary.RANK_WORDS.get(part)


def _suit(part: str) -> str | None:
    return part if part in SUITS else vocabulary.SUIT_WORDS.get(part)


def _refuse_loose_letters(words: Sequence[str]) -> None:
    """Where suits are written as letters apart, a Dutch H or a French D may be one too."""
    letters = {word for word in words if word in SUITS}
    if (both := letters & set(courts())) and letters - both:
        raise PegboardError(
            f"{min(both)!r} on its own could be a court card or a suit: join each suit to its rank, as in 5H."
        )


def _items(words: Sequence[str], as_is_a_rank: bool) -> Iterator[Face | str]:
    """Cards, suits that stand alone, and "OF" before a suit that belongs to the rank before it."""
    words = [word for word in words if word not in vocabulary.FILLERS]
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        # As in "as trefle", and not in "pique as trefle roi".
        own_suit_follows = after in vocabulary.SUIT_WORDS and words[0] not in vocabulary.SUIT_WORDS
        if word in vocabulary.OF:
            # DE is also the Dutch "the", as in "de harten vijf".
            is_article = not _suit(after) or (words[0] == "DE" and words[-1] not in vocabulary.SUIT_WORDS)
            if not (word == "DE" and is_article):
                yield "OF"
        elif word == "AS" and (as_is_a_rank or after in vocabulary.OF or own_suit_follows):
            yield Face(ACE)
        elif (suit := _suit(word)) and (before in vocabulary.OF or not _rank(word)):
            yield suit
        else:
            yield from _cards_in(word)


def _cards_in(word: str) -> list[Face]:
    """The cards of one word, in which several may be run together."""
    parts = _PART.findall(word)
    rank_first, suit_first = _rank_first(parts), _suit_first(parts)
    faces = rank_first or suit_first
    if not faces:
        raise PegboardError(
            f"{word[:20]!r} is not a card: give a rank (A, 2 to 10, {', '.join(courts())}), "
            "then a suit (C, D, H, S), as in 5H."
        )
    if len(faces) > 1:
        _refuse_doubt(word, parts, faces, bool(rank_first and suit_first))
    return faces


def _rank_first(parts: Sequence[str]) -> list[Face]:
    faces: list[Face] = []
    for before, part in pairwise(["", *parts]):
        # JACKS is no jack of spades.
        is_plural = part == "S" and before in vocabulary.RANK_WORDS
        if faces and not faces[-1].suit and _suit(part) and not is_plural:
            faces[-1] = Face(faces[-1].rank, _suit(part))
        elif rank := _rank(part):
            faces.append(Face(rank))
        else:
            return []
    return faces


def _suit_first(parts: Sequence[str]) -> list[Face]:
    pairs = zip(map(_suit, parts[::2]), map(_rank, parts[1::2]), strict=False)
    faces = [Face(rank, suit) for suit, rank in pairs if suit and rank]
    return faces if 2 * len(faces) == len(parts) else []


def _refuse_doubt(word: str, parts: Sequence[str], faces: Sequence[Face], reads_two_ways: bool) -> None:
    """Refuse a word that reads as several cards, if it could as well mean something else."""
    for digits in re.findall(r"[0-9]{2,}", word):
        is_one_number = len(faces) == len(digits) == 2 and TEN != int(digits) <= _HIGHEST_COUNT
        if is_one_number or "1" in digits.replace("10", ""):
            raise PegboardError(
                f"{word[:20]!r} is not a card, and {digits[:20]} could be one number or several cards: "
                f"write the ace and the court cards as A, {', '.join(courts())}, with spaces between cards."
            )
    bare = [face for face in faces if not face.suit]
    doubtful = [part for part in parts if part in SUITS and part in courts()]
    if doubtful and (reads_two_ways or 0 < len(bare) < len(faces)):
        letter = doubtful[0]
    elif len(parts) == 2 and parts[1] in vocabulary.SUIT_INITIALS.get(courts(), ""):
        letter = parts[1]
    else:
        return
    raise PegboardError(
        f"In {word[:20]!r}, {letter} could be a card or a suit: put spaces between cards, "
        "and write each as its rank and then C, D, H or S."
    )


def _with_suits(items: list[Face | str]) -> list[Face]:
    """Give each suit that stands alone to a rank: all to the one before, or all to the one after."""
    trailing = _joined([item for item in items if item != "OF"])
    suits = [item for item in items if item in SUITS]
    if any(item == "OF" and after not in SUITS for item, after in pairwise([*items, ""])):
        raise PegboardError('A suit is missing after "of": write a card as in "five of hearts" or 5H.')
    leading = None if "OF" in items else _joined(items[::-1])
    if suits and trailing and leading:
        raise PegboardError(
            f"The suit {suits[0]} could belong to the card before it or after it: put commas between cards."
        )
    if trailing is not None:
        return trailing
    if leading is not None:
        return leading[::-1]
    raise PegboardError(
        "A suit is given without a rank of its own: write each card as in 5H, "
        'or in quotes as in "five of hearts".'
    )


def _joined(items: Sequence[Face | str]) -> list[Face] | None:
    faces: list[Face] = []
    for item in items:
        if isinstance(item, Face):
            faces.append(item)
        elif faces and not faces[-1].suit:
            faces[-1] = Face(faces[-1].rank, item)
        else:
            return None
    return faces
