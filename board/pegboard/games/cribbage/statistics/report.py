"""A cribbage player's statistics, and their tables in the terminal."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct

from pegboard.common.i18n import _, decimal, percent, rank_name
from pegboard.common.records import GameRecord
from pegboard.games.cribbage.records.stored import rules_of
from pegboard.games.cribbage.statistics.figures import FIVE_CARD, for_players
from pegboard.settings.schema import MAX_SEATS
from pegboard.store.labels import local_time, moment
from pegboard.store.stats.per_player import NO_FIGURE, Mean, Player, PlayerTotals, Standing
from pegboard.store.stats.tables import Cell, Section, records, standings
from pegboard_engine.cribbage.combinations import Kind
from pegboard_engine.cribbage.match import skunk
from pegboard_engine.cribbage.rules import Rules

TREND_SPANS = 10


class Means(Struct):
    hand: Mean
    crib: Mean
    pegging: Mean

    @property
    def are_known(self) -> bool:
        return bool(self.hand.count or self.crib.count or self.pegging.count)


class BestHand(Struct):
    points: int
    crib: bool
    starter: int | None
    ranks: tuple[int, ...]
    game: str
    ended: str | None


class Claims(Struct):
    checked: int
    right: int
    short: int
    over: int
    points_missed: int
    points_overclaimed: int
    unclear: int
    """The short claims that cannot be put down to any one kind of combination."""


class Overlooked(Struct):
    kind: str
    times: int
    of: int
    """How many claims held that kind."""


class Wins(Struct):
    wins: int
    games: int

    @property
    def cell(self) -> Cell:
        return (percent(self.wins / self.games), f" ({self.wins}/{self.games})") if self.games else NO_FIGURE


class GivenAway(Struct):
    """Mean points given away in a run of games. A mean leaves out games where it could not be judged."""

    ended: str | None
    games: int
    throws: float | None
    pegging: float | None
    counting: float | None


class Own(Means):
    """A player's statistics. `hand`, `crib` and `pegging` are of six-card games for two."""

    five_card: Means
    by_players: dict[int, Means]
    """In games for more than two."""
    best_hands: list[BestHand]
    claims: Claims
    overlooked: list[Overlooked]
    game_points: int
    spread: int
    dealt_first: Wins
    other_dealt_first: Wins
    """In games for two."""
    trend: list[GivenAway]


def game_points(start: GameRecord, skunk: int) -> int:
    return (rules_of(start) or Rules()).game_points[: skunk + 1][-1]


def skunks(start: GameRecord, scores: tuple[int, ...]) -> tuple[int, ...]:
    """Each side is judged as if it alone had played the winner."""
    rules = rules_of(start) or Rules()
    return tuple(skunk(rules, (score, max(scores))) for score in scores)


def player(totals: PlayerTotals) -> Own:
    def means(prefix: str) -> tuple[Mean, Mean, Mean]:
        return totals.mean(f"{prefix}hand"), totals.mean(f"{prefix}crib"), totals.mean(f"{prefix}pegging")

    def wins(name: str) -> Wins:
        return Wins(totals.sums[f"{name}.points"], totals.sums[f"{name}.count"])

    checked, short, over = totals.sums["checked"], totals.mean("missed"), totals.mean("overclaimed")
    right, unclear = checked - short.count - over.count, totals.sums["unclear"]
    kinds = [(kind, totals.mean(f"overlooked.{kind}")) for kind in get_args(Kind)]
    overlooked = [Overlooked(kind, held.points, held.count) for kind, held in kinds if held.count]
    best = [
        BestHand(it.points, it.crib, it.starter, it.ranks, game, moment(at)) for it, game, at in totals.best
    ]
    by_players = {count: Means(*means(for_players(count))) for count in range(3, MAX_SEATS + 1)}
    return Own(
        *means(""),
        Means(*means(FIVE_CARD)),
        {count: own for count, own in by_players.items() if own.are_known},
        best,
        Claims(checked, right, short.count, over.count, short.points, over.points, unclear),
        sorted(overlooked, key=lambda kind: -kind.times),
        totals.earned.game_points,
        totals.earned.spread,
        wins("first"),
        wins("second"),
        list(_trend(totals)),
    )


