"""Finding the header of a spreadsheet of games, and what each of its columns holds."""

import contextlib
import csv
import io
import re
from itertools import combinations, islice, pairwise, zip_longest
from operator import contains

from anyascii import anyascii

from pegboard.common import textfile
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.value import Value
from pegboard.settings.schema import MAX_SEATS
from pegboard.store.transfer import dates
from pegboard.store.transfer.source import ForeignError

MAX_ROWS = 50_000
TARGET, SHORT_TARGET, BEST_HAND = 121, 61, 29
_ROWS_ABOVE_THE_HEADER, _ROWS_LOOKED_AT = 30, 200
_USUAL_SCORES, _POSSIBLE_SCORES = range(40, 151), range(15, 210)
_MOST_GAME_POINTS = 4
_MOST_BY_CHANCE = 3
"""In so many games, a player's scores may happen to be the gap between the others'."""
_MOST_WITHOUT_A_WIN = 7
"""Games. A column that wins none of more may not be a player's."""

_SCORE = re.compile(
    r"(?i)(?:['’]s\s+|(?<![^\W_]))(?:(?:final|total|game)[ _])?(?:scores?|points?|pts|punten)(?![^\W\d_])"
    r"(?: (?:for|of|de|van) | d['’])?"
)
_OUTCOME = re.compile(r"(winn|los)(er|ing)|gagnant|perdant|winnaar|verliezer")
_NAME = re.compile(
    r"((player|name|joueur|joueuse|nom|speler|naam|team|side|p) ?(\d|[a-h]|one|two|three|four)?|opponent"
    rf"|{_OUTCOME.pattern}|home|away)( name| player)?"
)
_RESULT = re.compile(
    r"|[a-z]|won|wins?|winner|los[ts]|lose|loser|yes|no|true|false|gagne|perdu|oui|non|ja|nee"
)
_WINNER = re.compile(r"^(winn(er|ing)|gagnante?|winnaar|won by)( name| player)?$")
_DATE = re.compile(r"^(date|datum)\b")
_WHEN = re.compile(r"^(ended|played|when|day|jour|dag|timestamp)$| date")
_DEALER = re.compile(r"\b(deal|dealer|dealt|first crib|donne|donneur|deler|gever)\b")
_NOT_A_PLAYER = re.compile(
    r"\b(games?|match|no|nr|number|id|round|year|total|totaal|running|diff|difference|margin|spread|average|avg"
    r"|mean|hands?|crib|pegging|best|high|highest|low|lowest|skunks?|wins|won|lead|target|time|mins|minutes"
    r"|duration|week|month|notes?|by|behind|ahead|gap|left|cumul\w*|sum|so far|partie|annee|ecart|main|spel"
    r"|jaar|verschil|notities|tally|stand|unnamed)\b"
)
_SUM = re.compile(
    r"(grand |games |parties )?((sub|\w+ )?totals?|totaal|totaux|sum|somme|som|average|avg|mean|median"
    r"|moyenne|gemiddelde?|wins|victoires|gagnees|gewonnen|skunks"
    r"|(won|best|high(est)?|low(est)?|max(imum)?|min(imum)?)( score| hand| game)?$)\b"
)
_AROUND_A_NAME = re.compile(r"^\((.*)\)$| \( *\)| (?i:total|final)$")
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{0,20})?([eE][+-]?\d\d?)?")

Row = list[str]
Side = tuple[int | str, int]
"""The column of a side's name, or the name itself; and the column of its score."""


class Table(Value):
    header: Row
    """In small letters, with no accents."""
    sides: list[Side]
    date: int | None
    dealer: int | None
    winner: int | None
    rows: dict[int, Row]
    """Those under the header that are neither empty nor sums, by their number in the spreadsheet."""


