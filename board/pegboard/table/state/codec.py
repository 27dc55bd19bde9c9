"""Storing a game: from a session's start and entries to their records, and back."""

import logging
from collections.abc import Callable
from typing import Generic

import msgspec

from pegboard.common.entry_data import (
    AbandonData,
    CloseData,
    EndData,
    EntryData,
    MatchData,
    MoveData,
    Schema,
    SeenData,
)
from pegboard.common.records import EntryRecord, GameRecord, SavedGame, as_json
from pegboard.common.value import Value
from pegboard.table.state.session import Abandon, Close, Node, Session
from pegboard.table.state.stored_forms import StoredForms
from pegboard_engine.entries import End, Entry, Move, SetMatch
from pegboard_engine.game import G, R

log = logging.getLogger(__name__)
_COMMON = StoredForms(
    {Move: MoveData, SetMatch: MatchData, End: EndData, Close: CloseData, Abandon: AbandonData}
)
"""The entries that every game has."""


class Codec(Value, Generic[G, R]):
    name: str
    rules: type[R]
    new_game: Callable[[R, int, tuple[int, ...]], G]
    """From the rules, the dealer's seat, and the match points so far."""
    schema: Schema
    encode: Callable[[Entry, G], EntryData]
    """One of the game's own entries, given the game before it."""
    decode: Callable[[EntryData], Entry]
    pinned: Callable[[R], R] = lambda rules: rules
    """The rules with nothing left to a default, which a later release might change."""
    facts: Callable[[Entry, G, G], msgspec.Struct] = lambda entry, before, after: msgspec.Struct()
    """What is stored with every entry, since past games are never replayed."""
    seeded: Callable[[R, str, R | None], R] = lambda rules, uuid, withdrawn: rules
    """The rules with any chance fixed, given the game's id and the rules of a start that was just undone."""
    board_level: Callable[[R], str | None] = lambda rules: None
    """How well the board plays the last seat, if it does."""

    def begin(
        self, rules: R, dealer: int, match_points: tuple[int, ...], names: tuple[str, ...], uuid: str
    ) -> Session[G]:
        game = self.new_game(rules, dealer, match_points)
        stored, sides = as_json(self.pinned(rules)), tuple(side + 1 for side in game.sides)
        board = self.board_level(rules) or msgspec.UNSET
        names = (*names[:-1], "") if board else names
        start = GameRecord(
            uuid, self.name, stored, dealer + 1, names, sides, game.scores, game.match_points, board
        )
        return Session(start, Node(0, None, game))

    def enter(
        self, session: Session[G], number: int, entry: Entry, replaces: int
    ) -> tuple[Session[G], EntryRecord]:
        head, base = session.head, session.head.back(replaces)
        game = _apply(base.game, entry)
        own = _COMMON.data_of(entry) if type(entry) in _COMMON.forms else self.encode(entry, base.game)
        data = (
            as_json(own) if isinstance(own, CloseData) else as_json(own, self.facts(entry, base.game, game))
        )
        winners = tuple(side + 1 for side in game.winners)
        record = EntryRecord(number, head.number, own.kind, data, game.scores, winners, replaces)
        return Session(session.start, Node(number, entry, game, head, base)), record

    def resume(self, saved: SavedGame) -> Session[G]:
        """Replay a stored game. Where today's rules disagree with it, the stored scores stand."""
        start = saved.start
        rules = msgspec.convert(start.rules, self.rules)
        if not 1 <= start.dealer <= rules.players:
            raise ValueError("its dealer has no seat")
        game = self.new_game(rules, start.dealer - 1, start.match_points)
        sizes = {len(start.scores), *(len(record.scores) for record in saved.line)}
        if sizes != {len(game.scores)} or len(start.names) != rules.players:
            raise ValueError("its scores and names do not fit its rules")
        head = Node(0, None, _as_stored(game, start.scores, ()))
        for record in (record for record in saved.line if record.kind != SeenData.kind):
            base = head.back(record.replaces)
            try:
                entry = self.entry_of(record)
                game = _apply(base.game, entry)
            except (ValueError, LookupError, TypeError) as error:
                log.warning("Entry %d is kept by its scores alone: %r", record.number, error)
                entry, game = None, base.game
            head = Node(record.number, entry, _as_stored(game, record.scores, record.winners), head, base)
        return Session(start, head, saved.withdrawn)

    def entry_of(self, record: EntryRecord) -> Entry:
        data = self.schema.read(record)
        return _COMMON.entry_of(data) if type(data) in _COMMON.entries else self.decode(data)


def _apply(game: G, entry: Entry) -> G:
    return game if isinstance(entry, Close | Abandon) else game.apply(entry)


def _as_stored(game: G, scores: tuple[int, ...], stored_winners: tuple[int, ...]) -> G:
    winners = tuple(side - 1 for side in stored_winners if 1 <= side <= len(scores))
    return game if (game.scores, game.winners) == (scores, winners) else game.with_result(scores, winners)
