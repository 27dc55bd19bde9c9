"""The board as the page is told of it, in parts that each are worked out once however many are watching."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import asdict

from pegboard.common import layout
from pegboard.common.card_text import Face
from pegboard.common.i18n import COURT_LETTERS, speaking
from pegboard.common.keys import BUTTONS, PAD, RANK_KEYS
from pegboard.service.daemon import Daemon
from pegboard.settings.camera import reader_installed
from pegboard.settings.schema import Settings
from pegboard.store.transfer.opening import MAX_BYTES
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import SUIT_SIGNS, spoken
from pegboard.table.view.snapshot import Snapshot
from pegboard.web import camera, machine
from pegboard.web.names import seats_of
from pegboard.web.words import words
from pegboard_engine.cribbage.rules import Rules

_FACES = [Face(rank, suit) for rank in RANK_KEYS for suit in SUIT_SIGNS]


class Parts:
    def __init__(self, board: Daemon) -> None:
        self._board = board
        self._made: dict[str, tuple[object, msgspec.Raw]] = {}
        self._history, self._past = 0, self._signs_of_the_past()
        # At every key, as a page may be told of too few to see that a game was won.
        board.watch(self._follow_history)

    def now(self) -> dict[str, object]:
        """Each part as JSON. One that has not changed is the very same object as before."""
        board = self._board
        snapshot, shown, built = board.snapshot(), board.shown(), board.machine
        settings, language = snapshot.settings, snapshot.settings.language
        with speaking(language):
            self._make("setup", (language, settings.leds.colours), lambda: _setup(settings, board.virtual))
            self._make("options", (settings, snapshot.view.context.names), snapshot.options)
            self._make("table", snapshot, lambda: _table(snapshot))
            cameras = (language, settings.camera, board.sight, board.cameras_found)
            self._make("camera", cameras, lambda: camera.described(board))
            news = (language, built and (built.dated, built.status))
            self._make("machine", news, lambda: machine.described(built))
            self._make("speech", snapshot.speech, lambda: _speech(snapshot, board.virtual))
        self._make("history", self._history)
        self._make("picture", shown.picture)
        self._make("frame", shown.frame)
        if board.virtual:
            self._make("sound", {"tune": shown.tune, "played": shown.tunes_played})
        return {name: made for name, (_source, made) in self._made.items()}

    def _make(self, name: str, source: object, make: Callable[[], object] | None = None) -> None:
        """Make a part again if its source has changed. With no `make`, the source is the part."""
        if name not in self._made or self._made[name][0] != source:
            self._made[name] = (source, msgspec.Raw(msgspec.json.encode(make() if make else source)))

    def _follow_history(self) -> None:
        """Count the times that history or the statistics may have changed, so that pages read them anew."""
        if (past := self._signs_of_the_past()) != self._past:
            self._history, self._past = self._history + 1, past

    def _signs_of_the_past(self) -> object:
        # Not the snapshot's `state`, which would have the key wait for its words.
        context = self._board.snapshot().view.context
        game = context.game
        return self._board.edits, context.settings.names, game.winners and (game.winners, game.scores)


def _setup(settings: Settings, virtual: bool) -> dict[str, Any]:
    return {
        "virtual": virtual,
        "camera": reader_installed() or settings.camera.on,
        "language": settings.language,
        "words": words(),
        "courts": COURT_LETTERS[settings.language],
        "cards": {str(face): spoken(face, Names(settings.language)) for face in _FACES},
        "pad": PAD,
        "buttons": BUTTONS,
        "colours": settings.leds.colours,
        "lamp": layout.LAMP,
        "largest_backup": MAX_BYTES,
    }


def _speech(snapshot: Snapshot, virtual: bool) -> dict[str, object]:
    words = {"pad": snapshot.told(by_touch=False), "touch": virtual and snapshot.told(by_touch=True)}
    return {**msgspec.to_builtins(snapshot.speech), **words}


def _table(snapshot: Snapshot) -> dict[str, Any]:
    rules = snapshot.settings.rules[snapshot.state.game]
    return {
        **snapshot.scenes(),
        **asdict(snapshot.details()),
        **asdict(snapshot.panels()),
        "state": snapshot.state,
        "seats": seats_of(snapshot),
        # The tour's keys are those of the usual game, with its usual rules.
        "usual_rules": isinstance(rules, Rules) and rules == Rules(check=rules.check),
    }
