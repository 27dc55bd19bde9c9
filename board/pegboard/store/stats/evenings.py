"""Evenings as clubs write them: each player's game points, games won and spread."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from msgspec import Struct
from msgspec.structs import replace

from pegboard.common.records import GameRecord
from pegboard.store.labels import moment
from pegboard.store.stats.per_player import Standing
from pegboard.store.who import Who

LONGEST_BREAK = 4 * 3600
"""Seconds from the end of one game to the end of the next, in one evening."""
MOST_EVENINGS = 10


class Evening(Struct):
    began: str | None
    """When its first game ended."""
    games: int
    players: list[Standing]
    """As clubs rank them: by game points, then by wins, then by spread."""


class Evenings:
    """Takes games oldest first, and keeps the newest evenings."""

    def __init__(self) -> None:
        self._kept: deque[tuple[list[int | None], dict[Who, Standing]]] = deque(maxlen=MOST_EVENINGS)
        """When each of an evening's games ended, and how its players stand."""
        self._met: set[Hashable] = set()

    def add(self, start: GameRecord, meeting: Hashable, ended: int | None) -> dict[Who, Standing]:
        """Return the standings of the game's evening. `meeting` tells which sides played."""
        if not self._goes_on(start, meeting, ended):
            self._kept.append(([], defaultdict(Standing)))
            self._met.clear()
        ends, players = self._kept[-1]
        ends.append(ended)
        self._met.add(meeting)
        return players

    def report(self, label: Callable[[Who], str]) -> list[Evening]:
        def ranked(players: dict[Who, Standing]) -> list[Standing]:
            labelled = (replace(own, label=label(who)) for who, own in players.items())
            return sorted(labelled, key=lambda own: (-own.game_points, -own.wins, -own.spread))

        return [Evening(moment(ends[0]), len(ends), ranked(own)) for ends, own in reversed(self._kept)]

    def _goes_on(self, start: GameRecord, meeting: Hashable, ended: int | None) -> bool:
        if not self._kept:
            return False
        last = self._kept[-1][0][-1]
        if last is None or ended is None:
            # With no clock, only a new match between sides that have met tells one evening from the next.
            return last == ended and (any(start.match_points) or meeting not in self._met)
        return abs(ended - last) <= LONGEST_BREAK