class _Column:
    def __init__(self, at: int, heading: str, rows: list[Row]) -> None:
        self.at, self.heading, self.word = at, heading, plain(heading)
        self.says_score = bool(_SCORE.search(heading))
        self.owner = _AROUND_A_NAME.sub(r"\1", _SCORE.sub(" ", heading).strip(" _-:"))
        self.cells = [text for row in rows if (text := cell(row, at))]
        self.numbers = [number_in(cell(row, at)) or 0 for row in rows]
        possible = sum(number in _POSSIBLE_SCORES for number in self.numbers)
        self.holds_scores = possible > 0 and 2 * possible >= len(self.cells)

    def is_aside(self, columns: list["_Column"]) -> bool:
        """By its heading, unless it wins games, as a player called Best does."""
        if not self.word or number_in(self.heading) is not None or "%" in self.heading:
            return True
        return bool(_NOT_A_PLAYER.search(plain(self.owner))) and not self.wins_games(columns)

    def wins_games(self, columns: list["_Column"]) -> bool:
        """A margin, a sum or a game's number may be 121 too, but seldom, or beside the winner's."""
        rows = zip(self.numbers, *(it.numbers for it in columns if it is not self), strict=True)
        alone = [not {own, TARGET} & set(others) for own, *others in rows if own in (TARGET, SHORT_TARGET)]
        return self.holds_scores and sum(alone) > max(len(alone) / 2, len(self.cells) / 10)

    def holds_names(self) -> bool:
        words = sum(text[0].isalpha() and not _RESULT.fullmatch(plain(text)) for text in self.cells)
        return 2 * words > len(self.cells)

    def never_wins(self, columns: list["_Column"]) -> bool:
        """In many games that are whole without it. So it may be a stake, a length or a table's number."""
        rows = zip(self.numbers, *(it.numbers for it in columns if it is not self), strict=True)
        games = [(own, others) for own, *others in rows if own and sum(map(bool, others)) >= 2]
        won = any(TARGET not in others and own >= min(TARGET, max(others)) for own, others in games)
        return len(games) > _MOST_WITHOUT_A_WIN and not won

    def holds_dates(self) -> bool:
        cells = self.cells[:_ROWS_LOOKED_AT]
        return 2 * sum(dates.is_date(text) and not _NUMBER.fullmatch(text) for text in cells) > len(cells)


def cell(row: Row, at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def number_in(text: str) -> int | None:
    """The whole number that a cell holds. 1,000 and 1.000 are refused, as each could be read two ways."""
    if not _NUMBER.fullmatch(text) or re.search(r"[.,]\d{3}$", text):
        return None
    return int(number) if (number := float(text.replace(",", "."))).is_integer() else None


def plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(text).lower()))


def read_table(data: bytes, source: str) -> Table:
    try:
        text, found = textfile.decode(data, source), list[Table]()
    except PegboardError as error:
        raise ForeignError(str(error)) from error
    for delimiter in filter(text.__contains__, ",;\t|"):
        with contextlib.suppress(csv.Error):
            found += filter(None, [_table(_rows(text, delimiter, source))])
    if not found:
        raise ForeignError(
            f"{source} is neither a Pegboard backup nor a table of games. A table needs a header such as "
            "Date,Ann Score,Bo Score or Date,Player 1,Score 1,Player 2,Score 2, and must be saved as CSV."
        )
    table = max(found, key=lambda table: len(table.header))
    for number, row in table.rows.items():
        if _heads_another_table(row, table):
            said = _("See row {number}: a second table begins there. Save each table as a file of its own.")
            raise PegboardError(said.format(number=number))
    return table


def _rows(text: str, delimiter: str, source: str) -> dict[int, Row]:
    lines, rows = io.StringIO(re.sub("[\ufeff\u200b]", "", text)), {}
    for number, row in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
        if any(cells := [" ".join(text.split()) for text in row]):
            if number > MAX_ROWS:
                raise PegboardError(f"{source} is past the limit of {MAX_ROWS:,} rows: split it in two.")
            rows[number] = cells
    return rows


def _heads_another_table(row: Row, table: Table) -> bool:
    """The scores below it would go to the wrong players."""
    cells = [row[at] for _name, at in table.sides if at < len(row)]
    if len(cells) < 2 or not all(text[:1].isalpha() for text in cells):
        return False
    in_place = any(word and plain(text) == word for text, word in zip(row, table.header, strict=False))
    return in_place or any(table.header[at] in map(plain, cells) for _name, at in table.sides)


def _table(rows: dict[int, Row]) -> Table | None:
    """A title may look like a header, which is the last such row above the scores."""
    found, first = 0, dict(islice(rows.items(), _ROWS_LOOKED_AT))
    for number, row in islice(rows.items(), _ROWS_ABOVE_THE_HEADER):
        if found and sum(number_in(text) is not None for text in row) >= 2 and not _is_a_sum(row, []):
            break
        found = number if _table_under(number, first) else found
    # A player may have joined after the first rows.
    return _table_under(found, rows) if found else None


