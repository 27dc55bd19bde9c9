"""Putting the firmware on a Pico, through mpremote."""

import hashlib
import io
import time
from contextlib import closing, redirect_stdout, suppress
from importlib import resources
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pegboard.common.errors import PegboardError
from pegboard.common.value import Value, replace
from pegboard.devices.hardware import Hardware
from pegboard.devices.link import REPLY_SECONDS, START_FIRMWARE, TrackLink
from pegboard.devices.trouble import Trouble
from pegboard.settings.hardware import Leds

PACKAGE = "pegboard_firmware"
BOOTSEL = (
    "A new Pico needs MicroPython first: hold its BOOTSEL button while you plug it in, copy the .uf2 file "
    "for its model from micropython.org/download to the drive that appears, then run `pegboard flash` again."
)
ANSWER_WITHIN = 5


class Flashed(Value):
    port: str
    files: list[str]
    kept: str | None
    """The new name of another program's main.py, if the Pico had one."""
    cap_ma: int


def firmware_files() -> dict[str, bytes]:
    """Each file by its path on the Pico. main.py comes last, as it starts the rest."""
    sources = sorted(resources.files(PACKAGE).iterdir(), key=lambda file: file.name)
    files = {f"{PACKAGE}/{file.name}": file.read_bytes() for file in sources if file.name.endswith(".py")}
    return files | {"main.py": START_FIRMWARE + b"\n"}


def flash(hardware: Hardware, leds: Leds) -> Flashed:
    """Copy the firmware, check each file's hash, restart the Pico and greet it as the board will."""
    port = _the_port(hardware, leds)
    # mpremote says only "failed to access". The link's own way of opening a port says why.
    hardware.open_port(port).close()
    files = firmware_files()
    try:
        # mpremote prints what it heard when a Pico does not answer.
        with redirect_stdout(io.StringIO()), closing(SerialTransport(port, timeout=REPLY_SECONDS)) as pico:
            pico.serial.write_timeout = ANSWER_WITHIN
            _interrupt(pico, port)
            kept = _copy(pico, files)
            pico.exit_raw_repl()
            pico.serial.write(b"\x04")
            pico.read_until(1, b"soft reboot\r\n", timeout_overall=ANSWER_WITHIN)
    except (TransportError, OSError) as error:
        reason = getattr(error, "strerror", None) or str(error).strip().rpartition("\n")[2]
        raise PegboardError(
            f"The copy to {port} broke off: {reason}. Check the cable and that the Pico has room, "
            "then run `pegboard flash` again."
        ) from error
    return Flashed(port, list(files), kept, _greet(hardware, replace(leds, port=port)))


def _the_port(hardware: Hardware, leds: Leds) -> str:
    ports = hardware.picos() if leds.port == "auto" else [leds.port]
    if not ports:
        raise PegboardError(f"No Pico with MicroPython is plugged in by a USB data cable. {BOOTSEL}")
    if len(ports) > 1:
        raise PegboardError(
            f"More than one Pico is plugged in ({', '.join(ports)}): unplug the others, "
            f"or choose one with --set leds.port={ports[0]}."
        )
    return ports[0]


def _interrupt(pico: Any, port: str) -> None:
    try:
        pico.enter_raw_repl(soft_reset=False, timeout_overall=ANSWER_WITHIN)
    except TransportError as error:
        raise PegboardError(f"{port} does not answer as MicroPython does. {BOOTSEL}") from error


def _copy(pico: Any, files: dict[str, bytes]) -> str | None:
    kept = None
    if pico.fs_exists("main.py") and PACKAGE.encode() not in pico.fs_readfile("main.py"):
        kept = next(name for n in range(1, 10_000) if not pico.fs_exists(name := f"main-old-{n}.py"))
        pico.exec(f"import os\nos.rename('main.py', '{kept}')")
    if not pico.fs_isdir(PACKAGE):
        pico.fs_mkdir(PACKAGE)
    for path, data in files.items():
        pico.fs_writefile(path, data)
        if pico.fs_hashfile(path, "sha256") != hashlib.sha256(data).digest():
            raise TransportError(f"{path} reads back wrong")
    return kept


def _greet(hardware: Hardware, leds: Leds) -> int:
    deadline = time.monotonic() + ANSWER_WITHIN
    with closing(TrackLink(hardware, leds)) as link:
        while time.monotonic() < deadline:
            with suppress(Trouble):
                link.connect()
                return link.cap_ma
            hardware.pause(0.2)
    raise PegboardError(
        f"The firmware is on {leds.port} but does not start. Put the latest MicroPython for the Pico's model "
        "on it, with BOOTSEL held as you plug it in, then run `pegboard flash` again."
    )
