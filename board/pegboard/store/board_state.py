"""What the board needs of the journal, held in memory so that it is right even when the disk is not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, Self

import msgspec

from pegboard.common.records import WITHDRAWN, Chosen, Entered, GameRecord, Moved, Named, SavedGame, Write
from pegboard.store import games, notes
from pegboard.store.database import DamageError
from pegboard.store.games import Step, StoredGame
from pegboard.store.reports import AllReports
from pegboard.store.stats import cache

_MAX_STEPS_TO_COUNT_IN_PLAY = 250
"""The figures of a longer game could delay the next key, so they wait for the next start."""

Job = Callable[[Connection], None]
"""Rows to add, now or when the disk allows."""


def _note(topic: notes.Topic, subject: str, value: object) -> Job:
    return lambda db: notes.add(db, topic, subject, value)


@dataclass(slots=True)
class BoardState:
    game: StoredGame | None = None
    names: tuple[str, ...] = ()
    choices: dict[str, Any] = field(default_factory=dict)
    players: list[str] = field(default_factory=list)
    last_place: int = 0
    uncounted: StoredGame | None = None
    """The game before this one, until its figures are stored."""

    @classmethod
    def read(cls, db: Connection) -> Self:
        uuid = notes.latest_uuid(db)
        game = games.load(db, uuid) if uuid else None
        if uuid and game is None:
            raise DamageError("the latest game is gone")
        names = games.names_of(db, game.start) if game else ()
        return cls(game, names, notes.choices(db), notes.remembered(db), games.last_place(db))

    def saved(self) -> SavedGame | None:
        if self.game is None:
            return None
        start = msgspec.structs.replace(self.game.start, names=self.names)
        return SavedGame(
            start, tuple(self.game.line()), self.game.next_number, self.game.current == WITHDRAWN
        )

    def take(self, write: Write, now: int | None, reports: AllReports) -> Iterator[Job]:
        """Take in a write, and give the jobs that store it."""
        match write:
            case GameRecord():
                yield from self.count(reports)
                if self.game and len(self.game.steps) <= _MAX_STEPS_TO_COUNT_IN_PLAY:
                    self.uncounted = self.game
                # The clock only helps to merge two boards' games. On one board, order never depends on it.
                self.last_place = max(self.last_place + 1, now or 0)
                game = self.game = StoredGame(write, self.last_place, now)
                self.names = write.names
                yield lambda db: games.store_up_to(db, game, 0, None)
                yield _note("board", "latest", write.uuid)
                yield from self._remember(write.names)
            case Entered(uuid, entry):
                yield self._step(uuid, Step(entry.number, entry, now))
            case Moved(uuid, to):
                yield self._step(uuid, Step(to, None, now))
            case Named(uuid, names):
                if self.game and self.game.start.uuid == uuid:
                    self.names = names
                yield _note("names", uuid, names)
                yield from self._remember(names)
            case Chosen(name, value):
                self.choices.pop(name, None)
                self.choices[name] = msgspec.json.decode(msgspec.json.encode(value))
                yield _note("choice", name, value)
                if name == "names":
                    yield from self._remember(value)

    def count(self, reports: AllReports) -> list[Job]:
        """The job that stores the last game's figures, if that is still to do."""
        closed, self.uncounted = self.uncounted, None
        return [lambda db: cache.keep(db, closed, reports)] if closed else []

    def store_again(self, db: Connection) -> None:
        """Put back whatever of this a salvage could not find in either file."""
        if self.game:
            games.store(db, self.game)
            uuid = self.game.start.uuid
            if notes.latest_uuid(db) != uuid:
                notes.add(db, "board", "latest", uuid)
            if games.names_of(db, self.game.start) != games.by_seat(self.game.start, self.names):
                notes.add(db, "names", uuid, self.names)
        stored = notes.choices(db)
        for name, value in self.choices.items():
            if stored.get(name) != value:
                notes.add(db, "choice", name, value)
        if (players := notes.with_first(self.players, notes.remembered(db))) != notes.remembered(db):
            notes.add(db, "board", "players", players)

    def _step(self, uuid: str, step: Step) -> Job:
        if self.game is None or self.game.start.uuid != uuid:
            raise DamageError(f"the game {uuid} is not the latest")
        game = self.game
        game.take(step)
        count, result = len(game.steps), game.result()
        return lambda db: games.store_up_to(db, game, count, result)

    def _remember(self, names: Sequence[str]) -> Iterator[Job]:
        players = notes.with_first(names, self.players)
        if players != self.players:
            self.players = players
            yield _note("board", "players", players)
