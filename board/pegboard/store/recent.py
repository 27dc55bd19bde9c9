"""The head and the open games, held in memory so that play goes on even when the disk fails."""

from sqlite3 import Connection

from msgspec.structs import replace

from pegboard.common.records import Chosen, Entered, Moved, Named, Write
from pegboard.store import games
from pegboard.store.format import NO_STEPS, Game, Head
from pegboard.store.play import DamageError, Step, Uptime


class OpenGame:
    def __init__(self, game: Game, row: int | None = None) -> None:
        self.game, self.play = replace(game, steps=NO_STEPS, figures=None), game.play()
        self.row = row
        """Its id in the database, while that lacks nothing but steps. None if it must be written whole."""
        self.saved = len(self.play.steps)
        """How many of its steps the database has."""

    def stored(self) -> games.Stored:
        return games.stored_as(self.game.with_steps(self.play.steps), self.play)


class Recent:
    def __init__(self, db: Connection | None = None) -> None:
        self.head = games.head(db) if db else Head()
        self.is_changed = False
        """Whether the database lacks more than steps."""
        self.open: dict[str, OpenGame] = {}
        self._last_place = games.last_place(db) if db else 0
        if db:
            self.open = {it.game.uuid: OpenGame(it.game, row) for row, it in games.still_open(db).items()}
            # An import or a mend leaves even the latest game closed.
            if (uuid := self.head.latest) and uuid not in self.open:
                self.open[uuid] = OpenGame(games.needed(db, uuid).game)

    @property
    def latest(self) -> OpenGame | None:
        return self.open.get(self.head.latest or "")

    @property
    def earlier(self) -> list[OpenGame]:
        return [own for uuid, own in self.open.items() if uuid != self.head.latest]

    def games(self) -> list[Game]:
        """Any thread may call this."""
        return [own.stored().game for own in list(self.open.values())]

    def take(self, write: Write, now: int | None, uptime: Uptime | None) -> None:
        if isinstance(write, Entered):
            own = self._latest(write.uuid)
            if own.game.is_struck and own.play.result() is None:
                # The win that was struck has been undone, and the game will have another end.
                self._amend(own, struck=[*own.game.struck, False])
            own.play.take(Step(write.entry.number, write.entry, now, uptime))
        elif isinstance(write, Moved):
            self._latest(write.uuid).play.take(Step(write.to, None, now, uptime))
        elif isinstance(write, Named):
            own = self._latest(write.uuid)
            self._amend(own, names=[*own.game.names, write.names])
            self.head = self.head.remembering(write.names)
        elif isinstance(write, Chosen):
            names = write.value if write.name == "names" else ()
            self.head, self.is_changed = self.head.choosing(write.name, write.value).remembering(names), True
        else:
            # The clock only helps to merge two boards' games. On one board, order never depends on it.
            self._last_place = max(self._last_place + 1, now or 0)
            self.open[write.uuid] = OpenGame(Game(write, self._last_place, now, [], [], NO_STEPS, uptime))
            self.head, self.is_changed = replace(self.head.remembering(write.names), latest=write.uuid), True

    def _latest(self, uuid: str) -> OpenGame:
        if uuid != self.head.latest:
            raise DamageError(f"the game {uuid} is not the latest")
        return self.open[uuid]

    def _amend(self, own: OpenGame, **changes: object) -> None:
        own.game, own.row, self.is_changed = replace(own.game, **changes), None, True

    def put(self, db: Connection) -> list[Game]:
        """Write the head and the games that have changed by more than steps. Return those games."""
        changed = []
        for own in self.open.values():
            if own.row is None:
                stored = own.stored()
                own.row, own.saved = games.put(db, stored, is_open=True), stored.length
                changed.append(stored.game)
        games.put_head(db, self.head)
        self.is_changed = False
        return changed

    def put_again(self, db: Connection) -> None:
        """After a failure, when a failed write may have reached the disk and a good one may be gone."""
        for own in self.open.values():
            own.row = None
        # The board may have started without being able to read what was there.
        stored = games.head(db)
        self.head = stored.then(self.head).remembering((), stored.players)
        self.put(db)
