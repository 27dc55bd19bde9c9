"""Writing an export a game at a time, so that its size costs no memory.

The pieces may be asked for from any thread, one after the other, while the database stays open. `unsaved` is
what the disk has not taken: see `Journal.unsaved`.
"""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from sqlite3 import Connection
from typing import Any

from pegboard.common.i18n import speaking
from pegboard.settings.schema import MAX_SEATS
from pegboard.store import games, history
from pegboard.store.board_state import Recent
from pegboard.store.format import head_line, line_of
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as


def _unsaved(unsaved: Recent | None) -> dict[str, Stored]:
    return {game.uuid: stored_as(game, game.play()) for game in unsaved.games()} if unsaved else {}


def json_chunks(db: Connection, reports: AllReports, unsaved: Recent | None = None) -> Iterator[bytes]:
    """The backup: the head, then a game to a line."""
    head, newer = games.head(db), _unsaved(unsaved)
    head = head.then(unsaved.head) if unsaved else head
    yield head_line(head.exported())[:-1] + b',"games":['
    saved = (own for own in games.every(db, with_steps=True) if own.game.uuid not in newer)
    for count, stored in enumerate(chain(saved, newer.values())):
        yield (b",\n" if count else b"\n") + line_of(games.counted(stored, reports).game)
    yield b"\n]}\n"


def csv_chunks(db: Connection, language: str = "en", unsaved: Recent | None = None) -> Iterator[bytes]:
    """A row for each game that ended, newest first, as Excel wants it in that language."""
    columns = ["ended", "game", "winner", "skunk", "ended_early", "struck"]
    columns += [f"{what}_{side}" for side in range(1, MAX_SEATS + 1) for what in ("player", "score")]
    # Where the decimal sign is a comma, Excel splits columns at semicolons.
    delimiter = "," if language == "en" else ";"
    yield codecs.BOM_UTF8 + _line(["id", *columns], delimiter)
    newer = _unsaved(unsaved)
    saved = (own for own in games.every(db, "ORDER BY place DESC, id DESC") if own.game.uuid not in newer)
    for stored in chain(reversed(newer.values()), saved):
        # Not around the `yield`: the next piece may be asked for from another thread.
        with speaking(language):
            row = _row(stored)
        if row:
            yield _line(row + [""] * (1 + len(columns) - len(row)), delimiter)


def _row(stored: Stored) -> list[object]:
    game, result = stored.game, stored.result
    if result is None:
        return []
    labels = [side.label for side in history.sides_of(game)]
    ended = "" if result.at is None else f"{datetime.fromtimestamp(result.at):%Y-%m-%d %H:%M}"
    winner = as_text(" + ".join(labels[side - 1] for side in result.winners))
    row: list[object] = [game.uuid, ended, game.start.game, winner, result.skunk]
    row += [int(result.early), int(game.is_struck)]
    for label, score in zip(labels, result.scores, strict=True):
        row += [as_text(label), score]
    return row


def as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", name).strip()
    risky = plain.startswith(tuple("=+-@#")) or plain[:1].isdigit() or plain.upper() in ("TRUE", "FALSE")
    return f"'{name}" if risky else name


def _line(row: list[Any], delimiter: str) -> bytes:
    text = io.StringIO()
    # Quoted, a name that holds the other delimiter stays in one cell too.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(row)
    return text.getvalue().encode()
