"""The check of the camera: whether it gives a picture, what is wrong with that, and what it reads."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from pegboard.common.card_text import shown
from pegboard.common.errors import PegboardError
from pegboard.common.findings import Finding
from pegboard.common.i18n import _
from pegboard.common.picture_faults import picture_faults
from pegboard.devices.sensing import ok
from pegboard.doctor.checkup import Checkup

if TYPE_CHECKING:
    from pegboard.camera import Camera, Preview

FIRST_PICTURE_SECONDS = 60.0
SETTLING_SECONDS = 3.0
"""For the exposure and the focus, and for the first reading."""


def check_camera(checkup: Checkup) -> Iterator[Finding]:
    settings = checkup.settings
    if not settings.camera.on:
        yield Finding("skipped", _("No camera is in use. Plug one in, and say yes when the board asks."))
        return
    from pegboard.camera import Camera, Region  # A board with no camera never loads it.

    losses: SimpleQueue[str] = SimpleQueue()
    try:
        camera = Camera(
            settings.camera.name,
            on_cards=lambda cards: None,
            on_lost=losses.put,
            on_back=lambda: None,
            deck=settings.deck,
            region=Region(*settings.camera.shares),
        )
        with closing(camera):
            preview = _settled(camera, losses)
    except PegboardError as error:
        yield Finding("fault", _("The camera gives no picture."), "no-camera", str(error))
        return
    yield ok(_("The camera gives a picture."))
    for fault in preview.faults:
        cause, cure = picture_faults()[fault]
        yield Finding("fault", cause, f"picture-{fault}", cure)
    if cards := shown(each.card for each in preview.cards):
        yield ok(_("It reads these cards: {cards}.").format(cards=cards))
    else:
        yield Finding("skipped", _("It reads no cards. Lay some under it, and test it again."))


def _settled(camera: "Camera", losses: SimpleQueue[str]) -> "Preview":
    give_up, settled = time.monotonic() + FIRST_PICTURE_SECONDS, None
    while True:
        with suppress(Empty):
            raise PegboardError(losses.get(timeout=0.2))
        try:
            preview = camera.preview().result()
        except PegboardError:
            if time.monotonic() > give_up:
                raise
            continue
        settled = settled or time.monotonic() + SETTLING_SECONDS
        if time.monotonic() > settled or (preview.cards and not preview.faults):
            return preview
