"""The second copy: a file of closed games that only grows, and a small one for the rest."""

import itertools
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection
from typing import BinaryIO

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pegboard.store import games
from pegboard.store.database import create, size_of, sync
from pegboard.store.format import Game, Head, head_line, is_sound, sealed
from pegboard.store.play import DamageError

COPY, LATEST = "games.copy", "games.latest"
_BLOCK = 65_536


class Commit(Struct, frozen=True):
    """A line of LATEST. Its other lines are steps, each of the game that was then the latest."""

    serial: int = 0
    """Which commit of the database it is."""
    size: int = 0
    crc: int = 0
    """The checksum of the first `size` bytes of COPY. Any more are of a write that was cut short."""
    head: Head = Head()
    games: list[Game] = []
    """The open games that it changed."""


def latest_in(folder: Path) -> Commit | None:
    """The last commit, with every open game and its newest steps."""
    try:
        text = (folder / LATEST).read_bytes()
    except FileNotFoundError:
        return None
    # A power cut may leave zeros in place of any line but the first. The database has all that follows them.
    *lines, _cut_short = text.partition(b"\0")[0].split(b"\n")
    if not (lines and all(map(is_sound, lines))):
        raise DamageError("it fails its checksum")
    commit = Commit()
    found: dict[str | None, tuple[Game, list[bytes]]] = {}
    for line in lines:
        if line.startswith(b'{"serial":'):
            commit = msgspec.json.decode(line, type=Commit)
            found |= {game.uuid: (game, [bytes(game.steps)[1:-1]]) for game in commit.games}
        elif commit.head.latest in found:
            found[commit.head.latest][1].append(line[line.index(b"[") + 1 : line.rindex(b"]")])
    whole = [replace(game, steps=Raw(b"[%s]" % b",".join(filter(None, own)))) for game, own in found.values()]
    return replace(commit, games=whole)


def check(folder: Path, commit: Commit, whole: bool) -> None:
    if size_of(folder / COPY) < commit.size:
        raise DamageError("it is cut short, or gone")
    if whole and commit.size:
        with (folder / COPY).open("rb") as file:
            crc = 0
            for at in range(0, commit.size, _BLOCK):
                crc = zlib.crc32(file.read(min(_BLOCK, commit.size - at)), crc)
        if crc != commit.crc:
            raise DamageError("it fails its checksum")


class Copier:
    """Writes the second copy, from the last commit that it has."""

    def __init__(self, copy: Path, latest: Path, commit: Commit) -> None:
        self.commit = commit
        self._copy, self._latest = copy, latest
        self._file: BinaryIO | None = None

    def catch_up(self, db: Connection, head: Head, still_open: list[Game]) -> None:
        """Add the closed games that COPY lacks, and begin LATEST afresh. This waits for the disk."""
        self.close()
        self._add_closed(games.lines_since(db, self.commit.serial), head)
        part = self._latest.with_name(f"{self._latest.name}.part")
        try:
            create(part)
            with part.open("wb", buffering=0) as self._file:
                self.add_commit(games.serial(db), head, still_open)
                os.fsync(self._file.fileno())
            part.replace(self._latest)
        finally:
            part.unlink(missing_ok=True)
        sync(part.parent)
        # Not in append mode: if the file is cut, what we add must leave a gap that shows.
        self._file = self._latest.open("r+b", buffering=0)
        self._file.seek(0, os.SEEK_END)

    def add_commit(self, serial: int, head: Head, changed: list[Game]) -> None:
        self.commit = replace(self.commit, serial=serial, head=head, games=changed)
        self.add(msgspec.json.encode(self.commit))

    def add(self, text: bytes) -> None:
        """This does not wait for the disk, and takes microseconds."""
        assert self._file is not None
        line = sealed(text) + b"\n"
        # A disk that fills up takes part of a write, and only refuses the next.
        while line:
            line = line[self._file.write(line) :]

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _add_closed(self, lines: Iterable[bytes], head: Head) -> None:
        """The head follows them, so that this file has the tallies even if the others are lost."""
        lines, crc = iter(lines), self.commit.crc
        if first := next(lines, None):
            create(self._copy)
            with self._copy.open("r+b") as file:
                file.seek(self.commit.size)
                for line in itertools.chain([first], lines, [head_line(head)]):
                    file.write(line + b"\n")
                    crc = zlib.crc32(b"\n", zlib.crc32(line, crc))
                self.commit = replace(self.commit, size=file.truncate(), crc=crc)
                os.fsync(file.fileno())
