"""The camera's settings."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Literal

from msgspec import Meta

from pegboard.common.i18n import _
from pegboard.common.value import Value
from pegboard_engine.errors import RulesError

AUTO, OFF = "auto", "off"
WEBCAMS = Path("/dev/v4l/by-id")
LEAST_SPAN = 10
_LONGEST_NAME = 22
Percent = Annotated[int, Meta(ge=0, le=100)]
Found = Annotated[str, Meta(pattern=r"^(off|pi|usb-[^/]{1,250})$", description='"off", "pi" or "usb-…"')]


def reader_installed() -> bool:
    return find_spec("onnxruntime") is not None


def too_small(region: Sequence[int]) -> bool:
    left, top, right, bottom = region
    return min(right - left, bottom - top) < LEAST_SPAN


def camera_name(found: str) -> str:
    """What a player would call a camera that was found."""
    if found == "pi":
        return _("Raspberry Pi camera")
    # udev joins the maker, the model and any serial number. Where it has no name, it gives four digits.
    words = found.removeprefix("usb-").removesuffix("-video-index0").split("_")
    named = [word for word in words if word and not re.fullmatch(r"[0-9a-f]{4}|(SN)?[0-9A-F]{6,}", word)]
    return shorten(" ".join(dict.fromkeys(named)), _LONGEST_NAME, placeholder="") or _("USB webcam")


class Camera(Value):
    source: Annotated[str, Meta(min_length=1, max_length=1024)] = AUTO
    """Or `off`, `pi`, `usb`, a video device or a video file. `auto` asks about each camera that it finds."""
    use: Found = OFF
    """With `auto`, the camera that was chosen: `pi`, or a webcam's name in `WEBCAMS`."""
    asked: tuple[str, ...] = ()
    """With `auto`, the cameras that the board has already asked about."""
    deck: Literal["auto", "en", "fr", "nl", "de"] = "auto"
    """The letters on the court cards. `auto` follows the language."""
    region: Annotated[tuple[Percent, ...], Meta(min_length=4, max_length=4)] = (0, 0, 100, 100)
    """The left, top, right and bottom of the part of the picture that counts, in percent."""

    def __post_init__(self) -> None:
        if too_small(self.region):
            raise RulesError(
                f"{{region}} is too small: give left, top, right and bottom in percent, "
                f"at least {LEAST_SPAN} apart.",
                region=self.region,
            )

    @property
    def automatic(self) -> bool:
        return self.source.lower() == AUTO

    @property
    def on(self) -> bool:
        return self.name != OFF

    @property
    def name(self) -> str:
        """The source, as the reader knows it. Only a file's name keeps its capitals."""
        if self.automatic:
            return self.use if self.use in (OFF, "pi") else str(WEBCAMS / self.use)
        return self.source.lower() if self.source.lower() in (OFF, "pi", "usb") else self.source

    @property
    def shares(self) -> tuple[float, ...]:
        """The region, from 0 to 1."""
        return tuple(percent / 100 for percent in self.region)
