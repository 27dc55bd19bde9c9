"""The switches and the piezo, wired to gpiozero's mock pins."""

from functools import cache
from threading import RLock
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin
from gpiozero.pins.pi import PiBoardInfo

from pegboard.common.keys import Key
from pegboard.common.signals import Tune
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.debounce import RELEASE_AFTER
from pegboard.devices.keypad import SCAN_EVERY, Keypad
from pegboard.devices.probe import GROUND, joints_by_key
from pegboard.settings.hardware import Pins


class _Pin(MockPWMPin):  # type: ignore[misc]
    _state: float
    joined: "set[_Pin] | None" = None
    """The pins that closed switches join to this one, and itself."""

    def _set_function(self, value: str) -> None:
        self._function = value
        # lgpio claims an output low. An input goes where its resistor pulls it.
        self._state = value == "input" and self._pull != "down"
        if self.joined:
            self.settle()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.joined:
            self.settle()

    def settle(self) -> None:
        """The wires that are joined are low if any of them is driven."""
        with self._factory.switching:
            inputs = [pin for pin in self.joined or [self] if pin._function == "input"]
            high = not self.joined or len(inputs) == len(self.joined)
            for pin in inputs:
                if pin._state != high:
                    pin.drive_high() if high else pin.drive_low()

    def _change_state(self, value: float) -> bool:
        # gpiozero's own keeps every change for ever.
        before, self._state = self._state, value
        return before != value


@cache
def _board_info(revision: int) -> Any:
    return PiBoardInfo.from_revision(revision)


class _Factory(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(revision="902120", pin_class=_Pin)  # A Zero 2 W.
        self.switching = RLock()
        self._info = _board_info(self._revision)


class Circuit:
    """Each key joins two wires. A wire is low if closed switches lead from it to one that is driven low."""

    def __init__(self, wiring: Pins) -> None:
        self.factory = _Factory()
        self.has_piezo = True
        self._closed: set[Key] = set()
        self._groups: dict[_Pin, set[_Pin]] = {}
        self._clock = 0.0
        self._buzzer = self.factory.pin(wiring.buzzer)
        self._pins = {n: self.factory.pin(n) for n in (*wiring.rows, *wiring.columns, *wiring.buttons)}
        # The ground is as a pin that is always driven low.
        self._pins[GROUND] = _Pin(self.factory, self._buzzer.info)
        self._pins[GROUND].function = "output"
        self.wires = joints_by_key(wiring)
        """The two pins that each key joins. A key that is taken out of here is dead."""

    def hold(self, *keys: Key) -> None:
        self._switch(self._closed.union(keys))

    def release(self, *keys: Key) -> None:
        self._switch(self._closed.difference(keys))

    def tap(self, key: Key, keypad: Keypad) -> list[int]:
        """Press and release a key in no time, scanning as the board does. Return the switches it found."""
        found = self._scan(keypad, SCAN_EVERY)
        self.hold(key)
        found += self._scan(keypad, SCAN_EVERY) + self._scan(keypad, SCAN_EVERY)
        self.release(key)
        return found + self._scan(keypad, SCAN_EVERY) + self._scan(keypad, RELEASE_AFTER + SCAN_EVERY)

    @property
    def hertz(self) -> int:
        """What the piezo is sounding."""
        return round(self._buzzer.frequency) if self.has_piezo and self._buzzer.state else 0

    def hear(self, buzzer: Buzzer, tune: Tune) -> Tune:
        """Play a tune in no time. Return the notes that were on the piezo's pin."""
        notes = []

        def note(seconds: float) -> None:
            notes.append((self.hertz, round(seconds * 1000)))

        buzzer.play(tune, note)
        return tuple(notes)

    def _scan(self, keypad: Keypad, after: float) -> list[int]:
        self._clock += after
        return keypad.scan(self._clock)

    def _switch(self, closed: set[Key]) -> None:
        with self.factory.switching:
            before, self._closed, self._groups = self._groups, closed, {}
            for key in closed:
                if key in self.wires:
                    one, other = [self._pins[wire] for wire in self.wires[key]]
                    joined = self._groups.get(one, {one}) | self._groups.get(other, {other})
                    self._groups |= dict.fromkeys(joined, joined)
            for pin in before | self._groups:
                pin.joined = self._groups.get(pin)
                pin.settle()
