"""Opens a photograph or a frame, the right way up and no larger than the reader needs, or refuses it."""

import io
import math
import struct
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import ExifTags, Image, UnidentifiedImageError

from pegboard.camera.values import MOST_BYTES, check_bytes
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

MEGAPIXELS = {"JPEG": 65, "progressive JPEG": 25, "PNG": 25, "WebP": 25}
MEGAPIXELS_ON_BOARD = {"JPEG": 65, "progressive JPEG": 6, "PNG": 6, "WebP": 3}
"""What fits in a Pi Zero. Only a plain JPEG can be shrunk as it is decoded, and a WebP is held four times."""
LONGEST_SIDE = 2048

# By EXIF's orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def bytes_of(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PegboardError(f"Cannot read {file}: {cause}. Give the name of a picture.") from error


def open_picture(
    data: bytes, name: str, longest_side: int = LONGEST_SIDE, limits: Mapping[str, int] = MEGAPIXELS_ON_BOARD
) -> Image.Image:
    """In RGB. `name` starts the message of a refusal."""
    check_bytes(data, name)
    with _refusing(name):
        picture: Image.Image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
        kind = _kind(picture)
        if picture.width * picture.height > limits[kind] * 10**6:
            text = _("{picture} has more than {most} million pixels, the most for a {kind}: save it smaller.")
            raise PegboardError(text.format(picture=name, most=limits[kind], kind=kind))
        turn = _turn(picture)
        # A JPEG is decoded at a half, a quarter or an eighth, even where that is a little too small.
        share = 0.7 * longest_side / max(picture.size)
        picture.draft(None, (math.ceil(share * picture.width), math.ceil(share * picture.height)))
        if picture.mode.startswith("I"):
            picture = picture.point(lambda level: level / 257).convert("L")
        elif picture.mode in ("P", "1"):
            picture = picture.convert("RGB")
        picture.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR, reducing_gap=1)
        picture.load()
        if picture.mode != "RGB":
            picture = picture.convert("RGB")
        return picture if turn is None else picture.transpose(turn)


def _turn(picture: Image.Image) -> Image.Transpose | None:
    # Damaged EXIF is no reason to refuse the pixels. A PNG is decoded to look for it, and that may fail.
    if picture.format == "PNG":
        picture.load()
    with suppress(*_DAMAGE, TypeError):
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _kind(picture: Image.Image) -> str:
    jpeg = "progressive JPEG" if picture.info.get("progressive") else "JPEG"
    return {"PNG": "PNG", "WEBP": "WebP"}.get(picture.format or "", jpeg)


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        text = _("{picture} has more than {most} million pixels: save it smaller.")
        raise PegboardError(text.format(picture=name, most=max(MEGAPIXELS.values()))) from error
    except UnidentifiedImageError as error:
        text = _("{picture} is not a JPEG, PNG or WebP picture: save it as one of those.")
        raise PegboardError(text.format(picture=name)) from error
    except _DAMAGE as error:
        text = _("{picture} is damaged or cut short: take or copy it again.")
        raise PegboardError(text.format(picture=name)) from error
