"""The table: it takes each key, gathers keys into entries, and says what to store and what to show."""

import logging
from collections.abc import Callable, Sequence
from copy import copy
from typing import assert_never

from pegboard.common.entry_data import SeenData
from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.ports import Fault, Host
from pegboard.common.records import GameRecord, SavedGame, Write
from pegboard.common.value import replace
from pegboard.settings.change import SettingsError, changed
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import InView, Sight
from pegboard.table.flow.keeper import Keeper
from pegboard.table.flow.moment import Moment
from pegboard.table.game_type import Games
from pegboard.table.menu.board import Pairing, SwitchedOff
from pegboard.table.menu.health import address_page, findings_page
from pegboard.table.menu.main import main_menu
from pegboard.table.menu.new_game import objection
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import (
    Begin,
    Choose,
    Commit,
    Notice,
    Outcome,
    Prompt,
    Refused,
    Request,
    Return,
    Ruled,
    Stay,
    Then,
)
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.speech import has_more
from pegboard.table.screen.warnings import Warnings
from pegboard.table.view.narration import Step
from pegboard.table.view.view import View, pages_of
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
        self.keeper = Keeper(games, settings, players, new_uuid)
        self.warnings = Warnings()
        self.cue = Cue.KEY
        """What the last key led to."""
        self.step: Step | None = None
        """What there is to say. It is a new one whenever there is more."""
        self._host = host
        self._refused: Refused | None = None
        self._scores_called = False
        self._sight = Sight()
        self._live = False
        self._heard: View | None = None
        self._suit: str | None = None
        self.view: View
        self.take_game(saved)

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    @property
    def in_game(self) -> bool:
        latest = self.keeper.now.latest
        return latest is not None and latest.open and not latest.head.game.winners

    @property
    def switched_off(self) -> bool:
        return bool(self.keeper.now.trail) and isinstance(self.keeper.now.trail[-1], SwitchedOff)

    @property
    def pause(self) -> float | None:
        """If the board is to move: how long it should seem to think before OK is pressed for it."""
        return None if self.keeper.now.notice else self.keeper.prompt.pause

    def press(self, key: Key, suit: str | None = None) -> None:
        self._suit = suit
        before, was = self.keeper.now, self.view
        self._refused, self._scores_called, self.cue = None, False, Cue.KEY
        only_clears = key is Key.OK and self.warnings.at_start
        self.warnings.read(shown=self.view.shows_warning)
        with speaking(self.settings.language):
            try:
                if not only_clears:
                    self._take_with_sight(key)
            except IllegalEntry as error:
                self._refuse(self.keeper.controls.refusal(error), before)
            except Refused as refused:
                # Between entries a DOWN that the prompt has no use for shows the scores, and changes nothing.
                if key is Key.DOWN and before.latest and before.latest.open and not before.trail:
                    self._scores_called, self.cue = True, Cue.KEY
                else:
                    self._refuse(refused, before)
        self._keep_note()
        self._tell()
        self._sound_doubt(was)

    def see(self, cards: Sequence[InView] | None, *, act: bool = True) -> bool:
        """Take the cards in view, or None from a camera that has stopped looking. True if they acted."""
        was = self.view
        self._sight, self.cue = replace(self._sight, cards=None if cards is None else tuple(cards)), Cue.KEY
        self._follow()
        with speaking(self.settings.language):
            acted = act and self._use_sight(over_notice=True)
        # The dot moves on in silence.
        acted = acted and not self._sight.is_unasked(self.keeper.context().head)
        self._keep_note()
        self._look()
        if acted or self.view.asked != was.asked:
            # A refusal would hide the new question.
            self._refused, self._scores_called = None, self._scores_called and not acted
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
        self._refused, self._scores_called, self._heard, self.cue = None, False, None, Cue.KEY
        if self.switched_off:
            self.keeper.now = self.keeper.now.without_menu()
        self._tell()

    def choose(self, changes: Changes, *, as_defaults: bool = False) -> None:
        """Change settings from outside, as the page does. Raises a SettingsError if they do not fit."""
        was = self.settings
        if as_defaults:
            unset = {name: value for name, value in changes.items() if name not in was.given}
            self.keeper.settings = replace(changed(was, unset), given=was.given)
        else:
            self.keeper.choose(changes)
        if (was.game, was.rules) != (self.settings.game, self.settings.rules):
            # An open menu, or a half-keyed dealer's seat, may be about the rules that were just replaced.
            now = self.keeper.now
            self.keeper.now = now.without_menu() if self.keeper.context().on_table else replace(now, trail=())
        self._look()

    def take_names(self, start: GameRecord | None, chosen: Sequence[str] | None) -> None:
        """Follow names that were changed in the journal itself."""
        latest = self.keeper.now.latest
        if start and latest and start.uuid == latest.start.uuid:
            self.keeper.rename(start.names)
        if chosen is not None:
            try:
                self.keeper.settings = changed(self.settings, {"names": chosen})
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
            self.warnings.note("unresumed", True)
        line = saved.line if saved and self.keeper.now.latest else ()
        self._follow(
            next((it.data[SeenData.kind] for it in reversed(line) if SeenData.kind in it.data), None)
        )
        self._look()

    def fault(self, fault: Fault, present: bool) -> bool:
        """Note a fault or its end. True if that is news."""
        if news := self.warnings.note(fault, present):
            self._look()
        return news

    def offer(self, page: Prompt[Game]) -> None:
        """Put a page over whatever is showing, as MENU would. Leaving it leads back."""
        self._refused, self._scores_called, self.cue, self.keeper.redo = None, False, Cue.KEY, ()
        self.keeper.now = replace(self.keeper.now, notice=None, page=0, took_back=None).asking(page)
        self._tell()

    def withdraw(self, page: Prompt[Game]) -> None:
        now = self.keeper.now
        self.keeper.now = replace(now, trail=tuple(other for other in now.trail if other is not page))
        self._look()

    def take_writes(self) -> list[Write]:
        return self.keeper.take_writes()

    def _look(self) -> None:
        self.keeper.prefer(live=self._live or self.settings.camera.on)
        keeper, context = self.keeper, self.keeper.context()
        with speaking(self.settings.language):
            self.view = View(
                keeper.games,
                context,
                keeper.now,
                self._sight.prompt(keeper.prompt, context),
                refused=self._refused,
                scores_called=self._scores_called,
                can_redo=bool(keeper.redo),
                warning=self.warnings.gravest,
                warning_hints=self.warnings.on_verdict,
                warning_scene=self.warnings.at_start,
                seen=self._sight.codes,
            )

    def _tell(self, before: View | None = None) -> None:
        """Look again, and have what has changed spoken."""
        before = before or self.view
        self._look()
        self.step = Step(before, self.view, self.cue, self._heard)
        self._heard = self._heard if self.view.covered else self.view

    def _follow(self, stored: object = None) -> None:
        if stored is not None or self._sight.in_use:
            context = self.keeper.context()
            watching = self.keeper.games[context.name].controls.watching
            self._sight = self._sight.following(watching, context, stored)

    def _keep_note(self) -> None:
        if self._sight.watcher and (note := self._sight.watcher.note(self.keeper.context())):
            self.keeper.note(note)

    def _sound_doubt(self, was: View) -> bool:
        """True if a doubt has just been raised."""
        doubt = None if self.view.covered else self.view.prompt.doubt
        if doubt is None or doubt == was.state.doubt:
            return False
        self.cue = Cue.SHORT if doubt.pegged < doubt.due else Cue.OVER
        return True

    def _take_with_sight(self, key: Key) -> None:
        shown, goes_back = self.view, key is Key.UNDO or (key is Key.UP and bool(self.keeper.redo))
        try:
            self._take(key)
        finally:
            self._sight = self._sight if shown.covered else self._sight.answered(shown.prompt)
            self._follow()
        if not goes_back:
            self._use_sight(over_notice=False)

    def _use_sight(self, over_notice: bool) -> bool:
        """Let the cards in view act, as a key would. True if they did."""
        self._follow()
        if not self._sight.watcher or (self.keeper.now.notice and not over_notice):
            return False
        outcome = self._sight.watcher.outcome(self.keeper.prompt, self.keeper.context())
        if outcome is None or (outcome is Request.LEAVE and not self.keeper.now.notice):
            return False
        self.keeper.now = replace(self.keeper.now, notice=None, page=0, took_back=None)
        self._refused, self.keeper.redo = None, ()
        self._act(outcome)
        self._follow()
        if isinstance(outcome, Commit):
            # One look may bring the starter and the first card.
            self._use_sight(over_notice=False)
        return True

    def _take(self, key: Key) -> None:
        before = self.keeper.now
        prompt = before.prompt(self.keeper.games)
        ended = before.entry_ended or key.lane is None
        self.keeper.now = replace(before, notice=None, page=0, took_back=None, entry_ended=ended)
        if key is Key.UNDO and not prompt.takes_undo:
            self.keeper.go_to(self.keeper.now.undone())
            while (node := self.keeper.now.took_back) and self._sight.is_unasked(node):
                self.keeper.go_to(self.keeper.now.undone())
            if (node := self.keeper.now.took_back) and self.keeper.controls.joins_last(node):
                self.keeper.go_to(replace(self.keeper.now.undone(), took_back=node))
            # The board would only make its move again, so go back to the player's own.
            while self.pause is not None and not prompt.in_menu:
                self.keeper.go_to(self.keeper.now.undone())
            while self._sight.is_implied(self.keeper.now.latest) and not before.trail:
                self.keeper.go_to(self.keeper.now.undone())
            if not prompt.in_menu:
                self.keeper.redo += (before,)
                self.cue = Cue.UNDONE
            self._say_if_unsaved(before)
            return
        if key is Key.UP and self.keeper.redo:
            self.keeper.go_to(self.keeper.redo[-1])
            self.keeper.redo = self.keeper.redo[:-1]
            self.cue = Cue.PEG
            return
        if self.keeper.redo and prompt.uses_up():
            # UP has two meanings here. Any other key drops the redo, and GO does nothing else.
            self.keeper.redo = ()
            if key is Key.GO:
                return
        if before.notice and self._read(key, before, before.notice):
            pass
        elif key is Key.MENU:
            self.keeper.now = (
                self.keeper.now.without_menu()
                if prompt.in_menu
                else self.keeper.now.asking(main_menu(self.keeper.games))
            )
            self._say_if_unsaved(before)
        else:
            self.cue = prompt.cue
            self._answer(key)
        # Only now, so that a refused key keeps the redo.
        self.keeper.redo = ()

    def _answer(self, key: Key) -> None:
        context = replace(self.keeper.context(), suit=self._suit)
        self._act(self._sight.prompt(self.keeper.prompt, context).press(key, context))

    def _act_and_press(self, first: Outcome[Game], keys: Sequence[Key]) -> None:
        before = copy(self.keeper), self._sight
        try:
            self._act(first)
            seen = self._use_sight(over_notice=False)
            between = self.keeper.now
            # The keys were not meant for a question about the cards in view, or for the win screen.
            for key in () if seen and self.keeper.now.trail else keys:
                if self.in_game:
                    self._answer(key)
            if between.notice and self.keeper.now.latest is between.latest:
                self.keeper.now = replace(self.keeper.now, notice=between.notice)
        except (IllegalEntry, Refused):
            self.keeper, self._sight = before
            raise

    def _say_if_unsaved(self, before: Moment) -> None:
        for page in before.trail[len(self.keeper.now.trail) :]:
            if unsaved := page.unsaved(self.keeper.context()):
                self._refused, self.cue = unsaved, Cue.REFUSED

    def _read(self, key: Key, before: Moment, notice: Notice[Game]) -> bool:
        """Turn the notice's page, answer it or put it away. False if the key is for the prompt behind it."""
        if key in (Key.UP, Key.DOWN):
            pages = len([*pages_of(notice, self.keeper.context())])
            page = (before.page + (1 if key is Key.DOWN else -1)) % pages
            self.keeper.now = replace(before, page=page)
        elif key is Key.CHECK and (again := notice.again()):
            self._act(again)
        elif key is not Key.OK:
            return False
        elif self.keeper.context().game.winners:
            self.cue = Cue.WIN
        return True

    def _refuse(self, refused: Refused, before: Moment) -> None:
        prompt = self.keeper.prompt
        refused.number_cleared = prompt.typing and not prompt.in_menu and not isinstance(refused, Ruled)
        self.keeper.now = replace(self.keeper.now.without_number(), entry_ended=before.entry_ended)
        self._refused, self.cue = refused, Cue.REFUSED

    def _act(self, outcome: Outcome[Game]) -> None:
        match outcome:
            case Prompt():
                self.keeper.now = self.keeper.now.asking(outcome)
            case Stay(prompt):
                self.keeper.now = self.keeper.now.stepped_back().asking(prompt)
            case Return(prompt):
                self.keeper.now = self.keeper.now.at_choices().stepped_back().asking(prompt)
            case Then(first, keys):
                self._act_and_press(first, keys)
            case Notice():
                self.keeper.now = Moment(self.keeper.now.latest, notice=outcome)
            case Commit():
                for number, entry in enumerate((*outcome.implied, outcome.entry)):
                    commit = Commit(entry, 0 if number else outcome.replaces)
                    self.cue = (
                        self.keeper.commit(self._sight.completed(commit, self.keeper.context())) or self.cue
                    )
            case Begin(dealer):
                self.keeper.begin(dealer)
                self.cue = Cue.PEG
            case Choose(changes):
                try:
                    self.keeper.choose(changes)
                except SettingsError as error:
                    raise objection(self.keeper.games, self.settings, changes, error) from error
                self.keeper.now = self.keeper.now.at_choices()
            case Request():
                self._request(outcome)
            case _:
                assert_never(outcome)

    def _request(self, request: Request) -> None:
        match request:
            case Request.BACK:
                self.keeper.now = self.keeper.now.stepped_back()
            case Request.LEAVE:
                self.keeper.now = self.keeper.now.without_menu()
            case Request.PAIR if isinstance(guide := self._host.pairing_guide(), Prompt):
                self._act(guide)
            case Request.PAIR:
                if (address := self._host.pair()) is None:
                    raise Refused(_("No network"), _("Connect the board to your home network first."))
                self.keeper.choose({"web.network": True})
                self.keeper.now = self.keeper.now.asking(Pairing(address))
            case Request.UNPAIR:
                self._host.unpair()
                self._act(Choose({"web.network": False}))
            case Request.POWER_OFF:
                if not self._host.power_off():
                    raise Refused(_("Still on"), _("It would not shut down. It is safe to pull the plug."))
                self.keeper.now = self.keeper.now.asking(SwitchedOff())
            case Request.FINDINGS:
                self._act(findings_page(self._host.health().findings))
            case Request.ADDRESS:
                self._act(address_page(self._host.health()))
