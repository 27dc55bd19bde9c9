"""Statistics over every game that ended and is not struck. docs/history.md says what each figure counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice
from sqlite3 import Connection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pegboard.common.i18n import _, decimal, ngettext
from pegboard.common.records import GameRecord, as_json
from pegboard.store import games, tallies
from pegboard.store.format import encode
from pegboard.store.game_type import AllReports, Reports, reports_on
from pegboard.store.labels import board_label, seat_label, side_label
from pegboard.store.play import Result
from pegboard.store.stats.evenings import Evening, Evenings
from pegboard.store.stats.per_game import Counted
from pegboard.store.stats.per_player import Player, PlayerTotals, Record
from pegboard.store.who import Who, apart, called, is_unnamed

Side = tuple[Who, ...]
AGAINST_BOARD = "-against-board"
"""Added to a game's name for games against the board, whose statistics are kept apart."""


class Rival(Struct):
    label: str
    names: list[str]
    record: Record
    earlier: int
    """The wins that they had before this board."""
    total: int


class Luck(Struct):
    """How the cards have fallen between two players."""

    lead: float
    """How many points a game the first player's were better by."""
    games: int
    even: bool
    """Whether that is within two standard deviations of nothing."""
    text: str


class HeadToHead(Struct):
    """All the games between the same sides, the leader first."""

    games: int
    sides: list[Rival]
    luck: Luck | None


class Statistics(Struct):
    """Of one type of game. The lists have the most played first."""

    title: str
    games: int
    head_to_head: list[HeadToHead]
    players: list[Player[Struct]]
    evenings: list[Evening]
    """The newest first."""


class _Totals:
    """Of one type of game."""

    def __init__(self, reports: Reports[Any]) -> None:
        self.reports = reports
        self.evenings = Evenings()
        self.games = 0
        self.players: defaultdict[Who, PlayerTotals] = defaultdict(PlayerTotals)
        self.meetings: defaultdict[tuple[Side, ...], dict[Side, Record]] = defaultdict(dict)
        self.earlier: dict[tuple[Side, ...], dict[Side, int]] = {}
        self.studied: defaultdict[tuple[tuple[Side, ...], Side], Counter[str]] = defaultdict(Counter)
        """Each player's slow figures in each meeting."""
        self._points: dict[tuple[bytes, int], int] = {}
        """What a win earns, by the rules and the skunk. Rules are slow to read."""

    def add(self, start: GameRecord, seats: Sequence[Who], result: Result, counted: Counted) -> None:
        self.games += 1
        members: defaultdict[int, list[Who]] = defaultdict(list)
        skunks = self._skunks(start, result)
        for who, side in zip(seats, start.sides, strict=True):
            members[side].append(who)
            player = self.players[who]
            player.record.add(side in result.winners, skunks[side - 1])
            if not result.early:
                player.sample("score", result.scores[side - 1])
        for figures in (counted.seats, counted.studied or ()):
            for who, own in zip(seats, figures, strict=False):
                self.players[who].add(own, start.uuid, result.at)
        sides = {tuple(sorted(whos)): side for side, whos in members.items()}
        meeting = self.meetings[key := tuple(sorted(sides))]
        for partners, side in sides.items():
            meeting.setdefault(partners, Record()).add(side in result.winners, skunks[side - 1])
        for who, own in zip(seats, counted.studied or (), strict=False):
            self.studied[key, (who,)].update(own.sums)
        if len(seats) == 2 and start.dealer:
            put_right = (seat for seat, own in enumerate(counted.seats, 1) if "dealt-first" in own.sums)
            dealer = next(put_right, start.dealer)
            for seat, who in enumerate(seats, 1):
                self.players[who].sample("first" if seat == dealer else "second", seat in result.winners)
        if self.reports.game_points:
            if (points := self._points.get(win := (encode(start.rules), result.skunk))) is None:
                points = self._points[win] = self.reports.game_points(start, result.skunk)
            on_an_evening = result.at is not None or not result.only
            evening = self.evenings.add(start, key, result.at) if on_an_evening else None
            for side, whos in members.items():
                # A game stopped level is a win for each, and earns nobody game points.
                earned = points * (result.winners == (side,)), side in result.winners, result.spread(side)
                for who in whos:
                    self.players[who].earned.add(*earned)
                    if evening is not None:
                        evening[who].add(*earned)

    def _skunks(self, start: GameRecord, result: Result) -> Sequence[int]:
        """By side: the skunk that a winner gave, or the one that a loser took by their own score."""
        if len(result.scores) == 2 or result.early or not self.reports.skunks:
            return [result.skunk] * len(result.scores)
        own = enumerate(self.reports.skunks(start, result.scores), 1)
        return [result.skunk if side in result.winners else skunk for side, skunk in own]


