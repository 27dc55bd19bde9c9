"""Reads one photograph, in the caller's process."""

from pathlib import Path

from pegboard.camera.values import Seen, check_deck, check_installed
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import speaking

MARKED_FORMATS = (".jpg", ".jpeg", ".png", ".webp")


def read_picture(picture: Path | bytes, deck: str = "en", *, mark: Path | None = None) -> tuple[Seen, ...]:
    """The cards in a JPEG, PNG or WebP, from left to right. `mark` is a file for a copy that shows them."""
    check_deck(deck)
    check_installed()
    if mark and mark.suffix.lower() not in MARKED_FORMATS:
        raise PegboardError(f"Cannot save a picture as {mark}: end its name with .jpg, .png or .webp.")
    from pegboard.camera.pictures import MEGAPIXELS, bytes_of, open_picture

    data, name = (picture, "The picture") if isinstance(picture, bytes) else (bytes_of(picture), str(picture))
    # A command's error lines are English, whatever its report is in.
    with speaking("en"):
        pixels = open_picture(data, name, limits=MEGAPIXELS)

    # Only now, so that a refusal does not wait for numpy.
    from pegboard.camera.marks import marked
    from pegboard.camera.reader.read import read, seen

    found = read(pixels, deck).found
    if mark:
        try:
            marked(pixels, found).save(mark)
        except OSError as error:
            raise PegboardError(
                f"Cannot save {mark}: {error.strerror or error}. Choose another place."
            ) from error
    return tuple(seen(each, pixels.size) for each in found)
