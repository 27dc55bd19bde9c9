"""The export, as a download. It is made as it is sent, so its size costs no memory."""

import asyncio
import logging
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from aiohttp import hdrs, web
from msgspec import Struct

from pegboard.common.errors import PegboardError
from pegboard.service.daemon import Daemon
from pegboard.store import games
from pegboard.store.checks import Depth
from pegboard.store.journal import Journal
from pegboard.store.transfer import taken
from pegboard.store.transfer.export import csv_chunks, json_chunks
from pegboard.web.limits import MAX_DOWNLOADS, STALLED_SECONDS
from pegboard.web.replies import read_query, refusal

log = logging.getLogger(__name__)

_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}
_BLOCK_BYTES = 64 * 1024


class _Export(Struct):
    format: Literal["json", "csv"] = "json"


def routes(board: Daemon, journal: Journal) -> list[web.RouteDef]:
    room = asyncio.Semaphore(MAX_DOWNLOADS)

    async def export(request: web.Request) -> web.StreamResponse:
        form = read_query(request, _Export).format
        if room.locked():
            return refusal(429, "Other downloads are under way: wait for one to end.")
        async with room:
            blocks = _blocks(journal, form, board.snapshot().settings.language)
            # One thread makes every block, and then lets go of the database, even if the client has gone.
            maker = ThreadPoolExecutor(1, "export")
            try:
                return await _send(request, form, blocks, maker)
            finally:
                maker.submit(blocks.close)
                maker.shutdown(wait=False)

    return [web.get("/page/export", export, allow_head=False)]


def _blocks(journal: Journal, form: str, language: str) -> Generator[bytes, None, None]:
    unsaved = journal.unsaved
    with journal.reading(Depth.WHOLE) as db:
        block = bytearray()
        for chunk in (
            csv_chunks(db, language, unsaved) if form == "csv" else json_chunks(db, journal.reports, unsaved)
        ):
            block += chunk
            if len(block) >= _BLOCK_BYTES:
                yield bytes(block)
                block.clear()
        if block:
            yield bytes(block)
        # This is only reached once the last block has been sent.
        if form == "json":
            taken.note(journal.folder, taken.Taken(journal.now(), games.count_ended(db)))


async def _send(
    request: web.Request, form: str, blocks: Generator[bytes, None, None], maker: ThreadPoolExecutor
) -> web.StreamResponse:
    async def next_block() -> bytes:
        return await asyncio.wrap_future(maker.submit(lambda: next(blocks, b"")))

    block = await next_block()
    disposition = f'attachment; filename="pegboard.{form}"'
    response = web.StreamResponse(
        headers={hdrs.CONTENT_TYPE: _TYPES[form], hdrs.CONTENT_DISPOSITION: disposition}
    )
    await response.prepare(request)
    try:
        while block:
            async with asyncio.timeout(STALLED_SECONDS):
                await response.write(block)
            block = await next_block()
    except Exception as error:
        # Hanging up is how a browser learns that half a backup is no backup.
        if isinstance(error, PegboardError | TimeoutError | ConnectionError):
            log.warning("A download was cut short. %s", error)
        else:
            log.exception("A download failed")
        if request.transport:
            request.transport.abort()
    return response
