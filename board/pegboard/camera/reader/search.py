"""Finds and names the indices in parts of a picture, with no more work than they need."""

import math

from PIL import Image

from pegboard.camera.reader.find import Spot, find
from pegboard.camera.reader.name import CERTAIN, Index, name
from pegboard.camera.reader.printed import printed_parts
from pegboard.camera.values import Box

SMALL_REACH = 16
"""The picture at its full size costs three times all its other levels, and adds only indices smaller than
about two thirds of this. Cards on one table are much of a size, so larger ones show that there are none."""
LIKELY = 0.55
SIZES_APART = 1.4
LONG_SHOTS = 8
"""Unlikely candidates that are looked at while no card is sure. A patterned cloth offers dozens."""


def search(levels: list[Image.Image], boxes: list[Box], known: list[Index]) -> tuple[list[Spot], list[Index]]:
    """The candidates in the boxes, and their indices added to those `known` elsewhere."""
    candidates = find(levels, range(1, len(levels)), boxes)
    indices = _named(levels, candidates, known)
    if min(_sure_sizes(indices), default=0) < SMALL_REACH:
        small = find(levels, range(1), printed_parts(levels, boxes))
        candidates += small
        indices = _named(levels, small, indices)
    return candidates, indices


def sure(indices: list[Index]) -> list[Index]:
    return [index for index in indices if index.chance >= CERTAIN]


def unread(candidates: list[Spot], indices: list[Index]) -> list[Spot]:
    read = [(index.middle, abs(index.reach) / 2) for index in sure(indices)]
    return [it for it in candidates if all(abs(it.middle - middle) > near for middle, near in read)]


def _sure_sizes(indices: list[Index]) -> list[float]:
    return [abs(index.reach) for index in sure(indices)]


def _named(levels: list[Image.Image], candidates: list[Spot], indices: list[Index]) -> list[Index]:
    """Adds to the indices. An unlikely candidate is looked at only if it is of a size with the rest."""
    new = unread(candidates, indices)
    indices = indices + name(levels, [each for each in new if each.chance >= LIKELY])
    sizes = _sure_sizes(indices)
    least, most = min(sizes, default=0) / SIZES_APART, max(sizes, default=math.inf) * SIZES_APART
    unlikely = [each for each in new if each.chance < LIKELY and least < abs(each.reach) < most]
    return indices + name(levels, unlikely if sizes else unlikely[:LONG_SHOTS])
