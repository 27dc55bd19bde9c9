"""The table, as the core uses it: after each key, look at the cards or other change, it has a new view."""

import logging
from collections.abc import Callable, Sequence

from pegboard.common.entry_data import SeenData
from pegboard.common.i18n import speaking
from pegboard.common.keys import Key
from pegboard.common.ports import Fault, Host
from pegboard.common.records import GameRecord, SavedGame, Write
from pegboard.common.value import replace
from pegboard.settings.change import SettingsError, changed
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import InView
from pegboard.table.flow.keeper import Keeper
from pegboard.table.flow.keys import refuse, take
from pegboard.table.flow.outcomes import use_sight
from pegboard.table.game_type import Games
from pegboard.table.menu.board import SwitchedOff
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import Prompt, Refused
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.speech import has_more
from pegboard.table.screen.warnings import Warnings
from pegboard.table.view.narration import Step
from pegboard.table.view.view import View
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.game import Game

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        games: Games,
        settings: Settings,
        saved: SavedGame | None,
        host: Host,
        players: Callable[[], list[str]],
        new_uuid: Callable[[], str],
    ) -> None:
        self.keeper = Keeper(games, settings, host, players, new_uuid)
        self.warnings = Warnings()
        self.step: Step | None = None
        """What there is to say. It is a new one whenever there is more."""
        self._scores_called = False
        self._live = False
        self._heard: View | None = None
        self.view: View
        self.take_game(saved)

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    @property
    def switched_off(self) -> bool:
        return bool(trail := self.keeper.now.trail) and isinstance(trail[-1], SwitchedOff)

    def press(self, key: Key, suit: str | None = None) -> None:
        keeper, before, was = self.keeper, self.keeper.now, self.view
        self._start_afresh()
        keeper.suit = suit
        only_clears = key is Key.OK and self.warnings.fills_screen
        self.warnings = self.warnings.read(shown=was.shows_warning)
        with speaking(keeper.settings.language):
            try:
                if not only_clears:
                    self._take(key)
            except IllegalEntry as error:
                refuse(keeper, keeper.controls.refusal(error), before)
            except Refused as refused:
                # Between entries a DOWN that the prompt has no use for shows the scores, and changes nothing.
                if key is Key.DOWN and before.latest and before.latest.open and not before.trail:
                    self._scores_called, keeper.cue = True, Cue.KEY
                else:
                    refuse(keeper, refused, before)
        keeper.keep_note()
        self._tell()
        self._sound_doubt(was)

    def see(self, cards: Sequence[InView] | None, *, act: bool = True) -> bool:
        """Take the cards in view, or None from a camera that has stopped looking. True if they acted."""
        keeper, was = self.keeper, self.view
        keeper.sight = replace(keeper.sight, cards=None if cards is None else tuple(cards))
        keeper.cue = Cue.KEY
        keeper.follow()
        with speaking(keeper.settings.language):
            acted = act and use_sight(keeper, over_notice=True)
        # An entry that only moves the dealer's mark makes no sound.
        acted = acted and not keeper.sight.is_unasked(keeper.context().head)
        keeper.keep_note()
        self._look()
        if acted or self.view.asked != was.asked:
            # A refusal would hide the new question.
            keeper.refused, self._scores_called = None, self._scores_called and not acted
            self._look()
        acted |= act and self._sound_doubt(was)
        if acted or (act and not self.view.covered and has_more(self.view.scene, was.scene)):
            self._tell(was)
        return acted

    def camera(self, *, live: bool) -> None:
        """A live camera changes some settings' defaults. Photographs and `SEE` lines do not."""
        self._live = live
        self._look()

    def wake(self) -> None:
        """Take the key that only wakes the board."""
        self._start_afresh()
        self._heard = None
        if self.switched_off:
            self.keeper.now = self.keeper.now.without_menu()
        self._tell()

    def choose(self, changes: Changes, *, as_defaults: bool = False) -> None:
        """Change settings from outside, as the page does. Raises a SettingsError if they do not fit."""
        keeper, was = self.keeper, self.keeper.settings
        if as_defaults:
            keeper.assume(changes)
        else:
            keeper.choose(changes)
        if (was.game, was.rules) != (keeper.settings.game, keeper.settings.rules):
            # An open menu, or a half-keyed dealer's seat, may be about the rules that were just replaced.
            now = keeper.now
            keeper.now = now.without_menu() if keeper.context().on_table else replace(now, trail=())
        self._look()

    def take_names(self, start: GameRecord | None, chosen: Sequence[str] | None) -> None:
        """Follow names that were changed in the journal itself."""
        latest = self.keeper.now.latest
        if start and latest and start.uuid == latest.start.uuid:
            self.keeper.rename(start.names)
        if chosen is not None:
            try:
                self.keeper.settings = changed(self.keeper.settings, {"names": chosen})
            except SettingsError as error:
                log.warning("The stored names are left out. %s", error)
        self._look()

    def take_game(self, saved: SavedGame | None) -> None:
        """Go on with a game from the journal."""
        try:
            if saved:
                self.keeper.resume(saved)
        except (ValueError, LookupError) as error:
            log.error("The last game cannot be taken up again, and stays as stored: %r", error)
            self.warnings = self.warnings.noting("unresumed", True)
        line = saved.line if saved and self.keeper.now.latest else ()
        notes = (it.data[SeenData.kind] for it in reversed(line) if SeenData.kind in it.data)
        self.keeper.follow(next(notes, None))
        self._look()

    def fault(self, fault: Fault, present: bool) -> bool:
        """Note a fault or its end. True if that is news."""
        if news := present != (fault in self.warnings.present):
            self.warnings = self.warnings.noting(fault, present)
            self._look()
        return news

    def offer(self, page: Prompt[Game]) -> None:
        """Put a page over whatever is showing, as MENU would. Leaving it leads back."""
        self._start_afresh()
        self.keeper.now, self.keeper.redo = self.keeper.now.uncovered().asking(page), ()
        self._tell()

    def withdraw(self, page: Prompt[Game]) -> None:
        now = self.keeper.now
        self.keeper.now = replace(now, trail=tuple(other for other in now.trail if other is not page))
        self._look()

    def take_writes(self) -> list[Write]:
        writes, self.keeper.writes = self.keeper.writes, ()
        return list(writes)

    def _start_afresh(self) -> None:
        self.keeper.refused, self.keeper.cue, self._scores_called = None, Cue.KEY, False

    def _take(self, key: Key) -> None:
        keeper, shown = self.keeper, self.view
        goes_back = key is Key.UNDO or (key is Key.UP and bool(keeper.redo))
        try:
            take(keeper, key)
        finally:
            keeper.sight = keeper.sight if shown.covered else keeper.sight.answered(shown.prompt)
            keeper.follow()
        if not goes_back:
            use_sight(keeper)

    def _look(self) -> None:
        keeper = self.keeper
        keeper.prefer(live=self._live or keeper.settings.camera.on)
        context = keeper.context()
        with speaking(keeper.settings.language):
            self.view = View(
                keeper.games,
                context,
                keeper.now,
                keeper.sight.prompt(keeper.prompt, context),
                self.warnings,
                refused=keeper.refused,
                scores_called=self._scores_called,
                can_redo=bool(keeper.redo),
                seen=tuple(str(each.card) for each in keeper.sight.cards or ()),
            )

    def _tell(self, before: View | None = None) -> None:
        """Look again, and have what has changed spoken."""
        before = before or self.view
        self._look()
        self.step = Step(before, self.view, self.keeper.cue, self._heard)
        self._heard = self._heard if self.view.covered else self.view

    def _sound_doubt(self, was: View) -> bool:
        """True if a doubt has just been raised."""
        if (doubt := self.view.doubt) is None or doubt == was.doubt:
            return False
        self.keeper.cue = Cue.SHORT if doubt.pegged < doubt.due else Cue.OVER
        return True
