"""The routes for pictures: a browser's frames, a phone's photograph, and aiming. No picture is stored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from msgspec import UNSET, Struct, UnsetType, to_builtins

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.picture_faults import picture_faults
from pegboard.service.daemon import Daemon
from pegboard.settings.camera import LEAST_SPAN, OFF, camera_name, too_small
from pegboard.web.replies import FILE_TYPE, Refused, Routes, done, read_body, read_bytes

FRAME, PHOTOGRAPH = "frame", "photograph"
MOST_BYTES = {FRAME: 2 << 20, PHOTOGRAPH: 20 << 20}
UPLOAD_SECONDS = {FRAME: 5.0, PHOTOGRAPH: 60.0}


class _Aim(Struct, forbid_unknown_fields=True):
    region: tuple[int, int, int, int] | UnsetType = UNSET
    deck: str | UnsetType = UNSET


def described(board: Daemon) -> object:
    """What the page is told of the board's cameras."""
    own = board.snapshot().settings.camera
    return {
        "sight": board.sight,
        "fixed": own.on and not own.automatic,
        "own": own.on,
        "use": own.use,
        "found": {each: camera_name(each) for each in board.cameras_found if own.automatic},
        "region": own.region,
        "deck": own.deck,
    }


def add_routes(routes: Routes, board: Daemon) -> None:
    turns = {kind: asyncio.Lock() for kind in MOST_BYTES}
    sending: str | None = None

    @asynccontextmanager
    async def picture_in(request: web.Request, kind: str) -> AsyncIterator[bytes]:
        """One of each kind at a time, since a Pi Zero has no memory for more."""
        most = MOST_BYTES[kind]
        text = _("That picture is larger than {megabytes} MB. Send a smaller one.")
        too_large = Refused(413, text.format(megabytes=most >> 20))
        if (request.content_length or 0) > most:
            raise too_large
        if turns[kind].locked():
            raise Refused(429, _("The board is reading another picture. Try again in a moment."))
        async with turns[kind]:
            try:
                yield await read_bytes(request.clone(client_max_size=most), FILE_TYPE, UPLOAD_SECONDS[kind])
            except web.HTTPRequestEntityTooLarge as error:
                raise too_large from error

    @routes.post("/page/camera/frame", reads_body=True)
    async def frame(request: web.Request, page: str = "", first: bool = False) -> None:
        """A page's `first` frame takes over from any other page's camera."""
        nonlocal sending
        # Two cameras' frames, taken in turn, would be a table on which nothing stays.
        taken = page != sending and board.sight == "looking" and not first
        if taken or board.snapshot().settings.camera.on:
            raise Refused(409, _("Another camera is looking at the table now."))
        sending = page
        async with picture_in(request, FRAME) as picture:
            if sending == page:
                board.camera().frame(picture)

    @routes.post("/page/camera/stop")
    async def stop(page: str = "", lost: bool = False) -> None:
        """A camera is `lost` if it stops without having been asked to."""
        nonlocal sending
        if page == sending:
            sending = page if lost else None
            board.camera().no_more_frames(lost=lost)

    @routes.post("/page/camera/use")
    async def use(camera: str) -> None:
        if camera not in (OFF, *board.cameras_found):
            raise PegboardError(_("That camera is not plugged in. Choose another."))
        asked = tuple(dict.fromkeys((*board.snapshot().settings.camera.asked, *board.cameras_found)))
        await done(board.choose({"camera.use": camera, "camera.asked": asked}))

    @routes.post("/page/camera/photograph", reads_body=True)
    async def photograph(request: web.Request) -> object:
        async with picture_in(request, PHOTOGRAPH) as picture:
            try:
                seen = await done(board.camera().photograph(picture))
            except PegboardError as error:
                raise PegboardError(_("No cards were read. {reason}").format(reason=error)) from error
        return {"cards": [str(each.card) for each in seen]}

    @routes.get("/page/camera/preview")
    async def preview() -> object:
        # A camera that is not there yet is no error while aiming: the page says why, and keeps asking.
        try:
            shown = await done(board.camera().preview())
        except PegboardError as error:
            return {"missing": str(error)}
        return {"jpeg": shown.jpeg, "faults": [" ".join(picture_faults()[each]) for each in shown.faults]}

    @routes.post("/page/camera/aim", reads_body=True)
    async def aim(request: web.Request) -> None:
        asked = await read_body(request, _Aim)
        if asked.region and too_small(asked.region):
            text = _("Make Right at least {span} more than Left, and Bottom at least {span} more than Top.")
            raise PegboardError(text.format(span=LEAST_SPAN))
        await done(board.choose({f"camera.{name}": value for name, value in to_builtins(asked).items()}))
