"""Changing settings by their dotted names, with errors that suggest the nearest right name or value."""

import difflib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import LANGUAGES
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.names import clean_name
from pegboard.common.value import Value, replace
from pegboard.settings.hardware import Display, Pins
from pegboard.settings.schema import Settings
from pegboard_engine.errors import RulesError

_BUS_PINS = {"spi": (7, 8, 9, 10, 11), "i2c": (2, 3)}
_NEAR = 0.72
_DEEPEST = 4
_LANGUAGE_NAMES = {name.lower(): code for code, name in LANGUAGES.items()} | {"french": "fr", "dutch": "nl"}


class SettingsError(PegboardError):
    """A setting has an unknown name or a bad value, or does not go with another."""


def _tables(settings: Settings) -> dict[str, Any]:
    fixed = msgspec.structs.asdict(settings)
    return dict(settings.rules) | {name: value for name, value in fixed.items() if isinstance(value, Value)}


def flattened(settings: Settings) -> dict[str, Any]:
    """Every setting's value, by its dotted name."""
    flat = {"language": settings.language, "game": settings.game, "names": settings.names}
    for table, values in msgspec.to_builtins(_tables(settings)).items():
        flat |= {f"{table}.{name}": value for name, value in values.items()}
    return flat


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """The settings with these changes, which are checked together."""
    known, old_tables = flattened(settings), _tables(settings)
    by_table: dict[str, dict[str, Any]] = {}
    for name, value in changes.items():
        if name not in known:
            raise SettingsError(_unknown(name, known, str(changes.get("game", settings.game)).lower()))
        table, _dot, leaf = name.rpartition(".")
        owner: type = type(old_tables.get(table, settings))
        kind = Literal[tuple(settings.rules)] if name == "game" else _kinds(owner)[leaf]
        by_table.setdefault(table, {})[leaf] = _read(name, value, kind)
    top, rules = by_table.pop("", {}), dict(settings.rules)
    for table, values in by_table.items():
        try:
            (rules if table in rules else top)[table] = replace(old_tables[table], **values)
        except RulesError as error:
            raise SettingsError(error.worded(f"{table}.")) from error
    result = replace(settings, **top, rules=rules, given=settings.given | changes.keys())
    _check_wiring(result.pins, result.display)
    return result


@cache
def _kinds(table: type) -> dict[str, Any]:
    return get_type_hints(table, include_extras=True)


def _nearest(word: str, known: Iterable[str]) -> str | None:
    """What `word` is a slip for, or the start of, if anything."""
    choices = list(known)
    # Leave out an ending that every choice has, or seven-card would seem a slip for six-card.
    ending = word[word.rfind("-") :] if "-" in word else ""
    if ending and choices and all(choice.endswith(ending) for choice in choices):
        stem = _nearest(word.removesuffix(ending), [choice.removesuffix(ending) for choice in choices])
        return stem and stem + ending
    begun = [choice for choice in choices if len(word) > 2 and choice.startswith(word)]
    near = difflib.get_close_matches(word[:60], choices, n=1, cutoff=_NEAR)
    return begun[0] if len(begun) == 1 else near[0] if near else None


def _nearest_name(name: str, known: Iterable[str], game: str) -> str | None:
    # The last parts are compared alone, or any two names in one table would seem near.
    table, _dot, leaf = name.rpartition(".")
    places = [other.rpartition(".")[::2] for other in known]
    table = _nearest(table, {each for each, _leaf in places}) or game
    leaves = [each for _table, each in places]
    # A right name in the wrong table is the commonest slip.
    if leaf not in leaves:
        own = [each for other, each in places if other == table]
        leaf = _nearest(leaf, own) or _nearest(leaf, dict.fromkeys(leaves)) or ""
    homes = [other for other, each in places if each == leaf]
    if not homes:
        return name.replace("_", ".", 1) if name.replace("_", ".", 1) in known else None
    return f"{table if table in homes else homes[0]}.{leaf}".lstrip(".")


def _unknown(name: str, known: Mapping[str, Any], game: str) -> str:
    if nearest := _nearest_name(name, known, game):
        table, _dot, leaf = nearest.rpartition(".")
        where = f" In a file, that is {leaf} under [{table}]." if table else ""
        return f"There is no setting {name[:60]!r}: did you mean {nearest}?{where}"
    table = name.partition(".")[0]
    if inside := [other.partition(".")[2] for other in known if other.startswith(f"{table}.")]:
        return f"There is no setting {name[:60]!r}. Under [{table}] there are {', '.join(inside)}."
    tops = dict.fromkeys(f"[{other.partition('.')[0]}]" if "." in other else other for other in known)
    return f"There is no setting {name[:60]!r}. The settings are {', '.join(tops)}."


