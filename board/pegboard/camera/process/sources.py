"""Where frames come from. Each camera has a program that writes Motion JPEG, so none needs a library here."""

import itertools
import os
import shutil
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pegboard.camera.pictures import damaged
from pegboard.camera.process.mjpeg import START, split
from pegboard.camera.program import Program
from pegboard.camera.tracking.watcher import Frame
from pegboard.camera.values import FILE_RATE, RATE
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

WIDTH, HEIGHT = 1280, 720
FOCUS_METRES = 0.62
"""A Camera Module 3 focused here is sharp over the 50 to 80 cm at which it hangs."""
CHUNK = 1 << 16
WEBCAMS = Path("/dev/v4l/by-id")

Frames = Iterator[tuple[float, Frame]]


def frames_from(source: str, patience: float, speed: float) -> Frames:
    """About `RATE` frames a second, each with its time. It ends only by raising a `PegboardError`."""
    if source == "pi":
        loss = _("The Pi's camera gives no picture{said}. Check its ribbon cable.")
        return _live(_pi_command(), loss, patience)
    # /dev/shm holds ordinary files, in memory.
    if source == "usb" or (source.startswith("/dev/") and not source.startswith("/dev/shm/")):
        loss = _("The webcam gives no picture{said}. Check that it is plugged in, and offers MJPG.")
        return _live(_webcam_command(source), loss, patience)
    return _played(Path(source), speed)


def _program(name: str, package: str) -> str:
    if path := shutil.which(name):
        return path
    text = _("The camera needs the program {program}: install the package {package}.")
    raise PegboardError(text.format(program=name, package=package))


def _pi_command() -> list[str]:
    options = f"--nopreview --timeout 0 --codec mjpeg --quality 85 --width {WIDTH} --height {HEIGHT}"
    # For so small a picture, a Camera Module 3 has a mode that sees only the middle of its lens's view.
    options += f" --mode 2304:1296 --framerate {RATE} --flush --verbose=0 --output -"
    # Left to itself it would hunt for focus at each arm, and expose for a dark mat until the cards burn out.
    options += f" --autofocus-mode manual --lens-position {1 / FOCUS_METRES:.1f} --exposure sport --ev=-1.5"
    return [_program("rpicam-vid", "rpicam-apps"), *options.split()]


def _webcam_command(source: str) -> list[str]:
    # On a Pi, /dev/video0 may be the Pi's own camera or a codec. Only USB cameras are listed by id.
    device = min(WEBCAMS.glob("usb-*-video-index0"), default=None) if source == "usb" else source
    if not device:
        raise PegboardError(_("There is no USB webcam: plug one in."))
    options = f"--set-fmt-video=width={WIDTH},height={HEIGHT},pixelformat=MJPG --set-parm={RATE}"
    options += " --silent --stream-mmap --stream-to=-"
    return [_program("v4l2-ctl", "v4l-utils"), f"--device={device}", *options.split()]


def _live(command: list[str], loss: str, patience: float) -> Frames:
    try:
        program = Program(command)
    except OSError as error:
        text = _("Cannot start {program}: {cause}. Install it again.")
        raise PegboardError(text.format(program=command[0], cause=error.strerror)) from error
    program.input.close()
    due, chunks = 0.0, iter(partial(os.read, program.output.fileno(), CHUNK), b"")
    for frame in program.watched(split(chunks), patience, patience):
        # A webcam may ignore the rate that it was asked for.
        if (now := time.monotonic()) >= due:
            due = now + 0.9 / RATE
            yield now, frame
    said = program.end()
    raise PegboardError(loss.format(said=said and f" ({said[:120]})"))


def _played(file: Path, speed: float) -> Frames:
    """The last frame stays, as a table would."""
    start, at, frame = time.monotonic(), 0.0, None
    for number, frame in enumerate(_recorded(file)):
        at = number / RATE
        time.sleep(max(0, start + at / speed - time.monotonic()))
        yield start + at, frame
    if frame is None:
        raise damaged(str(file))
    for number in itertools.count(1):
        time.sleep(1 / RATE)
        yield start + at + number * speed / RATE, frame


def _recorded(file: Path) -> Iterator[Frame]:
    """Motion JPEG stays as a camera would send it."""
    try:
        with file.open("rb") as stream:
            if stream.peek(len(START)).startswith(START):
                frames = split(iter(partial(stream.read, CHUNK), b""))
                yield from itertools.islice(frames, 0, None, FILE_RATE // RATE)
                return
    except (OSError, ValueError) as error:
        text = _("Cannot read the video {file}: {cause}. Choose pi, usb or a video file.")
        cause = getattr(error, "strerror", None) or error
        raise PegboardError(text.format(file=file, cause=cause)) from error
    from pegboard.camera.video import ticks_of  # A live camera does without its 20 MB.

    yield from (tick.picture() for tick in ticks_of(file))
