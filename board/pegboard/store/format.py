"""The records that the second copy, the backup folder and the export are made of. See docs/storage.md.

A record is a line of ASCII JSON that ends with a checksum of all that comes before it.
"""

import codecs
import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from pegboard.common.names import seated
from pegboard.common.records import WITHDRAWN, GameRecord, SavedGame
from pegboard.store.play import Play, Step, Uptime
from pegboard.store.stats.per_game import Counted
from pegboard.store.tallies import Tally, by_pair

T = TypeVar("T")

FORMAT = "pegboard"
VERSION = 3
MAX_REMEMBERED = 100
GAME_MARK, HEAD_MARK, RELABEL_MARK = b'{"start":{"uuid"', b'{"format":"pegboard"', b'{"relabel":'
"""How each kind of record begins."""
NO_STEPS = Raw(b"[]")

_CHECKSUM = b',"checksum":'
_encode = msgspec.json.Encoder(order="deterministic").encode
_decode_steps = msgspec.json.Decoder(list[Step]).decode


class Game(Struct, frozen=True, omit_defaults=True):
    start: GameRecord
    place: int
    """It orders the games."""
    at: int | None
    names: list[tuple[str, ...]]
    """Each change of the seats' names since the start."""
    struck: list[bool]
    """Each strike and restoring."""
    steps: Raw
    """Left as JSON, since most work on a game never looks inside it."""
    uptime: Uptime | None = None
    figures: Counted | None = None

    @property
    def uuid(self) -> str:
        return self.start.uuid

    @property
    def seats(self) -> tuple[str, ...]:
        """The names as they now stand. The board's own seat has none."""
        names = seated(self.names[-1] if self.names else self.start.names, len(self.start.sides))
        return (*names[:-1], "") if self.start.board else names

    @property
    def is_struck(self) -> bool:
        return self.struck[-1] if self.struck else False

    def play(self) -> Play:
        return Play(_decode_steps(self.steps))

    def to_resume(self) -> SavedGame:
        start, play = replace(self.start, names=self.seats), self.play()
        return SavedGame(start, tuple(play.line()), play.next_number, play.current == WITHDRAWN)

    def labelled(self, later: "Game | Relabel") -> Self:
        return replace(self, names=fuller(self.names, later.names), struck=fuller(self.struck, later.struck))

    def with_steps(self, steps: Sequence[Step]) -> Self:
        return replace(self, steps=Raw(encode(steps)))


class Relabel(Struct, frozen=True):
    """A game's names and strikes, for when they change after its own record was written."""

    uuid: str = msgspec.field(name="relabel")
    names: list[tuple[str, ...]]
    struck: list[bool]


class Head(Struct, frozen=True):
    """All that a board keeps besides its games."""

    choices: dict[str, Any] = {}
    """Settings by dotted name, the last chosen last."""
    players: list[str] = []
    """The names that the board offers, the most recently used first."""
    tallies: list[Tally] = []
    """Every tally ever noted, oldest first."""
    latest: str | None = None
    """The game that the board starts in."""

    def then(self, later: "Head") -> "Head":
        """This head, brought up to date by a later one."""
        earlier = by_pair(self.tallies)
        stands = {
            pair: fuller(earlier.get(pair, []), own) is own for pair, own in by_pair(later.tallies).items()
        }
        tallies = [tally for tally in self.tallies if not stands.get(tally.pair)]
        tallies += [tally for tally in later.tallies if stands[tally.pair]]
        choices = {name: value for name, value in self.choices.items() if name not in later.choices}
        latest = self.latest if later.latest is None else later.latest
        return Head(choices | later.choices, later.players or self.players, tallies, latest)

    def choosing(self, name: str, value: object) -> Self:
        others = {other: was for other, was in self.choices.items() if other != name}
        return replace(self, choices=others | {name: msgspec.json.decode(encode(value))})

    def remembering(self, first: Iterable[str], last: Iterable[str] = ()) -> Self:
        """One player has one place among the names, whatever the letter case."""
        names: dict[str, str] = {}
        for name in filter(None, (*first, *self.players, *last)):
            names.setdefault(name.casefold(), name)
        return replace(self, players=list(names.values())[:MAX_REMEMBERED])

    def exported(self) -> Self:
        """The head without the page's and the backup's settings, which each board must choose for itself."""
        own = ("web.", "backup.")
        return replace(
            self, choices={name: it for name, it in self.choices.items() if not name.startswith(own)}
        )


def begins(shorter: Sequence[T], longer: Sequence[T]) -> bool:
    return longer[: len(shorter)] == shorter


def fuller(earlier: list[T], later: list[T]) -> list[T]:
    """Of two lists of changes, the later stands unless it is only the beginning of the earlier."""
    return earlier if len(later) < len(earlier) and begins(later, earlier) else later


def _escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("pegboard-json", _escaped)


def _in_ascii(text: bytes) -> bytes:
    """ASCII comes through any code page unharmed."""
    return text if text.isascii() else text.decode().encode("ascii", "pegboard-json")


def encode(value: object) -> bytes:
    """The one form in which a value is written and checksummed."""
    return _in_ascii(_encode(value))


def checksum_of(record: object) -> int:
    return zlib.crc32(encode(record)[:-1])


def sealed(text: bytes) -> bytes:
    """A JSON object, with its checksum added."""
    return b"%s%s%d}" % (text[:-1], _CHECKSUM, zlib.crc32(text[:-1]))


def line_of(record: object) -> bytes:
    return sealed(encode(record))


def is_sound(line: bytes) -> bool:
    """Whether a record is, byte for byte, as `line_of` wrote it."""
    body, _mark, end = line.rpartition(_CHECKSUM)
    return end == b"%d}" % zlib.crc32(body)


def settings_of(head: Head) -> object:
    """What a head's own checksum covers. Each tally has another, so that one bad row costs only itself."""
    return {"choices": head.choices, "players": head.players}


def head_line(head: Head) -> bytes:
    tallies = [Raw(line_of(tally)) for tally in head.tallies]
    fields = {"format": FORMAT, "version": VERSION, **asdict(head), "tallies": tallies}
    return _in_ascii(msgspec.json.encode(fields | {"checksum": checksum_of(settings_of(head))}))


def sound_head(line: bytes) -> Head | None:
    """The head in a line that is exactly as `head_line` wrote it."""
    try:
        head = msgspec.json.decode(line, type=Head)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return head if head_line(head) == line else None