def _language_called(word: str) -> str | None:
    """The code meant by a language's name, or by a locale such as fr_BE."""
    code = word.replace("-", "_").partition("_")[0]
    return code if code in LANGUAGES else _LANGUAGE_NAMES.get(_nearest(word, _LANGUAGE_NAMES) or "")


def _is_outsize(value: object, depth: int = 0) -> bool:
    """Whether it is too deep or too large for any setting, and even for an error to quote."""
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        return depth > _DEEPEST or any(_is_outsize(item, depth + 1) for item in items)
    return isinstance(value, int) and value.bit_length() > 64


def _read(name: str, value: Any, kind: Any) -> Any:
    if _is_outsize(value):
        raise SettingsError(f"{name} has a number far too large, or brackets nested too deep: check it.")
    if name == "names" and isinstance(value, str):
        # A shell eats the quotes of --set names=["Ann","Bo"].
        value = value.strip("[]").split(",")
    shown = f"{name} = {json.dumps(value, default=str, ensure_ascii=False)[:60]}"
    if get_origin(kind) is Literal:
        word, allowed = str(value).strip().lower(), get_args(kind)
        if word not in allowed:
            near = _language_called(word) if name == "language" else _nearest(word, allowed)
            hint = f': did you mean "{near}"?' if near else "."
            raise SettingsError(f"{shown} is not known{hint} The choices are {', '.join(allowed)}.")
        return word
    try:
        value = msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise SettingsError(f"{shown} is not right: give {_described(inspect.type_info(kind))}.") from error
    if name == "names":
        return _names(value)
    if name == "pins.keymap":
        return tuple(word.upper() for word in value)
    if name == "leds.colours":
        return tuple(colour.lstrip("#").lower() for colour in value)
    return "auto" if name == "leds.port" and value.lower() == "auto" else value


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    try:
        cleaned = tuple(map(clean_name, names))
    except PegboardError as error:
        raise SettingsError(f"names: {error}") from error
    folded = [name.casefold() for name in cleaned]
    for name in cleaned:
        if name and folded.count(name.casefold()) > 1:
            raise SettingsError(f"names has {name!r} twice: add a letter to tell the players apart.")
    return cleaned


def _described(info: inspect.Type) -> str:
    if isinstance(info, inspect.Metadata):
        return str((info.extra_json_schema or {})["description"])
    if isinstance(info, inspect.UnionType):
        return _described(info.types[0])
    if isinstance(info, inspect.BoolType):
        return "true or false"
    if isinstance(info, inspect.IntType):
        return "a whole number" + ("" if info.le is None else f" from {info.ge} to {info.le}")
    if isinstance(info, inspect.VarTupleType):
        least, most = info.min_length or 0, info.max_length
        size = "" if most is None else f" of {most}" if least == most else f" of {least} to {most}"
        return f"a [list]{size}, each {_described(info.item_type)}"
    return 'a text in "quotes"'


def _check_wiring(pins: Pins, display: Display) -> None:
    pad = sorted(key.value for key in Key if key not in BUTTONS)
    if len(pins.rows) * len(pins.columns) != len(pad):
        raise SettingsError("pins.rows and pins.columns do not make 20 keys: give five pins and four.")
    if sorted(pins.keymap) != pad:
        raise SettingsError(
            f"pins.keymap must name each key once ({' '.join(pad)}): `pegboard doctor` can learn it."
        )
    uses = [(pin, f'display.bus = "{display.bus}"') for pin in _BUS_PINS[display.bus]]
    if display.bus == "spi":
        uses += [(display.dc, "display.dc"), (display.reset, "display.reset")]
    uses += [(pin, f"pins.{name}") for name in ("rows", "columns", "buttons") for pin in getattr(pins, name)]
    taken: dict[int, str] = {}
    for pin, use in [*uses, (pins.buzzer, "pins.buzzer")]:
        if pin in taken:
            raise SettingsError(f"Pin {pin} is used by both {taken[pin]} and {use}: give each its own.")
        taken[pin] = use
