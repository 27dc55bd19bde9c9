"""The doctor on the mock board: the mistakes that a builder can make, and a builder to report them."""

import errno
from collections.abc import Callable, Collection

from pegboard.common.keys import PAD, Key
from pegboard.common.layout import LAMP, LEDS
from pegboard.common.signals import Picture, Tune
from pegboard.common.value import replace
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.pixels import upside_down
from pegboard.devices.probe import Joint
from pegboard.devices.trouble import Trouble
from pegboard.doctor.checkup import Builder, Unanswered
from pegboard.doctor.track import BAND
from pegboard.mock.hardware import MockHardware
from pegboard.settings.schema import Settings

FAULTS = (
    "no-permission",
    "under-voltage",
    "bus-off",
    "no-screen",
    "wrong-driver",
    "upside-down",
    "stuck-key",
    "dead-row",
    "reversed-pad",
    "swapped-buttons",
    "no-buzzer",
    "no-pico",
    "silent-pico",
    "dead-lane",
    "short-lane",
    "colour-order",
)


def miswired(settings: Settings, faults: Collection[str]) -> MockHardware:
    """A mock board that is built as the settings say, but for these faults."""
    mock = MockHardware(_as_built(settings, faults))
    mock.supply_sags = "under-voltage" in faults
    if "no-permission" in faults:
        mock.gpio_trouble = Trouble("not-allowed", device="/dev/gpiochip0", group="gpio")
    mock.panel.plug("no-screen" not in faults)
    mock.panel.error = errno.ENOENT if "bus-off" in faults else None
    mock.circuit.has_piezo = "no-buzzer" not in faults
    if "dead-row" in faults:
        for key in PAD[2]:
            del mock.circuit.wires[key]
    if "stuck-key" in faults:
        mock.circuit.hold(Key.N8)
    mock.pico.plugged = "no-pico" not in faults
    mock.pico.silent = "silent-pico" in faults
    mock.pico.lengths = [LEDS, 0 if "dead-lane" in faults else LEDS, 61 if "short-lane" in faults else LEDS]
    return mock


def _as_built(settings: Settings, faults: Collection[str]) -> Settings:
    pins, display, leds = settings.pins, settings.display, settings.leds
    if "reversed-pad" in faults:
        tail = (*pins.rows, *pins.columns)[::-1]
        pins = replace(pins, rows=tail[: len(pins.rows)], columns=tail[len(pins.rows) :])
    if "swapped-buttons" in faults:
        pins = replace(pins, buttons=pins.buttons[::-1])
    if "wrong-driver" in faults:
        display = replace(display, driver="ssd1306" if display.driver == "sh1106" else "sh1106")
    if "upside-down" in faults:
        display = replace(display, upside_down=not display.upside_down)
    if "colour-order" in faults:
        leds = replace(leds, order="grb" if leds.order == "rgb" else "rgb")
    return replace(settings, pins=pins, display=display, leds=leds)


class MockBuilder(Builder):
    """It is told of no fault. It looks at the mock's panel and strips, listens, and presses its switches."""

    def __init__(self, mock: MockHardware) -> None:
        self._mock = mock

    def sees_on_screen(self, picture: Picture) -> str:
        seen = self._mock.panel.picture()
        if not seen.awake:
            return "dark"
        return {picture.bits: "right", upside_down(picture.bits): "upside-down"}.get(seen.bits, "garbled")

    def hears(self, buzzer: Buzzer, tune: Tune) -> bool:
        return self._mock.circuit.hear(buzzer, tune) == tune

    def hears_speech(self, play: Callable[[], None]) -> bool:
        """The mock board has no speaker, so the sound goes to a real one, which this cannot hear."""
        play()
        raise Unanswered

    def gets_ready_for_keys(self) -> None:
        """It needs no telling."""

    def presses(self, key: Key, joints: Callable[[], set[Joint]]) -> Joint | None:
        self._mock.circuit.hold(key)
        closed = joints()
        self._mock.circuit.release(key)
        return min(closed, default=None)

    def sees_lane(self) -> int | None:
        return next((lane for lane, colours in enumerate(self._mock.pico.frame()) if any(colours)), None)

    def sees_colours(self) -> str:
        lane = self._lit_lane()
        bands = [lane[3 * BAND * band :][:3] for band in range(3)]
        return "".join("rgb"[band.index(max(band))] for band in bands)

    def sees_whole_lane(self) -> bool:
        lane = self._lit_lane()
        return all(lane) and lane.index(max(lane)) == 3 * LAMP

    def _lit_lane(self) -> bytes:
        return next(filter(any, self._mock.pico.frame()))
