"""The parts of a picture that have contrast enough to hold print. Bare table is not worth a close search."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pegboard.camera.reader.find import OVERLAP
from pegboard.camera.values import Box

SQUARE = 16
"""Pixels at the picture's full size."""
LEAST_LEVELS, LEAST_SHARE = 12, 0.15
"""A square's darkest must be below its brightest by both: more than noise, and more than a wood's grain."""
LEAST_GAP = 2 * OVERLAP // SQUARE + 1
"""A narrower gap costs more to go round than to search."""


def printed_parts(levels: list[Image.Image], box: Box) -> list[Box]:
    """Boxes within `box` that do not overlap."""
    if len(levels) < 2:
        return [box]
    grey = np.asarray(levels[1].convert("L"))
    brightest, darkest = _by_square(grey, np.maximum), _by_square(grey, np.minimum)
    printed = brightest - darkest > np.maximum(LEAST_LEVELS, LEAST_SHARE * brightest)
    parts = (
        (max(box[0], left), max(box[1], top), min(box[2], right), min(box[3], bottom))
        for left, top, right, bottom in _islands(printed, 0, 0)
    )
    return [part for part in parts if part[0] < part[2] and part[1] < part[3]]


def _by_square(grey: NDArray[np.uint8], pick: np.ufunc) -> NDArray[np.uint8]:
    side = SQUARE // 2
    grey = np.pad(grey, [(0, -size % side) for size in grey.shape], "edge")
    for _axis in range(2):
        grey = pick.reduce(grey.reshape(-1, side, grey.shape[1]), 1).T.copy()
    return grey


def _islands(marked: NDArray[np.bool_], left: int, top: int) -> Iterator[Box]:
    """Cuts along the empty rows and columns, and does the same in each piece."""
    across, down = _runs(marked), _runs(marked.T)
    for x, end_x in across:
        for y, end_y in down:
            if len(across) == len(down) == 1:
                yield SQUARE * (left + x), SQUARE * (top + y), SQUARE * (left + end_x), SQUARE * (top + end_y)
            else:
                yield from _islands(marked[y:end_y, x:end_x], left + x, top + y)


def _runs(marked: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Of the columns that have a mark."""
    runs: list[tuple[int, int]] = []
    for at in np.flatnonzero(marked.any(0)).tolist():
        start = runs.pop()[0] if runs and at - runs[-1][1] < LEAST_GAP else at
        runs.append((start, at + 1))
    return runs
