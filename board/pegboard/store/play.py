"""The play of one game: every step, be it an entry, an undo or a redo, and the result that they lead to."""

from collections.abc import Iterable

from msgspec import Struct

from pegboard.common.records import PLAUSIBLE_TIMES, WITHDRAWN, EntryRecord

EARLIER_TIMES = range(-2_208_988_800, PLAUSIBLE_TIMES.stop)
"""From 1900, for games from before the board."""
RESULT_ONLY = "result"
"""The kind of the one entry of a game that came from a spreadsheet."""
AFTER_THE_END = ("close", "seen")
"""Entries that may follow a win, and say nothing of how it came."""

Uptime = tuple[str, int]
"""In place of a time that the board did not know: which boot of the machine it was, and how far into it."""


class DamageError(Exception):
    """A file is not as we wrote it."""


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """An import reads millions, so the garbage collector is told to pass over steps and their entries."""

    current: int
    """The entry that is current after this step: 0 for the start, or WITHDRAWN."""
    entry: EntryRecord | None = None
    """The entry that this step made. An undo or a redo makes none."""
    at: int | None = None
    """Unix time, if the clock could be believed."""
    uptime: Uptime | None = None


class Result(Struct, frozen=True):
    """How a game ended."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    skunk: int
    early: bool
    at: int | None
    only: bool = False
    """Whether this is all that is known of the game."""

    @property
    def merits(self) -> tuple[int, ...]:
        """The scores, turned round in a game that the lowest wins, so that more is always better."""
        lowest_wins = self.scores[self.winners[0] - 1] == min(self.scores) < max(self.scores)
        return tuple(-score for score in self.scores) if lowest_wins else self.scores

    def spread(self, side: int) -> int:
        """The points that a side won or lost by, against the best of the others."""
        others = list(self.merits)
        return others.pop(side - 1) - max(others, default=0)


class Play:
    """Taking a step and asking for the result take the same time however long the game is."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps: list[Step] = []
        self.current = 0
        self.next_number = 1
        self._made: dict[int, tuple[EntryRecord, int | None]] = {}
        for step in steps:
            self.take(step)

    def knows(self, number: int) -> bool:
        return number == 0 or number in self._made

    def take(self, step: Step) -> None:
        entry = step.entry
        if entry is None:
            if step.current != WITHDRAWN and not self.knows(step.current):
                raise DamageError(f"there is no entry {step.current} to go back to")
        else:
            if (
                entry.number != step.current
                or entry.number < self.next_number
                or not self.knows(entry.parent)
            ):
                raise DamageError(f"entry {entry.number} does not follow from those before it")
            self._made[entry.number] = entry, step.at
            self.next_number = entry.number + 1
        self.steps.append(step)
        self.current = step.current

    def line(self) -> list[EntryRecord]:
        """The path from the start to the current entry."""
        line, number = [], self.current
        while number > 0:
            line.append(self._made[number][0])
            number = line[-1].parent
        return line[::-1]

    def result(self) -> Result | None:
        if self.current <= 0:
            return None
        entry, at = self._made[self.current]
        if not entry.winners:
            return None
        last = entry
        while last.kind in AFTER_THE_END and last.parent:
            last, at = self._made[last.parent]
        skunk, only = last.data.get("skunk"), last.kind == RESULT_ONLY
        early = last.kind == "end" or (only and bool(last.data.get("early")))
        return Result(entry.scores, entry.winners, skunk if isinstance(skunk, int) else 0, early, at, only)

    @property
    def in_progress(self) -> bool:
        if self.current <= 0:
            return self.current == 0
        entry = self._made[self.current][0]
        return not entry.winners and entry.kind != "abandon"
