"""The second copy: a file that only grows, and a small one for the open games. See docs/storage.md."""

import contextlib
import itertools
import os
import threading
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pegboard.store.board_state import Recent
from pegboard.store.database import create, size_of, stamp, sync_folder
from pegboard.store.format import Game, Head, head_line, is_sound, line_of
from pegboard.store.play import DamageError

COPY, LATEST = "games.copy", "games.latest"
DELAY = 0.2
"""Seconds from a commit to its copy: the screen and the pegs go first."""
_BLOCK = 65_536


class CopyDamageError(DamageError):
    """The second copy is not whole."""


class Mark(Struct, frozen=True):
    """The last line of LATEST, which says what both files should hold."""

    serial: int = 0
    """The commit of the database that they are a copy of."""
    size: int = 0
    crc: int = 0
    """The checksum of the first `size` bytes of COPY."""
    lengths: dict[str, int] = {}
    """How many steps each open game has."""
    above: int = 0
    """The checksum of the lines above it."""


class Latest(NamedTuple):
    mark: Mark
    lines: list[bytes]
    """The head, then the open games."""

    @property
    def head(self) -> Head:
        return msgspec.json.decode(self.lines[0], type=Head)

    @property
    def games(self) -> list[Game]:
        return [msgspec.json.decode(line, type=Game) for line in self.lines[1:]]

    @property
    def size(self) -> int:
        return self.mark.size


def latest_in(folder: Path) -> Latest | None:
    return read_latest(folder / LATEST)


def read_latest(path: Path) -> Latest | None:
    try:
        above, _end, last = path.read_bytes().removesuffix(b"\n").rpartition(b"\n")
    except FileNotFoundError:
        return None
    if not is_sound(last) or (mark := msgspec.json.decode(last, type=Mark)).above != zlib.crc32(above):
        raise CopyDamageError(f"{path.name} fails its checksum")
    return Latest(mark, above.split(b"\n"))


def check(path: Path, mark: Mark, whole: bool) -> None:
    """Whatever follows the mark is a write that was cut short, and will be made again."""
    if size_of(path) < mark.size:
        raise CopyDamageError(f"{path.name} is cut short, or gone")
    if whole and mark.size:
        with path.open("rb") as file:
            crc = 0
            for at in range(0, mark.size, _BLOCK):
                crc = zlib.crc32(file.read(min(_BLOCK, mark.size - at)), crc)
        if crc != mark.crc:
            raise CopyDamageError(f"{path.name} fails its checksum")


def append(path: Path, mark: Mark, lines: Iterable[bytes], recent: Recent) -> Mark:
    """The head follows the lines, so that this file has the tallies even if the other is lost."""
    lines = iter(lines)
    if (first := next(lines, None)) is None:
        return mark
    size, crc = mark.size, mark.crc
    create(path)
    with path.open("r+b") as file:
        file.seek(size)
        for line in itertools.chain([first], lines, [head_line(recent.head)]):
            size, crc = size + file.write(line + b"\n"), zlib.crc32(b"\n", zlib.crc32(line, crc))
        file.truncate()
        os.fsync(file.fileno())
    return Mark(mark.serial, size, crc)


def write_latest(path: Path, mark: Mark, serial: int, recent: Recent) -> Mark:
    above = b"\n".join([head_line(recent.head), *map(line_of, recent.games())])
    lengths = {game.uuid: length for game, _texts, length in recent.parts}
    mark = Mark(serial, mark.size, mark.crc, lengths, zlib.crc32(above))
    part = path.with_name(f"{path.name}.part")
    try:
        create(part)
        with part.open("wb") as file:
            file.write(b"%s\n%s\n" % (above, line_of(mark)))
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    except OSError:
        part.unlink(missing_ok=True)
        raise
    sync_folder(path.parent)
    return mark


class Copier:
    """Keeps the second copy up with the database, on a thread of its own so that no key waits for it."""

    def __init__(self, folder: Path, mark: Mark, copied: Callable[[], None]) -> None:
        self.mark = mark
        self.failed = False
        self._copy, self._latest, self._copied = folder / COPY, folder / LATEST, copied
        self._stamps = self._stamps_now()
        self._waiting: list[tuple[list[bytes], int, Recent]] = []
        self._writing = threading.RLock()
        self._wanted, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="copy", daemon=True)
        self._thread.start()

    @property
    def disturbed(self) -> bool:
        """Whether something else has changed a file. It never waits for a write, which asks this too."""
        if not self._writing.acquire(blocking=False):
            return False
        try:
            return self._stamps != self._stamps_now()
        finally:
            self._writing.release()

    def soon(self, lines: list[bytes], serial: int, recent: Recent) -> None:
        self._waiting.append((lines, serial, recent))
        if not self._wanted.is_set():
            self._wanted.set()

    def flush(self) -> None:
        """Files that were disturbed are left for the journal to check first."""
        with self._writing:
            if (waiting := list(self._waiting)) and not self.disturbed:
                self.write((line for lines, _serial, _recent in waiting for line in lines), *waiting[-1][1:])
                del self._waiting[: len(waiting)]

    def write(self, lines: Iterable[bytes], serial: int, recent: Recent) -> None:
        with self._writing:
            try:
                self.mark = write_latest(
                    self._latest, append(self._copy, self.mark, lines, recent), serial, recent
                )
            except OSError:
                self.failed = True
                raise
            finally:
                self._stamps = self._stamps_now()
        self._copied()

    def stop(self) -> None:
        self._stopped.set()
        self._wanted.set()
        self._thread.join()

    def _run(self) -> None:
        stopping = False
        while not stopping:
            self._wanted.wait()
            self._wanted.clear()
            stopping = self._stopped.wait(DELAY)
            with contextlib.suppress(OSError):
                self.flush()

    def _stamps_now(self) -> object:
        return stamp(self._copy), stamp(self._latest)
