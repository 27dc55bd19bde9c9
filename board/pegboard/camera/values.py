"""What the camera hands to the rest of the board."""

from importlib.util import find_spec
from typing import NamedTuple

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import COURT_LETTERS
from pegboard.common.picture_faults import PictureFault
from pegboard_engine import Card

DECKS = COURT_LETTERS | {"de": "BDK"}
"""The letters of the jack, the queen and the king."""
MOST_BYTES = 20 * 2**20
RATE = 5
"""Frames a second that a camera is asked for."""
FILE_RATE = 30
"""A Motion JPEG file does not say its rate. This is the one that Chromium gives it as a fake webcam."""
Box = tuple[int, int, int, int]


class Seen(NamedTuple):
    """A card, and where its centre lies: from 0 to 1, from the top left of the whole picture."""

    card: Card
    x: float
    y: float


class Region(NamedTuple):
    """The part of the picture that counts, from 0 to 1."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    def box(self, size: tuple[int, int]) -> Box:
        """In the pixels of a picture of this size, and never empty."""
        left, top = int(self.left * size[0]), int(self.top * size[1])
        right, bottom = round(self.right * size[0]), round(self.bottom * size[1])
        return left, top, max(left + 1, right), max(top + 1, bottom)


WHOLE = Region()


class Preview(NamedTuple):
    """The newest frame, with the region and the cards marked on it."""

    jpeg: bytes
    cards: tuple[Seen, ...]
    faults: tuple[PictureFault, ...]


def overlaps(ones: list[Box], others: list[Box]) -> list[Box]:
    """Each part that one of the first has in common with one of the second."""
    parts = (
        (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])) for a in ones for b in others
    )
    return [part for part in parts if part[0] < part[2] and part[1] < part[3]]


def check_installed() -> None:
    """Refuses if the extra is missing, and imports none of it."""
    if not all(find_spec(module) for module in ("av", "numpy", "onnxruntime", "pillow_heif")):
        raise PegboardError(
            'Reading cards needs the extra pegboard[camera]: in the source folder, pip install ".[camera]".'
        )
