"""The games that two players had won from each other before they had this board."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from pegboard.store.who import Who, called, in_seats, is_unnamed

MAX_WINS = 999_999
Wins = Annotated[int, Meta(ge=0, le=MAX_WINS)]
Pair = frozenset[Who]


class Tally(Struct, frozen=True):
    names: tuple[str, str]
    wins: tuple[Wins, Wins]

    @property
    def pair(self) -> Pair:
        """The same for these two players in either order, any letter case and any language."""
        return frozenset(map(called, self.names))

    @property
    def removed(self) -> "Tally":
        return Tally(self.names, (0, 0))

    def seen_by(self, who: Who) -> "Tally":
        """With that player first."""
        return self if called(self.names[0]) == who else Tally(self.names[::-1], self.wins[::-1])


def by_pair(tallies: Iterable[Tally]) -> dict[Pair, list[Tally]]:
    found: dict[Pair, list[Tally]] = {}
    for tally in tallies:
        found.setdefault(tally.pair, []).append(tally)
    return found


def current(tallies: Iterable[Tally]) -> dict[Pair, Tally]:
    return {pair: own[-1] for pair, own in by_pair(tallies).items() if any(own[-1].wins)}


def following(
    tallies: list[Tally], before: Sequence[str], now: Sequence[str], with_games: Callable[[], set[Who]]
) -> list[Tally]:
    """A tally goes with an unnamed seat to its new name, unless other games are still that player's."""
    standing, notes = current(tallies), []
    unnamed = {who for pair in standing for who in pair if is_unnamed(who)}
    seats = zip(in_seats([*before, *[""] * len(now)]), now, strict=False)
    named = {who: name for who, name in seats if who in unnamed and name and not is_unnamed(called(name))}
    for who in with_games() if named else ():
        named.pop(who, None)
    for tally in standing.values():
        first, second = (named.get(called(name), name) for name in tally.names)
        moved = Tally((first, second), tally.wins)
        if len(moved.pair) == 2 and moved.pair not in standing:
            notes += [tally.removed, moved]
    return tallies + notes
