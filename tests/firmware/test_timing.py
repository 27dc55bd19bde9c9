"""The pulses that the firmware asks MicroPython for, against each LED that the kit allows.

The limits are Worldsemi's, in nanoseconds, read where others have copied them from its data sheets.
"""

import csv
import re
from typing import NamedTuple

import pytest

from tests.support.outside import ROOT
from tests.support.pico import PtyPico
from tests.support.waiting import eventually


class Limits(NamedTuple):
    zero_high: tuple[int, int]
    zero_low: tuple[int, int]
    one_high: tuple[int, int]
    one_low: tuple[int, int]


LIMITS = {
    # https://circuitguy.ca/product/individual-ws2812b-rgb-led
    "WS2812B": Limits((250, 550), (700, 1000), (650, 950), (300, 600)),
    # https://github.com/FastLED/FastLED/issues/1311
    "WS2812B-V5": Limits((220, 380), (580, 1000), (580, 1000), (580, 1000)),
    # The sheet of its V6. Older sheets give a one's low as 220 to 420 ns, and no time meets both.
    # The newer is followed, since a low ends a frame only after tens of microseconds.
    # https://github.com/emsesp/EMS-ESP32/blob/4f1bae5e19f62f0cd5a551883194880dbfe02a89/src/core/rgb_led.h
    "WS2812B-2020": Limits((220, 380), (580, 1000), (580, 1000), (580, 1000)),
    # The Chinese sheet of the WS2812C: https://github.com/Makuna/NeoPixelBus/issues/458
    "WS2812C-2020": Limits((220, 380), (580, 1000), (580, 1000), (580, 1000)),
}
CLOCKS_MHZ = (125, 133, 150, 200)


@pytest.fixture(scope="module")
def timing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pico")
    with PtyPico(folder) as pico:
        eventually(pico.writes)
    first, *others = (folder / "strips.timing").read_text().splitlines()
    assert others == [first, first]
    return [int(time) for time in first.split()]


@pytest.mark.parametrize("led", LIMITS)
def test_each_pulse_is_within_the_leds_limits_at_any_clock_of_a_pico(timing, led):
    for megahertz in CLOCKS_MHZ:
        # MicroPython rounds each time down to whole cycles: ports/rp2/machine_bitstream.c.
        times = [asked * megahertz // 1000 * 1000 / megahertz for asked in timing]
        for name, time, (least, most) in zip(Limits._fields, times, LIMITS[led], strict=True):
            assert least <= time <= most, (name, megahertz)


def test_a_bit_takes_at_least_the_1250_ns_that_the_newest_sheets_ask(timing):
    assert min(sum(timing[:2]), sum(timing[2:])) >= 1250


def test_these_are_the_leds_that_the_parts_list_names():
    with (ROOT / "hardware" / "parts.csv").open(encoding="utf-8") as file:
        strip = next(row for row in csv.reader(file) if row[0] == "LED strip")
    assert set(re.findall(r"(?:WS|SK)\d+[\w-]*", " ".join(strip))) == set(LIMITS)
