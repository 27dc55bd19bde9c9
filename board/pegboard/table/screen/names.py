"""What the players are called: in whole, or in as few letters as the screen has room for."""

from functools import lru_cache

from pegboard.common.i18n import _, speaking
from pegboard.common.keys import BUTTONS
from pegboard.common.names import MAX_CHARACTERS
from pegboard.common.value import Value
from pegboard.table.screen.short_names import short_names

# The letters that fit the tightest line, by the number of seats. Three share a line, as do five or more.
_SHORT_LETTERS = {2: 8, 4: 6}
_THREE_ABREAST, _WITH_A_PARTNER = 4, 3


class Names(Value, cache_hash=True):
    language: str
    given: tuple[str, ...] = ()
    """By seat; empty for a seat with no name."""
    partners: bool = False
    board: bool = False
    """Whether the board plays the last seat."""
    by_touch: bool = False
    """Whether a key is called what its button on the page is."""

    @property
    def short(self) -> int:
        """The most letters in a short name. It holds for a whole game, so that nobody's name changes."""
        return _WITH_A_PARTNER if self.partners else _SHORT_LETTERS.get(len(self.given), _THREE_ABREAST)


@lru_cache(maxsize=64)
def spelt(names: Names, letters: int | None = None) -> list[str]:
    """Each seat's whole name, or each in at most `letters`."""
    # With more seats than buttons, "P3" would be taken for a button.
    brief = "P{number}" if len(names.given) <= len(BUTTONS) else "#{number}"
    with speaking(names.language):
        unnamed = brief if letters else _("Player {number}")
        called = [name or unnamed.format(number=number) for number, name in enumerate(names.given, 1)]
        if names.board:
            called[-1] = _("Board")
    return short_names(called, letters or MAX_CHARACTERS)
