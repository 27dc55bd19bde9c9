"""The cards seen in one deal, in the order that they came. A card that leaves the view is not forgotten."""

from collections.abc import Mapping, Sequence
from math import dist, inf
from typing import Self

from msgspec.structs import replace

from pegboard.common.card_text import Face
from pegboard.common.value import Value
from pegboard.games.cribbage.records.seen import CARDS, Code
from pegboard.games.cribbage.sight import places
from pegboard.table.cards_in_view import Place

View = Mapping[str, Place | None]
"""The cards in view, by their codes."""

_A_GLIMPSE = 3
"""Up to this many cards, seen one by one, may have been only glimpses of the shuffle or the cut."""


class Sighting(Value, array_like=True, omit_defaults=True):
    code: Code
    look: int
    """The number of the look that brought it. Cards that came together share one."""
    entry: int
    """The number of the last entry before it came."""
    place: Place | None
    """Where it was first laid."""
    at: Place | None
    """Where it last lay."""
    left: int = 0
    """The look from which it has been out of view, or 0."""
    again: bool = False
    """Whether it has been out of view and come back."""
    near: Code | None = None
    """The earliest card of those that it lay with."""
    late: bool = False
    """Whether it first showed among cards that had been laid out again."""
    was: Code | None = None
    """How it was first read, if it has been read differently since."""
    lifted: bool = False
    """Whether its place was empty between the two readings."""
    taken: bool = False
    """Whether the referee has made an entry of it, even one that was undone."""

    @property
    def rank(self) -> int:
        return CARDS[self.code].rank

    @property
    def card(self) -> Face:
        return Face(self.rank, self.code[1])


class Sightings(Value, omit_defaults=True):
    cards: tuple[Sighting, ...] = ()
    glimpsed: Sighting | None = None
    """A lone card that went before anything was laid. It was the starter only if no other card can be."""
    looks: int = 0

    @property
    def codes(self) -> list[str]:
        return [each.code for each in self.cards]

    @property
    def in_view(self) -> list[Sighting]:
        return [each for each in self.cards if not each.left]

    def after(self, view: View, entry: int, *, settled: bool = False) -> Self:
        """With one more look. `settled` says that the starter is known, and no lone card can replace it."""
        look, glimpsed = self.looks + 1, self.glimpsed
        cards = [
            replace(each, at=view[each.code], left=0, again=each.again or bool(each.left))
            if each.code in view
            else replace(each, left=each.left or look)
            for each in self.cards
        ]
        new = [Sighting(code, look, entry, at, at) for code, at in view.items() if code not in self.codes]
        if not settled and _only_glimpses(cards, len(view), len(new)):
            glimpsed = next((each for each in reversed(cards) if each.left), glimpsed)
            cards = [each for each in cards if not each.left]
        elif (
            glimpsed
            and len(cards) == 1
            and any(it.code == glimpsed.code and places.same(it.at, glimpsed.at) for it in new)
        ):
            # An arm hid the starter while the first card was laid.
            new = [each for each in new if each.code != glimpsed.code]
            cards, glimpsed = [replace(glimpsed, left=0), *cards], None
        for each in new:
            if old := _read_again(each, cards, alone=len(new) <= 2):
                first = old.was or old.code
                was, lifted = None if first == each.code else first, old.left != look
                cards[cards.index(old)] = replace(old, code=each.code, left=0, was=was, lifted=lifted)
            else:
                cards.append(each)
        if glimpsed and any(each.code == glimpsed.code for each in cards):
            glimpsed = None
        # As cards are gathered the gaps grow, and two rows could seem one.
        only_went = set(view) < {each.code for each in self.in_view}
        now = tuple(cards) if only_went else _with_neighbours(cards, look)
        return replace(self, cards=now, glimpsed=glimpsed, looks=look)


def _only_glimpses(cards: list[Sighting], in_view: int, new: int) -> bool:
    """Whether the cards that have gone were glimpses, as the starter now lies alone or with the lead."""
    together = len({each.look for each in cards}) == 1
    return (together and in_view == 1) or (0 < new == in_view <= 2 and (together or len(cards) <= _A_GLIMPSE))


def _read_again(new: Sighting, cards: list[Sighting], *, alone: bool) -> Sighting | None:
    """The card whose place it has taken, unless that went with others, as cards that are turned down do."""
    for old in reversed(cards):
        if not (alone and old.left and places.same(old.at, new.at)):
            continue
        same_rank = old.rank == new.rank
        if old.left == new.look:
            others_went = any(each.left == new.look for each in cards if each is not old)
            # On a pile, a player's next card may hide their last, but hardly from the very same place.
            is_it = same_rank or (not others_went and (old is cards[-1] or old.at == new.at))
        else:
            others_went = any(each.left > old.look for each in cards if each is not old)
            is_it = (same_rank or old is cards[-1]) and not others_went
        if is_it:
            return old
    return None


def _with_neighbours(cards: list[Sighting], look: int) -> tuple[Sighting, ...]:
    """Once a card has been moved, what it lies with no longer says why it was laid."""
    order = {each.code: index for index, each in enumerate(cards)}
    moved = {each.code for each in cards if places.moved(each.place, each.at)}
    # The starter may be put beside each hand in turn, and joins none.
    lying = cards[1:] if cards and cards[0].code in moved and not cards[0].near else cards
    for group in groups([each for each in lying if not each.left]):
        unmoved = [each for each in group if each.code not in moved and len(group) > 1]
        # An arm may hide the earliest of them.
        near = min(
            {group[0].code, *(it.near for it in unmoved if it.near in order)},
            key=lambda code: order[code or ""],
        )
        laid_again = near in moved or cards[order[near or ""]].again
        joined = any(each.look == look for each in group)
        for each in unmoved:
            late = each.late or (each.look == look and laid_again)
            cards[order[each.code]] = replace(each, near=near, late=late, again=each.again and not joined)
    return tuple(cards)


def groups(cards: Sequence[Sighting]) -> list[list[Sighting]]:
    """The rows, fans and piles, each in the order given. A gap wider than their own divides them."""
    placed = [(each, each.at) for each in cards if each.at]
    gaps = [[dist(at, other) for _other, other in placed] for _each, at in placed]
    reach = [min(places.ONE_ROW, max(places.TOUCHING, 1.5 * sorted([*row, inf])[1])) for row in gaps]
    found, rest = [], list(range(len(placed)))
    while rest:
        group = [rest.pop(0)]
        for one in group:
            group += [other for other in rest if gaps[one][other] <= min(reach[one], reach[other])]
            rest = [other for other in rest if other not in group]
        found.append([placed[index][0] for index in sorted(group)])
    return found
