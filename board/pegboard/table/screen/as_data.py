"""A scene as the page is sent it: each text written out, and each choice with the keys that make it."""

from functools import partial
from itertools import zip_longest

from pegboard.common.card_text import Face
from pegboard.common.keys import Key
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import UNKNOWN, Scene
from pegboard.table.screen.text import written


def as_data(scene: Scene, names: Names) -> dict[str, object]:
    """A card's code is "5H", or "5" with no suit, or None if it is yet to be keyed."""
    words, cards, count = partial(written, names=names), scene.cards, scene.count

    def card(face: Face, playable: bool | None = None) -> dict[str, object]:
        return {"code": None if face == UNKNOWN else str(face), "playable": bool(playable)}

    return {
        "title": words(scene.title),
        "aside": words(scene.aside),
        "standings": [{"label": words(it.who), "value": words(it.figure)} for it in scene.standings],
        "count": count and {"cards": [*map(card, count.cards)], "total": count.total, "ended": count.ended},
        "cards": cards
        and {
            "starter": cards.starter and card(cards.starter),
            "hand": [card(*each) for each in zip_longest(cards.hand, cards.playable)],
            "held": cards.held,
            "cursor": cards.cursor,
        },
        "lines": [*map(words, scene.lines)],
        "news": words(scene.news or ""),
        "rows": [{"label": words(row.label), "value": words(row.value)} for row in scene.rows],
        "answers": [
            {
                "label": words(answer.label),
                "value": words(answer.value),
                "ticked": answer.ticked,
                "keys": [answer.key] if answer.key else _menu_keys(index - (scene.cursor or 0)),
            }
            for index, answer in enumerate(scene.answers)
        ],
        "cursor": scene.cursor,
        "ask": words(scene.ask),
        "typed": scene.typed,
        "offered": scene.offered,
        "hints": [
            {"text": words(it.worded), "label": words(it.text), "keys": it.keys, "pad_only": it.pad_only}
            for it in scene.hints
        ],
        "touch": scene.touch and {"takes": scene.touch.takes, "ask": words(scene.touch.ask)},
        "has_code": bool(scene.link),
    }


def _menu_keys(steps: int) -> list[Key]:
    return [Key.DOWN if steps > 0 else Key.UP] * abs(steps) + [Key.OK]
