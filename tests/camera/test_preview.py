import io
from typing import get_args

import pytest
from PIL import Image, ImageDraw, ImageFilter

from pegboard.camera import Region
from pegboard.camera.process.preview import preview
from pegboard.common.picture_faults import PictureFault, picture_faults
from tests.support.drawn_table import Video, from_afar, slanted, table
from tests.support.watching import watch


def glared(picture):
    spot = Image.new("L", picture.size)
    ImageDraw.Draw(spot).ellipse((950, 80, 1200, 300), 255)
    picture.paste("white", mask=spot.filter(ImageFilter.BoxBlur(20)))
    return picture


SPOILED = {
    "good": (lambda picture: picture, ()),
    "bare": (lambda picture: table(""), ()),
    "white cards": (lambda picture: picture.point(lambda level: level * 1.2), ()),
    "dark": (lambda picture: picture.point(lambda level: level // 6), ("dark",)),
    "far": (lambda picture: from_afar(picture, 0.42), ("far",)),
    "too far to read": (lambda picture: from_afar(picture, 0.2), ("far",)),
    "blurred": (lambda picture: picture.filter(ImageFilter.GaussianBlur(3)), ("blurred",)),
    "glare": (glared, ("glare",)),
    "grey": (lambda picture: picture.convert("L"), ("grey",)),
    "a laptop's lid": (lambda picture: slanted(picture, 21), ()),
    "slanted": (lambda picture: slanted(picture, 17), ("slanted",)),
    "too slanted to read": (lambda picture: slanted(picture, 9), ("slanted",)),
}


@pytest.mark.parametrize(("spoil", "faults"), SPOILED.values(), ids=SPOILED)
def test_the_preview_says_what_is_wrong(spoil, faults):
    assert preview(watch(Video().show(spoil(table("5D 4H 6C 9S KD")))).watcher).faults == faults


def test_every_fault_has_its_words():
    assert picture_faults().keys() == set(get_args(PictureFault))


def test_the_preview_marks_the_cards_and_dims_what_does_not_count():
    watcher = watch(Video().show(table("4H"), 0.8), Region(right=0.5)).watcher
    picture = Image.open(io.BytesIO(preview(watcher).jpeg))
    assert picture.size == (640, 360)
    assert picture.getpixel((500, 50))[1] < 0.6 * picture.getpixel((100, 50))[1]
    assert any(
        red > 200 and green > 170 and blue < 90 for _, (red, green, blue) in picture.getcolors(1 << 20)
    )
