"""One picture, from its pixels to its indices, through the lens that reads the most."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from pegboard.camera.reader.cards import Found, cards_from
from pegboard.camera.reader.find import Spot
from pegboard.camera.reader.index import pyramid
from pegboard.camera.reader.name import Index, read_in_a_mirror
from pegboard.camera.reader.search import LIKELY, search, sure, unread
from pegboard.camera.values import WHOLE, Box, Region, Seen
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard_engine import Card

SAMPLE = 4
"""Another lens is tried on this many unread candidates, before it is tried on the whole picture."""
LEAST_COLOUR = 3
"""A picture is grey if no pixel's colour is this far from grey, of 255. A colour camera's noise is more."""
STRETCH = 2.5
"""How much taller a slanted picture is made, as from a laptop's lid. It suits slants from 15° to 50°."""


class Lens(NamedTuple):
    """What is done to a camera's picture so that its cards look as they do from above."""

    mirrored: bool = False
    stretch: float = 1

    def straighten(self, picture: Image.Image) -> Image.Image:
        if self.mirrored:
            picture = ImageOps.mirror(picture)
        if self.stretch != 1:
            size = picture.width, round(picture.height * self.stretch)
            picture = picture.resize(size, Image.Resampling.BICUBIC)
        return picture

    def box(self, region: Region, size: tuple[int, int]) -> Box:
        """In a straightened picture of this size."""
        left, top, right, bottom = region.box(size)
        return (size[0] - right, top, size[0] - left, bottom) if self.mirrored else (left, top, right, bottom)


class Reading(NamedTuple):
    """Its places are those of the straightened picture, whose pyramid is `levels`."""

    lens: Lens
    levels: list[Image.Image]
    candidates: list[Spot]
    indices: list[Index]

    def cards(self, deck: str) -> list[Found]:
        """From left to right in the camera's picture."""
        return sorted(cards_from(self.indices, deck), key=lambda each: self.back(each.centre).real)

    def back(self, place: complex) -> complex:
        """Where a place lies in the camera's picture."""
        x = self.levels[0].width - place.real if self.lens.mirrored else place.real
        return complex(x, place.imag / self.lens.stretch)

    def seen(self, card: Card, centre: complex) -> Seen:
        width, height = self.levels[0].size
        shares = self.back(centre).real / width, centre.imag / height
        return Seen(card, *(round(min(max(share, 0.0), 1.0), 3) for share in shares))

    @property
    def colourless(self) -> bool:
        """Whether it shows cards but no colour, so that a blurred diamond would pass for a spade."""
        if not self.indices:
            return False
        _light, *colours = self.levels[min(2, len(self.levels) - 1)].convert("YCbCr").split()
        return all(np.abs(np.asarray(each, np.int16) - 128).max() < LEAST_COLOUR for each in colours)

    def doubts(self) -> list[Spot]:
        """The likeliest candidates that were not read, if they are many beside those that were."""
        likely = [each for each in unread(self.candidates, self.indices) if each.chance >= LIKELY]
        many = 3 * len(likely) > len(sure(self.indices))
        return sorted(likely, key=lambda each: -each.chance)[:SAMPLE] if many else []


def read_photograph(picture: Image.Image, name: str, deck: str) -> tuple[Reading, list[Found]]:
    """`name` starts the message of a refusal."""
    reading = reslanted(picture, unmirrored(picture, read_through(Lens(), picture)))
    if (found := reading.cards(deck)) and reading.colourless:
        raise colourless(name)
    return reading, found


def colourless(name: str) -> PegboardError:
    text = _("{picture} has no colour, so its suits cannot be told apart: take it in colour.")
    return PegboardError(text.format(picture=name))


def read_through(lens: Lens, picture: Image.Image, region: Region = WHOLE) -> Reading:
    """An index counts if it lies in the region."""
    levels = pyramid(lens.straighten(picture))
    return Reading(lens, levels, *search(levels, [lens.box(region, levels[0].size)], []))


def unmirrored(picture: Image.Image, reading: Reading, region: Region = WHOLE) -> Reading:
    """Some cameras give a mirror's picture, in which most indices are unreadable."""
    doubts = reading.doubts()
    if not doubts or not read_in_a_mirror(reading.levels, doubts):
        return reading
    other = reading.lens._replace(mirrored=not reading.lens.mirrored)
    return max(reading, read_through(other, picture, region), key=lambda each: len(sure(each.indices)))


def reslanted(picture: Image.Image, reading: Reading, region: Region = WHOLE) -> Reading:
    """The picture read with the stretch switched on or off, if that finds more cards."""
    other = reading.lens._replace(stretch=STRETCH if reading.lens.stretch == 1 else 1)
    known = [reading.back(each.middle) for each in sure(reading.indices)]
    for doubt in reading.doubts():
        box = around(reading.back(doubt.middle), 2.5 * abs(doubt.reach))
        part = read_through(other, picture.crop(box))
        for index in sure(part.indices):
            place = complex(*box[:2]) + part.back(index.middle)
            if all(abs(place - each) > 0.5 * abs(index.reach) for each in known):
                # By cards, since any enlargement makes a few small indices surer.
                return max(reading, read_through(other, picture, region), key=lambda it: len(it.cards("en")))
    return reading


def around(place: complex, radius: float) -> Box:
    x, y, radius = round(place.real), round(place.imag), round(radius)
    return x - radius, y - radius, x + radius, y + radius
