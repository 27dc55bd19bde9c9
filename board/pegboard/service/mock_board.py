"""The whole board on mock hardware, in virtual time and with no threads."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from typing import Any

from pegboard.common.findings import Findings
from pegboard.common.keys import Key
from pegboard.common.ports import Journal, NoMachine
from pegboard.common.records import as_json
from pegboard.common.signals import BLANK, DARK, Frame, Picture, Speech, Tune
from pegboard.devices import sensing
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.keypad import Keypad
from pegboard.devices.link import TrackLink
from pegboard.devices.screen import Screen
from pegboard.mock.hardware import MockHardware
from pegboard.service.core import Core
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import InView

_SETTLE_STEP = 0.5


class MockBoard:
    """Like a running board it keeps only the newest picture and frame. They go out when looked at."""

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self.hardware = MockHardware(settings)
        self.now = 0.0
        self._display, self._screen_open = settings.display, ExitStack()
        self._keypad = Keypad(self.hardware.pins, settings.pins)
        self._buzzer = Buzzer(self.hardware.pins, settings.pins.buzzer)
        self._link = TrackLink(self.hardware, settings.leds)
        self._newest = _Newest()
        self.core = Core(settings, journal, self._newest, NoMachine(self._findings), self.now)

    def press(self, key: Key | str) -> None:
        """Close the key's switch, and give the core whatever the scan finds."""
        while self.core.to_move:
            # Nobody can time a script's keys, so it waits for the board's own moves as a player would.
            self.wait(_SETTLE_STEP)
        self._newest.tune, self._newest.said = (), []
        for switch in self.hardware.circuit.tap(Key(key), self._keypad):
            self.core.press(self._keypad.keys[switch], self.now)

    def see(self, cards: Sequence[InView] | None) -> None:
        self._newest.tune, self._newest.said = (), []
        self.core.see(cards, self.now)

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while (due := self.core.next_tick) is not None and due <= end:
            self.now = max(self.now, due)
            self.core.tick(self.now)
        self.now = end

    def settle(self) -> None:
        """Wait until the pegs rest. The frames on the way are skipped, as a slow link would skip them."""
        while self.core.moving:
            self.now += _SETTLE_STEP
            self.core.tick(self.now)

    def state(self) -> dict[str, Any]:
        """What `keys --json` prints, once the pegs rest."""
        self.settle()
        said = " ".join(filter(None, (speech().text for speech in self._newest.said)))
        return {
            **as_json(self.core.snapshot.state),
            # With what the board's own moves have added since the key.
            "said": said or self.core.snapshot.state.said,
            "leds": [lane.hex(" ", 3).split() for lane in self.frame()],
        }

    def picture(self) -> Picture:
        """The screen, decoded from the driver's bytes."""
        self._screen.send(self._newest.picture)
        return self.hardware.panel.picture()

    def frame(self) -> Frame:
        """The track at this instant, read back from the firmware."""
        self._link.send(self._newest.frame)
        return self.hardware.pico.frame()

    def tune(self) -> Tune:
        """What the last key played, read back from the buzzer's pin."""
        return self.hardware.circuit.hear(self._buzzer, self._newest.tune)

    def speech(self) -> list[Speech]:
        """What has been given to the speaker since this was last asked."""
        spoken = [speech() for speech in self._newest.spoken]
        self._newest.spoken.clear()
        return spoken

    def close(self) -> None:
        for part in (self._keypad, self._buzzer, self._screen_open, self._link, self.hardware):
            part.close()

    @cached_property
    def _screen(self) -> Screen:
        """Made when first looked at, as its driver takes longer to make than the rest of the board."""
        return self._screen_open.enter_context(closing(Screen(self.hardware, self._display)))

    def _findings(self) -> Findings:
        self.frame()
        return sensing.while_running(self.hardware, self.core.settings.display, self._link, {})


class _Newest:
    def __init__(self) -> None:
        self.picture, self.frame = BLANK, DARK
        self.tune: Tune = ()
        self.said: list[Callable[[], Speech]] = []
        """Since the last key."""
        self.spoken = deque[Callable[[], Speech]](maxlen=100)
        """Since `MockBoard.speech` last asked."""

    def show(self, picture: Picture) -> None:
        self.picture = picture

    def light(self, frame: Frame) -> None:
        self.frame = frame

    def play(self, tune: Tune) -> None:
        self.tune = tune

    def say(self, speech: Callable[[], Speech]) -> None:
        self.spoken.append(speech)
        self.said.append(speech)
