"""Matching the cards that were seen with those that a deal's entries have named. The rest are free."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pegboard.common.card_text import Face
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.games.cribbage.words.entries import faces
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import Claim, DealAgain, Lay, Skip, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Misdeal

Nodes = Sequence[Node[Game]]


class Played(NamedTuple):
    """A card that the referee has entered."""

    node: Node[Game]
    seat: int
    card: Face
    """With the suit that the camera reads now, if it reads the same rank."""
    seen: Sighting | None


def nodes_of_deal(head: Node[Game], since: int = 0) -> Nodes:
    """This deal's entries, oldest first. On trust nobody marks deals, so they are those after `since`."""
    deal = head.game.deal

    def is_of_deal(node: Node[Game]) -> bool:
        if deal.check == "challenge":
            return node.number > since
        dealt_again = isinstance(node.entry, Misdeal | DealAgain)
        return node.back(1).game.deal.number == deal.number and not dealt_again

    return list(takewhile(is_of_deal, head.in_force()))[::-1]


def starters_in(nodes: Iterable[Node[Game]]) -> Iterator[Face]:
    for node in nodes:
        match node.entry:
            case Starter(rank, suit) | Claim(starter=int(rank), starter_suit=suit):
                yield Face(rank, suit)


def held_in(nodes: Iterable[Node[Game]]) -> Iterator[Face]:
    """The cards that were laid or claimed."""
    for node in nodes:
        match node.entry:
            case Lay(rank, suit):
                yield Face(rank, suit)
            case Claim(starter=int(), ranks=ranks, suits=suits):
                yield from faces(ranks or (), suits)


def named_in(nodes: Nodes) -> list[str]:
    """The codes of all the cards that were entered with a suit."""
    return [str(card) for card in (*starters_in(nodes), *held_in(nodes)) if card.suit]


def entered(nodes: Nodes, seen: Sightings, starter: Sighting | None) -> tuple[list[Played], list[Sighting]]:
    """The cards that the referee has entered, and those that are free."""
    held = set(map(str, held_in(nodes)))
    others = [each for each in seen.cards if each is not starter]
    by_code = {each.was: each for each in others} | {each.code: each for each in others}
    free, played = [each for each in others if not {each.code, each.was} & held], []
    for node in nodes:
        entry, game = node.entry, node.back(1).game
        if isinstance(entry, Lay):
            card = Face(entry.rank, entry.suit)
            found = by_code.get(str(card)) if card.suit else _take(card.rank, free)
            card = found.card if found and found.rank == card.rank else card
            played.append(Played(node, game.deal.turn or 0, card, found))
        elif isinstance(entry, Skip) or (isinstance(entry, Claim) and entry.part == "hand"):
            own = [] if game.deal.check == "cards" else _counted(node, free)
            free = [each for each in free if each not in own]
    return played, [each for each in free if not each.taken]


def _take(rank: int, free: list[Sighting]) -> Sighting | None:
    found = next((each for each in free if each.rank == rank), None)
    if found:
        free.remove(found)
    return found


def _counted(hand: Node[Game], free: Sequence[Sighting]) -> list[Sighting]:
    """The cards of a hand that was keyed, or pegged unchecked, so that they do not join the next."""
    there, cards = [each for each in free if each.entry < hand.number], list(held_in([hand]))
    size = hand.game.rules.hand_size
    if not cards:
        # Cards beyond one hand's worth are the next player's, laid out early.
        return there if len(there) <= size else [each for each in there if each.look < there[size].look]
    rest = list(free)
    keyed = [_take(card.rank, rest) for card in cards if not card.suit]
    if all(keyed):
        return [each for each in free if each in keyed]
    # The others were misread or missed. A later card of such a rank is the next hand's.
    found = [each for each in there if each in keyed]
    return there if len(there) <= len(keyed) and 2 * (len(keyed) - len(found)) <= size else found


def holder(card: Sighting, played: Sequence[Played]) -> int | None:
    """The seat among whose cards this one clearly lies. None if the players share one row or pile."""
    seen = [(each.seat, each.seen) for each in played if each.seen]
    # Where a hand was put to be counted says nothing once it has gone.
    laid = [(seat, it.at) for seat, it in seen if not (it.left and places.moved(it.place, it.at))]
    for seat in {seat for seat, _at in laid}:
        own, others = [at for it, at in laid if it == seat], [at for it, at in laid if it != seat]
        apart = min(places.gap(at, others) for at in own)
        if others and places.gap(card.at, own) < 0.7 * min(apart, places.gap(card.at, others)):
            return seat
    return None
