"""The page's part about the machine itself: its version and, on a built board, its date and its Wi-Fi."""

import sys
import time
from functools import cache
from importlib import metadata
from pathlib import Path

from aiohttp import web

from pegboard.service.daemon import Daemon
from pegboard.service.machine import Machine
from pegboard.web.middleware import is_local
from pegboard.web.replies import Routes, done


def add_routes(routes: Routes, board: Daemon) -> None:
    if (machine := board.machine) is None:
        return

    @routes.post("/page/time")
    async def take_time(request: web.Request, now: float) -> None:
        # A browser on the Pi itself has only the Pi's own wrong time.
        if not is_local(request):
            started = now - time.monotonic()
            await done(board.on_loop(lambda: machine.clock.take(started + time.monotonic())))

    @routes.post("/page/wifi/scan")
    async def scan() -> None:
        await done(board.on_loop(lambda: machine.wifi().scan()))

    @routes.post("/page/wifi/join")
    async def join(name: str, password: str = "") -> None:
        await done(board.on_loop(lambda: machine.wifi().ask_to_join(name, password)))


@cache
def version() -> str:
    """With the commit's date and name, which the installer notes if it has a clone."""
    note = Path(sys.prefix, "commit")
    commit = note.read_text(encoding="utf-8").strip() if note.exists() else ""
    return metadata.version("pegboard") + (f" ({commit})" if commit else "")


def described(machine: Machine | None) -> object:
    part = {"version": version(), "built": bool(machine), "dated": not machine or machine.dated}
    return {**part, "wifi": status.described()} if machine and (status := machine.status) else part
