"""The picture for aiming the camera, and what is wrong with it."""

import cmath
import io
import math
import statistics

import numpy as np
from PIL import Image

from pegboard.camera.marks import marked
from pegboard.camera.reader.cards import TO_CENTRE, Found
from pegboard.camera.reader.find import find
from pegboard.camera.reader.read import Reading, around
from pegboard.camera.tracking.glance import is_dark
from pegboard.camera.tracking.watcher import Watcher, decoded
from pegboard.camera.values import Box, Preview, Region
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.picture_faults import PictureFault

WIDTH = 640
LEAST_REACH = 8.0
"""Pixels from a rank to its pip, below which cards begin to be missed."""
LEAST_DEGREES = 19
WIDEST_EDGE = 1 / 3
"""In reaches. A sharp edge is about two pixels wide."""
MOST_GLARE = 0.01
CARD_RADIUS = 7.5
ENLARGED: dict[PictureFault, tuple[int, int]] = {"far": (3, 3), "slanted": (1, 6)}
"""How much to enlarge unread cards, across and down. The enlargement that helps tells the fault."""
SAMPLE, PLAIN = 4, 0.9


def preview(watcher: Watcher) -> Preview:
    if not watcher.reading:
        raise PegboardError(_("The camera has given no picture yet: wait a moment, or check it."))
    picture, jpeg = decoded(watcher.frame), io.BytesIO()
    small = picture.reduce(max(1, round(max(picture.size) / WIDTH)))
    marked(small, watcher.reading, watcher.found, watcher.region).save(jpeg, "JPEG", quality=75)
    return Preview(jpeg.getvalue(), watcher.cards, faults(picture, watcher.reading, watcher.region))


def faults(picture: Image.Image, reading: Reading, region: Region) -> tuple[PictureFault, ...]:
    box = region.box(picture.size)
    if is_dark(np.asarray(picture.convert("L").reduce(4), np.float32), box):
        return ("dark",)
    found = reading.cards("en")
    reach = statistics.median([abs(corner.reach) for each in found for corner in each.corners] or [0])
    blurred = _edge_width(picture.crop(box)) > WIDEST_EDGE * max(reach, 12)
    unread = None if found or blurred else _why_unread(picture, reading)
    there: dict[PictureFault, bool] = {
        "grey": reading.colourless,
        "far": 0 < reach < LEAST_REACH or unread == "far",
        "slanted": _degrees(reading, found) < LEAST_DEGREES or unread == "slanted",
        "blurred": blurred,
        "glare": _glare(picture, box, reading, found) > MOST_GLARE,
    }
    return tuple(fault for fault, is_there in there.items() if is_there)


def _why_unread(picture: Image.Image, reading: Reading) -> PictureFault | None:
    counts = dict.fromkeys(ENLARGED, 0)
    for candidate in sorted(reading.candidates, key=lambda each: -each.chance)[:SAMPLE]:
        part = picture.crop(around(reading.back(candidate.middle), 32))
        for fault, (across, down) in ENLARGED.items():
            large = part.resize((across * part.width, down * part.height), Image.Resampling.BICUBIC)
            indices = find([large, large.reduce(2)], range(2), [(0, 0, *large.size)])
            counts[fault] += sum(
                it.chance > PLAIN and abs(it.reach) < down * LEAST_REACH * 0.75 for it in indices
            )
    fault = max(counts, key=counts.__getitem__)
    return fault if counts[fault] > 1 else None


def _degrees(reading: Reading, found: list[Found]) -> int:
    """The camera's height above the table's plane: the one that gives whole cards their usual shape."""
    usual = -cmath.phase(TO_CENTRE)
    pairs = [
        (each.centre - corner.middle, corner.reach)
        for each in found
        if each.whole and reading.lens.stretch > 1
        for corner in each.corners
    ]

    def misfit(degrees: int) -> float:
        down = 1 / math.sin(math.radians(degrees)) / reading.lens.stretch
        turns = [complex(a.real, a.imag * down) / complex(b.real, b.imag * down) for a, b in pairs]
        return abs(statistics.mean(abs(cmath.phase(turn)) - usual for turn in turns))

    return min(range(5, 50), key=misfit) if pairs else 90


def _edge_width(picture: Image.Image) -> float:
    """Of the sharpest edges, in pixels: their height over their steepest slope. 0 for a picture with none."""
    grey, span = np.asarray(picture.convert("L"), np.int16), 12
    widths = [0.0]
    for lines in (grey[::4], grey.T[::4]):
        if lines.shape[1] > span:
            height = np.percentile(np.abs(lines[:, span:] - lines[:, :-span]), 99.8)
            slope = np.percentile(np.abs(np.diff(lines)), 99.95)
            if height > 50:
                widths.append(float(height / max(slope, 1)))
    return max(widths)


def _glare(picture: Image.Image, box: Box, reading: Reading, found: list[Found]) -> float:
    """The share that is burnt out to white. A card that was read may be as white as it likes."""
    burnt = np.asarray(picture.reduce(8, box)).min(2) >= 250
    rows, columns = np.nonzero(burnt)
    places = complex(*box[:2]) + 8 * (columns + 1j * rows)
    for each in found:
        places = places[np.abs(places - reading.back(each.centre)) > CARD_RADIUS * abs(each.corners[0].reach)]
    return float(len(places) / burnt.size)