def statistics(db: Connection, reports: AllReports, study: int = 3) -> dict[str, Statistics]:
    """By the game's name, with labels in the language being spoken.

    The newest `study` games get their slow figures now. A running board works out the others' in its pauses.
    """
    totals = {game: _Totals(own) for game, own in reports.items()}
    spelling: dict[Who, str] = {}
    studied = {own.game.uuid for own in islice(games.newest_ended(db), study)}
    whos_in = cache(apart)
    for stored in games.every(db):
        if stored.result is None or stored.game.is_struck:
            continue
        start, names = stored.game.start, stored.game.seats
        seats = whos_in(names, start.board)
        spelling.update(zip(seats, names, strict=True))
        game = start.game + AGAINST_BOARD * bool(start.board)
        if game not in totals:
            own_reports = reports_on(start.game, reports)
            totals[game] = _Totals(_against_board(own_reports) if start.board else own_reports)
        figures = games.figures_of(db, stored, reports, start.uuid in studied)
        totals[game].add(start, seats, stored.result, figures)
    for tally in tallies.current(games.head(db).tallies).values():
        sides: dict[Side, int] = {}
        for name, wins in zip(tally.names, tally.wins, strict=True):
            spelling.setdefault(called(name), name)
            sides[called(name),] = wins
        key = tuple(sorted(sides))
        for own in (own for own in totals.values() if own.reports.takes_tallies):
            own.earlier[key] = sides
            own.meetings.setdefault(key, {side: Record() for side in sides})
    spelling = {who: "" if is_unnamed(who) else name for who, name in spelling.items()}
    return {game: _report(own, spelling) for game, own in totals.items()}


def _against_board(reports: Reports[Any]) -> Reports[Any]:
    title = _("{game} against the board").format(game=reports.title())
    return replace(reports, title=lambda: title, takes_tallies=False)


def _report(totals: _Totals, spelling: dict[Who, str]) -> Statistics:
    reports = totals.reports

    def label(who: Who) -> str:
        return board_label(who[0]) if who[1] < 0 else seat_label(spelling[who], who[1])

    def rival(side: Side, record: Record, earlier: int) -> Rival:
        names = [spelling[who] for who in side]
        return Rival(side_label(map(label, side)), names, record, earlier, earlier + record.wins)

    meetings = []
    for key, records in sorted(totals.meetings.items(), key=lambda meeting: meeting[0]):
        rivals = {side: rival(side, records[side], totals.earlier.get(key, {}).get(side, 0)) for side in key}
        order = sorted(key, key=lambda side: -rivals[side].total)
        sides = [rivals[side] for side in order]
        meetings.append(HeadToHead(sides[0].record.games, sides, _luck(totals.studied[key, order[0]], sides)))
    meetings.sort(key=lambda meeting: -meeting.games - sum(side.earlier for side in meeting.sides))
    players = [
        Player(
            spelling[who],
            who[1] if is_unnamed(who) else None,
            label(who),
            own.record,
            own.mean("score"),
            reports.player(own),
        )
        for who, own in sorted(totals.players.items(), key=lambda item: (-item[1].record.games, item[0]))
    ]
    return Statistics(reports.title(), totals.games, meetings, players, totals.evenings.report(label))


def _luck(first: Counter[str], sides: Sequence[Rival]) -> Luck | None:
    if not (games := first["luck.count"]):
        return None
    lead = first["luck.points"]
    even = lead**2 <= 4 * first["luck.variance"]
    verdict = (
        _("The cards have been even, as far as chance goes.") if even else _("The cards have not been even.")
    )
    detail = ngettext(
        "In {count} game, {name} held {points} points more.",
        "In {count} games, {name} held {points} points a game more.",
        games,
    ).format(count=games, name=sides[lead < 0].label, points=decimal(abs(lead) / games))
    return Luck(round(lead / games, 1), games, even, f"{verdict} {detail}")


def statistics_as_json(found: dict[str, Statistics]) -> dict[str, Any]:
    """In JSON, the fields of a row's `record` and `own` stand in the row itself."""

    def flat(row: dict[str, Any]) -> dict[str, Any]:
        parts = (value if name in ("record", "own") else {name: value} for name, value in row.items())
        return {name: value for part in parts for name, value in part.items()}

    games = as_json(found)
    for game in games.values():
        game["players"] = list(map(flat, game["players"]))
        for meeting in game["head_to_head"]:
            meeting["sides"] = list(map(flat, meeting["sides"]))
    return games
