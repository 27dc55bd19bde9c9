"""The settings that say how a board is wired. The defaults are the reference build's."""

from typing import Annotated, Literal

from msgspec import Meta

from pegboard.common import layout
from pegboard.common.keys import PAD
from pegboard.common.value import Value

Pin = Annotated[int, Meta(ge=0, le=27)]
Colour = Annotated[str, Meta(pattern="^#?[0-9a-fA-F]{6}$", description='a colour such as "ff8800"')]
Order = Literal["grb", "rgb", "brg", "bgr", "rbg", "gbr"]


class Pins(Value):
    """BCM numbers."""

    rows: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=5)] = layout.ROW_PINS
    columns: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=5)] = layout.COLUMN_PINS
    buttons: Annotated[tuple[Pin, ...], Meta(min_length=3, max_length=3)] = layout.BUTTON_PINS
    buzzer: Pin = layout.BUZZER_PIN
    keymap: tuple[str, ...] = tuple(key.value for row in PAD for key in row)
    """The key where each row meets each column, row by row."""


class Display(Value):
    driver: Literal["ssd1309", "ssd1306", "sh1106"] = "ssd1309"
    bus: Literal["spi", "i2c"] = "spi"
    dc: Pin = layout.SCREEN_DC_PIN
    reset: Pin = layout.SCREEN_RESET_PIN
    address: Annotated[int, Meta(ge=0x03, le=0x77)] = 0x3C
    upside_down: bool = False
    large_print: bool = False


class Leds(Value):
    port: str = "auto"
    """The Pico's serial port, or "auto" to find it."""
    order: Order = "grb"
    brightness: Annotated[int, Meta(ge=1, le=5)] = 3
    colours: Annotated[tuple[Colour, ...], Meta(min_length=8, max_length=8)] = (
        "ff8c00",
        "0064ff",
        "ffffff",
        "ff0096",
        "00e6b4",
        "ff1400",
        "8c3cff",
        "c8ff00",
    )
    """By lane in cribbage, and by seat in the trick games."""
