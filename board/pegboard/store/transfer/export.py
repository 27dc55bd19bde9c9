"""Writing an export a game at a time, so that its size costs no memory.

`unsaved` is what the disk has not taken: see `Journal.unsaved`.
"""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from sqlite3 import Connection

from pegboard.common.i18n import speaking
from pegboard.settings.schema import MAX_SEATS
from pegboard.store import games, history
from pegboard.store.format import Game, head_line, line_of
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.play import Result
from pegboard.store.recent import Recent

GAMES_BEGIN, GAMES_END = b',"games":[', b"]}"
_COLUMNS = ["id", "ended", "game", "winner", "skunk", "ended_early", "struck"]
_COLUMNS += [f"{what}_{side}" for side in range(1, MAX_SEATS + 1) for what in ("player", "score")]


def json_chunks(db: Connection, reports: AllReports, unsaved: Recent | None = None) -> Iterator[bytes]:
    """The backup: the head, then a game to a line."""
    head, newer = games.head(db), _by_id(unsaved)
    yield head_line((head.then(unsaved.head) if unsaved else head).exported())[:-1] + GAMES_BEGIN
    saved = (own for own in games.every(db, with_steps=True) if own.game.uuid not in newer)
    for count, stored in enumerate(chain(saved, newer.values())):
        yield (b",\n" if count else b"\n") + line_of(games.counted(stored, reports).game)
    yield b"\n%s\n" % GAMES_END


def csv_chunks(db: Connection, language: str = "en", unsaved: Recent | None = None) -> Iterator[bytes]:
    """A row for each game that ended, newest first, as Excel wants it in that language."""
    yield codecs.BOM_UTF8 + _line(_COLUMNS, language)
    newer = _by_id(unsaved)
    saved = (own for own in games.every(db, "ORDER BY place DESC, id DESC") if own.game.uuid not in newer)
    for stored in chain(reversed(newer.values()), saved):
        if stored.result:
            yield _line(_row(stored.game, stored.result, language), language)


def as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", name).strip()
    risky = plain.startswith(tuple("=+-@#")) or plain[:1].isdigit() or plain.upper() in ("TRUE", "FALSE")
    return f"'{name}" if risky else name


def _by_id(unsaved: Recent | None) -> dict[str, Stored]:
    return {game.uuid: stored_as(game, game.play()) for game in unsaved.games()} if unsaved else {}


def _row(game: Game, result: Result, language: str) -> list[object]:
    with speaking(language):
        labels = [side.label for side in history.sides_of(game)]
    ended = "" if result.at is None else f"{datetime.fromtimestamp(result.at):%Y-%m-%d %H:%M}"
    winner = as_text(" + ".join(labels[side - 1] for side in result.winners))
    row = [game.uuid, ended, game.start.game, winner, result.skunk, int(result.early), int(game.is_struck)]
    for label, score in zip(labels, result.scores, strict=True):
        row += [as_text(label), score]
    return row + [""] * (len(_COLUMNS) - len(row))


def _line(row: Sequence[object], language: str) -> bytes:
    # Where the decimal sign is a comma, Excel splits columns at semicolons.
    text, delimiter = io.StringIO(), "," if language == "en" else ";"
    # Quoted, a name that holds the other delimiter stays in one cell too.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(row)
    return text.getvalue().encode()
