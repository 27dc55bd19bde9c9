"""The export, as a download. It is made as it is sent, so its size costs no memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from aiohttp import hdrs, web

from pegboard.common.errors import PegboardError
from pegboard.service.daemon import Daemon
from pegboard.store import games
from pegboard.store.labels import moment
from pegboard.store.transfer import taken
from pegboard.store.transfer.export import csv_chunks, json_chunks
from pegboard.web.limits import MAX_DOWNLOADS, STALLED_SECONDS
from pegboard.web.replies import Refused, Routes

log = logging.getLogger(__name__)

_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}
BLOCK_BYTES = 64 * 1024


def add_routes(routes: Routes, board: Daemon) -> None:
    journal, room = board.journal, asyncio.Semaphore(MAX_DOWNLOADS)

    @routes.get("/page/backup")
    async def status() -> object:
        last, ended = taken.last(journal.folder), await asyncio.to_thread(journal.read, games.count_ended)
        at, since = (moment(last.at), max(0, ended - last.games)) if last else (None, ended)
        return {"taken": last is not None, "at": at, "games_since": since}

    @routes.get("/page/export", allow_head=False)  # A HEAD would count as a backup.
    async def export(request: web.Request, format: Literal["json", "csv"] = "json") -> object:
        if room.locked():
            raise Refused(429, "Other downloads are under way: wait for one to end.")
        async with room:
            blocks = _blocks(board, format)
            # One thread makes every block, and then lets go of the database, even if the client has gone.
            maker = ThreadPoolExecutor(1, "export")
            try:
                return await _send(
                    request, format, lambda: asyncio.wrap_future(maker.submit(next, blocks, b""))
                )
            finally:
                maker.submit(blocks.close)
                maker.shutdown(wait=False)


def _blocks(board: Daemon, form: str) -> Generator[bytes, None, None]:
    journal, language = board.journal, board.snapshot().settings.language
    unsaved, reports, block = journal.unsaved, journal.reports, b""
    with journal.reading(whole=True) as db:
        for chunk in (
            csv_chunks(db, language, unsaved) if form == "csv" else json_chunks(db, reports, unsaved)
        ):
            block += chunk
            if len(block) >= BLOCK_BYTES:
                yield block
                block = b""
        if block:
            yield block
        # This is only reached once the last block has been sent.
        if form == "json":
            taken.note(journal.folder, journal.now(), games.count_ended(db))
            board.edit(lambda: None)  # So that every page reads the date of the last backup again.


async def _send(request: web.Request, form: str, next_block: Callable[[], Awaitable[bytes]]) -> object:
    block, response = await next_block(), web.StreamResponse(headers={hdrs.CONTENT_TYPE: _TYPES[form]})
    response.headers[hdrs.CONTENT_DISPOSITION] = f'attachment; filename="pegboard.{form}"'
    await response.prepare(request)
    try:
        while block:
            await asyncio.wait_for(response.write(block), STALLED_SECONDS)
            block = await next_block()
    except Exception as error:
        expected = isinstance(error, PegboardError | TimeoutError | ConnectionError)
        log.warning("A download was cut short. %s", error, exc_info=not expected)
        # Hanging up is how a browser learns that half a backup is no backup.
        if request.transport:
            request.transport.abort()
    return response
