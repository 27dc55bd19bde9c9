"""Finds what may be corner indices, of any size and at any angle."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from pegboard.camera.reader.index import CELL, Chances, Places, likely_cells, run
from pegboard.camera.values import Box

LEAST_CHANCE = 0.3
MOST_FOUND = 250
AT_ONCE, OVERLAP = 400_000, 24
"""The finder takes a band of about this many pixels at a time, which keeps its memory small."""


class Spot(NamedTuple):
    """Where an index may lie: a candidate of the finder's, or a corner of a card that was read."""

    chance: float
    middle: complex
    reach: complex


def find(levels: list[Image.Image], numbers: range, boxes: list[Box]) -> list[Spot]:
    """The candidates on these levels of the pyramid whose middle lies in a box, the likeliest first."""
    found = []
    for number, box in itertools.product(numbers, boxes):
        level = levels[number]
        left, top = (max(0, (side >> number) - OVERLAP) for side in box[:2])
        right, bottom = (min((box[2 + axis] >> number) + OVERLAP, level.size[axis]) for axis in range(2))
        grey = np.asarray(level.crop((left, top, right, bottom)).convert("L"))
        bands = max(1, math.ceil(grey.size / AT_ONCE))
        rows = CELL * math.ceil(len(grey) / bands / CELL)
        for row in range(0, len(grey), rows):
            above = min(row, OVERLAP)
            band = grey[row - above : row + rows + OVERLAP]
            if min(band.shape) >= CELL:
                cells = run("finder", band[None, None])[0][0, :, above // CELL : (above + rows) // CELL]
                chances, middles, reaches = likely_cells(cells, LEAST_CHANCE)
                middles = (middles + complex(left, top + row)) * 2**number
                x, y = middles.real, middles.imag
                inside = (box[0] <= x) & (x < box[2]) & (box[1] <= y) & (y < box[3])
                found.append((chances[inside], middles[inside], reaches[inside] * 2**number))
    return _merged(*(np.concatenate(part) for part in zip(*found, strict=True))) if found else []


def _merged(chances: Chances, middles: Places, reaches: Places) -> list[Spot]:
    """Several cells, on one level or two, answer for each index."""
    sizes, free = np.abs(reaches), np.ones(len(chances), bool)
    candidates: list[Spot] = []
    for best in np.argsort(-chances):
        if not free[best]:
            continue
        size = sizes[best]
        near = np.abs(middles - middles[best]) < 0.5 * size
        same = free & near & (sizes < 1.7 * size) & (size < 1.7 * sizes)
        free &= ~same
        same &= (reaches * reaches[best].conjugate()).real > 0
        weights = chances[same] ** 2
        weights /= weights.sum()
        middle, reach = complex(weights @ middles[same]), complex(weights @ reaches[same])
        candidates.append(Spot(float(chances[best]), middle, reach))
        if len(candidates) == MOST_FOUND:
            break
    return candidates
