"""Reading a file of records, such as the second copy, past any damage."""

import errno
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import msgspec

from pegboard.store.database import size_of
from pegboard.store.format import (
    GAME_MARK,
    HEAD_MARK,
    RELABEL_MARK,
    Game,
    Head,
    Relabel,
    fuller,
    is_sound,
    sound_head,
)
from pegboard.store.games import Stored, stored_as

LONGEST_LINE = 150_000_000
MARKS = GAME_MARK, HEAD_MARK, RELABEL_MARK
_BEFORE_A_RECORD = re.compile(b"(?=%s)" % b"|".join(map(re.escape, MARKS)))
_END_OF_A_RECORD = re.compile(rb'.*(?:,"checksum":\d+|\])\}', re.DOTALL)


def lines_of(path: Path) -> Iterator[bytes]:
    """With their ends. A worn card fails some sectors and still reads the rest."""
    if not (size := size_of(path)):
        return
    with path.open("rb") as file:
        while (at := file.tell()) < size:
            try:
                if not (line := file.readline(LONGEST_LINE)):
                    return
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                file.seek(at + 4096)
                line = b"?\n"
            yield line


def records_in(line: bytes) -> list[bytes]:
    """A line is one record, unless damage has run several together. They are then cut apart."""
    line = line.strip().removesuffix(b",")
    if is_sound(line) or not any(line.find(mark, 1) > 0 for mark in MARKS):
        return [line] if line else []
    pieces = filter(None, _BEFORE_A_RECORD.split(line))
    ends = ((piece, _END_OF_A_RECORD.match(piece)) for piece in pieces)
    return [end[0] if end and is_sound(end[0]) else piece for piece, end in ends]


class Records:
    """The sound records in some lines. It looks ahead for the head and each game's newest names."""

    def __init__(self, lines: Callable[[], Iterable[bytes]], look_ahead: bool = True) -> None:
        self.head = Head()
        self._lines = lines
        self._labels: dict[str, Relabel] = {}
        for record in self._records() if look_ahead else ():
            if head := record.startswith(HEAD_MARK) and sound_head(record):
                self.head = self.head.then(head)
            elif record.startswith(RELABEL_MARK) and is_sound(record):
                self._note(msgspec.json.decode(record, type=Relabel))
            elif record.startswith(GAME_MARK) and is_sound(record):
                self._note(msgspec.json.decode(record, type=Game))

    def games(self, unsound: Callable[[bytes], Stored | None] = lambda record: None) -> Iterator[Stored]:
        """`unsound` is given all that is no sound record, and may make a game of it."""
        for record in self._records():
            if not (sound_head(record) if record.startswith(HEAD_MARK) else is_sound(record)):
                if stored := unsound(record):
                    yield stored
            elif record.startswith(GAME_MARK):
                game = msgspec.json.decode(record, type=Game)
                yield stored_as(game.labelled(self._labels.get(game.uuid, game)), game.play())

    def _records(self) -> Iterator[bytes]:
        return (record for line in self._lines() for record in records_in(line))

    def _note(self, new: Game | Relabel) -> None:
        if new.names or new.struck:
            old = self._labels.get(new.uuid, new)
            names, struck = fuller(old.names, new.names), fuller(old.struck, new.struck)
            self._labels[new.uuid] = Relabel(new.uuid, names, struck)