def _trend(totals: PlayerTotals) -> Iterator[GivenAway]:
    """Oldest first, in spans as near to one length as can be."""
    games, spans = totals.trend, min(len(totals.trend), TREND_SPANS)
    kinds = "throws", "pegging", "counting"
    for index in range(spans):
        span = games[index * len(games) // spans : (index + 1) * len(games) // spans]
        tenths = ([own[kind] for own, _id, _at in span if kind in own] for kind in kinds)
        means = (round(sum(each) / len(each) / 10, 1) if each else None for each in tenths)
        yield GivenAway(moment(span[-1][2]), len(span), *means)


def sections(players: Sequence[Player[Own]]) -> Iterator[Section]:
    yield records(players, skunks=True)
    totals = (
        Standing(it.label, it.record.games, it.own.game_points, it.record.wins, it.own.spread)
        for it in players
    )
    yield standings(_("Every game, as clubs write it"), totals)
    first = [
        (one.label, one.own.dealt_first.cell, one.own.other_dealt_first.cell)
        for one in players
        if one.own.dealt_first.games or one.own.other_dealt_first.games
    ]
    yield Section(_("Wins by who dealt first"), ("", _("Dealt first"), _("The other did")), first)
    yield _given_away(players)
    yield _means(_("Mean points (of how many)"), [(one.label, one.own) for one in players])
    five_card = [(one.label, one.own.five_card) for one in players]
    yield _means(_("Mean points in five-card (of how many)"), five_card)
    for count in sorted({count for one in players for count in one.own.by_players}):
        means = [(one.label, one.own.by_players[count]) for one in players if count in one.own.by_players]
        yield _means(_("Mean points with {count} players (of how many)").format(count=count), means)
    claims = [
        (one.label, own.checked, own.right, own.short, own.points_missed, own.over, own.points_overclaimed)
        for one in players
        if (own := one.own.claims).checked
    ]
    headers = "", _("Checked"), _("Right"), _("Short"), _("Points missed"), _("Over"), _("Points over")
    yield Section(_("Claims"), headers, claims)
    yield _overlooked([one for one in players if one.own.claims.short])
    yield _best_hands(players)


def _means(heading: str, players: Sequence[tuple[str, Means]]) -> Section:
    rows = [
        (label, own.hand.cell, own.crib.cell, own.pegging.cell) for label, own in players if own.are_known
    ]
    return Section(heading, ("", _("Hand"), _("Crib"), _("Pegging")), rows)


def _given_away(players: Sequence[Player[Own]]) -> Section:
    rows: list[list[Cell]] = []
    for one in players:
        for index, span in enumerate(one.own.trend):
            means = (
                NO_FIGURE if it is None else decimal(it) for it in (span.throws, span.pegging, span.counting)
            )
            rows.append(["" if index else one.label, local_time(span.ended, "%Y-%m-%d"), span.games, *means])
    headers = "", _("Up to"), _("Games"), _("Throws"), _("Pegging"), _("Counting")
    return Section(_("Points given away a game"), headers, rows, left=2)


def _overlooked(players: Sequence[Player[Own]]) -> Section:
    kinds = {"fifteen": _("Fifteens"), "pair": _("Pairs"), "run": _("Runs"), "flush": _("Flush")}
    kinds |= {"nobs": _("Nobs"), "thirty-one": "31", "go": _("Go")}
    held = [{own.kind: f"{own.times}/{own.of}" for own in one.own.overlooked} for one in players]
    kinds = {kind: header for kind, header in kinds.items() if any(kind in own for own in held)}
    rows: list[list[Cell]] = [
        [one.label, *(own.get(kind, NO_FIGURE) for kind in kinds), one.own.claims.unclear]
        for one, own in zip(players, held, strict=True)
    ]
    headers = "", *kinds.values(), _("Unclear")
    return Section(_("Overlooked (times, of the claims that held one)"), headers, rows)


def _best_hands(players: Sequence[Player[Own]]) -> Section:
    rows: list[list[Cell]] = []
    for one in players:
        for index, hand in enumerate(one.own.best_hands):
            cards = " ".join(map(rank_name, hand.ranks))
            starter = rank_name(hand.starter) if hand.starter else NO_FIGURE
            part, date = _("Crib") if hand.crib else _("Hand"), local_time(hand.ended, "%Y-%m-%d")
            rows.append(["" if index else one.label, cards, starter, part, date, hand.points])
    return Section(_("Best hands"), ("", _("Cards"), _("Starter"), "", _("Date"), _("Points")), rows, left=5)
