"""Importing: adding to the journal whatever a file has and it lacks, and saying all that this changes."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from typing import Any, Literal

from msgspec.structs import replace

from pegboard.common.records import SavedGame
from pegboard.store import games, merge, tallies
from pegboard.store.board_state import BoardState, OpenGame
from pegboard.store.checks import Depth
from pegboard.store.format import Game, Head, begins, encode
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored
from pegboard.store.journal import Journal
from pegboard.store.transfer import taken
from pegboard.store.transfer.source import LeftOut, Source
from pegboard.store.who import called

Rehearsal = Callable[[SavedGame | None, dict[str, Any]], Mapping[str, Any]]
"""Starts a board with this latest game and these choices, and gives its settings. It raises if it cannot."""
Kind = Literal["tally", "setting", "names", "struck"]
_OUTCOMES = ("added", "mended", "updated", "unchanged")


@dataclass(slots=True)
class Difference:
    """Something on which the file and the board differ."""

    key: str
    kind: Kind
    subject: Any
    """A tally's two names, or a setting's."""
    here: Any
    there: Any
    taken: bool
    """Whether the file's version is taken."""
    games: int = 0


Choice = Callable[[Difference], bool]
"""Whether to take the file's. It is given a difference with the usual answer in it."""


@dataclass(slots=True)
class Imported:
    """The counts are of games that ended. The rest are stored uncounted."""

    added: int = 0
    updated: int = 0
    """Games that had gone on, or had been renamed or struck, since this board last saw them."""
    unchanged: int = 0
    resumed: bool = False
    """Whether the board will now start in the file's game in progress."""
    left_unfinished: bool = False
    """Whether the file's game in progress was stored, but gave way to this board's own latest game."""
    mended: int = 0
    """Games that were damaged on this board, or known only by their result, and are now whole."""
    tallies: int = 0
    """How many tallies were taken from the file."""
    players: list[str] = field(default_factory=list)
    """The names that are new to the board."""
    differences: list[Difference] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def as_usual(difference: Difference) -> bool:
    return difference.taken


def preview(
    db: Connection, source: Source, reports: AllReports, rehearse: Rehearsal, choose: Choice = as_usual
) -> Imported:
    """What `restore` would do. It only reads."""
    work = _Import(source, reports, rehearse, choose, writing=False)
    for stored in work.games():
        work.take(db, stored)
    work.finish(db)
    return work.report


def restore(
    journal: Journal,
    source: Source,
    rehearse: Rehearsal,
    choose: Choice = as_usual,
    on_its_thread: Callable[[Callable[[], None]], object] = lambda job: job(),
    at_once: int = 50,
) -> Imported:
    """Import all that is sound, some games at a time. If it is cut short, doing it again adds the rest.

    The file is read on the caller's thread, so a running board takes keys between the transactions.
    """
    work = _Import(source, journal.reports, rehearse, choose, writing=True)

    def store(batch: list[Stored]) -> None:
        with journal.editing(Depth.NEWEST) as db:
            for stored in batch:
                work.take(db, stored)
            if not batch:
                work.finish(db)

    journal.check()
    found = (games.counted(stored, journal.reports) for stored in work.games())
    while batch := list(itertools.islice(found, at_once)):
        on_its_thread(partial(store, batch))
    on_its_thread(partial(store, []))
    if source.is_backup and work.outcomes:
        # What came from a backup is in a backup.
        last = taken.last(journal.folder) or taken.Taken(work.newest, 0)
        taken.note(
            journal.folder, taken.Taken(last.at, max(last.games + work.report.added, len(work.outcomes)))
        )
    return work.report


