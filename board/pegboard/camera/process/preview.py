"""The picture for aiming the camera, and what is wrong with it."""

import io
import statistics

import numpy as np
from PIL import Image

from pegboard.camera.marks import marked
from pegboard.camera.pictures import open_picture
from pegboard.camera.process.glance import Glance, is_dark
from pegboard.camera.process.watcher import Watcher
from pegboard.camera.reader.read import Reading
from pegboard.camera.values import Fault, Preview, Region
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

WIDTH = 640
LEAST_REACH = 8.0
"""Pixels from a rank to its pip, below which cards begin to be missed."""
WIDEST_EDGE = 1 / 3
"""In reaches. A sharp edge is about two pixels wide."""
MOST_GLARE = 0.01
CARD_RADIUS = 7.5


def preview(watcher: Watcher) -> Preview:
    if not watcher.frame:
        raise PegboardError(_("The camera has given no picture yet: wait a moment, or check it."))
    picture = open_picture(watcher.frame, "The camera's picture")
    small = picture.reduce(max(1, round(max(picture.size) / WIDTH)))
    jpeg = io.BytesIO()
    marked(small, watcher.view.found, watcher.region, small.width / watcher.view.size[0]).save(
        jpeg, "JPEG", quality=75
    )
    return Preview(jpeg.getvalue(), watcher.cards, faults(picture, watcher.reading, watcher.region))


def faults(picture: Image.Image, reading: Reading | None, region: Region) -> tuple[Fault, ...]:
    box = region.box(picture.size)
    small = np.asarray(picture.reduce(8, box), np.float32)
    if is_dark(small):
        return (Fault.DARK,)
    reach = _reach(reading)
    found = {
        Fault.FAR: reach is not None and reach < LEAST_REACH,
        Fault.BLURRED: _edge_width(picture.crop(box)) > WIDEST_EDGE * max(reach or 0, 12),
        Fault.GLARE: _glare(small, complex(*box[:2]), reading) > MOST_GLARE,
    }
    return tuple(fault for fault, is_there in found.items() if is_there)


def _reach(reading: Reading | None) -> float | None:
    """Of the cards that were read or, failing those, of what looked like indices."""
    if not reading:
        return None
    reaches = [abs(corner.reach) for each in reading.found for corner in each.corners]
    reaches = reaches or [abs(each.reach) for each in reading.candidates if each.chance > 0.5]
    return statistics.median(reaches) if len(reaches) > 1 else None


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


def _glare(small: Glance, corner: complex, reading: Reading | None) -> float:
    """The share that is burnt out to white. A card that was read may be as white as it likes."""
    rows, columns = np.nonzero(small.min(2) >= 250)
    places = corner + 8 * (columns + 1j * rows)
    for each in reading.found if reading else ():
        places = places[np.abs(places - each.centre) > CARD_RADIUS * abs(each.corners[0].reach)]
    return 3 * len(places) / small.size
