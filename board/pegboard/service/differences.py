"""What an import changes, as the command and the page both say it."""

from typing import Any

from pegboard.common.i18n import _
from pegboard.common.value import replace
from pegboard.games.registry import GAMES
from pegboard.settings.schema import Settings
from pegboard.store.format import encode
from pegboard.store.labels import seat_label
from pegboard.store.transfer.restore import Difference
from pegboard.table.menu.board import language_option, voice_options
from pegboard.table.menu.new_game import next_game_options
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import written


def in_words(difference: Difference, settings: Settings) -> tuple[str, str, str]:
    """What differs, as the board has it, and as the file has it."""
    labels: dict[bytes, str] = {}
    match difference.kind, difference.subject:
        case "tally", [first, second]:
            what = _("Tally of {first} and {second}").format(first=first, second=second)
        case "names", None:
            what = _("Names in past games ({count})").format(count=difference.games)
        case "struck", None:
            what = _("Struck games ({count})").format(count=difference.games)
            labels = {encode(True): _("struck"), encode(False): _("counted")}
        case _setting, name:
            what, labels = _as_in_the_menu(name, settings)
    here, there = (
        labels.get(encode(it)) or _value(difference, it) for it in (difference.here, difference.there)
    )
    return what, here, there


def _as_in_the_menu(name: str, settings: Settings) -> tuple[str, dict[bytes, str]]:
    game, names = name.partition(".")[0], Names(settings.language)
    game = game if game in GAMES else settings.game
    rules = next_game_options(GAMES, replace(settings, game=game))
    for option in (*rules, *voice_options(settings), language_option(settings)):
        if option.name == name:
            of_game = "" if game == settings.game else f" ({GAMES[game].title()})"
            labels = {encode(one.value): written(one.explained or one.label, names) for one in option.choices}
            return written(option.label, names) + of_game, labels
    return _("Names") if name == "names" else name, {}


def _value(difference: Difference, value: Any) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if not isinstance(value, list | tuple) or not value:
        return _("none") if value in (None, [], ()) else str(value)
    if "names" in (difference.kind, difference.subject):
        return ", ".join(seat_label(name, seat) for seat, name in enumerate(value, 1))
    return ("–" if difference.kind == "tally" else ", ").join(map(str, value))
