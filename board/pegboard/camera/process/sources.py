"""Where frames come from. Each camera has a program that writes Motion JPEG, so none needs a library here."""

import itertools
import shutil
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pegboard.camera.process.mjpeg import START, split

WIDTH, HEIGHT, RATE = 1280, 720, 5
FILE_RATE = 30
"""A Motion JPEG file does not say its rate. This is the one that Chromium gives it as a fake webcam."""
CHUNK = 1 << 16
WEBCAMS = Path("/dev/v4l/by-id")

Frames = Iterator[tuple[float, bytes]]


class SourceLost(Exception):
    """The message names the cause and the cure."""


def frames_from(source: str, patience: float, speed: float) -> Frames:
    """About `RATE` frames a second, each with its time. It ends only by raising `SourceLost`."""
    if source == "pi":
        return _live(_pi_command(), "The Pi's camera", "Check its ribbon cable.", patience)
    if source == "usb" or source.startswith("/dev/"):
        return _live(
            _webcam_command(source), "The webcam", "Check that it is plugged in, and offers MJPG.", patience
        )
    return _played(Path(source), speed)


def _program(name: str, package: str) -> str:
    if path := shutil.which(name):
        return path
    raise SourceLost(f"The camera needs the program {name}: install the package {package}.")


def _pi_command() -> list[str]:
    options = f"--nopreview --timeout 0 --codec mjpeg --quality 85 --width {WIDTH} --height {HEIGHT}"
    # For so small a picture, a Camera Module 3 has a mode that sees only the middle of its lens's view.
    options += f" --mode 2304:1296 --framerate {RATE} --flush --verbose=0 --output -"
    return [_program("rpicam-vid", "rpicam-apps"), *options.split()]


def _webcam_command(source: str) -> list[str]:
    # On a Pi, /dev/video0 may be the Pi's own camera or a codec. Only USB cameras are listed by id.
    device = min(WEBCAMS.glob("usb-*-video-index0"), default=None) if source == "usb" else source
    if not device:
        raise SourceLost("There is no USB webcam: plug one in.")
    options = f"--set-fmt-video=width={WIDTH},height={HEIGHT},pixelformat=MJPG --set-parm={RATE}"
    options += " --silent --stream-mmap --stream-to=-"
    return [_program("v4l2-ctl", "v4l-utils"), f"--device={device}", *options.split()]


def _live(command: list[str], name: str, cure: str, patience: float) -> Frames:
    """The program is always drained, so that a slow reader gets a new frame and not a queue of old ones."""
    program = _Program(command)
    newest: deque[tuple[float, bytes]] = deque(maxlen=1)
    arrived = threading.Event()

    def drain() -> None:
        due = 0.0
        for frame in split(program.chunks()):
            # A webcam may ignore the rate that it was asked for.
            if (now := time.monotonic()) >= due:
                due = now + 0.9 / RATE
                newest.append((now, frame))
                arrived.set()
        ended.set()
        arrived.set()

    ended = threading.Event()
    threading.Thread(target=drain, daemon=True).start()
    try:
        while not ended.is_set() and arrived.wait(patience):
            arrived.clear()
            if newest:
                yield newest.pop()
    finally:
        said = program.end()
    raise SourceLost(f"{name} gives no picture{said}. {cure}")


def _played(file: Path, speed: float) -> Frames:
    """No frame is dropped, and the last one stays, as a table would."""
    start, at, frame = time.monotonic(), 0.0, None
    for number, frame in enumerate(_recorded(file)):
        at = number / RATE
        time.sleep(max(0, start + at / speed - time.monotonic()))
        yield start + at, frame
    if frame is None:
        raise SourceLost(f"{file} holds no video: choose another file.")
    for number in itertools.count(1):
        time.sleep(1 / RATE)
        yield start + at + number * speed / RATE, frame


def _recorded(file: Path) -> Iterator[bytes]:
    try:
        with file.open("rb") as stream:
            if stream.peek(len(START)).startswith(START):
                yield from _thinned(split(iter(partial(stream.read, CHUNK), b"")))
                return
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SourceLost(f"Cannot read the video {file}: {cause}. Choose pi, usb or a video file.") from error
    options = f"-vf fps={RATE} -f mjpeg -q:v 3 -"
    command = [_program("ffmpeg", "ffmpeg"), "-loglevel", "error", "-i", f"file:{file}", *options.split()]
    program = _Program(command)
    try:
        yield from split(program.chunks())
    finally:
        program.end()


def _thinned(frames: Iterable[bytes]) -> Iterator[bytes]:
    return itertools.islice(frames, 0, None, FILE_RATE // RATE)


class _Program:
    def __init__(self, command: list[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
            )
        except OSError as error:
            raise SourceLost(f"Cannot start {command[0]}: {error.strerror}. Install it again.") from error
        self._errors = b""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def chunks(self) -> Iterator[bytes]:
        assert self._process.stdout
        with self._process.stdout as pipe:
            yield from iter(partial(pipe.read, CHUNK), b"")

    def end(self) -> str:
        """Returns the last line of its errors, in brackets."""
        self._process.kill()
        self._process.wait()
        self._listener.join(1)
        # v4l2-ctl writes a "<" for each frame.
        lines = [
            line for line in self._errors.decode(errors="replace").splitlines() if not line.startswith("<")
        ]
        last = next((line.strip() for line in reversed(lines) if line.strip()), "")
        return f" ({last[:120]})" if last else ""

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := pipe.read(CHUNK):
                self._errors = (self._errors + chunk)[-1000:]
