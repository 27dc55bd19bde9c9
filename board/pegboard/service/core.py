"""The synchronous core: it takes a key or a tick with the time, and says when it needs the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from uuid import uuid4

from pegboard.common.keys import Key
from pegboard.common.ports import Fault, Host, Journal, Outputs
from pegboard.common.signals import BLANK, DARK, Frame, Picture
from pegboard.common.value import replace
from pegboard.display.screen import render
from pegboard.display.sound import tune_for
from pegboard.display.track import TrackShow
from pegboard.games.registry import GAMES
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import InView
from pegboard.table.prompts.prompt import Prompt
from pegboard.table.table import Table
from pegboard.table.view.snapshot import Snapshot
from pegboard_engine.game import Game

DIM_AFTER = 120.0
DARK_AFTER_IN_GAME = 3600.0
DARK_AFTER_NO_GAME = 600.0
RETRY_SAVING_AFTER = 30.0
TURN_AFTER = 5.0
"""How long each picture shows, where large print has several for one screen."""
_CONTRAST = {1: 24, 2: 72, 3: 144, 4: 200, 5: 255}
_DIMMED = 1


class Core:
    """Times are seconds on any clock that never jumps. Only the thread that owns the core may call it."""

    def __init__(
        self, settings: Settings, journal: Journal, outputs: Outputs, host: Host, now: float
    ) -> None:
        self._journal = journal
        self._outputs = outputs
        self._table = Table(GAMES, settings, journal.latest(), host, journal.players, lambda: str(uuid4()))
        self._track = TrackShow()
        self.last_key = now
        self._retry_at: float | None = None
        self._move_at: float | None = None
        self._keys_taken, self._own_move = 0, False
        self._asleep = False
        self._picture: Picture | None = None
        self._frame: Frame | None = None
        self._turns: tuple[bytes, ...] = ()
        self._drawn_at = now
        self._turn_at: float | None = None
        self.snapshot: Snapshot
        self._refresh(now)

    @property
    def settings(self) -> Settings:
        """The settings now in force, with whatever the menu has changed."""
        return self._table.settings

    @property
    def moving(self) -> bool:
        """Whether the pegs have yet to come to rest, or the board has a move of its own to make."""
        return self.to_move or (not self._asleep and self._track.next_frame is not None)

    @property
    def to_move(self) -> bool:
        return self._move_at is not None

    @property
    def between_entries(self) -> bool:
        """Whether nothing is half keyed, and neither a verdict nor a menu is showing."""
        return not (self._table.keeper.now.trail or self._table.keeper.now.notice)

    @property
    def next_tick(self) -> float | None:
        """When `tick` is next needed, or None if nothing will change until a key comes."""
        times = [self._retry_at, self._move_at]
        if not self._asleep:
            dimmed = self._picture is not None and self._picture.contrast == _DIMMED
            times += [self._track.next_frame, self._turn_at, self._dark_at]
            times += [None if dimmed else self.last_key + DIM_AFTER]
        return min((time for time in times if time is not None), default=None)

    def press(self, key: Key, now: float, own_move: bool = False, suit: str | None = None) -> None:
        waking = self._asleep or now >= self._dark_at or self._table.switched_off
        self._asleep, self.last_key = False, now
        self._keys_taken, self._own_move = self._keys_taken + 1, own_move
        if waking:
            self._table.wake()
        else:
            self._table.press(key, suit)
        self._refresh(now)
        self._sound(tune=not waking)

    def see(self, cards: Sequence[InView] | None, now: float) -> None:
        """Take the cards in view, or None from a camera that has stopped looking. They wake no dark board."""
        before = self._table.step
        acted = self._table.see(cards, act=not (self._asleep or now >= self._dark_at))
        if acted:
            self.last_key = now
        if spoke := acted or self._table.step is not before:
            self._keys_taken, self._own_move = self._keys_taken + 1, not acted
        self._refresh(now)
        if spoke:
            self._sound(tune=acted)

    def camera(self, now: float, *, live: bool) -> None:
        """Say whether the board has a live camera, even one that is lost for now."""
        self._table.camera(live=live)
        self._refresh(now)

    def tick(self, now: float) -> None:
        if self._move_at is not None and now >= self._move_at:
            self.press(Key.OK, now, True)
        elif self._retry_at is not None and now >= self._retry_at:
            self._refresh(now)
        else:
            self._emit(now)

    def choose(self, changes: Mapping[str, Any], now: float, *, as_defaults: bool = False) -> None:
        """Change and remember settings, as the page does. Raises a PegboardError if they do not fit."""
        self._table.choose(changes, as_defaults=as_defaults)
        self._asleep, self.last_key = False, now
        self._refresh(now)

    def reread_names(self, now: float, seats: Sequence[str] | None = None) -> None:
        """Take up the game's names from the journal, and any new `seats` for the next game."""
        saved = self._journal.latest()
        self._table.take_names(saved.start if saved else None, seats)
        self._refresh(now)

    def restore(self, job: Callable[[], Settings], now: float) -> None:
        """Run a job that adds a backup to the journal, and take up its settings and its game."""
        before = self._journal.latest()
        self._table.keeper.settings = job()
        saved = self._journal.latest()
        self._table.take_game(saved if saved != before else None)
        self._asleep, self.last_key = False, now
        self._refresh(now)

    def fault(self, fault: Fault, present: bool, now: float) -> None:
        """Have the screen warn of a fault, or stop. Saying the same again changes nothing."""
        if self._table.fault(fault, present):
            self._refresh(now)

    def offer(self, page: Prompt[Game], now: float) -> None:
        """Wake the board, and show and say a page that no key asked for."""
        if not self._table.switched_off:
            self._asleep, self.last_key = False, now
            self._keys_taken, self._own_move = self._keys_taken + 1, True
            self._table.offer(page)
            self._refresh(now)
            self._sound()

    def offering(self, page: Prompt[Game]) -> bool:
        """Whether the player has yet to leave that page."""
        return any(other is page for other in self._table.keeper.now.trail)

    def withdraw(self, page: Prompt[Game], now: float) -> None:
        self._table.withdraw(page)
        self._refresh(now)

    def darken(self) -> None:
        """Put out the screen and the track, as the board stops."""
        self._asleep = True
        self.snapshot = replace(self.snapshot, screen=())
        self._send(BLANK, DARK)

    @property
    def _dark_at(self) -> float:
        if self._table.switched_off:
            # Long enough to read that it is safe to cut the power.
            return self.last_key + 6
        return self.last_key + (DARK_AFTER_IN_GAME if self._table.keeper.now.in_game else DARK_AFTER_NO_GAME)

    def _refresh(self, now: float) -> None:
        # The entry is stored before anything shows it.
        writes = self._table.take_writes()
        if writes or (self._retry_at is not None and now >= self._retry_at):
            saved = self._journal.append(writes)
            self._retry_at = None if saved else now + RETRY_SAVING_AFTER
            self._table.fault("storage", not saved)
        view, pause, settings = self._table.view, self._table.keeper.pause, self.settings
        self._move_at = None if pause is None else now + pause
        drawn = render(view.scene, view.context.names, settings.display.large_print)
        if drawn.turns != self._turns:
            self._turns, self._drawn_at = drawn.turns, now
        self._track.aim(view.track(), settings.leds, now)
        self.snapshot = Snapshot(view, self._table.step, tuple(drawn.lines), self._keys_taken, self._own_move)
        self._emit(now)

    def _sound(self, *, tune: bool = True) -> None:
        if tune and (notes := tune_for(self._table.keeper.cue, self.settings.sound)):
            self._outputs.play(notes)
        snapshot = self.snapshot
        self._outputs.say(lambda: snapshot.speech)

    def _emit(self, now: float) -> None:
        if self._asleep or now >= self._dark_at:
            self.darken()
            return
        idle = now >= self.last_key + DIM_AFTER
        contrast = _DIMMED if idle else _CONTRAST[self.settings.leds.brightness]
        turn = int((now - self._drawn_at) / TURN_AFTER + 1e-6)
        self._turn_at = self._drawn_at + (turn + 1) * TURN_AFTER if len(self._turns) > 1 else None
        self._send(Picture(self._turns[turn % len(self._turns)], contrast), self._track.frame(now))

    def _send(self, picture: Picture, frame: Frame) -> None:
        if picture != self._picture:
            self._picture = picture
            self._outputs.show(picture)
        if frame != self._frame:
            self._frame = frame
            self._outputs.light(frame)
