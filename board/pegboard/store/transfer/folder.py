"""`backup.folder`: the second copy's records once more, off the card. See docs/storage.md.

It reads only the second copy, and only ever adds to one file of its own. All that can be slow or fail is on a
thread that nothing waits for.
"""

import errno
import logging
import os
import re
import threading
import time
from collections.abc import Hashable, Iterator
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from pegboard.common.errors import PegboardError
from pegboard.store import games
from pegboard.store.database import FAILURES, reason, stamp, sync
from pegboard.store.format import GAME_MARK, HEAD_MARK, Head, head_line, is_sound, line_of
from pegboard.store.journal import Journal
from pegboard.store.lines import lines_of
from pegboard.store.play import AFTER_THE_END
from pegboard.store.second_copy import COPY, LATEST, Commit, latest_in
from pegboard.store.transfer import taken

log = logging.getLogger(__name__)

NAME = "pegboard-backup.jsonl"
STICK = Path("/media/pegboard/stick")
"""Where the installer has a USB stick mounted."""
LOOK_EVERY, PATIENCE = 2.0, 3.0
_RETRY_AFTER_LOOKS = 15
"""Trying a full stick again means reading all that is on it."""
_A_WIN = re.compile(re.escape(GAME_MARK) + rb':"([0-9a-z.-]+)".*"winners":\[\d')

State = Literal["missing", "saved", "full", "failed"]


def back_up(journal: Journal, setting: str, stick: bool = True) -> "BackupFolder | None":
    """Keep the folder that `backup.folder` names up with the journal, until that is closed."""
    word = setting.strip().lower()
    if (
        not journal.folder
        or word in ("", "off")
        or (word == "auto" and not (stick and STICK.parent.is_dir()))
    ):
        return None
    named = Path(os.path.expanduser(setting))  # noqa: PTH111 (unlike Path.expanduser, it never raises)
    return BackupFolder(journal, journal.folder, STICK if word == "auto" else named)


