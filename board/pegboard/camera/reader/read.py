"""One picture, from its pixels to its cards."""

import math
from dataclasses import dataclass

from PIL import Image, ImageOps

from pegboard.camera.reader.cards import Found, cards_from
from pegboard.camera.reader.find import Candidate, find
from pegboard.camera.reader.index import pyramid
from pegboard.camera.reader.name import CERTAIN, Index, name, read_in_a_mirror
from pegboard.camera.reader.printed import printed_parts
from pegboard.camera.values import WHOLE, Box, Region, Seen

SMALL_REACH = 16
"""The picture at its full size costs three times all its other levels, and adds only indices smaller than
about two thirds of this. Cards on one table are much of a size, so larger ones show that there are none."""
LIKELY = 0.55
SIZES_APART = 1.4
LONG_SHOTS = 8
"""Unlikely candidates that are looked at while no card is sure. A patterned cloth offers dozens."""
MIRROR_SAMPLE = 4


@dataclass(frozen=True, slots=True)
class Reading:
    size: tuple[int, int]
    found: list[Found]
    """From left to right."""
    candidates: list[Candidate]


def read(picture: Image.Image, deck: str, region: Region = WHOLE) -> Reading:
    """A card counts if one of its indices lies in the region."""
    box, levels = region.box(picture.size), pyramid(picture)
    candidates, indices = _search(levels, box)
    if _may_be_mirrored(levels, candidates, indices):
        width = picture.width
        turned = _search(pyramid(ImageOps.mirror(picture)), (width - box[2], box[1], width - box[0], box[3]))
        if len(_sure_sizes(turned[1])) > len(_sure_sizes(indices)):
            candidates = [Candidate(it.chance, *_mirrored(it, width)) for it in turned[0]]
            indices = [Index(*_mirrored(it, width), it.letters, it.suits) for it in turned[1]]
    found = cards_from(indices, deck)
    return Reading(picture.size, sorted(found, key=lambda each: each.centre.real), candidates)


def _search(levels: list[Image.Image], box: Box) -> tuple[list[Candidate], list[Index]]:
    candidates = find(levels, range(1, len(levels)), [box])
    indices = _named(levels, candidates, [])
    if min(_sure_sizes(indices), default=0) < SMALL_REACH:
        small = find(levels, range(1), printed_parts(levels, box))
        candidates += small
        indices = _named(levels, small, indices)
    return candidates, indices


def _may_be_mirrored(levels: list[Image.Image], candidates: list[Candidate], indices: list[Index]) -> bool:
    """Some cameras give a mirror's picture. Many indices are then unreadable, and some look like others."""
    unread = [each for each in _apart_from_sure(candidates, indices) if each.chance >= LIKELY]
    if 3 * len(unread) <= len(_sure_sizes(indices)):
        return False
    sample = sorted(unread, key=lambda each: -each.chance)[:MIRROR_SAMPLE]
    return 2 * read_in_a_mirror(levels, sample) >= len(sample)


def _mirrored(seen: Candidate | Index, width: int) -> tuple[complex, complex]:
    return width - seen.middle.conjugate(), -seen.reach.conjugate()


def _apart_from_sure(candidates: list[Candidate], indices: list[Index]) -> list[Candidate]:
    sure = [index for index in indices if index.chance >= CERTAIN]
    return [it for it in candidates if all(abs(it.middle - s.middle) > 0.5 * abs(s.reach) for s in sure)]


def _sure_sizes(indices: list[Index]) -> list[float]:
    return [abs(index.reach) for index in indices if index.chance >= CERTAIN]


def _named(levels: list[Image.Image], candidates: list[Candidate], indices: list[Index]) -> list[Index]:
    """Adds to the indices. An unlikely candidate is looked at only if it is of a size with the rest."""
    new = _apart_from_sure(candidates, indices)
    indices = indices + name(levels, [each for each in new if each.chance >= LIKELY])
    sizes = _sure_sizes(indices)
    least, most = min(sizes, default=0) / SIZES_APART, max(sizes, default=math.inf) * SIZES_APART
    unlikely = [each for each in new if each.chance < LIKELY and least < abs(each.reach) < most]
    return indices + name(levels, unlikely if sizes else unlikely[:LONG_SHOTS])


def seen(found: Found, size: tuple[int, int]) -> Seen:
    x, y = found.centre.real / size[0], found.centre.imag / size[1]
    return Seen(found.card, round(min(max(x, 0.0), 1.0), 3), round(min(max(y, 0.0), 1.0), 3))
