"""The words and signs that people use for cards. Words are in capitals, with no accents."""

from pegboard_engine.cards import RANKS, SUITS

_RANK_NAMES = (
    "ACE/ONE TWO/DEUCE THREE/TREY FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK/KNAVE QUEEN KING",
    # The French AS is also the ace of spades, so the reader decides that one.
    "UN DEUX TROIS QUATRE CINQ SIX SEPT HUIT NEUF DIX VALET DAME/REINE ROI",
    "AAS/EEN TWEE DRIE VIER VIJF ZES ZEVEN ACHT NEGEN TIEN BOER VROUW/KONINGIN HEER/KONING",
)
_SUIT_NAMES = (
    "CLUB/CLUBS DIAMOND/DIAMONDS HEART/HEARTS SPADE/SPADES",
    "TREFLE/TREFLES CARREAU/CARREAUX COEUR/COEURS PIQUE/PIQUES",
    "KLAVER/KLAVERS/KLAVEREN RUIT/RUITEN HART/HARTEN SCHOP/SCHOPPEN",
    "♣/♧/☘/🍀 ♦/♢/◆/◇/💎/🔶/🔷/🔸/🔹 ♥/♡/❤/❣/💓/💖/💗/💙/💚/💛/💜/🖤/🤍/🧡 ♠/♤",
)

RANK_WORDS = {
    word: rank
    for names in _RANK_NAMES
    for rank, words in zip(RANKS, names.split(), strict=True)
    for word in words.split("/")
}
SUIT_WORDS = {
    word: suit
    for names in _SUIT_NAMES
    for suit, words in zip(SUITS, names.split(), strict=True)
    for word in words.split("/")
}
OF = ("OF", "DE", "VAN")
FILLERS = ("THE", "AND", "LE", "LA", "ET", "EN")
NO_TRUMP = ("NONE", "NO TRUMP", "NO TRUMPS", "NT", "SANS", "SANS ATOUT", "GEEN", "GEEN TROEF", "ZONDER TROEF")
SUIT_INITIALS = {"VDR": "TK", "BVH": "K"}
"""Letters of ranks that also begin a suit's name, as K does klaveren, by the language's court letters."""

# Unicode has a sign for each card, with a knight between the jack and the queen.
SIGNS = {
    first + index: f" {rank}{suit} "
    for first, suit in zip(range(0x1F0A1, 0x1F0E1, 16), "SHDC", strict=True)
    for index, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
} | {ord("🔟"): "10", ord("Œ"): "OE"}