class _Import:
    def __init__(
        self, source: Source, reports: AllReports, rehearse: Rehearsal, choose: Choice, writing: bool
    ) -> None:
        self._source, self._reports, self._rehearse = source, reports, rehearse
        self._choose, self._writing = choose, writing
        self.report = Imported()
        self.outcomes: dict[str, str] = {}
        self.newest: int | None = None
        self._differences: dict[str, Difference] = {}
        self._compared: set[tuple[str, str]] = set()
        self._newcomers: dict[str, str] = {}
        self._added: set[str] = set()
        self._played: set[str] = set()
        """The games that are new, or have gone on."""
        self._theirs: Stored | None = None
        self._last_ended: int | None = None

    def games(self) -> Iterator[Stored]:
        return self._source.games(self.report.left_out.append)

    def take(self, db: Connection, stored: Stored) -> None:
        if self._last_ended is None:
            newest_first = games.every(db, "WHERE +ended IS NOT 0 ORDER BY place DESC")
            self._last_ended = next((own.game.place for own in newest_first if own.result), 0)
        own, new = merge.find(db, stored, self._reports)
        uuid = new.game.uuid
        if own is None:
            outcome = "added"
            self._added.add(uuid)
            self._newcomers |= {name.casefold(): name for name in new.game.seats if name}
        else:
            if self._source.is_backup:
                new = replace(new, game=self._labelled(new.game, stored.game))
            outcome = "added" if uuid in self._added else _outcome(own, new)
        if own is None or own.game.steps != new.game.steps:
            self._played.add(uuid)
        if stored.game.uuid == self._source.head.latest:
            self._theirs = new
        if new.result:
            self.outcomes[uuid] = min(outcome, self.outcomes.get(uuid, outcome), key=_OUTCOMES.index)
            self.newest = max(filter(None, (self.newest, new.result.at)), default=None)
        else:
            self.outcomes.pop(uuid, None)
        if not self._writing or new == own:
            return
        if own is None or replace(new.game, names=own.game.names, struck=own.game.struck) != own.game:
            games.put(db, games.counted(new, self._reports))
        else:
            games.amend(db, uuid, names=new.game.names, struck=new.game.struck)

    def finish(self, db: Connection) -> None:
        report, state = self.report, BoardState.read(db)
        for outcome in _OUTCOMES:
            setattr(report, outcome, list(self.outcomes.values()).count(outcome))
        head = self._with_latest(self._with_choices(self._with_tallies(state.head)), state)
        # A name that was changed here must not come back each time an old backup is imported.
        names = self._source.head.players if self._source.is_backup else self._newcomers.values()
        head = head.remembering(
            (), (it for it in names if not head.players or it.casefold() in self._newcomers)
        )
        report.players = [name for name in head.players if name not in state.head.players]
        report.differences = list(self._differences.values())
        if self._writing and head != state.head:
            games.put_head(db, head)

    def _decide(self, kind: Kind, subject: Any, here: Any, there: Any, usual: bool) -> Difference:
        key = hashlib.sha256(encode([kind, subject, here, there, usual])).hexdigest()[:8]
        if key not in self._differences:
            found = self._differences[key] = Difference(key, kind, subject, here, there, usual)
            found.taken = self._choose(found)
        return self._differences[key]

    def _labelled(self, own: Game, other: Game) -> Game:
        """Later changes to names and strikes are taken up, unless this board has made changes of its own."""

        def changes(kind: Kind, mine: list[Any], theirs: list[Any], here: Any, there: Any) -> list[Any]:
            later = len(theirs) > len(mine) and begins(mine, theirs)
            if here == there:
                return theirs if later else mine
            difference = self._decide(kind, None, here, there, later)
            difference.games += (own.uuid, kind) not in self._compared
            self._compared.add((own.uuid, kind))
            return mine if not difference.taken else theirs if later else [*mine, there]

        names = changes("names", own.names, other.names, own.seats, other.seats)
        struck = changes("struck", own.struck, other.struck, own.is_struck, other.is_struck)
        return own if (names, struck) == (own.names, own.struck) else replace(own, names=names, struck=struck)

    def _with_tallies(self, head: Head) -> Head:
        own, added = tallies.by_pair(head.tallies), {}
        for pair, theirs in tallies.by_pair(self._source.head.tallies).items():
            mine, there = own.get(pair, []), theirs[-1]
            here = mine[-1].seen_by(called(there.names[0])) if mine else there.removed
            later = begins(mine, theirs)
            if here.wins != there.wins:
                wins = (list(tally.wins) if any(tally.wins) else None for tally in (here, there))
                if not self._decide("tally", list(there.names), next(wins), next(wins), later).taken:
                    continue
                self.report.tallies += any(there.wins)
            elif not later:
                continue
            added[pair] = theirs[len(mine) :] if later else [there]
        new = [id(tally) for tallies_of in added.values() for tally in tallies_of]
        return replace(head, tallies=head.tallies + [it for it in self._source.head.tallies if id(it) in new])

    def _with_choices(self, head: Head) -> Head:
        """The board takes what it has not chosen for itself."""
        theirs = self._source.head.exported().choices
        if not theirs:
            return head
        now, new, asked = self._rehearse(None, head.choices), head, []
        for name, value in theirs.items():
            here = now.get(name, head.choices.get(name))
            if encode(here) == encode(value):
                new = new if name in head.choices else new.choosing(name, value)
                continue
            asked.append(difference := self._decide("setting", name, here, value, name not in head.choices))
            new = new.choosing(name, value) if difference.taken else new
        try:
            then = self._rehearse(None, new.choices)
        except Exception as error:
            self.report.left_out.append(
                LeftOut("settings", f"the board cannot start with its settings: {error}")
            )
            then, new = now, head
        for difference in asked:
            # It may not go with a rule that this board has chosen.
            difference.taken &= encode(then.get(difference.subject)) != encode(difference.here)
        return new

    def _with_latest(self, head: Head, state: BoardState) -> Head:
        if (theirs := self._theirs) is None:
            return head
        own, report, game = state.latest, self.report, theirs.game
        played, in_progress = game.uuid in self._played, game.play().in_progress
        if own and own.game.uuid == game.uuid:
            report.resumed = played and in_progress
            return head
        own_end = own.game.place if own and own.play.result() else 0
        # A start that was undone or abandoned is no game of the board's own, however recent.
        if own and (own.play.in_progress or game.place < max(self._last_ended or 0, own_end)):
            report.left_unfinished = played and in_progress
            return head
        if not (played or in_progress) or (theirs.result and theirs.result.only):
            return head
        try:
            self._rehearse(OpenGame(game, is_stored=True).to_resume(), head.choices)
        except Exception as error:
            # One game that cannot be taken up must not cost the others.
            reason = f"the latest game is stored, but the board cannot take it up: {str(error)[:200]}"
            report.left_out.append(LeftOut("game", reason, id=game.uuid))
            return head
        report.resumed = in_progress
        return replace(head, latest=game.uuid)


def _outcome(own: Stored, new: Stored) -> str:
    was, now = own.game, new.game
    if was.steps == now.steps:
        return "unchanged" if (was.seats, was.is_struck) == (now.seats, now.is_struck) else "updated"
    before, after = ([step.entry for step in game.play().steps] for game in (was, now))
    return "updated" if begins(before, after) else "mended"
