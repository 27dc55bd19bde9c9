"""The devices of a running board, each on its thread."""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import cached_property, partial
from typing import Protocol

from pegboard.common.findings import Findings
from pegboard.common.keys import Key
from pegboard.common.ports import Fault, Shown
from pegboard.common.signals import BLANK, DARK, Frame, Picture, Speech, Tune
from pegboard.devices import sensing
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.hardware import Hardware
from pegboard.devices.keypad import Keypad
from pegboard.devices.link import PING_EVERY, TrackLink
from pegboard.devices.screen import Screen
from pegboard.devices.speaker import Voice, find_speaker
from pegboard.devices.worker import Worker
from pegboard.settings.schema import Settings

REDRAW_EVERY = 5.0
_CLOSE_WITHIN = 3.0


class Listener(Protocol):
    """Called from the devices' threads. No call blocks or raises."""

    def key_pressed(self, key: Key) -> None: ...

    def fault_changed(self, fault: Fault, present: bool) -> None: ...

    def shown_changed(self) -> None: ...


class Rig:
    """Implements `ports.Outputs`. Only the keys are needed: the rest may be missing, at start or later."""

    virtual = False

    def __init__(self, hardware: Hardware, settings: Settings, listener: Listener) -> None:
        self._hardware = hardware
        self._settings = settings
        self._listener = listener
        self._tunes_given = 0
        self._keypad = Keypad(hardware.pins, settings.pins)
        report = listener.fault_changed
        if not self.virtual:
            self._keypad.watch(listener.key_pressed, partial(report, "keys"))
        self._screen = Screen(hardware, settings.display)
        self._link = TrackLink(hardware, settings.leds)
        self._opened = ExitStack()
        self._pictures = Worker(
            "screen", self._show, self._screen.close, partial(report, "screen"), REDRAW_EVERY
        )
        self._frames = Worker("track", self._light, self._link.close, partial(report, "track"), PING_EVERY)
        self._tunes = Worker("buzzer", self._play, self._opened.close)
        self._voice = Voice(lambda: find_speaker(settings.voice.device, hardware))

    def show(self, picture: Picture) -> None:
        self._pictures.give(picture)

    def light(self, frame: Frame) -> None:
        self._frames.give(frame)

    def play(self, tune: Tune) -> None:
        self._tunes_given += 1
        self._tunes.give(tune)

    def say(self, speech: Callable[[], Speech]) -> None:
        if self._voice.has_speaker():
            self._voice.say(speech())

    def shown(self) -> Shown:
        """What the devices were last given: a page can stand in for a lost screen."""
        picture, frame = self._pictures.value or BLANK, self._frames.value or DARK
        return Shown(picture, frame, self._tunes.value or (), self._tunes_given)

    def touch(self, key: Key) -> Iterable[Key]:
        """The keys that come of a press made from the page."""
        return [key]

    def findings(self) -> Findings:
        troubles = {
            "screen": self._pictures.trouble,
            "keys": self._keypad.trouble,
            "buzzer": self._tunes.trouble,
            "track": self._frames.trouble,
        }
        return sensing.while_running(self._hardware, self._settings.display, self._link, troubles)

    def power_off(self) -> bool:
        return self._hardware.power_off()

    def close(self) -> None:
        """Send what is still waiting, and let go. A device that hangs is not waited for."""
        workers = (self._pictures, self._frames, self._tunes, self._voice.worker)
        deadline = time.monotonic() + _CLOSE_WITHIN
        self._keypad.close()
        self._voice.hush()
        for worker in workers:
            worker.stop()
        for worker in workers:
            worker.join(deadline)

    def _show(self, picture: Picture) -> None:
        self._screen.send(picture)

    def _light(self, frame: Frame) -> None:
        self._link.send(frame)

    def _play(self, tune: Tune) -> None:
        self._buzzer.play(tune, self._tunes.overtaken)

    @cached_property
    def _buzzer(self) -> Buzzer:
        """Opened on its worker's thread, where a pin that is in use costs only the tunes."""
        return self._opened.enter_context(closing(Buzzer(self._hardware.pins, self._settings.pins.buzzer)))
