"""Telling what kind of file an import was given, and reading it as people have saved it."""

import contextlib
import io
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import IO

from pegboard.common import textfile
from pegboard.common.errors import PegboardError
from pegboard.store.game_type import AllReports
from pegboard.store.lines import LONGEST_LINE, lines_of
from pegboard.store.old_formats import ungarbled
from pegboard.store.transfer.backup import Backup
from pegboard.store.transfer.dates import Order
from pegboard.store.transfer.folder import NAME
from pegboard.store.transfer.source import ForeignError, Source
from pegboard.store.transfer.spreadsheet import Spreadsheet

MAX_BYTES, MAX_TABLE_BYTES = 500_000_000, 10_000_000
Reading = Callable[[], AbstractContextManager[Connection]] | None
"""Gives the board's games, among which a spreadsheet's must find their places. None takes only a backup."""
_REMARKS = "#", "//", "```"
"""Lines that a person has put around a backup."""
_NOT_ASCII = re.compile(r'(?<=")[^"\x80-\U0010ffff]*+[^"]+')
"""A string of JSON that has an accent or the like."""


@contextlib.contextmanager
def open_source(
    path: Path, reports: AllReports, reading: Reading, order: Order | None = None
) -> Iterator[Source]:
    with contextlib.ExitStack() as stack:
        try:
            if path.is_dir():
                source = _folder(path, reports)
            else:
                file: IO[bytes] = stack.enter_context(path.open("rb"))
                if not path.is_file():
                    # It is read more than once, which a pipe cannot be.
                    pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                    while file.tell() <= MAX_BYTES and file.write(pipe.read(65_536)):
                        pass
                source = source_in(file, str(path), reports, reading, order)
        except OSError as error:
            raise PegboardError(f"Cannot read {path}: {error.strerror}. Check the file's name.") from error
        yield source


def source_in(
    file: IO[bytes], name: str, reports: AllReports, reading: Reading, order: Order | None = None
) -> Source:
    if (size := file.seek(0, 2)) > MAX_BYTES:
        raise PegboardError(f"{name} is larger than the limit of {MAX_BYTES:,} bytes: is it the right file?")
    file.seek(0)
    start = file.read(65_536)
    file.seek(0)
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ForeignError(f"{name} is a workbook, or a ZIP file: save its games as CSV.")
    if re.match(rb"SQLite format 3|(games|notes)\t\d", start):
        raise ForeignError(
            f"{name} is a board's own file, not a backup: run `pegboard export --data FOLDER "
            "--output backup.json` on the folder that holds it, and import that."
        )
    if re.search(rb'\{\s*"\w+"\s*:', start.replace(b"\0", b"")):
        encoding = textfile.encoding_of(start[:4])
        text = io.TextIOWrapper(file, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
        return Backup(partial(_lines_in, text), name, reports, is_folder=False)
    if size > MAX_TABLE_BYTES or reading is None:
        raise ForeignError(
            f"{name} is no backup, and is past the limit of {MAX_TABLE_BYTES:,} bytes for a table."
        )
    with reading() as db:
        return Spreadsheet(file.read(), name, db, reports, order)


def _folder(path: Path, reports: AllReports) -> Source:
    # With any copies that a program for syncing has made. The board's own, the newest, comes last.
    files = sorted(path.glob(NAME.replace(".", "*.")), key=lambda file: (file.name == NAME, file.name))
    if not files:
        raise ForeignError(f"There is no {NAME} in {path}: give a backup folder, or a file.")
    return Backup(
        lambda: (line for file in files for line in lines_of(file)), str(path), reports, is_folder=True
    )


def _lines_in(text: IO[str]) -> Iterator[bytes]:
    """In UTF-8. Each is decoded by itself, so that one bad line spoils no other."""
    text.seek(0)
    for line in map(str.strip, iter(partial(text.readline, LONGEST_LINE), "")):
        if not line.isascii():
            with contextlib.suppress(PegboardError):
                line = textfile.decode(line.encode(errors="surrogateescape"), "")
            line = _NOT_ASCII.sub(lambda found: ungarbled(found[0]), line)
        if line and not line.startswith(_REMARKS):
            yield line.encode(errors="surrogateescape")
