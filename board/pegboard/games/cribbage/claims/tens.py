"""A ten keyed as `1 0`, as it is in points. Those keys are also an ace and a ten, so the board asks."""

from collections.abc import Sequence
from itertools import pairwise

from pegboard.common.i18n import _
from pegboard.common.keys import RANK_KEYS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.draft import Ask, Draft
from pegboard.games.cribbage.words.entries import faces
from pegboard.table.prompts.prompt import Context, Outcome, Prompt, Then, refuse_stray
from pegboard.table.screen.scene import Cards, Scene, go_back, offer
from pegboard_engine.cribbage.claims import count_claim, possible_totals
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.game import Game
from pegboard_engine.errors import IllegalEntry


def could_be_right(draft: Draft) -> bool:
    claim = draft.claim
    if claim.starter is None:
        return claim.claimed == total(count_claim(claim))
    totals = possible_totals(draft.ranks, claim.starter, crib=claim.part == "crib")
    return claim.claimed is not None and claim.claimed in totals


def ten_or_ace(draft: Draft, ask: Ask) -> "TenOrAce | None":
    """The question, if a ten in place of `1 0` could make a claim right. `ask` takes the cards as settled."""
    tens = list(pairwise(draft.keyed)).count((Key.N1, Key.N0))
    if not (tens or draft.keyed[-1:] == (Key.N1,)) or draft.claim.claimed is None:
        return None
    if draft.claim.part == "play":
        pile = _with_tens(draft, ())
        return TenOrAce(draft, ask) if pile and could_be_right(pile) else None
    hands = filter(None, (_with_tens(draft, (key,)) for key in (RANK_KEYS.values() if tens else [Key.N0])))
    return TenOrAce(draft, ask) if any(hand.lacking or could_be_right(hand) for hand in hands) else None


def _with_tens(draft: Draft, more: Sequence[Key]) -> Draft | None:
    """With these keys added, and each `1 0` as one card. None if that cannot be the hand."""
    keys = (key for key, then in pairwise((*draft.keyed, *more, Key.OK)) if (key, then) != (Key.N1, Key.N0))
    try:
        read = draft.without_keyed().with_cards(keys)
    except IllegalEntry:
        return None
    return read if draft.claim.part == "play" or read.lacking >= 0 else None


class TenOrAce(Prompt[Game]):
    as_keyed: Draft
    ask: Ask
    more: tuple[Key, ...] = ()
    """The keys since the question. They finish the hand, unless a button shows that they were points."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        read, keys = _with_tens(self.as_keyed, self.more), (*self.more, key)
        if self.as_keyed.claim.part == "play":
            if key in (Key.OK, Key.N1):
                return self.ask(read) if read and key is Key.OK else self._as_ace()
        elif key is Key.OK:
            if self.more and read and read.lacking:
                raise refuse_stray(key, _("Key each card by its rank: 1 is the ace, and 0 the ten."))
            return self.ask(read) if self.more and read else self._as_ace()
        elif key.rank and (read := _with_tens(self.as_keyed, keys)):
            settled = not read.lacking and (key.digit is None or could_be_right(read))
            return self.ask(read) if settled else replace(self, more=keys)
        return Then(self._as_ace(), keys)

    def _as_ace(self) -> Outcome[Game]:
        # With its keys forgotten, the question cannot come again.
        return self.ask(replace(self.as_keyed, keyed=()))

    def scene(self, context: Context[Game]) -> Scene:
        read = _with_tens(self.as_keyed, self.more) or self.as_keyed
        yes, ace = offer(Key.OK, _("yes")), offer(Key.OK, _("it is an ace"))
        scene = Scene(title=read.heading, ask=_("Was 1 0 a ten?"))
        if read.claim.part == "play":
            return replace(scene, cards=Cards(faces(read.ranks)), hints=(yes, offer(Key.N1, ace.text)))
        if read.lacking:
            ask = _("A ten? Key one more")
            return replace(scene, cards=read.cards, ask=ask, hints=(go_back() if self.more else ace,))
        if self.more:
            return replace(scene, cards=read.cards, hints=(yes, go_back()))
        hints = offer(Key.N0, _("it is a ten")), ace
        return replace(scene, cards=read.cards, ask=_("An ace, or a ten?"), hints=hints)
