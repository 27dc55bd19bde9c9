"""What an import reads from: a backup, a backup folder or a spreadsheet."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from pegboard.common.errors import PegboardError
from pegboard.common.value import Value
from pegboard.store.format import Head
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored


class ForeignError(PegboardError):
    """The file is neither a backup nor a table of games."""


class NewerError(PegboardError):
    """The file is from a later release."""


class LeftOut(Value):
    kind: str
    """A "game", a spreadsheet's "row", a "tally", the "settings", or the "rest" of a file that is cut."""
    reason: str
    game: int | None = None
    """A game's number in the file, or a row's."""
    id: str | None = None
    damage: bool = True
    """False for something that meant nothing, and is not missed."""

    def __str__(self) -> str:
        which = f"{self.kind} {self.game}{f' ({self.id})' if self.id else ''}: "
        return which * bool(self.game) + self.reason


class Source:
    head = Head()
    is_backup = False
    share = 0.0
    """How much of it `games` has read, from 0 to 1."""
    left_out: Sequence[LeftOut] = ()
    """Known once `games` has come to its end."""

    def games(self, db: Connection, reports: AllReports) -> Iterator[Stored]:
        """`db` is the board's, and is read at once. A game may come twice, in an earlier or a later state."""
        raise NotImplementedError
