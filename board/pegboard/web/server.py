"""The web server, on a thread of its own so that no client can hold up a key."""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from aiohttp import web

from pegboard.common.errors import PegboardError
from pegboard.service.address import LOOPBACK
from pegboard.service.daemon import Daemon
from pegboard.web import camera, coach, download, files, limits, live, machine, names, past, playing, restore
from pegboard.web.home import Home
from pegboard.web.listener import Listener, cause_of
from pegboard.web.middleware import protect
from pegboard.web.replies import Routes

T = TypeVar("T")


def make_app(board: Daemon, home: Home) -> web.Application:
    app, routes = web.Application(client_max_size=limits.MAX_BODY_BYTES), Routes(files.routes())
    protect(app, board)
    for part in (live, playing, coach, camera, machine, names, past, download, restore):
        part.add_routes(routes, board)
    home.add_routes(routes)
    app.add_routes(routes)
    return app


class WebServer:
    """Once made it is the board's `page`, and serves at `url` until the board closes."""

    def __init__(self, board: Daemon) -> None:
        self._loop = asyncio.new_event_loop()
        # Statistics and the coach take turns on one worker, however many ask.
        self._loop.set_default_executor(ThreadPoolExecutor(1, "web-work"))
        self._home = Home(board)
        self._runner = web.AppRunner(
            make_app(board, self._home),
            access_log=None,
            # aiohttp logs a malformed request as it came, token and all. The middleware logs our failures.
            logger=logging.Logger("aiohttp", logging.CRITICAL + 1),
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=limits.IDLE_SECONDS,
            lingering_time=1,
            shutdown_timeout=0.2,
            max_headers=limits.MAX_HEADERS,
            max_line_size=limits.MAX_HEADER_BYTES,
            max_field_size=limits.MAX_HEADER_BYTES,
        )
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()
        port = board.snapshot().settings.web.port
        try:
            self._on_loop(self._start(port))
        except OSError as error:
            self.stop()
            raise PegboardError(
                f"Cannot serve the page on port {port}: {cause_of(error)}. "
                "Stop what uses that port, or choose another: --port N for `play`, or else --set web.port=N."
            ) from error
        self.url = f"http://{LOOPBACK}:{self._local.port}/"
        board.page = self

    @property
    def visited(self) -> bool:
        return self._home.visited

    def pair(self) -> str | None:
        return self._on_loop(self._home.pair())

    def shut_out_phones(self) -> None:
        self._on_loop(self._home.close())

    def stop(self) -> None:
        self._on_loop(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _on_loop(self, job: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _start(self, port: int) -> None:
        await self._runner.setup()
        assert self._runner.server
        self._local = Listener(self._runner.server, LOOPBACK, port)
        await self._local.open()
        await self._home.start(self._local)

    async def _stop(self) -> None:
        await self._home.close()
        self._local.close()
        await self._runner.cleanup()
