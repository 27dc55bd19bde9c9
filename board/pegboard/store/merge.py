"""Putting together two records of one game, for a mend or an import. No sound play is ever changed."""

import hashlib
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from pegboard.common.entry_data import Schema
from pegboard.store import games
from pegboard.store.format import Game, begins, encode
from pegboard.store.game_type import AllReports, reports_on
from pegboard.store.games import Stored, stored_as
from pegboard.store.play import DamageError, Play, Step


def find(db: Connection, other: Stored, reports: AllReports) -> tuple[Stored | None, Stored]:
    """The board's own copy of a game, and the game as it should now be, with the board's names and strikes.

    A game that went on differently on two boards is two games. The second gets the first one's id with a
    suffix, so that each is recognised whichever way it is imported afterwards.
    """
    uuid = other.game.uuid
    stem = uuid.partition(".")[0]
    clauses = "WHERE uuid = ?1 OR uuid BETWEEN ?1 || '.' AND ?1 || '.~' ORDER BY uuid != ?2"
    family = list(games.every(db, clauses, stem, uuid, with_steps=True))
    for own in family:
        if fuller := _fuller(own, other, reports_on(own.game.start.game, reports).schema):
            return own, fuller
    if uuid in (taken := [own.game.uuid for own in family]):
        suffix = hashlib.sha256(encode([taken, _setting(other.game), other.game.steps])).hexdigest()[:8]
        start = replace(other.game.start, uuid=f"{stem}.{suffix}")
        other = replace(other, game=replace(other.game, start=start))
    return None, other


def _fuller(own: Stored, other: Stored, schema: Schema) -> Stored | None:
    """None if they are two games."""
    mine, theirs = own.game, other.game
    if other.result and other.result.only:
        return own
    if own.result and own.result.only:
        start = replace(theirs.start, uuid=mine.uuid)
        names, struck = mine.names or theirs.names, mine.struck or theirs.struck
        return replace(other, game=replace(theirs, start=start, names=names, struck=struck))
    if _setting(mine) == _setting(theirs):
        if bytes(mine.steps).startswith(bytes(theirs.steps)[:-1]) and (mine.at or not theirs.at):
            return own
        if (steps := _joined(mine.play(), theirs.play(), schema)) is not None:
            game = mine.with_steps(steps)
            if theirs.at and not mine.at:
                game = replace(game, place=theirs.place, at=theirs.at, uptime=None)
            if game == mine:
                return own
            figures = theirs.figures if game.steps == theirs.steps else None
            return stored_as(replace(game, figures=figures), Play(steps))
    # Format 1 had no checksums, so a game may differ by a digit. It is then known by its end.
    return own if own.result is not None and own.result == other.result else None


def _setting(game: Game) -> object:
    return game.start.game, game.start.sides, game.start.rules, game.start.dealer


def _joined(own: Play, other: Play, schema: Schema) -> list[Step] | None:
    shorter, longer = sorted((own.steps, other.steps), key=len)
    if begins(*([(step.current, step.entry) for step in steps] for steps in (shorter, longer))):
        # Either may have been given its dates since.
        shared = [b if b.at and not a.at else a for a, b in zip(own.steps, other.steps, strict=False)]
        return shared + longer[len(shared) :]
    return _made_whole(own, other, schema) or (own.steps if _made_whole(other, own, schema) else None)


def _made_whole(damaged: Play, other: Play, schema: Schema) -> list[Step] | None:
    """None unless `other` is the same game, with steps that `damaged` lost under format 1 or 2."""
    # The damaged game may have gone on after the other was saved.
    later = (at for at, step in enumerate(damaged.steps) if step.current >= other.next_number)
    end = next(later, len(damaged.steps))
    shared, rest = damaged.steps[:end], damaged.steps[end:]
    if shared == other.steps[:end] and not (rest and any(step.entry for step in other.steps[end:])):
        return None
    theirs = map(_as_played, other.steps)
    if not all(_as_played(step) in theirs for step in shared if _reads(step, schema)):
        return None
    if rest and rest[0].entry and len(shared) < len(other.steps):
        if other.result() and rest[0].entry.kind != "close":
            return None
        # It was joined across the gap, to an entry that is no longer the one before it.
        rest[0] = replace(rest[0], entry=replace(rest[0].entry, parent=max(other.current, 0)))
    try:
        return Play(other.steps + rest).steps
    except DamageError:
        return None


def _as_played(step: Step) -> object:
    """Without the links that joining across a gap changes."""
    entry = step.entry
    return step.current, step.at, entry and (entry.kind, entry.data, entry.scores, entry.winners)


def _reads(step: Step, schema: Schema) -> bool:
    try:
        return step.entry is None or schema.read(step.entry) is not None
    except msgspec.ValidationError:
        return False
