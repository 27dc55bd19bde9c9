"""The parts of a picture that have contrast enough to hold print. Bare table is not worth a close search."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pegboard.camera.reader.find import OVERLAP
from pegboard.camera.values import Box, overlaps

SQUARE = 16
"""Pixels at the picture's full size."""
LEAST_LEVELS, LEAST_SHARE = 12, 0.15
"""A square's darkest must be below its brightest by both: more than noise, and more than a wood's grain."""
LEAST_GAP = 2 * OVERLAP // SQUARE + 1
"""A narrower gap costs more to go round than to search."""


def printed_parts(levels: list[Image.Image], boxes: list[Box]) -> list[Box]:
    """The parts of these boxes that may hold print."""
    if len(levels) < 2:
        return boxes
    grey = np.asarray(levels[1].convert("L"))
    brightest, darkest = (by_square(grey, SQUARE // 2, pick) for pick in (np.maximum, np.minimum))
    printed = brightest - darkest > np.maximum(LEAST_LEVELS, LEAST_SHARE * brightest)
    return overlaps(list(islands(printed)), boxes)


def by_square(pixels: NDArray[Any], side: int, pick: np.ufunc) -> NDArray[Any]:
    pixels = np.pad(pixels, [(0, -size % side) for size in pixels.shape], "edge")
    for _axis in range(2):
        pixels = pick.reduce(pixels.reshape(-1, side, pixels.shape[1]), 1).T.copy()
    return pixels


def islands(marked: NDArray[np.bool_], left: int = 0, top: int = 0) -> Iterator[Box]:
    """Boxes round the marked squares. It cuts along the empty rows and columns, and so on in each piece."""
    across, down = _runs(marked), _runs(marked.T)
    for x, end_x in across:
        for y, end_y in down:
            if len(across) == len(down) == 1:
                yield SQUARE * (left + x), SQUARE * (top + y), SQUARE * (left + end_x), SQUARE * (top + end_y)
            else:
                yield from islands(marked[y:end_y, x:end_x], left + x, top + y)


def _runs(marked: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and the end of each run of columns that have a mark."""
    runs: list[tuple[int, int]] = []
    for at in np.flatnonzero(marked.any(0)).tolist():
        start = runs.pop()[0] if runs and at - runs[-1][1] < LEAST_GAP else at
        runs.append((start, at + 1))
    return runs
