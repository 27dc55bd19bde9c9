"""A scene as the phrases that a listener needs. The voice and the page's live region both say these."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.value import Value
from pegboard.table.screen.names import Names, spelt
from pegboard.table.screen.scene import UNKNOWN, Answer, Cards, Scene, Standing, with_key
from pegboard.table.screen.text import Text, beside, joined, message, spoken


class Phrase(Value):
    text: Text
    asks: bool = False
    """It is part of the question, which is put again even if the last scene had it."""
    position: int = 0
    """Tells apart two cards of one rank."""


def phrases_of(scene: Scene) -> list[Phrase]:
    return [phrase for phrase in _phrases(scene) if phrase.text]


def changes(scene: Scene, heard: Scene, *, ask_again: bool) -> list[Text]:
    """What is new since the scene that was last heard. So a digit is answered by its number alone."""
    old = set(phrases_of(heard))
    ticked = {answer.label for answer in heard.answers if answer.ticked and heard.cursor is None}
    # Read as it stands, an answer that has lost its tick would sound as if it had just been given.
    unticked = [answer for answer in scene.answers if answer.label in ticked and not answer.ticked]
    old.update(Phrase(_answer(answer)) for answer in unticked)
    return [
        *(message(_("{line}, not chosen"), line=_answer(answer)) for answer in unticked),
        *(it.text for it in phrases_of(scene) if it not in old or (ask_again and it.asks)),
    ]


def has_more(scene: Scene, heard: Scene) -> bool:
    return not set(phrases_of(scene)) <= set(phrases_of(heard))


def listed(standings: Iterable[Standing]) -> Text:
    return joined(beside(standing.who, standing.figure) for standing in standings)


def sentences(texts: Iterable[Text], names: Names) -> str:
    """Each text as a sentence. One that repeats an earlier one is left out, unless it is a card."""
    said: list[str] = []
    for text in texts:
        if (sentence := _sentence(text, names)) and (sentence not in said or isinstance(text, Face)):
            said.append(sentence)
    return " ".join(said)


@lru_cache(maxsize=512, typed=True)
def _sentence(text: Text, names: Names) -> str:
    words = spoken(text, names).replace("\n", " ").strip("\xa0 :,")
    if words and not words.endswith((".", "?", "!")):
        words += "."
    # A name keeps its own spelling, even at the start of a sentence.
    return words if words.startswith(tuple(spelt(names))) else words[:1].upper() + words[1:]


def _phrases(scene: Scene) -> Iterator[Phrase]:
    yield Phrase(joined((scene.title, scene.aside)) if scene.aside else scene.title)
    # During play the scores are left to DOWN, and each card of a count was heard as it was laid.
    if scene.standings and not scene.ask:
        yield Phrase(listed(scene.standings))
    if scene.count and scene.count.total is not None:
        yield Phrase(joined((_("The count"), scene.count.total)), asks=True)
    if scene.cards:
        yield from _cards(scene.cards)
    yield from map(Phrase, (*scene.lines, scene.news or ""))
    yield from (Phrase(joined((row.label, row.value))) for row in scene.rows)
    if scene.cursor is None:
        yield from (Phrase(_answer(answer)) for answer in scene.answers)
    else:
        yield Phrase(_answer(scene.answers[scene.cursor]), asks=True)
    yield Phrase(scene.typed or "")
    yield Phrase(scene.ask, asks=True)
    yield from (Phrase(hint.worded) for hint in scene.hints)


def _cards(cards: Cards) -> Iterator[Phrase]:
    if cards.starter and cards.starter != UNKNOWN:
        yield Phrase(message(_("Starter: {card}"), card=cards.starter))
    if not cards.held:
        yield from (Phrase(card, position=at) for at, card in enumerate(cards.hand) if card != UNKNOWN)
    elif cards.playable:
        yield Phrase(message(_("You hold {cards}"), cards=joined(cards.hand)), asks=True)
    if cards.cursor is not None:
        yield Phrase(joined((cards.hand[cards.cursor], _("chosen"))))


def _answer(answer: Answer) -> Text:
    label = with_key(answer.key, answer.label) if answer.key else answer.label
    return joined(part for part in (label, answer.value, _("chosen") * answer.ticked) if part != "")
