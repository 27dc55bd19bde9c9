"""The points that a player gave away, over time. The review works out each game's."""

from msgspec import Struct

from pegboard.store.labels import moment
from pegboard.store.stats.per_player import PlayerTotals

SPANS = 10


class GivenAway(Struct):
    """Means over some games in a row. Each is of those in which its kind could be judged."""

    ended: str | None
    games: int
    throws: float | None
    pegging: float | None
    counting: float | None


def trend(totals: PlayerTotals) -> list[GivenAway]:
    """Oldest first, in spans as near to one length as can be."""
    games, spans = totals.trend, min(len(totals.trend), SPANS)
    found = []
    for index in range(spans):
        span = games[index * len(games) // spans : (index + 1) * len(games) // spans]
        tenths = (
            [own[kind] for own, _id, _at in span if kind in own] for kind in ("throws", "pegging", "counting")
        )
        means = (round(sum(each) / len(each) / 10, 1) if each else None for each in tenths)
        found.append(GivenAway(moment(span[-1][2]), len(span), *means))
    return found
