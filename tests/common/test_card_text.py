import random

import pytest

from pegboard.common.card_text import read_faces, read_trump
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import LANGUAGES, courts, rank_name, speaking
from pegboard_engine.cards import DECK


def read(text, language="en"):
    with speaking(language):
        return " ".join(map(str, read_faces(text)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("6-7-8-6", "6 7 8 6"),
        ("6\N{EN DASH}7/8;9|10+J.Q_K", "6 7 8 9 T J Q K"),
        ('["5H", "JD"]', "5H JD"),
        ("10 King 2 Ace 3", "T K 2 A 3"),
        ("0H 0 1S 1", "TH T AS A"),
        ("5h5c10sJD", "5H 5C TS JD"),
        ("A23 91010 678", "A 2 3 9 T T 6 7 8"),
        ("5❤️ 6♣️7♠︎ 8 ♦", "5H 6C 7S 8D"),
        ("5️⃣♥️ 🔟♠ 🂡 🃝 \N{FULLWIDTH DIGIT NINE}c", "5H TS AS QC 9C"),
        ("\u200e5H\u00a0\u202a6C\u202c", "5H 6C"),
        ("♥5 ♠K", "5H KS"),
        ("♥ 5 ♠ K", "5H KS"),
        ("S5 C10", "5S TC"),
        ("5 S 6-C", "5S 6C"),
        ("the five of hearts and the Jack of Clubs", "5H JC"),
        ("five-of-hearts 6 of H ten spades", "5H 6H TS"),
        ("cinq de cœur, Valet de trèfle et la dame de carreau", "5H JC QD"),
        ("l'as de pique as de coeur", "AS AH"),
        ("as trefle roi pique", "AC KS"),
        ("hartenvijf schoppenaas klaveren boer ruiten tien", "5H AS JC TD"),
        ("de harten vijf en de schoppen heer", "5H KS"),
        ("aas van ruiten, vrouw, één, zeven", "AD Q A 7"),
        ("AS 2 3", "AS 2 3"),
        ("5 hearts, 6", "5H 6"),
    ],
)
def test_cards_are_read_as_people_write_them_in_any_language(text, cards, language):
    assert read(text, language) == cards


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        ("fr", "VD DD d RH QS 5D", "JD QD Q KH QS 5D"),
        ("fr", "5 D", "5 Q"),
        ("fr", "as as 2", "A A 2"),
        ("nl", "BS VD HH H 5H KC", "JS QD KH K 5H KC"),
        ("nl", "5 H", "5 K"),
        ("en", "5 H", "5H"),
    ],
)
def test_court_letters_follow_the_language(language, text, cards):
    assert read(text, language) == cards


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_hand_reads_back_whatever_is_between_its_cards(language):
    chance = random.Random(1)
    with speaking(language):
        for _hand in range(200):
            cards = chance.sample(DECK, 6)
            between = chance.choice(["", " ", "-", ", ", "/"])
            text = between.join(rank_name(card.rank) + card.suit for card in cards)
            assert read_faces(text.lower()) == [(card.rank, card.suit) for card in cards], (text, courts())


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("en", "11", "one number or several cards"),
        ("en", "12H", "one number or several cards"),
        ("en", "4123", "one number or several cards"),
        ("en", "25", "one number or several cards"),
        ("en", "jacks", "'JACKS' is not a card"),
        ("en", "5 hearts 6", "before it or after it"),
        ("en", "5H of hearts", "without a rank"),
        ("en", "five of", "suit is missing"),
        ("en", "5 5 5 5H 5", "5 cards of rank 5"),
        ("en", "5♥ five of hearts", "5H is given twice"),
        ("en", "5" * 30_000, "20,000 characters"),
        ("fr", "VDR", "D could be a card or a suit"),
        ("fr", "5T", "T could be a card or a suit"),
        ("nl", "H5", "H could be a card or a suit"),
        ("nl", "5K", "K could be a card or a suit"),
        ("nl", "5 H 6 S", "court card or a suit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_in_doubt_is_refused_with_its_cause(language, text, cause):
    with pytest.raises(PegboardError, match=cause):
        read(text, language)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "suit"),
    [("h", "H"), ("D", "D"), ("❤️", "H"), ("Trèfle", "C"), ("schoppen", "S"), ("7♦", "D"), ("no-trump", None)],
)
def test_a_trump_is_a_suit_or_the_card_turned_up(text, suit, language):
    with speaking(language):
        assert read_trump(text) == suit
