"""One picture, from its pixels to its cards."""

import math
from dataclasses import dataclass

from PIL import Image

from pegboard.camera.reader.cards import Found, cards_from
from pegboard.camera.reader.find import Candidate, find
from pegboard.camera.reader.index import pyramid
from pegboard.camera.reader.name import CERTAIN, Index, name
from pegboard.camera.reader.printed import printed_parts
from pegboard.camera.values import WHOLE, Region, Seen

SMALL_REACH = 16
"""The picture at its full size costs three times all its other levels, and adds only indices smaller than
about two thirds of this. Cards on one table are much of a size, so larger ones show that there are none."""
LIKELY = 0.55
SIZES_APART = 1.4
LONG_SHOTS = 8
"""Unlikely candidates that are looked at while no card is sure. A patterned cloth offers dozens."""


@dataclass(frozen=True, slots=True)
class Reading:
    size: tuple[int, int]
    found: list[Found]
    """From left to right."""
    candidates: list[Candidate]


def read(picture: Image.Image, deck: str, region: Region = WHOLE) -> Reading:
    """A card counts if one of its indices lies in the region."""
    box = region.box(picture.size)
    levels = pyramid(picture)
    candidates = find(levels, range(1, len(levels)), [box])
    indices = _named(levels, candidates, [])
    if min(_sure_sizes(indices), default=0) < SMALL_REACH:
        small = find(levels, range(1), printed_parts(levels, box))
        candidates += small
        indices = _named(levels, small, indices)
    found = cards_from(indices, deck)
    return Reading(picture.size, sorted(found, key=lambda each: each.centre.real), candidates)


def _sure_sizes(indices: list[Index]) -> list[float]:
    return [abs(index.reach) for index in indices if index.chance >= CERTAIN]


def _named(levels: list[Image.Image], candidates: list[Candidate], indices: list[Index]) -> list[Index]:
    """Adds to the indices. An unlikely candidate is looked at only if it is of a size with the rest."""
    sure = [index for index in indices if index.chance >= CERTAIN]
    new = [each for each in candidates if all(abs(each.middle - s.middle) > 0.5 * abs(s.reach) for s in sure)]
    indices = indices + name(levels, [each for each in new if each.chance >= LIKELY])
    sizes = _sure_sizes(indices)
    least, most = min(sizes, default=0) / SIZES_APART, max(sizes, default=math.inf) * SIZES_APART
    unlikely = [each for each in new if each.chance < LIKELY and least < abs(each.reach) < most]
    return indices + name(levels, unlikely if sizes else unlikely[:LONG_SHOTS])


def seen(found: Found, size: tuple[int, int]) -> Seen:
    x, y = found.centre.real / size[0], found.centre.imag / size[1]
    return Seen(found.card, round(min(max(x, 0.0), 1.0), 3), round(min(max(y, 0.0), 1.0), 3))
