"""Points as players give them: keyed as a number, or counted out a press of their button at a time."""

from typing import Self

from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.table.prompts.prompt import TakesNumber, typed_with
from pegboard.table.screen.scene import Hint, offer, pad_tip
from pegboard_engine.cribbage.claims import points_meant
from pegboard_engine.cribbage.game import Game


def keys_for(points: str | int, side: int) -> tuple[Key, ...]:
    return (*map(Key, str(points)), BUTTONS[side])


class TakesPoints(TakesNumber[Game], kw_only=True):
    """A question whose answer is points. Presses count it up until another key ends it."""

    tapped: bool = False

    @property
    def keyed(self) -> bool:
        """Whether a button would end the number, and not add to it."""
        return bool(self.typed) and not self.tapped

    @property
    def claimed(self) -> int | None:
        return None if not self.typed else int(self.typed) if self.tapped else points_meant(int(self.typed))

    def with_digit(self, key: Key) -> Self:
        return replace(self, typed=typed_with(self.typed if self.keyed else "", key), tapped=False)

    def with_press(self, start: int = 0) -> Self:
        return replace(self, typed=str(int(self.typed or start) + 1), tapped=True)

    def how(self) -> Hint:
        return offer(Key.OK, _("that is all")) if self.tapped else pad_tip(_("Points, then your button"))
