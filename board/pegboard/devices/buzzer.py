"""The piezo, on gpiozero."""

from collections.abc import Callable
from typing import Any

from gpiozero import TonalBuzzer
from gpiozero.tones import Tone

from pegboard.common.signals import Tune
from pegboard.devices.hardware import open_pin

# Three octaves either side of A5, less a little for rounding. lgpio's PWM ends at 10 kHz.
_LOWEST, _HIGHEST = 111, 7000


class Buzzer:
    def __init__(self, factory: Any, pin: int) -> None:
        self._device = open_pin(TonalBuzzer, pin, factory, mid_tone=Tone("A5"), octaves=3)

    def play(self, tune: Tune, wait: Callable[[float], bool | None]) -> None:
        """`wait(seconds)` holds each note, and returns True to cut the tune short."""
        try:
            for hertz, milliseconds in tune:
                if hertz:
                    self._device.play(Tone.from_frequency(min(max(hertz, _LOWEST), _HIGHEST)))
                else:
                    self._rest()
                if wait(milliseconds / 1000):
                    break
        finally:
            self._rest()

    def close(self) -> None:
        self._device.close()

    def _rest(self) -> None:
        self._device.stop()
        # lgpio stops its pulses wherever they are, which is high half the time.
        self._device.pwm_device.off()
