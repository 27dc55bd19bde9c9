"""All that an undo changes, as one value, so that a redo can put it back whole."""

from itertools import takewhile
from typing import Self

from pegboard.common.i18n import _
from pegboard.common.value import Value, replace
from pegboard.table.flow.start_and_win import Over, Start
from pegboard.table.game_type import Games
from pegboard.table.prompts.prompt import Notice, Prompt, Refused
from pegboard.table.state.session import Node, Session
from pegboard_engine.game import Game


class Moment(Value):
    latest: Session[Game] | None
    trail: tuple[Prompt[Game], ...] = ()
    """A prompt for each key of a half-made entry, then the menu's pages. The last is the current one."""
    notice: Notice[Game] | None = None
    page: int = 0
    took_back: Node[Game] | None = None
    entry_ended: bool = False
    """Whether a key that is no player's button has been taken since the newest entry."""

    def prompt(self, games: Games) -> Prompt[Game]:
        if self.trail:
            return self.trail[-1]
        if self.latest is None or not self.latest.open:
            return Start(games)
        game = self.latest.head.game
        return Over(games) if game.winners else games[self.latest.start.game].controls.prompt(game)

    @property
    def in_game(self) -> bool:
        return self.latest is not None and self.latest.open and not self.latest.head.game.winners

    def uncovered(self) -> Self:
        return replace(self, notice=None, page=0, took_back=None)

    def asking(self, prompt: Prompt[Game]) -> Self:
        return replace(self, trail=(*self.trail, prompt))

    def stepped_back(self) -> Self:
        return replace(self, trail=self.trail[:-1])

    def without_number(self) -> Self:
        if not (self.trail and self.trail[-1].typing):
            return self
        back, cleared = self.stepped_back().without_number(), self.trail[-1].cleared()
        return back.asking(cleared) if cleared and back.trail[-1:] != (cleared,) else back

    def without_menu(self) -> Self:
        return replace(self, trail=tuple(takewhile(lambda prompt: not prompt.in_menu, self.trail)))

    def at_choices(self) -> Self:
        """Back at the nearest menu page that holds choices."""
        return self.stepped_back().at_choices() if self.trail and not self.trail[-1].holds_choices else self

    def undone(self) -> "Moment":
        if self.trail:
            return self.stepped_back()
        latest = self.latest
        if latest is None or latest.withdrawn:
            raise Refused(_("No more undo"), _("There is nothing to take back. Earlier games are closed."))
        if latest.head.parent is None:
            return Moment(replace(latest, withdrawn=True), took_back=latest.head)
        return Moment(replace(latest, head=latest.head.parent), took_back=latest.head)
