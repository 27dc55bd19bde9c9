"""Opens a photograph or a frame, the right way up and no larger than the reader needs, or refuses it."""

import io
import math
import struct
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from pegboard.camera.values import MOST_BYTES
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

KINDS = {"PNG": "PNG", "WEBP": "WebP", "AVIF": "AVIF", "HEIF": "HEIC"}
"""What people call each of Pillow's formats. Any other is a JPEG."""
MEGAPIXELS = {"JPEG": 65, "progressive JPEG": 65, "PNG": 65, "HEIC": 65, "WebP": 25, "AVIF": 25}
MEGAPIXELS_ON_BOARD = {"JPEG": 65, "progressive JPEG": 25, "PNG": 25, "HEIC": 25, "WebP": 13, "AVIF": 13}
"""What fits in a Pi Zero. Only a plain JPEG can be shrunk as it is decoded, and a WebP is held four times."""
LONGEST_SIDE = 2048


def bytes_of(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        text = _("Cannot read {file}: {cause}. Give the name of a picture or a video.")
        cause = getattr(error, "strerror", None) or error
        raise PegboardError(text.format(file=file, cause=cause)) from error


def starts_a_picture(start: bytes) -> bool:
    """HEIC and AVIF begin as MP4 does, and differ in their brand."""
    brands = (b"heic", b"heix", b"mif1", b"avif")
    return start.startswith((b"\xff\xd8\xff", b"\x89PNG")) or start[8:12] in (b"WEBP", *brands)


def open_picture(
    data: bytes,
    name: str,
    limits: Mapping[str, int] = MEGAPIXELS_ON_BOARD,
    shrink: int = 1,
    mode: str = "RGB",
) -> Image.Image:
    """`name` starts the message of a refusal. `shrink` makes it so many times smaller again."""
    if len(data) > MOST_BYTES:
        text = _("{picture} is larger than {megabytes} MB: save it smaller.")
        raise PegboardError(text.format(picture=name, megabytes=MOST_BYTES >> 20))
    with _refusing(name):
        picture: Image.Image = _opened(io.BytesIO(data))
        jpeg = "progressive JPEG" if picture.info.get("progressive") else "JPEG"
        kind = KINDS.get(picture.format or "", jpeg)
        if picture.width * picture.height > limits[kind] * 10**6:
            text = _("{picture} has more than {most} million pixels, the most for a {kind}: save it smaller.")
            raise PegboardError(text.format(picture=name, most=limits[kind], kind=kind))
        size = fitted(picture.size, shrink)
        # A JPEG is decoded at a half, a quarter or an eighth.
        picture.draft(mode, (max(1, size[0] - 1), max(1, size[1] - 1)))
        if picture.mode.startswith("I"):
            picture = picture.point(lambda level: level / 257).convert("L")
        elif picture.mode in ("P", "1"):
            picture = picture.convert("RGB")
        if picture.size != size:
            picture = picture.resize(size, Image.Resampling.BILINEAR, reducing_gap=1)
        picture.load()
        if picture.mode != mode:
            picture = picture.convert(mode)
        # Damaged EXIF fails in many ways, and is no reason to refuse the pixels.
        with suppress(Exception):
            ImageOps.exif_transpose(picture, in_place=True)
        return picture


def fitted(size: tuple[int, int], shrink: int = 1) -> tuple[int, int]:
    """A large size is halved, if that nearly gives the longest side, as a JPEG is halved for nothing."""
    times = max(1, max(size) / LONGEST_SIDE)
    halves = 2 ** math.ceil(math.log2(times))
    times = shrink * (halves if times > 0.7 * halves else times)
    return math.ceil(size[0] / times), math.ceil(size[1] / times)


def _opened(stream: IO[bytes]) -> Image.Image:
    with suppress(UnidentifiedImageError):
        return Image.open(stream, formats=("JPEG", "PNG", "WEBP", "AVIF"))
    # Only now, since no camera's frame needs its memory.
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(stream, formats=("HEIF",))


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        text = _("{picture} has more than {most} million pixels: save it smaller.")
        raise PegboardError(text.format(picture=name, most=max(MEGAPIXELS.values()))) from error
    except UnidentifiedImageError as error:
        text = _("{picture} is not a JPEG, PNG or WebP picture, nor HEIC or AVIF: save it as one of those.")
        raise PegboardError(text.format(picture=name)) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error) as error:
        raise damaged(name) from error


def damaged(name: str) -> PegboardError:
    return PegboardError(_("{picture} is damaged or cut short: take or copy it again.").format(picture=name))