def _table_under(number: int, rows: dict[int, Row]) -> Table | None:
    header, words = rows[number], list(map(plain, rows[number]))
    below = {at: row for at, row in rows.items() if at > number and not _is_a_sum(row, header)}
    below = {at: row for at, row in below.items() if not _repeats(row, words)}
    columns = [_Column(at, heading, list(below.values())) for at, heading in enumerate(header)]
    date, dealer = _headed(columns, _DATE, _WHEN), _headed(columns, _DEALER)
    sides = _sides([it for it in columns if it.at != date and not it.is_aside(columns)], dealer)
    # The winner and the loser are not two players.
    if len(sides) < 2 or any(_OUTCOME.fullmatch(plain(str(name))) for name, _at in sides):
        return None
    if date is None:
        date = next((it.at for it in columns if it.holds_dates()), None)
    return Table(words, sides, date, dealer, _headed(columns, _WINNER), below)


def _repeats(row: Row, header: Row) -> bool:
    """Sheets that were pasted together repeat their header, perhaps with a new column of notes."""
    pairs = zip_longest(map(plain, row), header, fillvalue="")
    return all(word == was or (not was and _NOT_A_PLAYER.search(word)) for word, was in pairs)


def _is_a_sum(row: Row, header: Row) -> bool:
    """By its first cell, unless that is a player such as Max, or a note on a game that was won."""
    at, label = next((at, plain(text)) for at, text in enumerate(row) if text)
    if not _SUM.match(label) or (str(TARGET) in row and not _SUM.fullmatch(label)):
        return False
    if _NAME.fullmatch(plain(cell(header, at))) and any(text[:1].isalpha() for text in row[at + 1 :]):
        return False
    return bool(_NOT_A_PLAYER.search(label)) or label not in (plain(_SCORE.sub(" ", it)) for it in header)


def _headed(columns: list[_Column], *patterns: re.Pattern[str]) -> int | None:
    return next((it.at for pattern in patterns for it in columns if pattern.search(it.word)), None)


def _sides(columns: list[_Column], dealer: int | None) -> list[Side]:
    headed = _one_each([it for it in columns if it.says_score and it.at != dealer])
    # Under any heading, such as Red, there are names if there is a Red Score too.
    owners = {plain(it.owner) for it in headed}
    names = [it for it in columns if _NAME.fullmatch(it.word) or (it.word in owners and it.holds_names())]
    names = [it for it in names if not it.holds_scores]
    # Beside a column for each player there may be the winner's and the loser's names, and their scores.
    if any(it.owner in name.cells for it in headed for name in names if _OUTCOME.match(name.word)):
        names = [it for it in names if not _OUTCOME.match(it.word)]
    if len(names) >= 2 and len(headed) >= 2:
        return _paired(names, headed if len(headed) == len(names) else _played(headed))
    # Otherwise each player has a column, with their name in its heading.
    scores = [it for it in columns if it.owner and it.holds_scores and not _OUTCOME.match(it.word)]
    scores = [it for it in scores if it.at != dealer]
    if sum(it.says_score for it in scores) >= 2:
        scores = [it for it in scores if it.says_score or it.wins_games(scores)]
    scores = _played(_one_each(scores)) if len(scores) >= 2 else headed
    if not all(it.owner and (number_in(it.owner) is None or not names) for it in scores):
        return []  # Some of the columns of names are missing.
    if len(scores) >= 2 and any(all(_rises(it.numbers[::way]) for it in scores) for way in (1, -1)):
        said = _("These look like running totals, not scores. Enter the games won as a tally, on the page.")
        raise PegboardError(said)
    named: dict[str, int | str] = {it.owner: f"Player {it.owner}" for it in scores if it.owner.isdigit()}
    named |= {it.word: it.at for it in names}
    # Beside columns of players' names, a heading such as For or Their Score is no player.
    owners = {plain(it.owner) for it in scores}
    players = [it for it in names if it.holds_names() and not _OUTCOME.match(it.word)]
    if any(it.word not in owners and owners.isdisjoint(map(plain, it.cells)) for it in players):
        return _paired(players, scores)
    return [(named.get(plain(it.owner), it.owner), it.at) for it in scores]


def _rises(numbers: list[int]) -> bool:
    filled = list(filter(None, numbers))
    return len(set(filled)) > _MOST_BY_CHANCE and filled == sorted(filled)


