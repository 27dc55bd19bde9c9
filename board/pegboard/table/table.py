"""The table: it takes each key, gathers keys into entries, and says what to store and what to show."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

import msgspec

from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.names import seated
from pegboard.common.ports import Fault, Host
from pegboard.common.records import WITHDRAWN, Chosen, Entered, GameRecord, Moved, Named, SavedGame, Write
from pegboard.settings.change import SettingsError, changed, flattened
from pegboard.settings.schema import Settings
from pegboard.table.game_type import Games
from pegboard.table.large_print import pages_of
from pegboard.table.match import reseated, seats_now
from pegboard.table.menu.board import Pairing, SwitchedOff
from pegboard.table.menu.health import address_page, findings_page
from pegboard.table.menu.main import main_menu
from pegboard.table.menu.new_game import objection
from pegboard.table.moment import Moment
from pegboard.table.next_game import next_game
from pegboard.table.options import Changes
from pegboard.table.prompt import (
    Begin,
    Choose,
    Commit,
    Context,
    Notice,
    Outcome,
    Prompt,
    Refused,
    Request,
    Return,
    Rows,
    Stay,
)
from pegboard.table.rule_sets import with_set_spelt_out
from pegboard.table.saying import Spoken, Step, spoken_after
from pegboard.table.seeing import InView, Sight
from pegboard.table.session import Session
from pegboard.table.showing import View, view_of
from pegboard.table.view import Cue
from pegboard.table.warnings import Warnings
from pegboard_engine.entries import SetMatch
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
        self.settings = settings
        self.cue = Cue.KEY
        """What the last key led to."""
        self.spoken = Spoken()
        self._games = games
        self._host = host
        self._players = players
        self._new_uuid = new_uuid
        self._warnings = Warnings()
        self._now = Moment(self._resumed(saved) if saved else None)
        self._next_number = saved.next_number if saved else 1
        self._redo: list[Moment] = []
        self._refused: Refused | None = None
        self._scores_called = False
        self._writes: list[Write] = []
        self._sight = Sight()
        self._follow(resumed=True)

    @property
    def in_game(self) -> bool:
        latest = self._now.latest
        return latest is not None and latest.open and not latest.head.game.winners

    @property
    def switched_off(self) -> bool:
        return bool(self._now.trail) and isinstance(self._now.trail[-1], SwitchedOff)

    @property
    def pause(self) -> float | None:
        """If the board is to move: how long it should seem to think before OK is pressed for it."""
        return None if self._now.notice else self._now.prompt(self._games).pause

    def press(self, key: Key) -> None:
        before, self.spoken = self._now, replace(self.spoken, text=None)
        self._refused, self._scores_called, self.cue = None, False, Cue.KEY
        only_clears = key is Key.OK and self._warnings.at_start
        self._warnings.read()
        with speaking(self.settings.language):
            try:
                if not only_clears:
                    self._take(key)
                    self._use_sight(over_notice=False)
            except IllegalEntry as error:
                self._refuse(self._games[self._context().name].controls.refusal(error))
            except Refused as refused:
                # Like a refusal, the scores change nothing: the redo and the next key's meaning stay.
                if key is Key.DOWN and self.in_game and not before.trail:
                    self._scores_called, self.cue = True, Cue.KEY
                else:
                    self._refuse(refused)
        self.spoken = self._words(before)

    def see(self, cards: Sequence[InView] | None, *, act: bool = True) -> bool:
        """Take the cards in view, or None from a camera that has stopped looking. True if they acted."""
        hidden = self._refused and self._asked()
        self._sight, self.cue = replace(self._sight, cards=None if cards is None else tuple(cards)), Cue.KEY
        self._follow()
        if uncovered := bool(hidden) and hidden != self._asked():
            self._refused = None
        before = self._now
        with speaking(self.settings.language):
            acted = act and self._use_sight(over_notice=True)
        if acted:
            self._scores_called = False
            self.spoken = self._words(before)
        elif act and (uncovered or self.spoken.heard):
            # They may have changed what is asked, for a listener who has it read out.
            spoken = self._words(before)
            self.spoken = spoken if spoken.heard - self.spoken.heard else self.spoken
        return acted

    def wake(self) -> None:
        """Take the key that only wakes the board."""
        self._refused, self._scores_called, self.spoken = None, False, Spoken()
        if self.switched_off:
            self._now = self._now.without_menu()
        if self.settings.voice.say == "all":
            self.cue = Cue.KEY
            self.spoken = self._words(self._now)

    def choose(self, changes: Changes) -> None:
        """Change settings from outside, as the page does. Raises a SettingsError if they do not fit."""
        was = self.settings
        self._choose(changes)
        if (was.game, was.rules) != (self.settings.game, self.settings.rules):
            # An open menu, or a dealer's seat half keyed, may be about a game that is no longer the next.
            self._now = self._now.without_menu() if self._context().on_table else replace(self._now, trail=())

    def take_names(self, start: GameRecord | None, chosen: Sequence[str] | None) -> None:
        """Follow names that were changed in the journal itself."""
        latest = self._now.latest
        if start and latest and start.uuid == latest.start.uuid:
            self._rename(start.names)
        if chosen is not None:
            try:
                self.settings = changed(self.settings, {"names": chosen})
            except SettingsError as error:
                log.warning("The stored names are left out. %s", error)

    def take_game(self, saved: SavedGame) -> None:
        """Go on with a game that a restored backup has put in the journal."""
        self._now, self._next_number, self._redo = Moment(self._resumed(saved)), saved.next_number, []
        self._follow(resumed=True)

    def fault(self, fault: Fault, present: bool) -> bool:
        """Note a fault or its end. True if that is news."""
        return self._warnings.note(fault, present)

    def take_writes(self) -> list[Write]:
        writes, self._writes = self._writes, []
        return writes

    def view(self) -> View:
        with speaking(self.settings.language):
            context = self._context(self._flash())
            shown = self._now.asking(self._shown(context))
            view = view_of(self._games, shown, self._refused, context, self.spoken.text, self._scores_called)
            view.state.seen = self._sight.codes
            rows = self._warnings.at_start
        return replace(view, screen=replace(view.screen, rows=rows)) if rows else view

    def _follow(self, resumed: bool = False) -> None:
        if resumed or self._sight.in_use:
            context = self._context()
            self._sight = self._sight.following(self._games[context.name].controls.watching, context, resumed)

    def _use_sight(self, over_notice: bool) -> bool:
        """Let the cards in view act, as a key would. True if they did."""
        self._follow()
        if not self._sight.watcher or (self._now.notice and not over_notice):
            return False
        outcome = self._sight.watcher.outcome(self._now.prompt(self._games), self._context())
        if outcome is None or (outcome is Request.LEAVE and not self._now.notice):
            return False
        self._now = replace(self._now, notice=None, page=0, took_back=None)
        self._refused, self._redo = None, []
        self._act(outcome)
        self._follow()
        return True

    def _resumed(self, saved: SavedGame) -> Session[Game] | None:
        try:
            return self._games[saved.start.game].codec.resume(saved)
        except (ValueError, LookupError) as error:
            log.error("The last game cannot be taken up again, and stays as stored: %r", error)
            self._warnings.note("unresumed", True)
            return None

    def _context(self, flash: str | None = None) -> Context[Game]:
        last, can_redo = self._now.latest, bool(self._redo)
        if last and last.open:
            return Context(self.settings, last, True, None, self._players, flash, can_redo)
        following, rematch = next_game(self._games, self.settings, last)
        return Context(self.settings, following, False, rematch, self._players, flash, can_redo)

    def _flash(self) -> str | None:
        latest, node = self._now.latest, self._now.took_back
        if latest is None or node is None:
            return self._warnings.gravest
        noun = self._games[latest.start.game].presenter.noun
        return _("Took back {entry}").format(entry=noun(node) if node.parent else _("the start"))

    def _take(self, key: Key) -> None:
        before = self._now
        prompt = before.prompt(self._games)
        self._now = replace(before, notice=None, page=0, took_back=None)
        if key is Key.UNDO and not prompt.takes_undo:
            self._go_to(self._now.undone())
            if (node := self._now.took_back) and self._games[self._context().name].controls.joins_last(node):
                self._go_to(replace(self._now.undone(), took_back=node))
            # The board would only make its move again, so go back to the player's own.
            while self.pause is not None and not prompt.in_menu:
                self._go_to(self._now.undone())
            while self._sight.is_implied(self._now.latest) and not before.trail:
                self._go_to(self._now.undone())
            if not prompt.in_menu:
                self._redo.append(before)
                self.cue = Cue.UNDONE
            self._say_if_unsaved(before)
            return
        if key is Key.UP and self._redo:
            self._go_to(self._redo.pop())
            self.cue = Cue.PEG
            return
        if self._redo and prompt.uses_up():
            # Here any other key gives UP its own meaning back, and GO does only that.
            self._redo = []
            if key is Key.GO:
                return
        if before.notice and self._read(key, before, before.notice):
            pass
        elif key is Key.MENU:
            self._now = (
                self._now.without_menu() if prompt.in_menu else self._now.asking(main_menu(self._games))
            )
            self._say_if_unsaved(before)
        else:
            self.cue = prompt.cue
            context = self._context()
            self._act(self._sight.prompt(prompt, context).press(key, context))
        # Only now, so that a refused key keeps the redo.
        self._redo = []

    def _words(self, before: Moment) -> Spoken:
        # The key may have changed the language.
        with speaking(self.settings.language):
            context = self._context(self._flash())
            shown = partial(self._shown, context)
            step = Step(before, self._now, shown, self.cue, self._refused, self._scores_called)
            return spoken_after(self._games, step, context, self.spoken)

    def _asked(self) -> Rows:
        context = self._context()
        return self._shown(context).rows(context)

    def _shown(self, context: Context[Game]) -> Prompt[Game]:
        return self._sight.prompt(self._now.prompt(self._games), context)

    def _say_if_unsaved(self, before: Moment) -> None:
        for page in before.trail[len(self._now.trail) :]:
            if unsaved := page.unsaved(self._context()):
                self._refused, self.cue = unsaved, Cue.REFUSED

    def _read(self, key: Key, before: Moment, notice: Notice[Game]) -> bool:
        """Take a key that belongs to the verdict. False for one that clears it and acts."""
        if key in (Key.UP, Key.DOWN):
            page = (before.page + (1 if key is Key.DOWN else -1)) % len(pages_of(notice, self.settings))
            self._now = replace(before, page=page)
        elif key is Key.CHECK and (again := notice.again()):
            self._act(again)
        elif key is not Key.OK:
            return False
        elif self._context().game.winners:
            self.cue = Cue.WIN
        return True

    def _refuse(self, refused: Refused) -> None:
        prompt = self._now.prompt(self._games)
        refused.number_cleared = prompt.typing and not prompt.in_menu
        self._now = self._now.without_number()
        self._refused, self.cue = refused, Cue.REFUSED

    def _go_to(self, moment: Moment) -> None:
        was, self._now = self._now.latest, moment
        latest = moment.latest
        if was and latest and (was.head, was.withdrawn) != (latest.head, latest.withdrawn):
            self._writes.append(
                Moved(latest.start.uuid, WITHDRAWN if latest.withdrawn else latest.head.number)
            )
            chooses = self._games[latest.start.game].controls.chooses
            self._choose(chooses(was.head)[0] if was.head.parent is latest.head else chooses(latest.head)[1])

    def _act(self, outcome: Outcome[Game]) -> None:
        match outcome:
            case Prompt():
                self._now = self._now.asking(outcome)
            case Stay(prompt):
                self._now = self._now.stepped_back().asking(prompt)
            case Return(prompt):
                self._now = self._now.at_choices().stepped_back().asking(prompt)
            case Notice():
                self._now = Moment(self._now.latest, notice=outcome)
            case Commit():
                for entry in outcome.implied:
                    self._commit(Commit(entry))
                self._commit(self._sight.completed(outcome, self._context()))
            case Begin(dealer):
                self._begin(dealer)
            case Choose(changes):
                try:
                    self._choose(changes)
                except SettingsError as error:
                    raise objection(self._games, self.settings, changes, error) from error
                self._now = self._now.at_choices()
            case Request():
                self._request(outcome)
            case _:
                assert_never(outcome)

    def _begin(self, dealer: int) -> None:
        session = next_game(self._games, self.settings, self._now.latest, dealer, self._new_uuid())[0]
        self._now, self._next_number, self.cue = Moment(session), 1, Cue.PEG
        self._writes.append(session.start)

    def _commit(self, commit: Commit) -> None:
        assert self._now.latest is not None
        game = self._games[self._now.latest.start.game]
        session, record = game.codec.enter(self._now.latest, self._next_number, commit.entry, commit.replaces)
        self._writes.append(Entered(session.start.uuid, record))
        self._next_number += 1
        self._choose(game.controls.chooses(session.head)[1])
        notice = game.controls.verdict(session.head) if session.open else None
        if notice:
            self.cue = notice.cue
        elif session.open and record.winners:
            self.cue = Cue.WIN
        elif record.scores != self._now.latest.head.game.scores:
            self.cue = Cue.PEG
        self._now = Moment(session, notice=notice)

    def _choose(self, changes: Changes) -> None:
        """Change settings and remember them. New names also name the seats of the game being played."""
        if not changes:
            return
        changes = with_set_spelt_out(self._games, changes)
        for name, game in self._games.items():
            changes = game.choices.with_dependents(self.settings.rules[name], changes)
        self.settings = changed(self.settings, changes)
        values = flattened(self.settings)
        self._writes += [Chosen(name, msgspec.to_builtins(values[name])) for name in changes]
        if "names" in changes and (context := self._context()).renamable:
            self._reseat(
                context, seated(self.settings.names[: len(context.seating)], len(context.game.sides))
            )

    def _reseat(self, context: Context[Game], names: tuple[str, ...]) -> None:
        self._writes.append(Named(context.session.start.uuid, names))
        self._rename(names)
        game = context.game
        points = reseated(game, game.match_points, seats_now(game, context.session.start.names, names))
        if points != game.match_points and not game.winners:
            menu = tuple(page for page in self._now.trail if page.in_menu)
            self._commit(Commit(SetMatch(points)))
            self._now, self._redo = replace(self._now, trail=menu), []

    def _request(self, request: Request) -> None:
        match request:
            case Request.BACK:
                self._now = self._now.stepped_back()
            case Request.LEAVE:
                self._now = self._now.without_menu()
            case Request.PAIR:
                if (address := self._host.pair()) is None:
                    raise Refused(_("No network"), _("Connect the board to your home network first."))
                self._choose({"web.network": True})
                self._now = self._now.asking(Pairing(address))
            case Request.UNPAIR:
                self._host.unpair()
                self._act(Choose({"web.network": False}))
            case Request.POWER_OFF:
                if not self._host.power_off():
                    raise Refused(_("Still on"), _("It would not shut down. It is safe to pull the plug."))
                self._now = self._now.asking(SwitchedOff())
            case Request.FINDINGS:
                self._act(findings_page(self._host.health().findings))
            case Request.ADDRESS:
                self._act(address_page(self._host.health()))

    def _rename(self, names: tuple[str, ...]) -> None:
        assert self._now.latest is not None
        start = msgspec.structs.replace(self._now.latest.start, names=names)

        def renamed(moment: Moment) -> Moment:
            return replace(moment, latest=moment.latest and replace(moment.latest, start=start))

        self._now, self._redo = renamed(self._now), list(map(renamed, self._redo))
