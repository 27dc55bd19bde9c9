"""A scene says what is on a screen and what each part means. It does not say how that looks or sounds.

Five outputs draw from it, so a new screen needs no code in any of them: `display/usual_print.py`,
`display/large_print.py`, the voice and the page's live region (`speech.py`), and the page (`as_data.py`).
"""

from typing import Literal

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.table.screen.text import Text, Who, joined, message

UNKNOWN = Face(0)
"""A card that has yet to be keyed or seen."""


class Standing(Value):
    who: Who
    figure: Text
    """A score, a bid or a chance."""
    turn: bool = False


class Count(Value):
    """The cards laid in the play, and what they add up to."""

    cards: tuple[Face, ...]
    total: int | None
    ended: bool = False
    """These cards are of the count before, and stay in sight until the next is laid."""


class Cards(Value):
    hand: tuple[Face, ...]
    starter: Face | None = None
    held: bool = False
    """They are the player's own, against the board. The voice says them whenever one must be chosen."""
    playable: tuple[bool, ...] = ()
    """If one must be chosen: whether each may be."""
    cursor: int | None = None


class Row(Value):
    """A line of a table."""

    label: Text
    value: Text = ""


class Answer(Value):
    label: Text
    key: Key | None = None
    """None in a menu, where the arrows and OK choose."""
    value: Text = ""
    ticked: bool = False


class Hint(Value):
    """What some keys would do. With no keys it is a tip."""

    text: Text
    keys: tuple[Key, ...] = ()
    sentence: Text = ""
    """The hint in words of its own, where "KEY: text" would not do."""
    pad_only: bool = False
    """It is about the pad, so a touch screen leaves it out."""

    @property
    def worded(self) -> Text:
        if self.sentence or not self.keys:
            return self.sentence or self.text
        return joined((*self.keys[:-1], with_key(self.keys[-1], self.text)))


class Touch(Value):
    """What a touch screen offers in place of the pad."""

    takes: Literal["points", "total", "card", "dealer"] | None
    """Any side's points, the total of a hand, any card of the deck, or a seat."""
    ask: Text = ""
    """The question, if the scene's own speaks of keys."""


class Scene(Value, kw_only=True):
    """Every part may be left out. They are shown and said in this order."""

    title: Text = ""
    aside: Text = ""
    """A detail beside the title."""
    standings: tuple[Standing, ...] = ()
    count: Count | None = None
    cards: Cards | None = None
    lines: tuple[Text, ...] = ()
    """Sentences. Each is kept whole."""
    news: Text | None = None
    """One line on what has just happened. A warning, or what UNDO took back, takes its place."""
    urgent: bool = False
    """Whether the news matters more than the standings, where there is room for only one."""
    rows: tuple[Row, ...] = ()
    """A notice with more than fit is split into pages."""
    answers: tuple[Answer, ...] = ()
    cursor: int | None = None
    """In a menu, the answer that OK would choose."""
    ask: Text = ""
    """What the board wants next."""
    typed: str | None = None
    """If it wants a number: the digits so far."""
    offered: int | None = None
    """The number that stands if none is typed. It is only shown, so the ask should say it if it matters."""
    hints: tuple[Hint, ...] = ()
    """The most needed first. Where room runs out, the last are cut down to their keys."""
    touch: Touch | None = None
    link: str = ""
    """An address to show as a QR code. It may be a secret, so it is neither spoken nor sent as data."""

    @property
    def only_standings(self) -> bool:
        return bool(self.standings) and not (self.title or self.lines or self.ask or self.cards)

    def without_pad(self) -> "Scene":
        """As a listener needs it where each choice has a button of its own."""
        ask = (self.touch and self.touch.ask) or self.ask
        hints = [Hint(it.text) for it in self.hints if not (it.keys or it.pad_only)]
        # A question says what to do, and the page shows whole what DOWN would page through.
        buttons = [it.text for it in self.hints if it.keys and it.keys != (Key.DOWN,)]
        if buttons and not (ask or self.answers):
            hints.append(Hint(message(_("Buttons: {labels}"), labels=joined(buttons))))
        answers = tuple(replace(it, key=None) for it in self.answers)
        return replace(self, ask=ask, hints=tuple(hints), answers=answers)


def with_key(key: Key, text: Text) -> Text:
    """Such as "OK: go on". On the board's screen an arrow needs no colon."""
    full = _("{key}: {action}")
    return message("{key} {action}" if key in (Key.UP, Key.DOWN) else full, full=full, key=key, action=text)


def offer(key: Key, text: Text, sentence: Text = "") -> Hint:
    return Hint(text, (key,), sentence)


def pad_tip(text: Text) -> Hint:
    return Hint(text, pad_only=True)


def go_on() -> Hint:
    return offer(Key.OK, _("go on"))


def go_back() -> Hint:
    return offer(Key.UNDO, _("back"))


def yes_or_no(question: Text, *lines: Text) -> Scene:
    return Scene(title=question, lines=lines, hints=(offer(Key.OK, _("yes")), offer(Key.UNDO, _("no"))))
