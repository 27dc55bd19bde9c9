"""Reads a photograph or follows a video, in the caller's process. Numpy loads only after the checks."""

import io
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from pegboard.camera.values import Seen, check_installed
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

MARKED_PICTURES = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}


class Copy(NamedTuple):
    """Where a marked copy is written, and the end of its name, which gives its format."""

    file: IO[bytes]
    suffix: str


class Moment(NamedTuple):
    at: float
    length: float | None
    """Of the whole video, if it says."""
    cards: tuple[Seen, ...] | None
    """The cards in view, or None if they have not changed."""


def is_picture(file: Path) -> bool:
    """Judged by its first bytes. Motion JPEG begins as a picture does, so that is known by its name."""
    from pegboard.camera.pictures import starts_a_picture

    with suppress(OSError, ValueError):
        if file.is_file():
            with file.open("rb") as stream:
                return starts_a_picture(stream.read(32)) and file.suffix.lower() not in (".mjpeg", ".mjpg")
    # A pipe can be read only once. Of any other, reading it as a picture says what is wrong.
    return True


def read_picture(picture: Path | bytes, deck: str = "en", *, mark: Copy | None = None) -> tuple[Seen, ...]:
    """The cards in a photograph, from left to right."""
    check_installed()
    if mark and mark.suffix not in MARKED_PICTURES:
        raise PegboardError(_("A marked picture cannot be saved so: end its name with .jpg, .png or .webp."))
    from pegboard.camera.pictures import MEGAPIXELS, bytes_of, open_picture

    name = _("The photograph") if isinstance(picture, bytes) else str(picture)
    pixels = open_picture(picture if isinstance(picture, bytes) else bytes_of(picture), name, MEGAPIXELS)

    from pegboard.camera.marks import marked
    from pegboard.camera.reader.read import read_photograph

    reading, found = read_photograph(pixels, name, deck)
    if mark:
        # Straight to a file, Pillow would not notice that the disk took only a part.
        copy = io.BytesIO()
        marked(pixels, reading, found).save(copy, MARKED_PICTURES[mark.suffix])
        mark.file.write(copy.getvalue())
    return tuple(reading.seen(each.card, each.centre) for each in found)


def watch_video(file: Path, deck: str = "en", *, mark: Copy | None = None) -> Iterator[Moment]:
    """Each frame that a camera would give, tracked on the video's own clock."""
    check_installed()
    from pegboard.camera.marks import marked
    from pegboard.camera.reader.read import colourless
    from pegboard.camera.tracking.watcher import Watcher
    from pegboard.camera.video import ticks_of, writing

    ticks, watcher, any_told, any_grey = ticks_of(file), Watcher(deck), False, False
    # A file that is no video is refused before its copy's name is.
    ticks = chain([next(ticks)], ticks)
    with writing(*mark) if mark else nullcontext() as add:
        for at, length, picture in ticks:
            news = watcher.wants(at) and watcher.take(picture(), at)
            if add and watcher.reading:
                add(marked(picture(), watcher.reading, watcher.found))
            any_told |= bool(watcher.found)
            any_grey |= bool(watcher.reading and watcher.reading.colourless)
            yield Moment(at, length, watcher.cards if news else None)
    if any_grey and not any_told:
        raise colourless(str(file))
