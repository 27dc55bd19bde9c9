"""Matching the cards that were seen with those that a deal's entries have named. The rest are free."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pegboard.games.cribbage.records.seen import code_of
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import Claim, DealAgain, Lay, Skip, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Misdeal


class Played(NamedTuple):
    """A card that the referee has entered."""

    node: Node[Game]
    seat: int
    rank: int
    suit: str | None
    """The suit that the camera reads now, if it reads the same rank. Otherwise the one that was entered."""
    seen: Sighting | None


class Entered(NamedTuple):
    played: tuple[Played, ...]
    free: tuple[Sighting, ...]


def nodes_of_deal(head: Node[Game], since: int = 0) -> list[Node[Game]]:
    """This deal's entries, oldest first.

    On trust the deal's number is not reliable, so they are the entries after number `since`.
    """
    deal = head.game.deal

    def is_of_deal(node: Node[Game]) -> bool:
        if deal.check == "challenge":
            return node.number > since
        return node.back(1).game.deal.number == deal.number and not isinstance(
            node.entry, Misdeal | DealAgain
        )

    return list(takewhile(is_of_deal, head.in_force()))[::-1]


def named_in(nodes: Iterable[Node[Game]], *, starters: bool = True) -> Iterator[str]:
    """The codes of the cards in these entries. One that was keyed has no suit."""
    for node in nodes:
        match node.entry:
            case Lay(rank, suit):
                yield code_of(rank, suit)
            case Starter(rank, suit) if starters:
                yield code_of(rank, suit)
            case Claim(starter=int(starter)) as claim:
                yield from [code_of(starter, claim.starter_suit)] * starters
                ranks = claim.ranks or ()
                yield from map(code_of, ranks, claim.suits or [None] * len(ranks))


def entered(nodes: Sequence[Node[Game]], seen: Sightings, starter: Sighting | None) -> Entered:
    named = set(named_in(nodes, starters=False))
    others = [each for each in seen.cards if not starter or each.code != starter.code]
    free, played = [each for each in others if not {each.code, each.was} & named], []
    for node in nodes:
        entry, game = node.entry, node.back(1).game
        if isinstance(entry, Lay):
            code = code_of(entry.rank, entry.suit)
            found = _take(entry.rank, free) if not entry.suit else _read_as(code, others)
            suit = found.card.suit if found and found.card.rank == entry.rank else entry.suit
            played.append(Played(node, game.deal.turn or 0, entry.rank, suit, found))
        elif isinstance(entry, Skip) or (isinstance(entry, Claim) and entry.part == "hand"):
            own = _counted(entry, node.number, free, game.size_of("hand"))
            free = [each for each in free if each not in own or game.deal.check == "cards"]
    return Entered(tuple(played), tuple(each for each in free if not each.taken))


def _read_as(code: str, cards: Sequence[Sighting]) -> Sighting | None:
    exact = (each for each in cards if each.code == code)
    return next(exact, None) or next((each for each in cards if each.was == code), None)


def _take(rank: int, free: list[Sighting]) -> Sighting | None:
    found = next((each for each in free if each.card.rank == rank), None)
    if found:
        free.remove(found)
    return found


def _counted(entry: Skip | Claim, number: int, free: Sequence[Sighting], size: int) -> list[Sighting]:
    """The cards of a hand that was keyed, or pegged unchecked, so that they do not join the next."""
    there = [each for each in free if each.entry < number]
    if isinstance(entry, Skip) or not entry.ranks:
        # Cards beyond one hand's worth are the next player's, laid out early.
        return there if len(there) <= size else [each for each in there if each.look < there[size].look]
    keyed = [rank for rank, suit in zip(entry.ranks, entry.suits or [None] * size, strict=True) if not suit]
    rest = list(free)
    found = [each for rank in keyed if (each := _take(rank, rest))]
    if len(found) == len(keyed):
        return found
    # The others were misread or missed. A later card of such a rank is the next hand's.
    found = [each for each in found if each in there]
    odd = [each for each in there if each not in found]
    alone = len(odd) <= len(keyed) - len(found) and 2 * (len(keyed) - len(found)) < size + 1
    return found + odd if alone else found


def holder(card: Sighting, played: Sequence[Played]) -> int | None:
    """The seat among whose cards this one clearly lies. None if the players share one row or pile."""
    laid = [(each.seat, each.seen.at) for each in played if each.seen]
    for seat in {seat for seat, _at in laid}:
        own, others = [at for it, at in laid if it == seat], [at for it, at in laid if it != seat]
        apart = min(places.gap(at, others) for at in own)
        if others and places.gap(card.at, own) < 0.7 * min(apart, places.gap(card.at, others)):
            return seat
    return None
