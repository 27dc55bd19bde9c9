"""The keeper holds the game and the settings. It makes each change to them, and notes what to store."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from pegboard.common.entry_data import SeenData
from pegboard.common.names import seated
from pegboard.common.ports import Host
from pegboard.common.records import (
    WITHDRAWN,
    Chosen,
    Entered,
    EntryRecord,
    Moved,
    Named,
    SavedGame,
    Write,
    as_json,
)
from pegboard.common.value import replace
from pegboard.settings.change import SettingsError, changed, flattened
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import Sight
from pegboard.table.flow.moment import Moment
from pegboard.table.flow.next_game import next_game
from pegboard.table.game_type import Controls, Games
from pegboard.table.menu.rule_sets import with_set_spelt_out
from pegboard.table.prompts.options import Changes
from pegboard.table.prompts.prompt import Commit, Context, Prompt, Refused
from pegboard.table.screen.cue import Cue
from pegboard.table.state.match import reseated, seats_now
from pegboard.table.state.session import Session
from pegboard_engine.entries import SetMatch
from pegboard_engine.game import Game

_NO_SIGHT = Sight[Game](None)


class Keeper:
    def __init__(
        self,
        games: Games,
        settings: Settings,
        host: Host,
        players: Callable[[], list[str]],
        new_uuid: Callable[[], str],
    ) -> None:
        self.games = games
        self.settings = settings
        self.now = Moment(None)
        self.redo: tuple[Moment, ...] = ()
        """The moments that UNDO has left, the newest last."""
        self.host = host
        self.sight = _NO_SIGHT
        self.suit: str | None = None
        """Of the card that the last key stood for, if it was tapped on the page."""
        self.cue = Cue.KEY
        self.refused: Refused | None = None
        """What the last key led to."""
        self._players = players
        self._new_uuid = new_uuid
        self._next_number = 1
        self._next: tuple[Session[Game] | None, Context[Game]] | None = None
        """The last game, and the context that follows it, which a key asks for several times."""
        self.writes: tuple[Write, ...] = ()
        self._without_camera: dict[str, object] = {}
        """The values that a live camera's defaults have replaced."""
        self._noted: object = None
        self._noted_with_entry: object = None
        """The gists of the camera's last stored note, and of the last that was stored with an entry."""

    @property
    def prompt(self) -> Prompt[Game]:
        return self.now.prompt(self.games)

    @property
    def pause(self) -> float | None:
        """If the board is to move: how long it should seem to think before OK is pressed for it."""
        return None if self.now.notice else self.prompt.pause

    @property
    def controls(self) -> Controls[Game]:
        return self.games[self.context().name].controls

    def context(self) -> Context[Game]:
        last = self.now.latest
        if last and last.open:
            return Context(self.settings, last, True, None, self._players, self.now.entry_ended)
        if self._next is None or self._next[0] is not last or self._next[1].settings is not self.settings:
            following, rematch = next_game(self.games, self.settings, last)
            self._next = last, Context(self.settings, following, False, rematch, self._players)
        return self._next[1]

    def follow(self, stored: object = None) -> bool:
        """Bring the sight up to date, or start it from the note that was `stored`. False if there is none."""
        if stored is None and self.sight == _NO_SIGHT:
            return False
        watching = self.controls.watching
        self.sight = (
            watching.follow(self.sight, self.context(), stored) if watching else Sight(self.sight.cards)
        )
        return True

    def resume(self, saved: SavedGame) -> None:
        """Raises a ValueError or a LookupError for a damaged game, and leaves the table empty."""
        self.now, self._next_number, self.redo = Moment(None), saved.next_number, ()
        self.now = Moment(self.games[saved.start.game].codec.resume(saved))

    def begin(self, dealer: int) -> None:
        session = next_game(self.games, self.settings, self.now.latest, dealer, self._new_uuid())[0]
        self.now, self._next_number, self.cue = Moment(session), 1, Cue.PEG
        self.writes += (session.start,)
        self._noted = self._noted_with_entry = None

    def commit(self, commit: Commit) -> None:
        was = self.now.latest
        assert was is not None
        game = self.games[was.start.game]
        session, record = game.codec.enter(was, self._next_number, commit.entry, commit.replaces)
        self.writes += (Entered(session.start.uuid, record),)
        self._next_number += 1
        self.choose(game.controls.chooses(session.head)[1])
        notice = game.controls.verdict(session.head) if session.open else None
        self.now = Moment(session, notice=notice)
        if notice:
            self.cue = notice.cue
        elif session.open and record.winners:
            self.cue = Cue.WIN
        elif record.scores != was.head.game.scores:
            self.cue = Cue.PEG

    def keep_note(self) -> None:
        """Store what a camera has seen: with the entry that was just made, or else in a record of its own."""
        if not (note := self.sight.note()):
            return
        gist, seen = note
        latest, last = self.now.latest, self.writes[-1] if self.writes else None
        assert latest is not None
        head, uuid = latest.head, latest.start.uuid
        if isinstance(last, Entered) and last.entry.number == head.number:
            if gist != self._noted_with_entry:
                data = last.entry.data | {SeenData.kind: as_json(seen)}
                self.writes = (*self.writes[:-1], Entered(uuid, replace(last.entry, data=data)))
            self._noted_with_entry = gist
        elif gist != self._noted and not head.game.winners:
            data = {SeenData.kind: as_json(seen)}
            record = EntryRecord(self._next_number, head.number, SeenData.kind, data, head.game.scores)
            self.writes += (Entered(uuid, record),)
            self._next_number += 1
        self._noted = gist

    def go_to(self, moment: Moment) -> None:
        """Undo or redo, along with any setting that the entry changed."""
        was, self.now = self.now.latest, moment
        latest = moment.latest
        if was and latest and (was.head, was.withdrawn) != (latest.head, latest.withdrawn):
            self.writes += (Moved(latest.start.uuid, WITHDRAWN if latest.withdrawn else latest.head.number),)
            self._noted = self._noted_with_entry = None
            chooses = self.games[latest.start.game].controls.chooses
            undone = was.head.parent is latest.head
            node = was.head if undone else latest.head
            self.choose(chooses(node)[0 if undone else 1])
            if isinstance(node.entry, SetMatch) and node.entry.names:
                self._put_back(node.entry.was if undone else node.entry.names)

    def choose(self, changes: Changes) -> None:
        """Change settings and remember them. New names also name the seats of the game being played."""
        if changes:
            self._remember(changes)
        if "names" in changes and (context := self.context()).renamable:
            names = self.settings.names[: len(context.seating)]
            self._reseat(context, seated(names, len(context.game.sides)))

    def assume(self, defaults: Changes) -> None:
        """Change the settings that nobody has chosen. These are not remembered as choices."""
        unset = {name: value for name, value in defaults.items() if name not in self.settings.given}
        self.settings = replace(changed(self.settings, unset), given=self.settings.given)

    def prefer(self, *, live: bool) -> None:
        """Take or drop the defaults that go with a live camera."""
        if not (live or self._without_camera):
            return
        settings, values = self.settings, flattened(self.settings)
        wanted = self._without_camera
        if live:
            watching = (game.controls.watching for game in self.games.values())
            wanted = {name: value for each in watching if each for name, value in each.defaults.items()}
        changes = {
            name: it for name, it in wanted.items() if name not in settings.given and values[name] != it
        }
        self._without_camera = self._without_camera | {name: values[name] for name in changes} if live else {}
        if changes:
            self.assume(changes)

    def _remember(self, changes: Changes) -> None:
        changes = with_set_spelt_out(self.games, changes)
        for name, game in self.games.items():
            changes = game.choices.with_dependents(self.settings.rules[name], changes)
        self.settings = changed(self.settings, changes)
        values = flattened(self.settings)
        self.writes += tuple(Chosen(name, msgspec.to_builtins(values[name])) for name in changes)

    def rename(self, names: tuple[str, ...]) -> None:
        assert self.now.latest is not None
        start = replace(self.now.latest.start, names=names)

        def renamed(moment: Moment) -> Moment:
            return replace(moment, latest=moment.latest and replace(moment.latest, start=start))

        self.now, self.redo = renamed(self.now), tuple(map(renamed, self.redo))

    def _reseat(self, context: Context[Game], names: tuple[str, ...]) -> None:
        """Match points follow their players to the new seats."""
        game, was = context.game, context.session.start.names
        self._seat(names)
        points = reseated(game, game.match_points, seats_now(game, was, names))
        if points != game.match_points and not game.winners:
            menu = tuple(page for page in self.now.trail if page.in_menu)
            self.commit(Commit(SetMatch(points, names, was)))
            self.now, self.redo = replace(self.now, trail=menu), ()

    def _put_back(self, names: tuple[str, ...]) -> None:
        """The match points have gone back to other seats, so their players go with them."""
        seats, names = len(names), names[: len(self.context().seating)]
        taken = {name.casefold() for name in names}
        spare = ("" if name.casefold() in taken else name for name in self.settings.names[len(names) :])
        # Imported names may be ones that the settings refuse.
        with suppress(SettingsError):
            self._remember({"names": [*names, *spare]})
            self._seat(seated(self.settings.names[: len(names)], seats))

    def _seat(self, names: tuple[str, ...]) -> None:
        self.writes += (Named(self.context().session.start.uuid, names),)
        self.rename(names)
