"""A backup or a spreadsheet, from the page: it is sent and summed up, and added once that is confirmed."""

import asyncio
import contextlib
import errno
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import IO, Any

from aiohttp import web
from msgspec import Struct

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.games.rehearsal import KNOWN
from pegboard.service import restoring
from pegboard.service.daemon import Daemon
from pegboard.store import games
from pegboard.store.checks import Depth
from pegboard.store.journal import Journal
from pegboard.store.labels import moment
from pegboard.store.transfer import taken
from pegboard.store.transfer.backup import MAX_BYTES, NewerBackupError, NotABackupError
from pegboard.store.transfer.columns import NotATableError
from pegboard.store.transfer.dates import Order, TwoWaysError
from pegboard.store.transfer.opening import source_in
from pegboard.store.transfer.restore import Imported
from pegboard.store.transfer.source import Source
from pegboard.web.backup_words import in_words
from pegboard.web.limits import STALLED_SECONDS
from pegboard.web.refusals import from_the_store
from pegboard.web.replies import read_body, read_query, refusal, reply

KEPT_SECONDS = 900.0
"""How long a backup waits to be confirmed."""
_ROOM_PER_BYTE = 5
"""The upload, the database's log, the database and the second copy."""
_MAX_NAMED = 20


class _Dates(Struct):
    dates: Order | None = None


class _Confirm(Struct):
    id: str
    take: dict[str, bool] = {}
    """Whether to take the file's, by the key of a difference. Those not named go as the summary said."""


@dataclass(slots=True)
class _Upload:
    id: str
    file: IO[bytes]
    source: Source | None = None
    confirmed: bool = False
    """The import goes on if the client hangs up, so the file is then its to close."""


def routes(board: Daemon, journal: Journal) -> list[web.RouteDef]:
    restore = _Restore(board, journal)
    return [
        web.get("/page/backup", restore.status),
        web.post("/page/restore", restore.upload),
        web.get("/page/restore/progress", restore.progress),
        web.post("/page/restore/confirm", restore.confirm),
        web.post("/page/restore/cancel", restore.cancel),
    ]


