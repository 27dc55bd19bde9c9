"""Serving the home network while phones are let in, over HTTPS too once a phone is the camera."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import web

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.service import address
from pegboard.service.daemon import Daemon
from pegboard.web import certificate
from pegboard.web.listener import Listener, cause_of
from pegboard.web.middleware import COOKIE, is_local
from pegboard.web.replies import Routes, done

log = logging.getLogger(__name__)

LOOK_FOR_NETWORK_EVERY = 10.0


class Home:
    def __init__(self, board: Daemon) -> None:
        self._board = board
        self._listener: Listener | None = None
        self._following: asyncio.Task[None] | None = None
        self._securing = asyncio.Lock()
        self._complaint = ""

    @property
    def visited(self) -> bool:
        return (listener := self._listener) is not None and listener.in_use

    async def start(self, local: Listener) -> None:
        self._local = local
        if self._board.snapshot().settings.web.network:
            await self._open()
            self._following = asyncio.create_task(self._follow())

    async def pair(self) -> str | None:
        await self._open()
        if not (listener := self._listener):
            return None
        self._following = self._following or asyncio.create_task(self._follow())
        return f"http://{listener.address}:{listener.port}/P/{self._board.pairings.invite()}"

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
        if self._listener:
            self._listener.close()
        self._following = self._listener = None

    def add_routes(self, routes: Routes) -> None:
        """The two steps that make a phone the camera: a code that pairs it, and the way on to HTTPS."""

        @routes.post("/page/camera/invite")
        async def invite(request: web.Request) -> object:
            import segno

            if not is_local(request):
                raise PegboardError("A phone cannot let another in: pair it from the board's menu.")
            if (link := await self.pair()) is None:
                raise PegboardError(_("This computer is on no home network. Join it to the phone's Wi-Fi."))
            await done(self._board.choose({"web.network": True}))
            # A browser keeps this part of an address through the redirect that follows pairing.
            link += "#camera/phone"
            return {"address": link, "code": [list(row) for row in segno.make_qr(link).matrix_iter()]}

        @routes.post("/page/camera/secure")
        async def secure(request: web.Request) -> object:
            if is_local(request):
                raise PegboardError("This machine needs no HTTPS: its browser gives the page a camera.")
            origin = await self._open_secure()
            return {"address": f"{origin}/P/{self._board.pairings.carry(request.cookies[COOKIE])}"}

    async def _follow(self) -> None:
        # Wi-Fi often comes up after the board does, and a router may hand out a new address.
        while True:
            await asyncio.sleep(LOOK_FOR_NETWORK_EVERY)
            await self._open()

    async def _open(self) -> None:
        host, folder = address.home_address(), self._board.journal.folder
        if self._listener:
            if self._listener.address == host:
                return
            self._listener.close()
        self._listener = Listener(self._local.http, host, self._local.port) if host else None
        if not self._listener:
            return
        try:
            await self._listener.open()
        except OSError as error:
            complaint = f"Phones cannot reach {host}, port {self._local.port}: {cause_of(error)}."
            if complaint != self._complaint:
                log.warning("%s", complaint)
            self._listener, self._complaint = None, complaint
        # A phone that was the camera before a restart is waiting to be it again.
        if folder and (folder / certificate.FILE_NAME).exists():
            with suppress(PegboardError):
                await self._open_secure()

    async def _open_secure(self) -> str:
        listener, folder = self._listener, self._board.journal.folder
        if not (listener and folder):
            raise PegboardError("HTTPS needs a home network, and a folder for its certificate.")
        try:
            async with self._securing:
                if listener.secure_port is None:
                    tls = await asyncio.to_thread(certificate.server_context, folder, listener.address)
                    await listener.open_secure(tls)
        except (OSError, ImportError) as error:
            log.warning("A phone cannot be the camera, as HTTPS does not start: %s.", error)
            raise PegboardError(_("The board could not do that. Try again, or restart the board.")) from error
        return f"https://{listener.address}:{listener.secure_port}"
