"""Telling what kind of file an import was given, and reading it as people have saved it."""

import contextlib
import io
import json
import re
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from pegboard.common import textfile
from pegboard.common.errors import PegboardError
from pegboard.store.database import FILE
from pegboard.store.lines import LONGEST_LINE, lines_of
from pegboard.store.old_formats import ungarbled
from pegboard.store.transfer.backup import Backup
from pegboard.store.transfer.dates import Order
from pegboard.store.transfer.folder import NAME
from pegboard.store.transfer.source import ForeignError, Source
from pegboard.store.transfer.spreadsheet import Spreadsheet

MAX_BYTES, MAX_TABLE_BYTES = 500_000_000, 10_000_000
_REMARKS = "#", "//", "```"
"""Lines that a person has put around a backup."""
_LOOSE_ACCENT = re.compile(r"\\u03[0-6]")
_NOT_PLAIN = re.compile(r'"[^"\\\x80-\U0010ffff]*+(?:\\.|[^"\\])+"')
"""A string of JSON that has an escape, an accent or the like."""


@contextlib.contextmanager
def open_source(path: Path, order: Order | None = None) -> Iterator[Source]:
    with contextlib.ExitStack() as stack:
        try:
            if path.is_dir():
                source = _folder(path)
            else:
                file: IO[bytes] = stack.enter_context(path.open("rb"))
                if not path.is_file():
                    # It is read more than once, which a pipe cannot be.
                    pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                    while file.tell() <= MAX_BYTES and (block := pipe.read(65_536)):
                        file.write(block)
                source = source_in(file, str(path), order)
        except OSError as error:
            raise PegboardError(f"Cannot read {path}: {error.strerror}. Check the file's name.") from error
        yield source


def source_in(file: IO[bytes], name: str, order: Order | None = None) -> Source:
    if backup := backup_in(file, name):
        return backup
    if len(data := file.read(MAX_TABLE_BYTES + 1)) > MAX_TABLE_BYTES:
        raise ForeignError(f"{name} is no backup, and is past a table's limit of {MAX_TABLE_BYTES:,} bytes.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise ForeignError(f"{name} is a workbook, or a ZIP file: save its games as CSV.")
    return Spreadsheet(data, name, order)


def backup_in(file: IO[bytes], name: str) -> Backup | None:
    """None if it is not JSON."""
    if (size := file.seek(0, 2)) > MAX_BYTES:
        raise PegboardError(f"{name} is larger than the limit of {MAX_BYTES:,} bytes: is it the right file?")
    file.seek(0)
    start = file.read(65_536)
    file.seek(0)
    if re.match(rb"SQLite format 3|(games|notes)\t\d", start):
        raise _boards_own(name)
    if not re.search(rb'\{\s*"\w+"\s*:', start.replace(b"\0", b"")):
        return None
    return Backup(partial(_lines_in, file, textfile.encoding_of(start[:4])), size, name)


def _folder(path: Path) -> Source:
    # With any copies that a program for syncing has made. The board's own, the newest, comes last.
    files = sorted(path.glob(NAME.replace(".", "*.")), key=lambda file: (file.name == NAME, file.name))
    if not files and (path / FILE).exists():
        raise _boards_own(str(path / FILE))
    if not files:
        raise ForeignError(f"There is no {NAME} in {path}: give a backup folder, or a file.")
    size = sum(file.stat().st_size for file in files)
    return Backup(lambda: chain.from_iterable(map(lines_of, files)), size, str(path), is_folder=True)


def _boards_own(name: str) -> ForeignError:
    return ForeignError(
        f"{name} is a board's own file, not a backup: run `pegboard export --data FOLDER "
        "--output backup.json` on the folder that holds it, and import that."
    )


def _lines_in(file: IO[bytes], encoding: str) -> Iterator[bytes]:
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
    try:
        for line in map(str.strip, iter(partial(text.readline, LONGEST_LINE), "")):
            if line and not line.startswith(_REMARKS):
                yield _as_written(line).encode(errors="surrogateescape")
    finally:
        if not file.closed:
            text.detach()  # It would close the file.


def _as_written(line: str) -> str:
    """In ASCII, as the board writes it. Each line is decoded by itself, so a bad one spoils no other."""
    if not line.isascii() or _LOOSE_ACCENT.search(line):
        with contextlib.suppress(PegboardError, ValueError):
            line = textfile.decode(line.encode(errors="surrogateescape"), "")
            line = _NOT_PLAIN.sub(lambda found: json.dumps(ungarbled(json.loads(found[0]))), line)
    return line
