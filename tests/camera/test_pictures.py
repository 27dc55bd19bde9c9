import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageChops, ImageStat
from pillow_heif import register_heif_opener

from pegboard.camera.pictures import LONGEST_SIDE, open_picture, starts_a_picture
from pegboard.camera.values import MOST_BYTES
from pegboard.common.errors import PegboardError
from tests.support.drawn_table import Laid, encoded, table

UPRIGHT = table([Laid("5H", 0.3, 0.45)], size=(320, 200))
# How a camera held each way stores the upright picture.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def apart(one, other):
    assert (one.size, one.mode) == (other.size, other.mode)
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def refusal(data):
    with pytest.raises(PegboardError) as refused:
        open_picture(data, "It")
    return str(refused.value)


def png_of_size(width, height):
    """Only its header says so: a refusal that decoded it would call it damaged."""
    data = encoded(UPRIGHT, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", STORED)
def test_a_picture_opens_upright_whatever_its_exif_says(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = encoded(UPRIGHT.transpose(STORED[orientation]), kind, exif=exif)
    assert apart(open_picture(stored, "It"), UPRIGHT) < 3


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_a_phones_own_formats_open_upright_or_are_refused_when_cut(kind):
    register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = encoded(UPRIGHT.transpose(STORED[6]), kind, exif=exif.tobytes())
    assert starts_a_picture(stored)
    assert apart(open_picture(stored, "It"), UPRIGHT) < 3
    assert "damaged or cut short" in refusal(stored[:-200])


@pytest.mark.parametrize("options", [{"progressive": True}, {"kind": "WEBP", "method": 0}], ids=str)
def test_twelve_million_pixels_open_on_the_board(options):
    assert open_picture(encoded(Image.new("RGB", (4032, 3024)), **options), "It").size == (2016, 1512)


def test_damaged_exif_does_not_lose_the_picture():
    assert apart(open_picture(encoded(UPRIGHT, exif=b"Exif\0\0MM\0*\xff\xff\xff"), "It"), UPRIGHT) < 3


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("P", "PNG"), ("LA", "PNG"), ("CMYK", "JPEG")])
def test_every_kind_of_pixel_opens_as_rgb(mode, kind):
    stored = UPRIGHT.convert(mode)
    assert apart(open_picture(encoded(stored, kind), "It"), stored.convert("RGB")) < 3


def test_sixteen_bit_grey_is_not_burnt_out():
    deep = UPRIGHT.convert("L").convert("I").point(lambda level: level * 257).convert("I;16")
    assert apart(open_picture(encoded(deep, "PNG"), "It"), UPRIGHT.convert("L").convert("RGB")) < 1


def test_a_large_photograph_is_shrunk():
    assert open_picture(encoded(Image.new("L", (5000, 2500))), "It").size == (LONGEST_SIDE, LONGEST_SIDE // 2)


@pytest.mark.parametrize(
    "data", [b"", b"5H 6H", *(encoded(UPRIGHT, kind) for kind in ("GIF", "BMP"))], ids=len
)
def test_any_other_file_is_refused(data):
    assert (
        refusal(data) == "It is not a JPEG, PNG or WebP picture, nor HEIC or AVIF: save it as one of those."
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_cut_short_is_refused(kind):
    data = encoded(UPRIGHT, kind)
    assert "damaged or cut short" in refusal(data[: len(data) // 2])


def test_too_many_bytes_are_refused():
    assert "larger than 20 MB" in refusal(encoded(UPRIGHT).ljust(MOST_BYTES + 1, b"\0"))


@pytest.mark.parametrize("size", [(5001, 5000), (10_000, 10_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_before_they_are_decoded(size):
    assert "million pixels" in refusal(png_of_size(*size))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_garbled_picture_opens_or_is_refused(kind):
    dice, file = random.Random(kind), io.BytesIO()
    UPRIGHT.reduce(8).save(file, kind)
    refused = 0
    for _ in range(60):
        data = bytearray(file.getvalue())
        data[dice.randrange(min(200, len(data)))] = dice.randrange(256)
        try:
            assert open_picture(bytes(data), "It").mode == "RGB"
        except PegboardError:
            refused += 1
    assert refused
