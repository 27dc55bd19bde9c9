"""Importing: adding to the journal whatever a file has and it lacks, and saying all that this changes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from sqlite3 import Connection
from typing import Any, Literal

from msgspec import Struct

from pegboard.common.records import SavedGame
from pegboard.common.value import replace
from pegboard.store import games, merge
from pegboard.store.format import Game, Head, begins, encode
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored
from pegboard.store.journal import Journal
from pegboard.store.tallies import Tally, by_pair
from pegboard.store.transfer import taken
from pegboard.store.transfer.source import LeftOut, Source
from pegboard.store.who import called

Rehearsal = Callable[[SavedGame | None, dict[str, Any]], Mapping[str, Any]]
"""Starts a board with this latest game and these choices, and gives its settings. It raises if it cannot."""
Kind = Literal["tally", "setting", "names", "struck"]
_OUTCOMES = ("added", "mended", "updated", "unchanged")
"""For a game that comes more than once, the first of these that it had is reported."""


class Difference(Struct):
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


class Imported(Struct):
    """The counts are of games that ended. The rest are stored uncounted."""

    added: int = 0
    updated: int = 0
    """Games that had gone on, had been renamed or struck, or were known here only by their result."""
    unchanged: int = 0
    mended: int = 0
    """Games that were damaged on this board, and are now whole."""
    resumed: bool = False
    """Whether the board will now start in the file's game in progress."""
    left_unfinished: bool = False
    """Whether the file's game in progress was stored, but gave way to this board's own latest game."""
    tallies: int = 0
    """How many tallies were taken from the file."""
    players: list[str] = []
    """The names that are new to the board."""
    differences: list[Difference] = []
    left_out: list[LeftOut] = []


def as_usual(difference: Difference) -> bool:
    return difference.taken


def preview(
    db: Connection, source: Source, reports: AllReports, rehearse: Rehearsal, choose: Choice = as_usual
) -> Imported:
    """What `restore` would do. It only reads."""
    work = _Import(db, source, reports, rehearse, choose)
    for stored in work.games:
        work.compare(db, stored)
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

    def store(batch: list[Stored], db: Connection) -> None:
        for own, new in (work.compare(db, stored) for stored in batch):
            if own is None or replace(new.game, names=own.game.names, struck=own.game.struck) != own.game:
                games.put(db, games.counted(new, journal.reports))
            elif new != own:
                games.amend(db, new.game.uuid, names=new.game.names, struck=new.game.struck)

    def store_head(db: Connection) -> None:
        if (head := work.finish(db)) != games.head(db):
            games.put_head(db, head)

    journal.check()
    work = journal.read(lambda db: _Import(db, source, journal.reports, rehearse, choose))
    found = (games.counted(stored, journal.reports) for stored in work.games)
    while batch := list(islice(found, at_once)):
        on_its_thread(partial(journal.edit, partial(store, batch)))
    on_its_thread(partial(journal.edit, store_head))
    if source.is_backup and work.ended:
        # What came from a backup is in a backup.
        last = taken.last(journal.folder) or taken.Taken(
            max(filter(None, work.ended.values()), default=None), 0
        )
        taken.note(journal.folder, last.at, max(last.games + work.report.added, len(work.ended)))
    return work.report


