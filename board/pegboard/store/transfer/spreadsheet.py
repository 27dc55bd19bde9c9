"""Games from a spreadsheet, a game to a row. All that is known of each is its result."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from sqlite3 import Connection
from uuid import NAMESPACE_OID, uuid5

from msgspec import UNSET
from msgspec.structs import replace

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import LANGUAGES, _, speaking
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.settings.schema import MAX_SEATS
from pegboard.store import games
from pegboard.store.format import NO_STEPS, Game, Head, encode
from pegboard.store.game_type import AllReports
from pegboard.store.games import Stored, stored_as
from pegboard.store.labels import LEVELS, board_label
from pegboard.store.play import RESULT_ONLY, Play, Step
from pegboard.store.players import checked_names
from pegboard.store.transfer import dates
from pegboard.store.transfer.columns import NotATableError, number_in, plain, read_table
from pegboard.store.transfer.export import as_text
from pegboard.store.transfer.source import LeftOut
from pegboard.store.transfer.validation import is_id
from pegboard.store.who import in_seats

MAX_BYTES = 10_000_000
_TARGET, _SHORT_TARGET, _LONG_TARGET, _MAX_SCORE = 121, 61, 181, 999
_BEST_HAND = 29
_BEFORE_THE_BOARD = -(2**40)
"""Added to a place, it puts a game before all that the board has played, even with no clock."""
_SUM = re.compile(r"(grand )?(totals?|totaal|totaux|sum|somme|som|average|mean|moyenne|gemiddelde?|wins)\b")

_Outcome = tuple[tuple[int, ...], dict[str, object]]
"""The winners, and the data of the game's one entry."""


