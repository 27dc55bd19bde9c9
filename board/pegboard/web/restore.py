"""A backup or a spreadsheet, from the page: it is sent and summed up, and added once that is confirmed."""

import asyncio
import contextlib
import errno
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from typing import IO, Any

from aiohttp import web
from msgspec.structs import asdict

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.games.rehearsal import rehearsal
from pegboard.service import restoring
from pegboard.service.daemon import Daemon
from pegboard.service.differences import in_words
from pegboard.store.transfer.dates import Order, TwoWaysError
from pegboard.store.transfer.opening import MAX_BYTES, source_in
from pegboard.store.transfer.restore import Imported, preview
from pegboard.store.transfer.source import ForeignError, NewerError, Source
from pegboard.web.limits import STALLED_SECONDS
from pegboard.web.past import from_the_store
from pegboard.web.replies import FILE_TYPE, Refused, Routes, reply

_KEPT_SECONDS = 900.0
"""How long a backup waits to be confirmed."""
_ROOM_PER_BYTE = 5
"""The upload, the database's log, the database and the second copy."""
_MAX_NAMED = 20


def add_routes(routes: Routes, board: Daemon) -> None:
    restore = _Restore(board)
    routes.post("/page/restore", reads_body=True)(restore.upload)
    routes.get("/page/restore/progress")(restore.progress)
    routes.post("/page/restore/confirm")(restore.confirm)
    routes.post("/page/restore/cancel")(restore.cancel)


class _Restore:
    """One backup at a time. It is held in a file with no name, which a kill cannot leave behind."""

    def __init__(self, board: Daemon) -> None:
        self._board, self._journal = board, board.journal
        self._source = Source()
        self._waiting: dict[str, IO[bytes]] = {}
        """The source's file, by the id that confirms it."""
        self._working = asyncio.Lock()

    async def upload(self, request: web.Request, dates: Order | None = None) -> object:
        # As with JSON, a form on another site cannot send this type without asking first.
        if request.headers.get("Content-Type") != FILE_TYPE:
            raise PegboardError(f"Send the backup with Content-Type: {FILE_TYPE}.")
        if request.content_length is None:
            raise Refused(411, "Send the backup with its Content-Length.")
        if request.content_length > MAX_BYTES:
            raise Refused(413, f"That request is past the limit of {MAX_BYTES} bytes.")
        async with self._turn():
            self._drop(*self._waiting)
            self._source = Source()
            try:
                with _in_plain_words(), contextlib.ExitStack() as unless_it_reads:
                    file = unless_it_reads.enter_context(self._new_file(request.content_length))
                    while block := await asyncio.wait_for(request.content.readany(), STALLED_SECONDS):
                        # A card can take seconds over one write, and the other pages must not wait for it.
                        await asyncio.to_thread(file.write, block)
                    report = await asyncio.to_thread(self._preview, file, dates)
                    unless_it_reads.pop_all()
            except TwoWaysError as error:
                question = _("The date {text} can be read two ways. Which is it?").format(text=error.text)
                return reply(
                    {"error": question, "dates": {k: it.date() for k, it in error.readings.items()}}, 400
                )
        self._waiting[id := secrets.token_hex(8)] = file
        asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._drop, id)
        return {"id": id, **self._summary(report)}

    async def progress(self) -> object:
        return {"share": self._source.share}

    async def confirm(self, id: str, take: dict[str, bool] | None = None) -> object:
        """`take` says whether to take the file's, by a difference's key. The rest go as the summary said."""
        async with self._turn():
            if id not in self._waiting:
                raise PegboardError(_("The board no longer has that file. Choose it again."))
            self._source.share = 0.0
            with from_the_store(_("The board could not save all of it. Is its storage full?")):
                adding = asyncio.to_thread(self._add, self._waiting.pop(id), self._source, take or {})
                return self._summary(await asyncio.shield(adding))

    async def cancel(self, id: str) -> None:
        self._drop(id)

    def _turn(self) -> asyncio.Lock:
        if self._working.locked():
            raise PegboardError(_("Another backup is being restored. Wait for it to end."))
        return self._working

    def _new_file(self, size: int) -> IO[bytes]:
        # Not the usual temporary folder, which on a Pi is in memory.
        folder = self._journal.folder or tempfile.gettempdir()
        if shutil.disk_usage(folder).free < _ROOM_PER_BYTE * size:
            raise OSError(errno.ENOSPC, "No room")
        return tempfile.TemporaryFile(dir=folder)

    def _drop(self, id: str = "") -> None:
        if id in self._waiting:
            self._waiting.pop(id).close()
            self._source = Source()

    def _preview(self, file: IO[bytes], order: Order | None) -> Imported:
        journal = self._journal
        self._source = source = source_in(file, "That file", order)
        rehearse = rehearsal(self._board.snapshot().settings, journal.choices())
        with journal.reading(whole=True) as db:
            return preview(db, source, journal.reports, rehearse)

    def _add(self, file: IO[bytes], source: Source, take: dict[str, bool]) -> Imported:
        """It goes on if the client hangs up."""
        with file:
            return restoring.add(
                self._journal,
                source,
                lambda: self._board.snapshot().settings,
                lambda job: self._board.restore(job).result(),
                lambda difference: take.get(difference.key, difference.taken),
            )

    def _summary(self, report: Imported) -> dict[str, Any]:
        settings = self._board.snapshot().settings
        return asdict(report) | {
            "differences": [asdict(one) | {"words": in_words(one, settings)} for one in report.differences],
            "left_out": report.left_out[:_MAX_NAMED],
            "damaged": len(report.left_out),
            "cut_short": any(part.kind == "rest" for part in report.left_out),
            "is_backup": self._source.is_backup,
        }


@contextlib.contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except ForeignError as error:
        said = _(
            "That file is not a Pegboard backup, nor a table of games. Save a table as CSV, "
            "with a header such as: Date, Ann score, Bo score."
        )
        raise PegboardError(said) from error
    except NewerError as error:
        raise PegboardError(_("That backup is from a newer Pegboard. Upgrade this board first.")) from error
    except (TimeoutError, ConnectionError, web.RequestPayloadError) as error:
        raise PegboardError(_("The file did not arrive whole. Try again.")) from error
    except OSError as error:
        raise PegboardError(_("The board has no room for that backup.")) from error
