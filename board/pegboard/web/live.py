"""The WebSocket that keeps a page up to date, and brings the virtual board's keys in the order pressed.

A page says "seen" to each update, and gets no other until it has. So a slow phone skips to the newest
picture, and a stalled one holds a single update, never a queue, until it is hung up on.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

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
_MAX_MESSAGE_BYTES = 64
_MAX_KEYS_WAITING = 1000
# "wake" only lights a dark board. A card that is tapped is its rank's key, with its suit.
_KEYS: dict[str, tuple[Key, str | None] | None] = {"wake": None, **{key.value: (key, None) for key in Key}}
_KEYS |= {str(card): (RANK_KEYS[card.rank], card.suit) for card in DECK}


def add_routes(routes: Routes, board: Daemon) -> None:
    live = _Live(board)
    routes.append(web.get("/page/live", live.serve, allow_head=False))

    @routes.post("/page/live")
    async def poll(key: str | None = None) -> object:
        """Every part at once, after any key, for a browser that refuses the socket."""
        if key:
            if not board.virtual:
                raise PegboardError("A built board takes no keys from the page: use its pad.")
            if key not in _KEYS:
                raise PegboardError(f"There is no key {key[:20]!r}.")
            await live.take(key)
        return {"parts": {**live.parts.now(), "used": False}}


class _Line(web.WebSocketResponse):
    """The socket to one page."""

    def __init__(self) -> None:
        super().__init__(compress=False, max_msg_size=_MAX_MESSAGE_BYTES, timeout=1)
        self.stale, self.seen = asyncio.Event(), asyncio.Event()
        self.pressed = asyncio.Queue[str](_MAX_KEYS_WAITING)

    async def say(self, **message: object) -> None:
        await self.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)


class _Live:
    def __init__(self, board: Daemon) -> None:
        self.parts = Parts(board)
        self._board = board
        self._lines: set[_Line] = set()
        self._last_used: _Line | None = None
        self._told_of = board.snapshot()
        self._next_frame_at = 0.0
        self._waking = False
        self._loop: asyncio.AbstractEventLoop
        board.watch(self._changed)

    async def serve(self, request: web.Request) -> _Line:
        async def run(side: Callable[[_Line], Awaitable[None]]) -> None:
            """If one side ends, so does the line, and the page opens a new one."""
            try:
                await side(line)
            except (TimeoutError, ConnectionError, PegboardError) as error:
                log.debug("A page's line ended: %r", error)
            except Exception:
                log.exception("Cannot keep a page up to date")
            if request.transport:
                request.transport.abort()

        self._loop, line = asyncio.get_running_loop(), _Line()
        await line.prepare(request)
        self._lines.add(line)
        tasks = [asyncio.create_task(run(side)) for side in (self._tell, self._press)]
        try:
            async for message in line:
                text = message.data if message.type is WSMsgType.TEXT else ""
                if text == SEEN and not line.seen.is_set():
                    line.seen.set()
                elif text in _KEYS and self._board.virtual:
                    await line.pressed.put(text)
                else:
                    await line.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self._lines.discard(line)
            for task in tasks:
                task.cancel()
        return line

    async def take(self, key: str) -> None:
        await done(self._board.press(*pressed) if (pressed := _KEYS[key]) else self._board.choose({}))

    async def _press(self, line: _Line) -> None:
        while True:
            key = await line.pressed.get()
            self._last_used = line
            await self.take(key)
            await line.say(pressed={"key": key, "state": self._board.snapshot().state})
            line.pressed.task_done()
            # The page that pressed is the device, so it does not wait for the others.
            line.stale.set()

    async def _tell(self, line: _Line) -> None:
        told: dict[str, object] = {}
        while True:
            # One tap may be several keys, and what lies between them is neither shown nor said.
            await line.pressed.join()
            line.stale.clear()
            line.seen.clear()
            # Unless asked, only the page on which the last key was pressed speaks.
            parts = {**self.parts.now(), "used": line is self._last_used}
            update = {name: part for name, part in parts.items() if told.get(name) is not part}
            told = parts
            async with asyncio.timeout(limits.STALLED_SECONDS):
                await line.say(update=update)
                await line.seen.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await line.stale.wait()

    def _changed(self) -> None:
        # This runs on the board's threads, between a key and its peg: it only leaves a note.
        if self._lines and not self._waking:
            self._waking = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, DEVICES_FIRST, self._wake)

    def _wake(self) -> None:
        snapshot, now = self._board.snapshot(), self._loop.time()
        if snapshot is self._told_of and now < self._next_frame_at:
            self._loop.call_later(DEVICES_FIRST, self._wake)
            return
        self._waking, self._told_of = False, snapshot
        self._next_frame_at = now if self._board.virtual else now + SECOND_SCREEN_GAP
        for line in self._lines:
            line.stale.set()