class _Restore:
    """One backup at a time. It is held in a file with no name, which a kill cannot leave behind."""

    def __init__(self, board: Daemon, journal: Journal) -> None:
        self._board, self._journal = board, journal
        self._held: _Upload | None = None
        self._working = False

    async def status(self, _request: web.Request) -> web.Response:
        def read() -> dict[str, Any]:
            last = taken.last(self._journal.folder)
            with self._journal.reading(Depth.NEWEST) as db:
                since = max(0, games.count_ended(db) - (last.games if last else 0))
            at = moment(last.at) if last else None
            return {"taken": last is not None, "at": at, "games_since": since, "most_bytes": MAX_BYTES}

        return reply(await asyncio.to_thread(read))

    async def progress(self, _request: web.Request) -> web.Response:
        source = self._held.source if self._held else None
        return reply({"share": source.share if source else 0})

    async def upload(self, request: web.Request) -> web.Response:
        # As with JSON, a form on another site cannot send this type without asking first.
        if request.headers.get("Content-Type") != "application/octet-stream":
            raise PegboardError("Send the backup with Content-Type: application/octet-stream.")
        if request.content_length is None:
            return refusal(411, "Send the backup with its Content-Length.")
        if request.content_length > MAX_BYTES:
            return refusal(413, f"That request is past the limit of {MAX_BYTES} bytes.")
        order = read_query(request, _Dates).dates
        with self._turn():
            self._drop(self._held)
            try:
                self._held = held = _Upload(secrets.token_hex(8), self._new_file(request.content_length))
                await _receive(request, held.file)
                report = await asyncio.to_thread(self._preview, held, order)
            except TwoWaysError as error:
                self._drop(self._held)
                question = _("The date {text} can be read two ways. Which is it?").format(text=error.text)
                ways = {way: f"{day:%Y-%m-%d}" for way, day in error.readings.items()}
                return web.json_response({"error": question, "dates": ways}, status=400)
            except BaseException as error:
                self._drop(self._held)
                if said := _in_plain_words(error):
                    raise PegboardError(said) from error
                raise
        asyncio.get_running_loop().call_later(KEPT_SECONDS, self._drop, held)
        return reply({"id": held.id, **self._summary(held, report)})

    async def confirm(self, request: web.Request) -> web.Response:
        asked = await read_body(request, _Confirm)
        with self._turn():
            held = self._held
            if held is None or held.source is None or held.id != asked.id:
                raise PegboardError(_("The board no longer has that file. Choose it again."))
            held.confirmed, held.source.share = True, 0.0
            try:
                with from_the_store(_("The board could not save all of it. Is its storage full?")):
                    return reply(self._summary(held, await asyncio.to_thread(self._add, held, asked.take)))
            finally:
                self._drop(held)

    async def cancel(self, request: web.Request) -> web.Response:
        asked = await read_body(request, _Confirm)
        if self._held and self._held.id == asked.id and not self._working:
            self._drop(self._held)
        return reply({})

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        if self._working:
            raise PegboardError(_("Another backup is being restored. Wait for it to end."))
        self._working = True
        try:
            yield
        finally:
            self._working = False

    def _new_file(self, size: int) -> IO[bytes]:
        # Not the usual temporary folder, which on a Pi is in memory.
        folder = self._journal.folder or tempfile.gettempdir()
        if shutil.disk_usage(folder).free < _ROOM_PER_BYTE * size:
            raise OSError(errno.ENOSPC, "No room")
        return tempfile.TemporaryFile(dir=folder)

    def _drop(self, upload: _Upload | None) -> None:
        if upload is not None and upload is self._held:
            self._held = None
            if not upload.confirmed:
                with contextlib.suppress(OSError):
                    upload.file.close()

    def _preview(self, upload: _Upload, order: Order | None) -> Imported:
        upload.source = source_in(upload.file, "That file", KNOWN, self._journal.reading, order)
        return restoring.preview(self._journal, upload.source, self._board.snapshot().settings)

    def _add(self, upload: _Upload, take: dict[str, bool]) -> Imported:
        assert upload.source is not None
        with upload.file:
            return restoring.add(
                self._journal,
                upload.source,
                lambda: self._board.snapshot().settings,
                lambda job: self._board.restore(job).result(),
                lambda difference: take.get(difference.key, difference.taken),
            )

    def _summary(self, upload: _Upload, report: Imported) -> dict[str, Any]:
        settings = self._board.snapshot().settings
        return asdict(report) | {
            "differences": [asdict(one) | {"words": in_words(one, settings)} for one in report.differences],
            "left_out": report.left_out[:_MAX_NAMED],
            "damaged": len(report.left_out),
            "cut_short": any(part.kind == "rest" for part in report.left_out),
            "is_backup": bool(upload.source and upload.source.is_backup),
        }


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    while True:
        async with asyncio.timeout(STALLED_SECONDS):
            block = await request.content.readany()
        if not block:
            return
        # A card can take seconds over one write, and the other pages must not wait for it.
        await asyncio.to_thread(file.write, block)


def _in_plain_words(error: BaseException) -> str | None:
    match error:
        case NotABackupError():
            return _("That file is not a Pegboard backup. Choose the one called pegboard.json.")
        case NotATableError():
            return _(
                "That file is not a Pegboard backup, nor a table of games. Save a table as CSV, "
                "with a header such as: Date, Ann score, Bo score."
            )
        case NewerBackupError():
            return _("That backup is from a newer Pegboard. Upgrade this board first.")
        case TimeoutError() | ConnectionError() | web.RequestPayloadError():
            return _("The file did not arrive whole. Try again.")
        case OSError():
            return _("The board has no room for that backup.")
    return None
