"""A backup that is being read: a record at a time, with whatever is unsound left out and named."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from sqlite3 import Connection

from msgspec import Raw
from msgspec.json import decode, encode

from pegboard.common.errors import PegboardError
from pegboard.store.format import GAME_MARK, HEAD_MARK, RELABEL_MARK, VERSION, is_sound, sound_head
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored
from pegboard.store.lines import LONGEST_LINE, Records
from pegboard.store.transfer.export import GAMES_BEGIN, GAMES_END
from pegboard.store.transfer.source import ForeignError, LeftOut, NewerError, Source
from pegboard.store.transfer.validation import FAULTS, ID, brief, game_in, head_in

_MAX_LEFT_OUT = 50_000
"""More games than the largest file holds."""
_ID = re.compile(rb'"uuid"\s*:\s*"(%s)"' % ID.pattern.encode())
_VERSION = re.compile(re.escape(HEAD_MARK) + rb',"version":(\d{1,9})')


class Backup(Source):
    """The lines of an export or a backup folder. A foreign or newer file is refused at once."""

    is_backup = True

    def __init__(
        self, lines: Callable[[], Iterable[bytes]], size: int, name: str, is_folder: bool = False
    ) -> None:
        self._lines, self._size, self._name = lines, size, name
        first, second, *_ = *islice(lines(), 2), b"", b""
        # Either line may be damaged.
        is_a_record = any(sound_head(line) or is_sound(line) for line in (first, second))
        if not (is_folder or is_a_record or first.endswith(GAMES_BEGIN) or second.startswith(GAME_MARK)):
            first, games = self._read_whole()
            self._lines, self._size = lambda: map(bytes, (first, *games, GAMES_END)), sum(map(len, games))
        self._is_export = not is_folder and (GAMES_BEGIN in first or second.endswith(b","))
        self._newest_head = next(self._followed_lines(), b"")
        self._records = Records(self._followed_lines, look_ahead=not self._is_export)
        head, self._head_faults = head_in(re.sub(re.escape(GAMES_BEGIN) + b".*", b"}", self._newest_head))
        self.head, self.share = self._records.head.then(head), 0.0

    def games(self, db: Connection, reports: AllReports) -> Iterator[Stored]:
        found, whole = 0, set[str]()
        faults: list[LeftOut] = []
        others: set[bytes] = set()

        def unsound(record: bytes) -> Stored | None:
            if record.startswith(GAME_MARK) or b'"steps"' in record:
                try:
                    return game_in(record, reports)
                except FAULTS as error:
                    number, uuid = found + len(faults) + 1, _ID.search(record)
                    faults.append(LeftOut("game", brief(error), number, uuid[1].decode() if uuid else None))
            else:
                others.add(record[: len(HEAD_MARK)])
            if len(faults) + len(others) > _MAX_LEFT_OUT:
                raise self._foreign()
            return None

        for stored in self._records.games(unsound):
            found += 1
            # A game's later record stands in for a damaged one, and so does an earlier one that has its end.
            if stored.result or any(fault.id == stored.game.uuid for fault in faults):
                whole.add(stored.game.uuid)
            yield stored
        if others - {HEAD_MARK, GAMES_END} and not (faults and self._is_export):
            matters = self._is_export or not found or any(it.startswith(RELABEL_MARK) for it in others)
            faults.append(LeftOut("game", "some lines are damaged", damage=matters))
        if self._is_export and GAMES_END not in others:
            faults.append(LeftOut("rest", "the file is cut short: the rest is missing"))
        self.left_out = self._head_faults + [fault for fault in faults if fault.id not in whole]

    def _followed_lines(self) -> Iterator[bytes]:
        done = 0
        for line, following in pairwise(chain(self._lines(), [b""])):
            done += len(line)
            self.share = done / max(self._size, done, 1)
            # A stick that was pulled out keeps a scrap of a line, and the board has since caught up.
            if following and not (self._is_export or line.rstrip().endswith(b"}") or _ID.search(line)):
                continue
            if found := _VERSION.match(line):
                self._newest_head, version = line, int(found[1])
                # A flipped bit must not pass for a newer release.
                if version > VERSION and (version ^ VERSION).bit_count() > 1:
                    raise NewerError(
                        f"{self._name} is from a newer Pegboard (format {version}, and this one reads "
                        f"{VERSION}): upgrade Pegboard, then import it."
                    )
            yield line

    def _read_whole(self) -> tuple[bytes, list[Raw]]:
        """The first line and the games, of an export that another program has laid out anew."""
        text = bytearray()
        for line in self._lines():
            text += line
            if len(text) >= LONGEST_LINE:
                raise PegboardError(
                    f"{self._name} is past the limit of {LONGEST_LINE:,} bytes for a backup that another "
                    "program has saved: import it as the board wrote it."
                )
        if not re.search(rb'"format"\s*:\s*"pegboard"', text):
            raise self._foreign()
        try:
            fields = decode(text, type=dict[str, Raw])
            games = decode(fields.pop("games", b"[]"), type=list[Raw])
        except FAULTS as error:
            raise ForeignError(
                f"{self._name} is a broken export, as {brief(error)}: export it again."
            ) from error
        return encode({"format": None, "version": None, **fields})[:-1] + GAMES_BEGIN, games

    def _foreign(self) -> ForeignError:
        return ForeignError(f"{self._name} is not a Pegboard backup: give a file made by `pegboard export`.")