class _Import:
    """Works out what the board should have, and writes nothing. A step may be done again after a mend."""

    def __init__(
        self, db: Connection, source: Source, reports: AllReports, rehearse: Rehearsal, choose: Choice
    ) -> None:
        self._source, self._reports, self._rehearse, self._choose = source, reports, rehearse, choose
        self.games, self.report = source.games(db, reports), Imported()
        self.ended: dict[str, int | None] = {}
        """When each of the file's games ended."""
        self._outcomes: dict[str, str] = {}
        self._differences: dict[str, Difference] = {}
        self._compared: set[tuple[str, str]] = set()
        self._newcomers: dict[str, str] = {}
        self._latest: Stored | None = None
        self._latest_went_on = False
        self._last_place = next((own.game.place for own in games.newest_ended(db)), 0)

    def compare(self, db: Connection, stored: Stored) -> tuple[Stored | None, Stored]:
        """The board's own copy of a game, and the game as it should now be."""
        own, new = merge.find(db, stored, self._reports)
        if own is None:
            self._newcomers |= {name.casefold(): name for name in new.game.seats if name}
        elif self._source.is_backup:
            new = replace(new, game=self._labelled(new.game, stored.game))
        if stored.game.uuid == self._source.head.latest:
            self._latest = new
            self._latest_went_on |= own is None or own.game.steps != new.game.steps
        uuid, outcome = new.game.uuid, _outcome(own, new)
        self._outcomes[uuid] = min(outcome, self._outcomes.get(uuid, outcome), key=_OUTCOMES.index)
        if new.result:
            self.ended[uuid] = new.result.at
        else:
            self.ended.pop(uuid, None)
        return own, new

    def finish(self, db: Connection) -> Head:
        """Make the report, and give the head as it should now be."""
        own, source, count = games.head(db), self._source, Counter(map(self._outcomes.get, self.ended))
        self.report = report = Imported(count["added"], count["updated"], count["unchanged"], count["mended"])
        report.left_out = list(source.left_out)
        head = self._with_choices(replace(own, tallies=own.tallies + self._new_tallies(own)))
        if self._latest and self._takes_up(self._latest, games.load(db, own.latest), head):
            head = replace(head, latest=self._latest.game.uuid)
        # A name that was changed here must not come back each time an old backup is imported.
        names = source.head.players if source.is_backup else self._newcomers.values()
        head = head.remembering(
            (), (it for it in names if not own.players or it.casefold() in self._newcomers)
        )
        report.players = [name for name in head.players if name not in own.players]
        report.differences = list(self._differences.values())
        return head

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
        return replace(own, names=names, struck=struck)

    def _new_tallies(self, head: Head) -> list[Tally]:
        own, new = by_pair(head.tallies), set[int]()
        for pair, theirs in by_pair(self._source.head.tallies).items():
            mine, there = own.get(pair, []), theirs[-1]
            here = mine[-1].seen_by(called(there.names[0])) if mine else there.removed
            take = later = begins(mine, theirs)
            if here.wins != there.wins:
                was, now = (list(tally.wins) if any(tally.wins) else None for tally in (here, there))
                take = self._decide("tally", list(there.names), was, now, later).taken
                self.report.tallies += take and now is not None
            if take:
                new.update(map(id, theirs[len(mine) :] if later else [there]))
        # In the file's order, by which tied head-to-heads are listed.
        return [tally for tally in self._source.head.tallies if id(tally) in new]

    def _with_choices(self, head: Head) -> Head:
        """The board takes what it has not chosen for itself."""
        if not (theirs := self._source.head.exported().choices):
            return head
        now, new, asked = self._rehearse(None, head.choices), head, []
        for name, value in theirs.items():
            here, take = now.get(name, head.choices.get(name)), name not in head.choices
            if encode(here) != encode(value):
                asked.append(self._decide("setting", name, here, value, take))
                take = asked[-1].taken
            new = new.choosing(name, value) if take else new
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

    def _takes_up(self, theirs: Stored, own: Stored | None, head: Head) -> bool:
        """Whether the file's latest game takes the place of the board's own."""
        report, game, in_progress = self.report, theirs.game, theirs.game.play().in_progress
        if own and own.game.uuid == game.uuid:
            report.resumed = self._latest_went_on and in_progress
            return False
        # A start that was undone or abandoned is no game of the board's own, however recent.
        last_place = max(self._last_place, own.game.place if own and own.result else 0)
        if own and (own.game.play().in_progress or game.place < last_place):
            report.left_unfinished = self._latest_went_on and in_progress
            return False
        if not (self._latest_went_on or in_progress) or (theirs.result and theirs.result.only):
            return False
        try:
            self._rehearse(game.to_resume(), head.choices)
        except Exception as error:
            # One game that cannot be taken up must not cost the others.
            reason = f"the latest game is stored, but the board cannot take it up: {str(error)[:200]}"
            report.left_out.append(LeftOut("game", reason, id=game.uuid))
            return False
        report.resumed = in_progress
        return True


def _outcome(own: Stored | None, new: Stored) -> str:
    if own is None:
        return "added"
    was, now = own.game, new.game
    if was.steps == now.steps:
        return "unchanged" if (was.seats, was.is_struck) == (now.seats, now.is_struck) else "updated"
    before, after = ([step.entry for step in game.play().steps] for game in (was, now))
    return "updated" if begins(before, after) or (own.result and own.result.only) else "mended"
