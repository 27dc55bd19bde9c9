"""The tables that `pegboard stats` prints for every type of game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from pegboard.common.i18n import _
from pegboard.store.stats.per_player import Player, Record, Standing

Cell = str | int | tuple[str, str]
"""A text, a number, or a text with a faint remark after it."""


class Section(NamedTuple):
    """The first `left` columns are words, and the rest figures."""

    heading: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    left: int = 1


def standings(heading: str, players: Iterable[Standing]) -> Section:
    rows: list[list[Cell]] = [
        [own.label, own.games, own.game_points, own.wins, f"{own.spread:+}" if own.spread else 0]
        for own in players
    ]
    return Section(heading, ("", _("Games"), _("Game points"), _("Won"), _("Spread")), rows)


def records(players: Sequence[Player[Struct]], *, skunks: bool = False) -> Section:
    def row(label: str, own: Record) -> tuple[Cell, ...]:
        between = (own.skunks, own.double_skunks, own.skunked) if skunks else ()
        return label, own.games, own.wins, *between, own.streak, own.longest_streak

    between = (_("Skunks"), _("Double"), _("Skunked")) if skunks else ()
    headers = "", _("Games"), _("Won"), *between, _("Streak"), _("Best streak")
    return Section(_("Players"), headers, [row(player.label, player.record) for player in players])