class BackupFolder:
    def __init__(self, journal: Journal, data: Path, folder: Path) -> None:
        self._journal, self._data, self.folder, self._path = journal, data, folder, folder / NAME
        self.state: State | None = None
        """None until the first look."""
        self.could_restore = False
        """Whether no game has ended here, and the folder has some besides this board's undone wins."""
        self._there: set[int] = set()
        """The hashes of the records in the file."""
        self._head_there, self._torn = b"", False
        self._stamp: object = None
        self._copy_read: tuple[object, int] = None, 0
        """The inode of the copy, and how much of it has been gone through."""
        self._wanted, self._looked, self._done = threading.Event(), threading.Event(), threading.Event()
        self._stopping = False
        journal.followed_by(self._wanted.set, self._close)
        threading.Thread(target=self._run, name="backup", daemon=True).start()

    @property
    def is_wanted(self) -> bool:
        """Whether a backup is expected: always for a named folder, and for a stick once it is plugged in."""
        return self.folder != STICK or self.state not in (None, "missing")

    def wait_for_first_look(self) -> None:
        self._wait_for(self._looked)

    def _close(self) -> None:
        """Add what is left, with the game in progress."""
        self._stopping = True
        self._wanted.set()
        if not self._wait_for(self._done):
            log.warning("The backup in %s is too slow. It catches up at the next start.", self.folder)

    def _wait_for(self, event: threading.Event) -> bool:
        """Wait for as long as the backup makes progress."""
        known = len(self._there)
        while not event.wait(PATIENCE) and known != len(self._there):
            known = len(self._there)
        return event.is_set()

    def _run(self) -> None:
        last, retry_at, seen = False, 0.0, None
        while not last:
            last = self._stopping
            self._wanted.clear()
            now = (stamp(self._path), stamp(self._data / LATEST)) if self._is_there() else ()
            failing = now and self.state in ("full", "failed")
            if last or (time.monotonic() > retry_at if failing else now != seen):
                self._look(last)
                retry_at, seen = time.monotonic() + _RETRY_AFTER_LOOKS * LOOK_EVERY, now
            self._looked.set()
            self._wanted.wait(0 if self._stopping else LOOK_EVERY)
        self._done.set()

    def _is_there(self) -> bool:
        """The folder is never made: with the stick out, that would put the backup on the card."""
        return os.path.ismount(self.folder) if self.folder == STICK else os.path.isdir(self.folder)  # noqa: PTH112

    def _look(self, last: bool) -> None:
        state: State = "saved"
        try:
            if not self._is_there():
                raise OSError(errno.ENOENT, "there is no such folder")
            self._catch_up(last)
            if self.state != state:
                log.info("Games are backed up in %s.", self.folder)
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            state, self._stamp = "full" if full else "failed" if self._is_there() else "missing", None
            if state != self.state and (self.is_wanted or state != "missing"):
                said = "Games are not being backed up in %s: %s. The board keeps trying."
                log.warning(said, self.folder, reason(error))
        except (*FAILURES, PegboardError):
            self._stamp = None
            return  # The second copy is damaged, and the board is about to mend it.
        self.state = state

    def _catch_up(self, last: bool) -> None:
        afresh = self._stamp != stamp(self._path)
        won = self._read_what_is_there() if afresh else set()
        latest = latest_in(self._data) or Commit()
        lines = self._lacking(latest, last)
        if first := next(lines, None):
            with self._path.open("ab") as file:
                file.write(b"\n" * self._torn)
                file.writelines(line + b"\n" for line in chain([first], lines))
                file.flush()
                os.fsync(file.fileno())
            self._torn = False
            sync(self.folder)
        self._stamp = stamp(self._path)

        def count(db: Connection) -> None:
            # A game that was won while the lines were being written is not among them.
            written = {game.uuid for game in latest.games if game.play().result()}
            ended, noted = games.count_ended(db, lambda game: game.uuid in written), taken.last(self._data)
            self.could_restore = not ended and not all(games.load(db, uuid) for uuid in won)
            if noted is None or noted.games != ended:
                taken.note(self._data, self._journal.now(), ended)

        if first or afresh:
            self._journal.read(count)

    def _read_what_is_there(self) -> set[str]:
        """Gives the ids of its games that were won. A line that is damaged there is simply added again."""
        # Another board may have added its head since. If each answered the other, they would never stop.
        won, own_head = set(), self._head_there if self.state == "saved" else b""
        self._there, self._head_there, self._torn, self._copy_read = set(), b"", False, (None, 0)
        for line in lines_of(self._path):
            self._there.add(hash(line.rstrip()))
            self._torn = not line.endswith(b"\n")
            if line.startswith(HEAD_MARK) and not (own_head and self._head_there == own_head):
                self._head_there = line.rstrip()
            elif game := _A_WIN.match(line):
                won.add(game[1].decode())
        return won

    def _is_new(self, record: Hashable) -> bool:
        known = len(self._there)
        self._there.add(hash(record))
        return len(self._there) > known

    def _lacking(self, latest: Commit, last: bool) -> Iterator[bytes]:
        if (head := latest.head.exported()) != Head() and head_line(head) != self._head_there:
            self._head_there = head_line(head)
            yield self._head_there
        inode = stamp(self._data / COPY)[:1]
        at = self._copy_read[1] if self._copy_read[0] == inode else 0
        if at < latest.size:
            with (self._data / COPY).open("rb") as file:
                file.seek(at)
                while file.tell() < latest.size and (line := file.readline()):
                    record = line.rstrip()
                    if is_sound(record) and not record.startswith(HEAD_MARK) and self._is_new(record):
                        yield record
        self._copy_read = inode, latest.size
        for game in latest.games:
            # An open game goes when it ends, and not at each key, nor once more when it is put away.
            play = game.play()
            length = sum(not (step.entry and step.entry.kind in AFTER_THE_END) for step in play.steps)
            ending = game.uuid, length, play.result(), len(game.names), len(game.struck)
            if (last or (play.result() and self._is_new(ending))) and self._is_new(line := line_of(game)):
                yield line
