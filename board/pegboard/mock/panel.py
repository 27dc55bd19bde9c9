"""An OLED's controller on an SPI or I2C bus: it turns the real driver's bytes back into pixels."""

import errno
import os
from collections.abc import Sequence
from threading import Lock
from typing import Any

from pegboard.common.signals import WIDTH, Picture
from pegboard.devices.pixels import PAGES, from_pages, upside_down
from pegboard.settings.hardware import Display

_I2C_DATA = 0x40
# How many bytes follow each command that has any. The SH1106 has only page addressing.
_SH1106_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD_ARGUMENTS = _SH1106_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}


class Panel:
    """It has the methods of both SpiDev and SMBus that luma calls."""

    def __init__(self, display: Display, pins: Any) -> None:
        self._display = display
        self._data_pin = pins.pin(display.dc) if display.bus == "spi" else None
        sh1106 = display.driver == "sh1106"
        self._arguments = _SH1106_ARGUMENTS if sh1106 else _SSD_ARGUMENTS
        # The SH1106 has memory for two more columns on each side of its glass.
        self._margin = 2 if sh1106 else 0
        self._stride = WIDTH + 2 * self._margin
        self._lock = Lock()
        self.max_speed_hz = 0
        self.error: int | None = None
        """The errno that the bus fails with, if it does."""
        self.plug(True)

    def plug(self, plugged: bool) -> None:
        """Connect or disconnect the panel. It forgets everything."""
        with self._lock:
            self._plugged = plugged
            self._memory = bytearray(self._stride * PAGES)
            self._awake, self._contrast, self._turned = False, 0x7F, True
            self._wraps_to_next_page = False
            self._page = self._column = 0

    def picture(self) -> Picture:
        """What a player sees."""
        with self._lock:
            starts = range(self._margin, len(self._memory), self._stride)
            bits = from_pages(b"".join([self._memory[start : start + WIDTH] for start in starts]))
            turned = self._turned != self._display.upside_down
            return Picture(upside_down(bits) if turned else bits, self._contrast, self._awake)

    def open(self, _port: int, _device: int) -> None:
        self._check()

    def writebytes(self, data: Sequence[int]) -> None:
        self._check()
        if self._plugged and self._data_pin is not None:
            self._take(bytearray(data), is_data=bool(self._data_pin.state))

    def write_i2c_block_data(self, address: int, mode: int, data: Sequence[int]) -> None:
        self._check()
        if not self._plugged or address != self._display.address:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        self._take(bytearray(data), is_data=mode == _I2C_DATA)

    def close(self) -> None:
        """The panel keeps its picture."""

    def _check(self) -> None:
        if self.error is not None:
            raise OSError(self.error, os.strerror(self.error))

    def _take(self, data: bytearray, is_data: bool) -> None:
        with self._lock:
            if is_data:
                self._store(data)
                return
            while data:
                end = 1 + self._arguments.get(data[0], 0)
                self._obey(data[0], data[1:end])
                data = data[end:]

    def _store(self, data: bytearray) -> None:
        """The data runs on to the end of the page or of the whole memory, and then from its start."""
        size = len(self._memory) if self._wraps_to_next_page else self._stride
        while data:
            place = self._page * self._stride + self._column
            room = size - place % size
            part, data = data[:room], data[room:]
            self._memory[place : place + len(part)] = part
            place += len(part) - (size if len(part) == room else 0)
            self._page, self._column = divmod(place, self._stride)

    def _obey(self, command: int, arguments: bytearray) -> None:
        if command in (0xAE, 0xAF):
            self._awake = command == 0xAF
        elif command in (0xC0, 0xC8):
            # This reverses only the rows, but every driver reverses the columns with them.
            self._turned = command == 0xC0
        elif command < 0x10:
            self._column = (self._column & 0xF0 | command) % self._stride
        elif command < 0x20:
            self._column = (self._column & 0x0F | (command & 0x0F) << 4) % self._stride
        elif 0xB0 <= command < 0xB0 + PAGES:
            self._page = command - 0xB0
        elif not arguments:
            return
        elif command == 0x81:
            self._contrast = arguments[0]
        elif command == 0x20:
            self._wraps_to_next_page = arguments[0] & 3 == 0
        elif command == 0x21:
            self._column = arguments[0] % self._stride
        elif command == 0x22:
            self._page = arguments[0] % PAGES
