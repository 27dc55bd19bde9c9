"""Words for people, in the language being spoken.

Messages name their fields, as in `_("{name} pegged {points}").format(...)`, so a language may reorder them.
"""

import gettext
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "nl": "Nederlands"}
COURT_LETTERS = {"en": "JQK", "fr": "VDR", "nl": "BVH"}
LOCALE = Path(__file__).parents[1] / "locale"

_language: ContextVar[str] = ContextVar("language", default="en")


class speaking:  # A class, as a key enters a dozen of these and `contextmanager` is several times slower.
    """Word everything inside the block, in this thread or task, in `language`."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _language.set(self._language)

    def __exit__(self, *_error: object) -> None:
        _language.reset(self._token)


def spoken() -> str:
    """The language in force, for another process to speak too."""
    return _language.get()


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    return gettext.translation("pegboard", LOCALE, [language], fallback=True)


@cache
def _translated(language: str, message: str) -> str:
    return _catalog(language).gettext(message)


def _(message: str) -> str:
    return _translated(_language.get(), message)


def ngettext(one: str, many: str, number: int) -> str:
    return _catalog(_language.get()).ngettext(one, many, number)


def pgettext(context: str, message: str) -> str:
    return _catalog(_language.get()).pgettext(context, message)


def courts() -> str:
    """The letters of the jack, the queen and the king."""
    return COURT_LETTERS[_language.get()]


def rank_name(rank: int) -> str:
    """A rank as the corner of a card has it."""
    return "A" if rank == 1 else str(rank) if rank <= 10 else courts()[rank - 11]


def decimal(number: float, places: int = 1) -> str:
    """A number with the language's decimal sign."""
    text = f"{number:z.{places}f}"
    return text if _language.get() == "en" else text.replace(".", ",")


def percent(share: float) -> str:
    return _("{number}%").format(number=round(100 * share))