def _paired(names: list[_Column], scores: list[_Column]) -> list[Side]:
    """A score goes with the name that its heading speaks of, or else they go in order."""
    if len(names) > len(scores):
        names = [it for it in names if not _WINNER.search(it.word)]
    spoken_of = [[it.at for it in names if _speaks_of(score, it)] for score in scores]
    if sorted(spoken_of) == [[it.at] for it in names]:
        return sorted((at, score.at) for (at,), score in zip(spoken_of, scores, strict=True))
    if len(names) != len(scores):
        return []
    return [(name.at, score.at) for name, score in zip(names, scores, strict=True)]


def _speaks_of(score: _Column, name: _Column) -> bool:
    return bool(score.owner) and name.word.removesuffix(" name").endswith(plain(score.owner))


def _one_each(columns: list[_Column]) -> list[_Column]:
    """Beside a player's scores there may be their game points. Keep the column that is most like scores."""
    ranked = sorted(columns, key=lambda it: (sum(number in _USUAL_SCORES for number in it.numbers), -it.at))
    best = {it.owner.casefold() or it.at: it for it in ranked}
    kept = [it for it in columns if it in best.values()]
    rest = [it for it in columns if it not in kept]
    if len(rest) >= 2 and [it.numbers for it in rest] != [it.numbers for it in kept]:
        highest = list(filter(None, map(max, *(it.numbers for it in rest))))
        if 2 * highest.count(TARGET) > len(highest):
            raise PegboardError(_("Two tables stand side by side. Save each table as a file of its own."))
    return kept


def _played(columns: list[_Column]) -> list[_Column]:
    """Without those that are worked out from the scores, such as a margin, whatever their heading."""
    if len(columns) <= 2:
        return columns
    fits = {own: _fit(own.numbers, [it.numbers for it in columns if it is not own]) for own in columns}
    # A score can be worked out from a margin too. So of equal fits, the least like scores goes, or the last.
    found = max(
        columns, key=lambda it: (fits[it], sum(not 0 < n < _USUAL_SCORES.stop for n in it.numbers), it.at)
    )
    filled = list(filter(None, found.numbers))
    is_few = len(found.numbers) <= _MOST_BY_CHANCE or len(filled) < _MOST_BY_CHANCE
    if fits[found] <= 0.5:
        doubtful = [it for it in columns if max(it.numbers) <= BEST_HAND or it.never_wins(columns)]
    elif is_few and all(number in _USUAL_SCORES for number in filled):
        doubtful = [found]
    else:
        return _played([it for it in columns if it is not found])
    if doubtful and not all(it.says_score and it.owner for it in columns):
        said = _(
            "The column {name} may or may not be a player's scores. "
            "If it is, head each player's column like Ann Score. If not, head it Notes."
        )
        raise PegboardError(said.format(name=doubtful[0].heading[:40]))
    return columns


def _fit(own: list[int], others: list[list[int]]) -> float:
    """The share of a column that is a gap between other columns, a running sum of gaps, or a total."""
    filled = list(filter(None, own))
    if any(number == TARGET > max(row) for number, *row in zip(own, *others, strict=True)):
        return 0  # It has won a game.
    if len(set(filled)) > 7 and sorted(filled) in (filled, filled[::-1]):
        return 1  # It only ever rises, as a game's number or a tally does.
    if any(_counts_wins(own, scores) for scores in others):
        return 1
    rows = ([TARGET, *filter(None, row)][: MAX_SEATS + 1] for row in zip(*others, strict=True))
    pairs = [list(combinations(row, 2)) for row in rows]
    gaps = [{abs(a - b) for a, b in row if a != b} for row in pairs]
    # It may run down the rows or up them. A player's scores often fit that by chance, but not throughout.
    steps = [abs(b - a) for a, b in pairwise([0, *own, 0])]
    if filled and max(sum(map(contains, gaps, way)) for way in (steps, steps[1:])) >= 0.9 * len(own):
        return 1
    totals = [{a + b for a, b in row if a + b > TARGET} for row in pairs]
    hits = sum(abs(number) in gaps[row] | totals[row] for row, number in enumerate(own) if number)
    return hits / max(1, len(filled))


def _counts_wins(own: list[int], scores: list[int]) -> bool:
    """Whether a column goes up a little with each of a player's wins, and at no other time."""
    steps = [abs(b - a) for a, b in pairwise(own)]
    won = [score >= TARGET or score == SHORT_TARGET for score in scores]
    return 0 < max(steps, default=0) <= _MOST_GAME_POINTS and list(map(bool, steps)) in (won[1:], won[:-1])
