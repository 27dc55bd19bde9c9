"""The score sheet, and what history and the statistics read from it."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from pegboard.common.i18n import _, percent
from pegboard.common.records import GameRecord, SavedGame
from pegboard.common.sheet import SheetRow
from pegboard.games.tricks.stored import SCHEMA, BidData, TricksData
from pegboard.store.course import Course, Line, RacePoint, race, readable
from pegboard.store.stats.per_game import Figures, Standings
from pegboard.store.stats.per_player import NO_FIGURE, Player, PlayerTotals
from pegboard.store.stats.tables import Section, records
from pegboard.table.state.session import Session
from pegboard_engine.tricks.game import Moved, TrickGame


class Bids(Struct):
    count: int
    made: int
    over: int
    under: int
    rate: float | None


class Own(Struct):
    bids: Bids


Resume = Callable[[SavedGame], Session[TrickGame]]


def sheet(game: TrickGame) -> list[SheetRow]:
    """A row for each round that was not skipped and for each moved peg, in order."""
    rules, rows = game.rules, list[SheetRow]()
    scores, nothing = [rules.opening] * rules.players, list[int | None]([None] * rules.players)
    for step, points in game.steps():
        before, scores = scores, [0 if rules.is_out(has) else has for has in points]
        row = SheetRow(bids=nothing, tricks=nothing, scores=[*scores], out=[*map(rules.is_out, points)])
        if isinstance(step, Moved):
            row.moved = [now - was for was, now in zip(before, scores, strict=True)]
        elif step.skipped:
            continue
        else:
            row.round, row.cards, row.dealer = step.number, step.cards, step.dealer + 1
            row.bids, row.tricks = [*step.bids], [*step.tricks]
            row.scores = row.scores if step.turn is None else nothing
        rows.append(row)
    if scores != list(game.scores) and (done := _finished(rows)):
        # The stored scores stand where today's rules disagree with them.
        done[-1].scores = [*game.scores]
    return rows


def _finished(rows: list[SheetRow]) -> list[SheetRow]:
    return [row for row in rows if None not in row.scores]


def _replayed(resume: Resume, start: GameRecord, line: Line) -> TrickGame | None:
    """The game at its end, with its stored scores. None if its start is not one that a board makes."""
    try:
        return resume(SavedGame(start, tuple(line), 0)).head.game
    except ValueError:
        return None


def _sheet(resume: Resume, start: GameRecord, line: Line) -> list[SheetRow]:
    game = _replayed(resume, start, line)
    return _finished(sheet(game)) if game else []


def standings(resume: Resume, start: GameRecord, line: Line) -> Standings | None:
    if (game := _replayed(resume, start, line)) is None:
        return None
    out = tuple(seat for seat, plays in enumerate(game.playing, 1) if not plays)
    return Standings(tuple(seat + 1 for seat in game.ranking), out)


def course(resume: Resume, start: GameRecord, line: Line) -> Course:
    points = (
        RacePoint(entry.scores, data.round if isinstance(data, BidData | TricksData) else None)
        for entry, data in readable(SCHEMA, line)
    )
    return Course(race(start, points), sheet=_sheet(resume, start, line))


def figures(resume: Resume, start: GameRecord, line: Line) -> list[Figures]:
    seats = [Figures() for _ in start.sides]
    for row in _sheet(resume, start, line):
        for own, bid, took in zip(seats, row.bids, row.tricks, strict=True):
            if bid is not None and took is not None:
                own.add("bids.made" if took == bid else "bids.over" if took > bid else "bids.under")
    return seats


def player(totals: PlayerTotals) -> Own:
    made, over, under = (totals.sums[f"bids.{how}"] for how in ("made", "over", "under"))
    count = made + over + under
    return Own(Bids(count, made, over, under, made / count if count else None))


def sections(players: Sequence[Player[Own]]) -> Iterator[Section]:
    yield records(players)
    rows = []
    for one in players:
        bids = one.own.bids
        rate = NO_FIGURE if bids.rate is None else percent(bids.rate)
        rows.append((one.label, bids.count, bids.made, rate, bids.over, bids.under, one.score.cell))
    headers = "", _("Bids"), _("Made"), "", _("Took more"), _("Took fewer"), _("Mean score")
    yield Section(_("Bids"), headers, rows)
