"""Games from a spreadsheet, a game to a row. All that is known of each is its result."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from sqlite3 import Connection
from uuid import NAMESPACE_OID, uuid5

from msgspec import UNSET

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import LANGUAGES, _, speaking
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.common.value import replace
from pegboard.settings.schema import MAX_SEATS
from pegboard.store import games
from pegboard.store.format import NO_STEPS, Game, encode
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.labels import LEVELS, board_label
from pegboard.store.play import RESULT_ONLY, Play, Step
from pegboard.store.players import checked_names
from pegboard.store.transfer import columns, dates
from pegboard.store.transfer.columns import SHORT_TARGET, TARGET, Row, cell, number_in, plain
from pegboard.store.transfer.export import as_text
from pegboard.store.transfer.source import ForeignError, LeftOut, Source
from pegboard.store.transfer.validation import ID
from pegboard.store.who import in_seats

_LONG_TARGET, _MAX_SCORE = 181, 999
_BEST_SCORES = range(10, _LONG_TARGET + columns.BEST_HAND)
"""Less is a count of wins, and more is a sum."""
_SAT_OUT = ("", "0", "-", "–", "x", "n/a")
_BEFORE_THE_BOARD = -(2**40)
"""Added to a place, it puts a game before all that the board has played, even with no clock."""


class Spreadsheet(Source):
    """Raises a PegboardError at once if it has no header, or if its dates can be read two ways."""

    def __init__(self, data: bytes, name: str, order: dates.Order | None) -> None:
        self._table = columns.read_table(data, name)
        self._is_the_boards = {"id", "ended", "game", "winner", "skunk"} <= set(self._table.header)
        self._rows = {number: row for number, row in self._table.rows.items() if self._is_a_game(row)}
        if not (self._rows or self._is_the_boards):
            raise ForeignError(f"{name} has no games under its header: is it the right file, or sheet?")
        written = {number: cell(row, self._table.date) for number, row in self._rows.items()}
        self._dates = dates.read_all(written, order, name)
        won = [number for number, row in self._rows.items() if self._was_played_out(row)]
        self._sums_after = max(won) if won and not self._is_the_boards else columns.MAX_ROWS
        self._levels: dict[str, str] = {}
        for language in LANGUAGES:
            with speaking(language):
                self._levels |= {board_label(level).casefold(): level for level in LEVELS}

    def games(self, db: Connection, reports: AllReports) -> Iterator[Stored]:
        self._reports, self._spellings = reports, {name.casefold(): name for name in games.head(db).players}
        dated = games.every(db, "WHERE place > 0 ORDER BY place")
        return self._games(next((own.game.place for own in dated if own.game.at), float("inf")))

    def _games(self, boards_first: float) -> Iterator[Stored]:
        days, faults = list(self._dates.values()), {}
        newest_first = self._is_the_boards or days[:1] > days[-1:]
        seen: Counter[object] = Counter()
        # A row with no date stands after the one before it.
        when = int(min(days).timestamp()) if days else _BEFORE_THE_BOARD
        for count, number in enumerate(sorted(self._rows, reverse=newest_first)):
            self.share, day = count / len(self._rows), self._dates.get(number)
            try:
                start, entry, struck = self._read(self._rows[number], day)
                if number > self._sums_after and day is None:
                    raise PegboardError(_("it looks like a sum. If it is a game, give it a date"))
            except PegboardError as error:
                faults[number] = LeftOut("row", str(error), number)
                continue
            # A game is known by what its row says, and equal rows by their turn, wherever they stand.
            seats = zip(in_seats(start.names, start.board), start.sides, strict=True)
            said = encode([day and day.date(), sorted((who, entry.scores[side - 1]) for who, side in seats)])
            at = int(day.timestamp()) if day else None
            when = when if at is None else at
            seen.update([said, when])
            start = replace(
                start, uuid=start.uuid or str(uuid5(NAMESPACE_OID, f"{said.decode()} {seen[said]}"))
            )
            place = when + seen[when] + (_BEFORE_THE_BOARD if when < boards_first else 0)
            play = Play([Step(1, entry, at)])
            yield stored_as(
                Game(start, place, at, [], [True] * struck, NO_STEPS).with_steps(play.steps), play
            )
        self.left_out = [faults[number] for number in sorted(faults)]

    def _is_a_game(self, row: Row) -> bool:
        """A remark is none. A row with a date or a score is meant as one, even if it is wrong."""
        sides, date = self._table.sides, cell(row, self._table.date)
        scores = [cell(row, score) for _name, score in sides]
        if next(filter(None, row)).startswith("#"):
            return any(map(number_in, scores))
        names = sum(bool(cell(row, name)) for name, _score in sides if isinstance(name, int))
        return names > 1 or any(re.search(r"[^\W0]", text) for text in scores) or dates.is_date(date)

    def _was_played_out(self, row: Row) -> bool:
        """Some players stop counting at the last hole before the game hole."""
        best = max(number_in(cell(row, score)) or 0 for _name, score in self._table.sides)
        return best == SHORT_TARGET or TARGET - 1 <= best < _BEST_SCORES.stop

    def _read(self, row: Row, day: datetime | None) -> tuple[GameRecord, EntryRecord, bool]:
        """The game's start, its one entry, and whether it is struck."""
        table = self._table
        if day is None and (text := cell(row, table.date)).lower() not in dates.NO_DATE:
            raise _wrong(
                _("{text} is not a date with a day, month and year in the order of the others"), text
            )
        own = dict(zip(table.header, row, strict=False)) if self._is_the_boards else {}
        labels, scores = self._sides(row)
        start = self._start(labels, scores, own, plain(cell(row, table.dealer)))
        said = _untexted(cell(row, table.winner)).casefold()
        named = [side for side, it in enumerate(labels, 1) if it.casefold() in (said, *said.split(" + "))]
        if own and named:
            skunk, early = (
                min(3, max(0, number_in(own.get("skunk", "")) or 0)),
                _is_yes(own.get("ended early", "")),
            )
            winners = tuple(named)
        else:
            winners, skunk = self._outcome(start, scores)
            early = max(scores) < _target(scores)
        if losers := [labels[side - 1] for side in named if side not in winners]:
            raise PegboardError(_("{name} is the winner, but has a lower score").format(name=losers[0]))
        entry = EntryRecord(1, 0, RESULT_ONLY, {"skunk": skunk, "early": early}, scores, winners)
        return start, entry, _is_yes(own.get("struck", ""))

    def _sides(self, row: Row) -> tuple[list[str], tuple[int, ...]]:
        labels, scores = [], []
        for column, at in self._table.sides:
            label, text = column if isinstance(column, str) else _untexted(cell(row, column)), cell(row, at)
            # With a column for each of several players, some may have sat this game out.
            sat_out = isinstance(column, str) and len(self._table.sides) > 2 and text.lower() in _SAT_OUT
            if sat_out or not (text or label):
                continue
            score = number_in(text)
            if score is None or abs(score) > _MAX_SCORE or (score < 0 and not self._is_the_boards):
                raise _wrong(_("{text} is not a score") if text else _("a score is missing"), text)
            if not label and isinstance(column, int):
                raise PegboardError(_("a name is missing"))
            labels.append(label)
            scores.append(score)
        if len(scores) < 2:
            raise PegboardError(_("a score is missing"))
        if len(scores) > MAX_SEATS:
            raise PegboardError(_("it has more than {most} players").format(most=MAX_SEATS))
        return labels, tuple(scores)

    def _start(
        self, labels: list[str], scores: tuple[int, ...], own: dict[str, str], dealer: str
    ) -> GameRecord:
        """`own` is the row by its headings, if the table is the board's own."""
        usual = next(name for name, game in self._reports.items() if game.takes_tallies)
        if (kind := own.get("game", "").lower() or usual) not in self._reports:
            raise _wrong(_("{text} is not a game that this board knows"), kind)
        level = self._levels.get(labels[-1].casefold(), UNSET)
        typed, partners = [*labels[:-1], "" if level else labels[-1]], [it.split(" & ") for it in labels]
        if all(len(pair) == 2 for pair in partners) and len(labels) * 2 <= MAX_SEATS:
            typed = [pair[turn] for turn in (0, 1) for pair in partners]
        names = checked_names(list(map(self._spelt, typed)), (), level)
        sides = tuple(seat % len(labels) + 1 for seat in range(len(names)))
        seat = next((seat for seat, name in enumerate(typed, 1) if dealer and plain(name) == dealer), 0)
        rules: dict[str, object] = {"players": len(names)}
        if kind == usual:
            rules["target"] = _target(scores)
        uuid = found[0] if (found := ID.fullmatch(own.get("id", "").lower())) else ""
        return GameRecord(uuid, kind, rules, seat, names, sides, (0,) * len(scores), (), level)

    def _outcome(self, start: GameRecord, scores: tuple[int, ...]) -> tuple[tuple[int], int]:
        """The winner and the skunk, from the scores alone."""
        *_others, second, best = sorted(scores)
        if best not in _BEST_SCORES:
            raise _wrong(_("{text} is not a score"), str(best))
        if second == best or TARGET <= second < best < _LONG_TARGET:
            raise PegboardError(_("{best} against {second} has no winner").format(best=best, second=second))
        skunks = self._reports[start.game].skunks
        return (scores.index(best) + 1,), skunks(start, scores)[scores.index(second)] if skunks else 0

    def _spelt(self, name: str) -> str:
        """As the board has it, or else as a name is written, whatever the letter case of the file."""
        is_initials = re.fullmatch(r"[^AEIOUY]{1,3}", name)
        shouted = not self._is_the_boards and (name.islower() or (name.isupper() and not is_initials))
        return self._spellings.setdefault(name.casefold(), name.title() if shouted else name)


def _wrong(why: str, text: str) -> PegboardError:
    return PegboardError(why.format(text=text[:40]))


def _target(scores: tuple[int, ...]) -> int:
    return SHORT_TARGET if max(scores) == SHORT_TARGET else TARGET


def _untexted(text: str) -> str:
    """Without the mark that keeps a spreadsheet from taking it for a formula."""
    return text[1:] if text.startswith("'") and as_text(text[1:]) == text else text


def _is_yes(text: str) -> bool:
    return plain(text) in ("1", "1 0", "true", "yes")
