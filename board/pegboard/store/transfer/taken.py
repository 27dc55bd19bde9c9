"""When a backup last left the card. It has its own file, since an export must not write to the database."""

import contextlib
import zlib
from pathlib import Path

import msgspec

from pegboard.common.value import Value
from pegboard.store.database import create

NAME = "last-backup.txt"


class Taken(Value):
    at: int | None
    games: int
    """How many games had ended by then."""


def note(folder: Path | None, at: int | None, games: int) -> None:
    """A disk that will not take this is no reason to fail a backup."""
    if folder:
        text = msgspec.json.encode(Taken(at, games))
        with contextlib.suppress(OSError):
            create(folder / NAME)
            (folder / NAME).write_bytes(b"%s %08x\n" % (text, zlib.crc32(text)))


def last(folder: Path | None) -> Taken | None:
    """If the file is damaged, the board errs towards asking for another backup."""
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        text, checksum = (folder / NAME).read_bytes().split() if folder else []
        if int(checksum, 16) == zlib.crc32(text):
            return msgspec.json.decode(text, type=Taken)
    return None