class Spreadsheet:
    """Raises a PegboardError at once if it has no header, or if its dates can be read two ways."""

    is_backup = False

    def __init__(
        self, text: str, name: str, db: Connection, reports: AllReports, order: dates.Order | None = None
    ) -> None:
        self.head = Head()
        self.share = 0.0
        self._reports = reports
        self._columns, rows = read_table(text, name)
        self._rows = {number: row for number, row in rows.items() if self._is_a_game(row)}
        if not (self._rows or self._columns.are_the_boards):
            raise NotATableError(f"{name} has no games under its header: is it the right file, or sheet?")
        written = {number: _cell(row, self._columns.date) for number, row in self._rows.items()}
        self._dates = dates.read_all(written, order, name)
        self._spellings = {name.casefold(): name for name in games.head(db).players}
        dated = games.every(db, "WHERE place > 0 ORDER BY place")
        self._first_date = next((own.game.place for own in dated if own.game.at), None)

    def games(self, leave_out: Callable[[LeftOut], None]) -> Iterator[Stored]:
        days = list(self._dates.values())
        newest_first = self._columns.are_the_boards or (bool(days) and days[0] > days[-1])
        seen: Counter[object] = Counter()
        faults, when = [], min(days, default=None)
        for count, number in enumerate(sorted(self._rows, reverse=newest_first)):
            self.share = count / len(self._rows)
            day = self._dates.get(number)
            try:
                start, entry, struck = self._read(self._rows[number], day)
            except PegboardError as error:
                faults.append(LeftOut("row", str(error), number))
                continue
            # A game is known by what its row says, and equal rows by their turn, wherever they stand.
            seats = zip(in_seats(start.names, start.board), start.sides, strict=True)
            results = sorted((who, entry.scores[side - 1]) for who, side in seats)
            said, when = encode([day and day.date(), results]).decode(), day or when
            seen.update([said, when])
            start = replace(start, uuid=start.uuid or str(uuid5(NAMESPACE_OID, f"{said} {seen[said]}")))
            play = Play([Step(1, entry, _seconds(day))])
            game = Game(start, self._place(when, seen[when]), _seconds(day), [], [True] * struck, NO_STEPS)
            yield stored_as(game.with_steps(play.steps), play)
        for fault in sorted(faults, key=lambda fault: fault.game or 0):
            leave_out(fault)

    def _is_a_game(self, row: list[str]) -> bool:
        """A sum or a remark is none. A row with a date or a score is meant as one, even if it is wrong."""
        columns, first = self._columns, next(filter(None, row))
        if sum(bool(_cell(row, name)) for name, _score in columns.sides if isinstance(name, int)) > 1:
            return not _SUM.match(plain(_cell(row, columns.date)))
        scores = [_cell(row, score) for _name, score in columns.sides]
        remark = not re.search(r"\w", "".join(scores)) and not re.match(r"\W*\d", _cell(row, columns.date))
        return not (remark or _SUM.match(plain(first)) or first.startswith("#"))

    def _place(self, when: datetime | None, turn: int) -> int:
        """A row with no date stands after the one above it."""
        if (at := _seconds(when)) is None:
            return 2 * _BEFORE_THE_BOARD + turn
        return at + turn + (0 if self._first_date and at >= self._first_date else _BEFORE_THE_BOARD)

    def _read(self, row: list[str], day: datetime | None) -> tuple[GameRecord, EntryRecord, bool]:
        columns = self._columns
        if day is None and not dates.is_blank(written := _cell(row, columns.date)):
            raise PegboardError(
                _("{text} is not a date, or not in the order of the others").format(text=written[:40])
            )
        own = dict(zip(columns.header, row, strict=False)) if columns.are_the_boards else {}
        labels, scores = self._sides(row, lowest=-_MAX_SCORE if own else 0)
        start = self._start(labels, scores, own, plain(_cell(row, columns.dealer)))
        winners, data = _as_written(labels, own) or self._outcome(start, scores)
        said = _untexted(_cell(row, columns.winner)).casefold()
        for side, label in enumerate(labels, 1):
            if label.casefold() == said and side not in winners:
                raise PegboardError(_("{name} is the winner, but has a lower score").format(name=label))
        return start, EntryRecord(1, 0, RESULT_ONLY, data, scores, winners), _is_yes(own.get("struck"))

    def _start(
        self, labels: list[str], scores: tuple[int, ...], own: dict[str, str], dealer: str
    ) -> GameRecord:
        """`own` is the row by its headers, if the table is the board's own."""
        usual = next(name for name, game in self._reports.items() if game.takes_tallies)
        if (kind := own.get("game", "").lower() or usual) not in self._reports:
            raise PegboardError(_("{text} is not a game that this board knows").format(text=kind[:40]))
        level = _board_levels().get(labels[-1].casefold(), UNSET)
        typed, partners = [*labels[:-1], "" if level else labels[-1]], [it.split(" & ") for it in labels]
        if all(len(pair) == 2 for pair in partners) and len(labels) * 2 <= MAX_SEATS:
            typed = [pair[turn] for turn in (0, 1) for pair in partners]
        names = checked_names(list(map(self._spelt, typed)), (), level)
        sides = tuple(seat % len(labels) + 1 for seat in range(len(names)))
        seat = next((seat for seat, name in enumerate(typed, 1) if dealer and plain(name) == dealer), 0)
        rules: dict[str, object] = {"players": len(names)}
        if kind == usual:
            rules["target"] = _target(scores)
        uuid = own["id"].lower() if is_id(own.get("id", "").lower()) else ""
        return GameRecord(uuid, kind, rules, seat, names, sides, (0,) * len(scores), (), level)

    def _sides(self, row: list[str], lowest: int) -> tuple[list[str], tuple[int, ...]]:
        labels, scores = [], []
        for column, at in self._columns.sides:
            label, text = column if isinstance(column, str) else _untexted(_cell(row, column)), _cell(row, at)
            # With a column for each player, an empty cell is one who sat this game out.
            if not text and (isinstance(column, str) or not label):
                continue
            score = number_in(text)
            if score is None or not lowest <= score <= _MAX_SCORE:
                wrong = _("{text} is not a score").format(text=text[:40]) if text else _("a score is missing")
                raise PegboardError(wrong)
            if not label and not isinstance(column, str):
                raise PegboardError(_("a name is missing"))
            labels.append(label)
            scores.append(score)
        if len(scores) < 2:
            raise PegboardError(_("a score is missing"))
        if len(scores) > MAX_SEATS:
            raise PegboardError(_("it has more than {most} players").format(most=MAX_SEATS))
        return labels, tuple(scores)

    def _outcome(self, start: GameRecord, scores: tuple[int, ...]) -> _Outcome:
        *_others, second, best = sorted(scores)
        if best >= _LONG_TARGET + _BEST_HAND:
            raise PegboardError(_("{text} is not a score").format(text=best))
        if second == best or _TARGET <= second < best < _LONG_TARGET:
            raise PegboardError(_("{best} against {second} has no winner").format(best=best, second=second))
        skunks = self._reports[start.game].skunks
        skunk = skunks(start, scores)[scores.index(second)] if skunks else 0
        return (scores.index(best) + 1,), {"skunk": skunk, "early": best < _target(scores)}

    def _spelt(self, name: str) -> str:
        """As the board has it, or else as a name is written, whatever the letter case of the file."""
        shouted = name.islower() or (name.isupper() and name not in re.findall(r"\b[^AEIOUY]{1,3}\b", name))
        tidy = name.title() if shouted and not self._columns.are_the_boards else name
        return self._spellings.setdefault(name.casefold(), tidy)


def _target(scores: tuple[int, ...]) -> int:
    return _SHORT_TARGET if max(scores) == _SHORT_TARGET else _TARGET


def _as_written(labels: list[str], own: dict[str, str]) -> _Outcome | None:
    winner = _untexted(own.get("winner", "")).casefold()
    said = winner, *winner.split(" + ")
    winners = tuple(side for side, label in enumerate(labels, 1) if label.casefold() in said)
    skunk = min(3, max(0, number_in(own.get("skunk", "")) or 0))
    return (winners, {"skunk": skunk, "early": _is_yes(own.get("ended early"))}) if winners else None


def _cell(row: list[str], at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def _seconds(day: datetime | None) -> int | None:
    return None if day is None else int(day.timestamp())


def _untexted(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def _is_yes(cell: str | None) -> bool:
    return plain(cell or "") in ("1", "1 0", "true", "yes")


@cache
def _board_levels() -> dict[str, str]:
    found: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            found |= {board_label(level).casefold(): level for level in LEVELS}
    return found
