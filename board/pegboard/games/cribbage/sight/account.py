"""The account of a deal: the starter, whose cards are whose, their order, and the crib.

The rules say whose turn it is, except that a player may have said go. The places settle that, since each
player's cards lie together. So the play is searched for, card by card. If no play fits the cards as they
came, the search may guess that a card was missed, or came into view late. It makes as few guesses as it can.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from pegboard.common.value import Value, replace
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings, groups
from pegboard_engine.cards import JACK, RANKS, pips
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.play import COUNT_LIMIT
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import CRIB_SIZE

Cards = tuple[Sighting, ...]
_MOST_GUESSES = 2
_MOST_STEPS = 1200
"""The search gives up after this many steps, since keys wait while it runs."""


class Step(NamedTuple):
    """Heels, a card or a go."""

    seat: int
    points: int
    rank: int | None = None
    """Of a card that was played."""
    seen: Sighting | None = None
    """None if it was missed. A card that was never played is seen, and has no rank."""


class Account(Value):
    dealer: int
    starter: Sighting
    steps: tuple[Step, ...]
    laying: Laying
    """Where the play stands after the last card seen. Its seats count from the dealer."""
    crib: Cards = ()

    @property
    def play(self) -> list[Step]:
        return [step for step in self.steps if step.rank]

    @property
    def has_guess(self) -> bool:
        """Whether a card was missed, or is put earlier than it came."""
        looks = [step.seen.look if step.seen else 0 for step in self.steps if step.seen or step.rank]
        return not all(looks) or looks != sorted(looks)

    @property
    def owners(self) -> dict[str, int | Literal["crib"]]:
        seats = {step.seen.code: step.seat for step in self.steps if step.seen}
        return seats | {each.code: "crib" for each in self.crib}

    def hand(self, seat: int) -> list[Sighting]:
        return [step.seen for step in self.steps if step.seen and step.seat == seat]


def starter_of(seen: Sightings, rules: Rules, *, claimed: bool = False) -> Sighting | None:
    """The card that lay alone first. `claimed` says that a hand has been laid out to be counted."""
    if not seen.cards:
        return seen.glimpsed
    first, *others = seen.cards
    in_a_row = places.is_beside(first.place, (each.place for each in others[: rules.players + 1]))
    if claimed and seen.glimpsed and len(seen.cards) % rules.hand_size == 0 and (in_a_row or not first.place):
        return seen.glimpsed
    came_alone = not others or others[0].look != first.look
    if came_alone and not in_a_row:
        return first
    early = seen.cards[: max(3, 1 + sum(each.look == first.look for each in seen.cards))]
    apart = [
        each
        for each in early
        if each.place and not places.is_beside(each.place, (it.place for it in seen.cards if it is not each))
    ]
    return apart[0] if len(apart) == 1 and len(others) >= rules.hand_size else first if came_alone else None


def hands_and_crib(seen: Sightings, rules: Rules) -> tuple[Cards, Cards]:
    """All but the starter. There is no crib until at least three of its cards have been seen."""
    starter, kept = starter_of(seen, rules), rules.players * rules.hand_size
    cards = tuple(each for each in seen.cards if each is not starter)
    # Up to two cards of the hands may have been missed.
    for index in range(kept - 2, len(cards) - 2):
        first, later = cards[index], cards[index + 1 :]
        beside = [each for each in later if each.near == first.code]
        # One that joined a hand as the crib came is the last of that hand.
        in_a_hand = first.near not in (None, first.code, *(each.near for each in later))
        with_it = [each for each in later if each.look == first.look and not in_a_hand]
        crib = first, *(with_it if len(beside) < len(with_it) < CRIB_SIZE else beside)
        if len(crib) >= 3:
            return tuple(each for each in cards[: index + CRIB_SIZE] if each not in crib), crib[:CRIB_SIZE]
    # It may have been turned up a card at a time, beside other cards.
    crib = cards[kept : kept + CRIB_SIZE]
    if len(crib) == CRIB_SIZE and (not crib[0].place or _lie_together(crib)):
        return cards[:kept], crib
    return cards, ()


def accounts(seen: Sightings, rules: Rules, dealer: int, *, over: bool = False) -> list[Account]:
    """Every account that fits. `over` says that the play has ended, so that a card not seen was missed."""
    starter, kept = starter_of(seen, rules), rules.players * rules.hand_size
    cards, crib = hands_and_crib(seen, rules)
    if starter is None or len(cards) > kept + 1 or _came_as_hands(cards, kept):
        return []
    if any(each.was in seen.codes and not each.lifted for each in cards):
        # Both readings are cards of this deal, so one only covered the other, and their order is lost.
        return []
    short = crib and len(cards) + len(crib) < kept + CRIB_SIZE
    if short and sum(places.moved(each.place, each.at) for each in seen.cards) == 1:
        # One card has jumped and one is lacking: a card was misread as another of the deal.
        return []
    late = frozenset(each.code for each in cards[kept - 1 :] if each.late)
    ways = _without_one(cards) if len(cards) > kept else [cards]
    readings = tuple(tuple(map(_as_laid, way)) for way in ways)
    # The search counts seats from the dealer, so that one search serves whoever dealt.
    start = Account(0, _as_laid(starter), (Step(0, 2 * (starter.rank == JACK)),), Laying.begin(rules, 0))
    rows = Counter(each.near for each in cards if each.near)
    full = frozenset(row for row, size in rows.items() if size == rules.hand_size)
    found = _searched(start, readings, _Search(True, over or bool(crib), late, full))

    def seated(steps: Iterable[Step]) -> tuple[Step, ...]:
        return tuple(step._replace(seat=(dealer + step.seat) % rules.players) for step in steps)

    return [replace(each, dealer=dealer, steps=seated(each.steps), crib=crib) for each in found]


def _came_as_hands(cards: Cards, kept: int) -> bool:
    """Whether the cards came as whole hands. The play was then missed, and their order means nothing."""
    in_one_row = Counter((each.look, each.near) for each in cards[: kept - 1] if each.near or not each.place)
    at_once = Counter(each.look for each in cards)
    return max(in_one_row.values(), default=0) >= 3 or max(at_once.values(), default=0) > 4


def _as_laid(seen: Sighting) -> Sighting:
    """Where a card lies now makes no difference, so the search is not made again each time one is covered."""
    return replace(seen, at=seen.place, left=0, again=False)


def _lie_together(cards: Cards) -> bool:
    return 2 * sum(places.is_beside(one.place, [other.place]) for one, other in pairwise(cards)) > len(cards)


def _without_one(cards: Cards) -> Iterator[Cards]:
    """The ways to drop one card too many: it was only glimpsed, or was laid twice and read in two ways."""
    *others, extra = cards
    yield tuple(others)
    for index, each in enumerate(others):
        if 0 < each.left <= extra.look:
            yield (*others[:index], replace(each, code=extra.code), *others[index + 1 :])
        if 0 < each.left <= each.look + 2:
            yield (*others[:index], *cards[index + 1 :])


@lru_cache(maxsize=64)
def _searched(start: Account, readings: tuple[Cards, ...], search: "_Search") -> list[Account]:
    cards = readings[0]
    placed = all(each.place for each in cards)
    missed = search.over and len(cards) < sum(start.laying.held)
    if missed and not (placed and [start.starter] in groups([start.starter, *cards])):
        # It may be the starter that was missed.
        return []
    # A card that first showed when the hands were laid out again may have come anywhere in the play.
    least = search.over and bool(search.late) and not start.laying.one_count
    most = _MOST_GUESSES if search.over else 0
    tries = [(search, guesses) for guesses in range(least, most + 1) if placed]
    if not placed or _lie_together(cards):
        tries.insert(1, (replace(search, by_place=False, full=frozenset()), 0))
    steps_left = _MOST_STEPS
    for way, guesses in tries:
        steps = (step for reading in readings for step in way.on_from(start, reading, guesses))
        tried = list(islice(steps, steps_left))
        steps_left -= len(tried)
        if steps_left and any(tried):
            return list(filter(None, tried))
    return []


class _Search(Value):
    by_place: bool
    """False where all the players share one row or pile."""
    over: bool
    late: frozenset[str]
    """The cards that first showed when the hands were laid out again."""
    full: frozenset[str]
    """The first card of each row that holds a whole hand."""

    def on_from(self, so_far: Account, rest: Cards, guesses: int) -> Iterator[Account | None]:
        """Yields None for each step, so that the caller can give up."""
        yield None
        laying, seat = so_far.laying, so_far.laying.turn
        missed = sum(laying.held) - len(rest)
        if seat is None:
            if guesses or not self.over or missed <= 0:
                yield from self._with_unplayed(so_far, rest)
            return
        if not rest and not self.over:
            yield so_far
            return
        # A card that would have fitted when its holder said go cannot be theirs.
        fitting = range(laying.room_at_go[seat] + 1, COUNT_LIMIT + 1 - laying.count)
        for index, each in enumerate(rest):
            cost = each.look != rest[0].look
            # A card that was hidden shows a moment later, or else in the show.
            could_be_next = not cost or (guesses and not _MOST_GUESSES < index < len(rest) - _MOST_GUESSES)
            if could_be_next and pips(each.rank) in fitting and self._may_hold(so_far, seat, each, cost):
                others = rest[:index] + rest[index + 1 :]
                yield from self.on_from(_after(so_far, each.rank, each), others, guesses - cost)
        # A player whose row is full had no card missed, and said no go while one of that row fitted.
        row = self.full.intersection(each.near for each in so_far.hand(seat))
        for rank in RANKS if guesses and missed == 1 and not row else ():
            if pips(rank) in fitting:
                yield from self.on_from(_after(so_far, rank), rest, guesses - 1)
        if laying.may_go and not any(each.near in row and pips(each.rank) in fitting for each in rest):
            yield from self.on_from(_after(so_far), rest, guesses)

    def _may_hold(self, so_far: Account, seat: int, seen: Sighting, guess: bool) -> bool:
        others = [step.seen for step in so_far.steps if step.seen and step.seat != seat]
        if seen.code in self.late or (guess and seen.near not in (None, seen.code)):
            return all(each.code != seen.near for each in others)
        return not self.by_place or not places.lies_with_others(
            seen.place, [each.place for each in so_far.hand(seat)], [each.place for each in others]
        )

    def _with_unplayed(self, so_far: Account, rest: Cards) -> Iterator[Account]:
        """Where the play stops at the first go, the other cards are first seen in the show."""
        if not rest:
            yield so_far
            return
        for seat, held in enumerate(so_far.laying.held):
            shown = sum(step.seat == seat for step in so_far.steps if step.seen and not step.rank)
            could = shown < held and pips(rest[0].rank) > so_far.laying.room_at_go[seat]
            if could and self._may_hold(so_far, seat, rest[0], guess=True):
                after = replace(so_far, steps=(*so_far.steps, Step(seat, 0, None, rest[0])))
                yield from self._with_unplayed(after, rest[1:])


def _after(so_far: Account, rank: int | None = None, seen: Sighting | None = None) -> Account:
    """With one more card, or with no rank a go."""
    laying, seat, points = _move(so_far.laying, rank)
    return Account(so_far.dealer, so_far.starter, (*so_far.steps, Step(seat, points, rank, seen)), laying)


@lru_cache(maxsize=1024)
def _move(laying: Laying, rank: int | None) -> tuple[Laying, int, int]:
    laying, scored = laying.lay(rank) if rank else laying.go()
    return laying, scored.seat, total(scored.scores)
