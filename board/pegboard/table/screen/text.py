"""A text keeps its players, cards and keys as values, so that each output can word them in its own way.

short, for the board's screen   Ann+Cyr         K                ↓      -2
written, for the page           Ann+Cyril       K♥               ↓      -2
spoken, for the voice           Ann and Cyril   king of hearts   down   minus 2
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from pegboard.common.card_text import Face
from pegboard.common.i18n import _, pgettext, rank_name, speaking
from pegboard.common.keys import Key
from pegboard.common.value import Value
from pegboard.table.screen.names import Names, spelt
from pegboard_engine.game import Game

DEALER_MARK = "•"
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", None: ""}
_ARROWS = {Key.UP: "↑", Key.DOWN: "↓"}


class Who(Value):
    """A player, or several who are named together."""

    seats: tuple[int, ...]
    dealer: int | None = None
    """The seat that deals. If it is one of these, the screen marks it."""


class Message(Value, cache_hash=True):
    short: str
    full: str
    """Two translated templates: one for the board's screen, and one for outputs with more room."""
    fields: "tuple[tuple[str, Text], ...]"


class Joined(Value):
    parts: "tuple[Text, ...]"
    between: str
    """The voice makes a pause in its place."""


Text: TypeAlias = str | int | Key | Face | Who | Message | Joined
_Form = Literal["short", "written", "spoken"]


def message(template: str, /, *, full: str = "", **fields: Text) -> Message:
    """Give `full` where the template is cut so short that it makes sense only on the board's screen."""
    return Message(template, full or template, tuple(fields.items()))


def joined(parts: Iterable[Text], between: str = " ") -> Joined:
    return Joined(tuple(parts), between)


def player(seat: int) -> Who:
    return Who((seat,))


def team(game: Game, *sides: int, dealer: int | None = None) -> Who:
    """The player or the partners of each of these sides."""
    return Who(tuple(seat for seat, own in enumerate(game.sides) if own in sides), dealer)


def beside(name: Text, figure: Text) -> Message:
    return message("{name} {figure}", name=name, figure=figure)


# `typed` keeps the key J apart from the letter, which it equals.
_remembered = lru_cache(maxsize=512, typed=True)


@_remembered
def short(text: Text, names: Names, letters: int | None = None) -> str:
    """With whole names, or with each in at most `letters`."""
    return _worded(text, names, "short", letters)


@_remembered
def written(text: Text, names: Names) -> str:
    return _worded(text, names, "written", None)


def spoken(text: Text, names: Names) -> str:
    return _worded(text, names, "spoken", None)


def _worded(text: Text, names: Names, form: _Form, letters: int | None) -> str:
    if isinstance(text, Message):
        fields = {name: _worded(field, names, form, letters) for name, field in text.fields}
        template = text.short if form == "short" else text.full
        if fields.get("name", "")[-1:].isdigit():
            # "Player 2 6" would be taken for one number.
            template = template.replace("{name} {", "{name}: {")
        return _part(template, names, form, letters).format_map(fields)
    if isinstance(text, Joined):
        between = ", " if form == "spoken" else text.between
        return between.join([_worded(part, names, form, letters) for part in text.parts])
    return _part(text, names, form, letters)


@_remembered
def _part(text: str | int | Face | Who, names: Names, form: _Form, letters: int | None) -> str:
    aloud = form == "spoken"
    with speaking(names.language):
        match text:
            case Key() if text.rank and text.digit is None:
                return _part(Face(text.rank), names, form, letters)
            case Key() if text is Key.UNDO and names.by_touch:
                return _("Undo")
            case str():
                signs = _ARROWS.get(text, text) if isinstance(text, Key) else text
                return _signs_aloud(signs) if aloud else str(signs)
            case int():
                return pgettext("aloud", "minus") + f" {-text}" if aloud and text < 0 else str(text)
            case Who():
                return _named(text, spelt(names, letters), form)
            case Face(rank, suit):
                sign = SUIT_SIGNS[suit] if form == "written" else ""
                return _card_aloud(rank, suit) if aloud else rank_name(rank) + sign


def _named(who: Who, names: Sequence[str], form: _Form) -> str:
    seats, marked = who.seats, who.dealer if form == "short" else None
    if form == "short" and len(names) > 4:
        # Six names leave no room for scores, so one stands for a team: its dealer if possible.
        named = marked if marked is not None and marked in seats else seats[0]
        return names[named] + DEALER_MARK * (named == marked) + "+" * (len(seats) - 1)
    *others, last = (names[seat] + DEALER_MARK * (seat == marked) for seat in seats)
    if form == "spoken" and others:
        return " ".join((", ".join(others), pgettext("partners, aloud", "and"), last))
    return "+".join((*others, last))


def _card_aloud(rank: int, suit: str | None) -> str:
    named = dict(zip((1, 11, 12, 13), pgettext("aloud", "ace jack queen king").split(), strict=True))
    suited = {
        "C": _("{rank} of clubs"),
        "D": _("{rank} of diamonds"),
        "H": _("{rank} of hearts"),
        "S": _("{rank} of spades"),
    }
    return (suited[suit] if suit else "{rank}").format(rank=named.get(rank, rank))


def _signs_aloud(text: str) -> str:
    """The few signs that a translation may hold, and that no voice can say."""
    if text.isascii():
        return text
    up, down = pgettext("the key, aloud", "up"), pgettext("the key, aloud", "down")
    either = _("{up} or {down}").format(up=up, down=down)
    for sign, words in (("↑↓", either), ("↑", up), ("↓", down), (" → ", ", "), ("…", "")):
        text = text.replace(sign, words)
    return text
