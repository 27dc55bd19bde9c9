"""The running board's devices on mock hardware. What the page shows is read back from under the libraries."""

from collections.abc import Iterable

from pegboard.common.keys import Key
from pegboard.common.ports import Shown
from pegboard.common.signals import BLANK, DARK, Frame, Picture, Tune
from pegboard.devices.rig import Listener, Rig
from pegboard.mock.hardware import MockHardware
from pegboard.settings.schema import Settings


class MockRig(Rig):
    virtual = True

    def __init__(self, settings: Settings, listener: Listener) -> None:
        self._mock = MockHardware(settings)
        self._seen_picture, self._seen_frame = BLANK, DARK
        self._heard: tuple[Tune, int] = ((), 0)
        super().__init__(self._mock, settings, listener)

    def shown(self) -> Shown:
        return Shown(self._seen_picture, self._seen_frame, *self._heard)

    def touch(self, key: Key) -> Iterable[Key]:
        # A tap scans as it goes, so keys from the page need no thread and no time.
        return [self._keypad.keys[switch] for switch in self._mock.circuit.tap(key, self._keypad)]

    def _show(self, picture: Picture) -> None:
        super()._show(picture)
        if (seen := self._mock.panel.picture()) != self._seen_picture:
            self._seen_picture = seen
            self._listener.shown_changed()

    def _light(self, frame: Frame) -> None:
        super()._light(frame)
        if (seen := self._mock.pico.frame()) != self._seen_frame:
            self._seen_frame = seen
            self._listener.shown_changed()

    def _play(self, tune: Tune) -> None:
        # The browser does the sounding, so it needs the whole tune at its start.
        self._heard = (self._mock.circuit.hear(self._buzzer, tune), self._heard[1] + 1)
        self._listener.shown_changed()
