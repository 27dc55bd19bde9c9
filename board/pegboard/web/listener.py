"""Listening on one address, and turning connections away past the limits."""

import asyncio
import errno
import os
import ssl
from typing import cast

from aiohttp import web

from pegboard.service.address import LOOPBACK
from pegboard.web import limits


class Listener:
    """The sockets on one address, for HTTP and perhaps HTTPS, and the connections that came in by them."""

    def __init__(self, http: web.Server, address: str, port: int) -> None:
        self.http, self.address, self.port = http, address, port
        self.secure_port: int | None = None
        self._sockets: list[asyncio.Server] = []
        self._peers: dict[asyncio.Transport, str] = {}
        self._closed = False

    async def open(self) -> None:
        self.port = await self._listen(self.port, None)

    async def open_secure(self, tls: ssl.SSLContext) -> None:
        """On the next port if that is free, so that a phone finds it again after a restart."""
        try:
            self.secure_port = await self._listen(self.port + 1, tls)
        except (OSError, OverflowError):
            self.secure_port = await self._listen(0, tls)

    @property
    def in_use(self) -> bool:
        return not all(transport.is_closing() for transport in self._peers)

    def close(self) -> None:
        """Stop listening, and hang up on everyone."""
        self._closed = True
        for socket in self._sockets:
            socket.close()
        for transport in self._peers:
            transport.abort()

    def admits(self, transport: asyncio.Transport) -> bool:
        # A client who has already hung up has no address.
        peer = (transport.get_extra_info("peername") or ("",))[0]
        staying = {other: theirs for other, theirs in self._peers.items() if not other.is_closing()}
        greedy = self.address != LOOPBACK and [*staying.values()].count(peer) >= limits.MAX_CONNECTIONS_EACH
        self._peers = staying | {transport: peer}
        return not (self._closed or greedy or len(staying) >= limits.MAX_CONNECTIONS)

    async def _listen(self, port: int, tls: ssl.SSLContext | None) -> int:
        loop = asyncio.get_running_loop()
        socket = await loop.create_server(lambda: _Arrival(self, tls), self.address, port)
        self._sockets.append(socket)
        port = int(socket.sockets[0].getsockname()[1])
        if self._closed:
            socket.close()
        return port


class _Arrival(asyncio.Protocol):
    """Counts a connection before any handshake, which may never end, and then hands it to aiohttp."""

    def __init__(self, listener: Listener, tls: ssl.SSLContext | None) -> None:
        self._listener, self._tls = listener, tls
        self._early = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        if not self._listener.admits(transport):
            transport.abort()
        elif self._tls:
            transport.pause_reading()
            self._handshake = asyncio.create_task(self._shake_hands(transport, self._tls))
        else:
            self._hand_over(transport)

    def data_received(self, data: bytes) -> None:
        # A request may come in the same packet as the end of the handshake.
        self._early += data

    async def _shake_hands(self, transport: asyncio.Transport, tls: ssl.SSLContext) -> None:
        try:
            secure = await asyncio.get_running_loop().start_tls(
                transport, self, tls, server_side=True, ssl_handshake_timeout=limits.HANDSHAKE_SECONDS
            )
        except OSError:
            return  # A browser hangs up like this before it shows its warning.
        if secure and not transport.is_closing():
            self._hand_over(secure).data_received(self._early)

    def _hand_over(self, transport: asyncio.Transport) -> web.RequestHandler:
        handler = self._listener.http()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        return handler


def cause_of(error: OSError) -> str:
    """Why a port cannot be listened on."""
    if error.errno == errno.EADDRINUSE:
        return "it is in use"
    return os.strerror(error.errno).lower() if error.errno else str(error)
