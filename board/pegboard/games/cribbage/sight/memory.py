"""Which deal the cards in view belong to.

Where hands are checked, the crib's claim ends a deal, and its cards are ignored until they are cleared away.
On trust no key ends it. The cards are gathered once the crib has been seen and the table is bare. An arm or a
pause can look the same, so the next deal is only `coming` until a starter and two cards have been laid.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from pegboard.common.entry_data import Count
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.records.seen import Code, SeenDeal
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.account import hands_and_crib, starter_of
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings, View, groups
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import CRIB_SIZE

_STRAYS = 8
"""With more than this many cards to spare, the sightings are of several deals."""


class Memory(Value, omit_defaults=True):
    """What the camera has seen of one deal. It is stored as it stands, as an entry's `seen`."""

    deal: Count
    since: int
    """The number of the last entry before the deal."""
    seen: Sightings = Sightings()
    old: tuple[Code, ...] = ()
    """The cards of the deal before."""
    ignored: tuple[Code, ...] = ()
    """Those of them that have not been cleared away."""
    coming: Sightings | None = None
    gathered: int | None = None
    """The number of the last entry before the cards were gathered."""
    passed: tuple[tuple[int, int], ...] = ()
    """For each doubt that was answered: the side, and the number of its last peg then."""
    known: SeenDeal | None = None
    """What is sure of the deal, kept so that history and statistics need not work it out again."""

    def next_deal(self, deal: int, since: int, view: View, more: Iterable[str] = ()) -> Self:
        old = tuple(dict.fromkeys([*self.seen.codes, *self.ignored, *more]))
        ignored = tuple(code for code in view if code in old)
        new = {code: at for code, at in view.items() if code not in old}
        return type(self)(deal, since, Sightings().after(new, since), old, ignored)

    @property
    def lay_there(self) -> list[Sighting]:
        """Several cards that were in view before the deal began, while none of them has been entered."""
        first = [each for each in self.seen.cards if each.look == 1]
        return first if len(first) > 1 and not any(each.taken for each in first) else []

    def without_the_cut(self, view: View, starter: int | None) -> Self:
        """Cards that lay there were the cut for deal, unless they may be the starter and the lead.

        Those lie apart, stay in view, and include the rank that is keyed as the starter.
        """
        first = self.lay_there
        stayed = [each.code for each in first if each.code in view]
        in_play = stayed and len(groups(first)) > 1 and starter in (None, *(each.rank for each in first))
        if in_play or not first:
            return self
        seen = replace(self.seen, cards=self.seen.cards[len(first) :])
        return replace(self, seen=seen, old=(*self.old, *stayed), ignored=(*self.ignored, *stayed))

    def looked(self, view: View, entry: int, *, settled: bool = False) -> Self:
        ignored = self._left_over(view, entry)
        own = {code: at for code, at in view.items() if code not in ignored}
        return replace(self, ignored=ignored, seen=self.seen.after(own, entry, settled=settled))

    def watched(self, view: View, entry: int, rules: Rules) -> Self:
        """Take a look in a game on trust. `deal` goes up by one if it shows that the next deal has begun."""
        seen, kept = self.seen, rules.players * rules.hand_size
        crib = hands_and_crib(seen, rules)[1]
        coming = self.coming
        if coming and crib and coming.cards and coming.cards[0].look <= crib[0].look:
            # That was the hands being laid out again.
            coming = None
        if len(view) <= 1 and len(seen.cards) >= kept and (not coming or len(coming.cards) > 3):
            coming = Sightings(looks=seen.looks)
        coming = coming and coming.after(view, entry)
        crib_in_view = sum(each.code in view for each in crib) >= 3
        coming = None if crib_in_view else coming
        if coming and self._has_begun(coming, finished=bool(crib)):
            return type(self)(self.deal + 1, coming.cards[0].entry, coming)
        if len(seen.cards) > kept + CRIB_SIZE + _STRAYS:
            return type(self)(self.deal, entry, Sightings().after(view, entry))
        gathered = None if crib_in_view else self.gathered
        if crib and gathered is None and self._is_bare(view, entry, crib, rules):
            gathered = entry
        memory = replace(self, coming=coming, gathered=gathered)
        return memory.looked(view, entry) if gathered is None else memory

    def _left_over(self, view: View, entry: int) -> tuple[str, ...]:
        """The cards in view that are left over from the last deal.

        A shuffle may well bring back one or two, but hardly three at once.
        """
        old = tuple(code for code in view if code in self.old and code not in self.seen.codes)
        stayed = tuple(code for code in self.ignored if code in view)
        others, begun = len(view) - len(old), bool(self.seen.in_view)
        if others >= 2 and len(stayed) <= 2 and not begun:
            # Another table altogether, as in the next photograph.
            return ()
        uncovered = len(old) >= 3 and others <= 1 and not begun and entry == self.since
        return old if uncovered or len(stayed) >= 3 else stayed

    def _is_bare(self, view: View, entry: int, crib: Sequence[Sighting], rules: Rules) -> bool:
        """One card may still show on the pack. But if it has not moved, an arm more likely hides the rest."""
        if len(view) != 1:
            return not view
        lone = next((each for each in self.seen.cards if each.code in view), None)
        if lone is None or places.moved(lone.at, view[lone.code]) or lone.look > crib[-1].look:
            return True
        return entry > crib[0].entry and lone is starter_of(self.seen, rules)

    def _has_begun(self, coming: Sightings, *, finished: bool) -> bool:
        cards = coming.cards
        if len(cards) < 3:
            return False
        before = {each.code for each in self.seen.cards if finished or each.look < cards[0].look}
        new = [each for each in cards if each.code not in before]
        if finished:
            return bool(new) or 3 < len(cards) == len({each.look for each in cards})
        # These may be the crib, which was not seen, unless they lie apart or are too many.
        first, *laid = cards
        apart = first.place and not places.is_beside(first.place, (each.place for each in laid))
        return 2 * len(new) > len(cards) and (len(new) > CRIB_SIZE + 1 or bool(apart and first in new))
