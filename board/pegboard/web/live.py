"""The WebSocket that keeps a page up to date, and brings the virtual board's keys in the order pressed.

A page says "seen" to each update, and gets no other until it has. So a slow phone skips to the newest
picture, and a stalled one holds a single update, never a queue, until it is hung up on.
"""

import asyncio
import logging
import math
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from pegboard.common.errors import PegboardError
from pegboard.common.keys import RANK_KEYS, Key
from pegboard.service.daemon import Daemon
from pegboard.web import limits
from pegboard.web.parts import Parts
from pegboard.web.replies import Routes, done
from pegboard_engine.cards import DECK

log = logging.getLogger(__name__)

SEEN = "seen"
DEVICES_FIRST = 0.02
"""Seconds that a change waits, so that pages are told after the devices have it and before the next key."""
SECOND_SCREEN_GAP = 0.2
"""Seconds between frames of a running peg, where there is a physical track to watch."""
HEARTBEAT = 10.0
"""With nothing to tell, an empty update goes this often, so that both ends notice a dead line."""
# "wake" only lights a dark board. A card that is tapped is its rank's key, with its suit.
_KEYS: dict[str, tuple[Key, str | None] | None] = {"wake": None, **{key.value: (key, None) for key in Key}}
_KEYS |= {str(card): (RANK_KEYS[card.rank], card.suit) for card in DECK}


def add_routes(routes: Routes, board: Daemon) -> None:
    live = _Live(board)
    routes.append(web.get("/page/live", live.serve, allow_head=False))

    @routes.post("/page/live")
    async def poll(keys: str = "") -> object:
        """Every part at once, after any keys, for a browser that refuses the socket."""
        if keys:
            await live.press(keys)
        return {"parts": live.parts.now()}


class _Line(web.WebSocketResponse):
    """The socket to one page."""

    def __init__(self) -> None:
        super().__init__(compress=False, max_msg_size=limits.MAX_BODY_BYTES, timeout=1)
        self.stale, self.seen = asyncio.Event(), asyncio.Event()
        self.pressing = asyncio.Lock()
        self.taps = 0


class _Live:
    def __init__(self, board: Daemon) -> None:
        self.parts = Parts(board)
        self._board = board
        self._lines: set[_Line] = set()
        self._last_used: _Line | None = None
        self._told_of = board.snapshot()
        self._delay = math.inf
        """That of the timer which will next tell the pages."""
        self._timer: asyncio.TimerHandle | None = None
        self._loop: asyncio.AbstractEventLoop
        board.watch(self._changed)

    async def serve(self, request: web.Request) -> _Line:
        self._loop, line = asyncio.get_running_loop(), _Line()
        await line.prepare(request)
        self._lines.add(line)
        try:
            # If either side ends, so does the line, and the page opens a new one.
            async with asyncio.TaskGroup() as sides:
                telling = sides.create_task(self._tell(line))
                await self._listen(line)
                telling.cancel()
        except* (TimeoutError, ConnectionError, PegboardError) as errors:
            log.debug("A page's line ended: %r", errors)
        except* Exception:
            log.exception("Cannot keep a page up to date")
        finally:
            self._lines.discard(line)
            if request.transport:
                request.transport.abort()
        return line

    async def press(self, keys: str) -> None:
        """Those of one tap, with spaces between."""
        for key in keys.split(" "):
            if not self._board.virtual:
                raise PegboardError("A built board takes no keys from the page: use its pad.")
            if key not in _KEYS:
                raise PegboardError(f"There is no key {key[:20]!r}.")
            await done(self._board.press(*pressed) if (pressed := _KEYS[key]) else self._board.choose({}))

    async def _listen(self, line: _Line) -> None:
        async for message in line:
            if message.data == SEEN and not line.seen.is_set():
                line.seen.set()
                continue
            # What lies between the keys of one tap is neither shown nor said.
            async with line.pressing:
                await self.press(str(message.data))
            line.taps, self._last_used = line.taps + 1, line
            # The page that pressed is the device, so it does not wait for the others.
            line.stale.set()

    async def _tell(self, line: _Line) -> None:
        told: dict[str, object] = {}
        while True:
            async with line.pressing:
                line.stale.clear()
                line.seen.clear()
                # Unless asked, only the page on which the last key was pressed speaks.
                parts = {**self.parts.now(), "used": line is self._last_used}
            update = {name: part for name, part in parts.items() if told.get(name) is not part}
            told, message = parts, msgspec.json.encode({"update": update, "taps": line.taps})
            async with asyncio.timeout(limits.STALLED_SECONDS):
                await line.send_frame(message, WSMsgType.TEXT)
                await line.seen.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await line.stale.wait()

    def _changed(self) -> None:
        # This runs on the board's threads, between a key and its peg: it only leaves a note.
        only_pegs = self._board.snapshot() is self._told_of and not self._board.virtual
        delay = SECOND_SCREEN_GAP if only_pegs else DEVICES_FIRST
        if self._lines and delay < self._delay:
            self._delay = delay
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._wake_after, delay)

    def _wake_after(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(delay, self._wake)

    def _wake(self) -> None:
        self._delay, self._told_of = math.inf, self._board.snapshot()
        for line in self._lines:
            line.stale.set()
