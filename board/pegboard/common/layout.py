"""The reference build's pins and the track's geometry: the one source for the daemon, page and drawings."""

from pegboard.common.value import Value

# BCM numbers on the Pi.
ROW_PINS = (5, 6, 13, 19, 26)
COLUMN_PINS = (12, 16, 20, 21)
BUTTON_PINS = (17, 27, 22)
BUZZER_PIN = 18
SCREEN_DC_PIN = 24
SCREEN_RESET_PIN = 25
HEADER = (
    *("3V3", "5V", "GPIO2", "5V", "GPIO3", "GND", "GPIO4", "GPIO14", "GND", "GPIO15"),
    *("GPIO17", "GPIO18", "GPIO27", "GND", "GPIO22", "GPIO23", "3V3", "GPIO24", "GPIO10", "GND"),
    *("GPIO9", "GPIO25", "GPIO11", "GPIO8", "GND", "GPIO7", "GPIO0", "GPIO1", "GPIO5", "GND"),
    *("GPIO6", "GPIO12", "GPIO13", "GND", "GPIO19", "GPIO16", "GPIO26", "GPIO20", "GND", "GPIO21"),
)
"""The Pi's header, from pin 1."""

LANES = 3
HOLES = 122
"""Holes 0 to 121 of a lane. A hole's number is its LED's place in the chain."""
LAST_HOLE = HOLES - 1
LAMP = HOLES
"""The place in each chain of the lamp beside the player's button."""
LEDS = HOLES + 1
ROW_HOLES = HOLES // 2
ROWS = 2 * LANES
PITCH_MM = 6.25
"""Between LEDs, on the narrow strip of 160 a metre."""
WIDE_PITCH_MM = 6.944
"""The same on the reference build's strip, of 144 a metre."""
SKUNK_HOLES = (60, 90)
"""In a game to 121, a loser on or behind these is double skunked, and skunked."""


class Place(Value):
    row: int
    """From 0 at the top."""
    column: int
    """From 0 at the left."""


def place_of(lane: int, hole: int) -> Place:
    """Where a hole is. Lanes, from 0, are nested U shapes: out along the top rows, home along the bottom."""
    if hole < ROW_HOLES:
        return Place(lane, hole)
    return Place(ROWS - 1 - lane, LAST_HOLE - hole)
