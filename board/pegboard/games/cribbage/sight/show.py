"""The show by sight: waiting for a hand, and letting the claim check the camera."""

from collections.abc import Callable

from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.cards import Hand, Muggins, Suits, ask_next, judge
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.sight.find_hand import Reading, by_points, points
from pegboard.games.cribbage.sight.instead import Instead, asking
from pegboard.games.cribbage.words.entries import cards_of
from pegboard.table.cards_in_view import Look
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Refused, Stay
from pegboard.table.screen.scene import UNKNOWN, Cards, Hint, Scene, offer
from pegboard.table.screen.text import message
from pegboard.table.screen.track import Track
from pegboard_engine.cribbage.claims import suits_matter
from pegboard_engine.cribbage.entries import Claim
from pegboard_engine.cribbage.game import Game


def judged(asked: Draft, reading: Reading) -> Outcome[Game]:
    """The verdict at once if the cards are sure and make the claim, and otherwise a question."""
    seen, *others = reading.wholes
    if not reading.sure:
        return AreThese(asked, seen, tuple(others))
    if isinstance(judge(seen), Muggins):
        return SeenMuggins(asked, Muggins(seen))
    claimed = seen.claim.claimed
    return _accepted(seen) if claimed is None or claimed in by_points(seen.claim) else AreThese(asked, seen)


def spared_suits(draft: Draft, claim: Claim) -> Outcome[Game] | None:
    """A keyed hand's verdict with no question about suits, if those that were seen agree with its claim."""
    if not (claim.starter_suit and claim.suits and all(claim.suits)) or isinstance(judge(draft), Muggins):
        return None
    (seen,) = by_points(claim).values()
    agreed = not draft.replaces if claim.claimed is None else claim.claimed == points(seen)
    return judge(replace(draft, claim=seen)) if agreed else None


def _accepted(seen: Draft) -> Outcome[Game]:
    """With a suit that was never seen, a claim that the cards could make is believed."""
    claim, possible = seen.claim, by_points(seen.claim)
    least = possible[min(possible)]
    if claim.claimed in possible or len(possible) == 1:
        return judge(replace(seen, claim=possible.get(claim.claimed or 0, least)))
    if suits_matter(least, seen.game.rules_for(claim)):
        return Suits(seen, least.suited)
    return judge(replace(seen, claim=replace(least, suits_known=False)))


def _keyed_afresh(draft: Draft) -> "Keyed":
    claim = draft.claim
    return Keyed(Hand(replace(draft, claim=Claim(claim.side, claim.part, claim.claimed))))


def played_hand(read: Callable[[Draft], Reading], draft: Draft) -> Outcome[Game]:
    """What follows the claim for a hand that the referee saw played."""
    reading = read(draft)
    seen = None if draft.lacking or not reading.wholes else reading.wholes[0].claim
    if seen and any(seen.suits):
        return judged(draft, reading)
    return _doubting(ask_next(draft), draft) if seen and seen.starter_suit else ask_next(draft)


def waiting(usual: Hand, reading: Reading, look: Look, context: Context[Game]) -> Prompt[Game]:
    """A claim is made, and the cards in view are not yet its hand."""
    draft, starter = usual.draft, reading.starter
    if starter is None:
        scene = asking(_("Show or key the starter"), usual.scene(context))
        return Instead(scene, usual.press) if look == () else usual
    hand = replace(usual, draft=replace(draft, claim=replace(draft.claim, starter=starter.rank)))
    played, more = reading.cards[: len(draft.ranks)], reading.cards[len(draft.ranks) :]
    keyed = draft.claim.starter and not draft.game.deal.starter
    unsure = any(card.suit for card in played) or bool(starter.suit and not keyed)

    def press(key: Key, context: Context[Game]) -> Outcome[Game]:
        return (usual if key in (Key.GO, Key.UP) else Keyed(hand, unsure)).press(key, context)

    scene, wanted = hand.scene(context), hand.draft.lacking
    text, shown = _("Too few: {seen} of {size} cards"), reading.cards
    if len(more) > wanted:
        text, shown = _("Too many: {seen}, not {size}"), played
        scene = replace(scene, hints=(Hint(_("Take the others away")),))
    if look is not None and len(more) != wanted:
        ask = message(text, seen=len(more), size=wanted) if more else _("Show or key the cards")
        unseen = (UNKNOWN,) * (len(played) + wanted - len(shown))
        scene = replace(asking(ask, scene), cards=Cards(shown + unseen, starter))
    return Instead(scene, press)


class Keyed(Prompt[Game]):
    """The players have gone over to keying this hand, so the camera keeps out of it."""

    usual: Hand | Suits
    unsure: bool = False
    """Whether it is counted with a card that only the camera has named."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        outcome = self.usual.press(key, context)
        if isinstance(outcome, Hand) and key.lane is not None:
            # The digits were points and no cards, so the camera may still read those.
            return outcome
        if isinstance(outcome, Hand | Suits):
            return Keyed(outcome, self.unsure and outcome.draft.claim.starter is not None)
        return _doubting(outcome, self.usual.draft) if self.unsure else outcome

    def scene(self, context: Context[Game]) -> Scene:
        return self.usual.scene(context)


def _doubting(outcome: Outcome[Game], draft: Draft) -> Outcome[Game]:
    """Show the cards first, if a keyed hand would peg anything but its claim."""
    match outcome:
        case Suits():
            return Keyed(outcome, unsure=True)
        case Muggins():
            return SeenMuggins(None, outcome)
        case Commit(Claim(ranks=tuple(), claimed=int(claimed)) as claim):
            right = claimed == draft.game.settle(claim)[0].points
            return outcome if right else AreThese(None, replace(draft, claim=claim))
    return outcome


class AreThese(Prompt[Game]):
    """The cards as read do not make the claim, and either could be wrong. Or they may be another hand."""

    asked: Draft | None
    """The claim before the camera gave it its cards, or None if they were keyed."""
    seen: Draft
    others: tuple[Draft, ...] = ()
    """The other hands in view that could be the claimant's."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key in (Key.UP, Key.DOWN) and self.others:
            return Stay(replace(self, seen=self.others[0], others=(*self.others[1:], self.seen)))
        if key is Key.OK:
            return _accepted(self.seen) if self.asked else judge(self.seen)
        if key is Key.CHECK:
            return _keyed_afresh(self.seen)
        asked, of_points = self.asked, key is Key.GO or key in BUTTONS or key.isdigit()
        if asked and of_points and not (asked.is_check or asked.ranks):
            # The claim may go on in pieces.
            cut = asked.claim.starter if key is Key.GO else self.seen.claim.starter
            hand = Hand(replace(asked, claim=replace(asked.claim, starter=cut)))
            return Keyed(hand, unsure=key is not Key.GO).press(key, context)
        raise Refused(_("These cards?"), _("First say if the board has read the cards rightly."))

    def scene(self, context: Context[Game]) -> Scene:
        others = (offer(Key.DOWN, _("other cards")),) if self.others else ()
        return Scene(
            title=self.seen.heading,
            cards=cards_of(self.seen.claim),
            ask=_("Are these the cards?"),
            hints=(offer(Key.OK, _("yes")), *others, offer(Key.CHECK, _("key them"))),
        )


class SeenMuggins(Prompt[Game]):
    """The usual question, with the cards as read. It comes whether they make the claim or not."""

    asked: Draft | None
    usual: Muggins

    @property
    def seen(self) -> Draft:
        return self.usual.draft

    @property
    def typing(self) -> bool:
        return self.usual.typing

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.CHECK:
            return _keyed_afresh(self.seen)
        outcome = self.usual.press(key, context)
        if isinstance(outcome, Muggins):
            if self.asked is None:
                return SeenMuggins(None, outcome)
            # A call or a piece must outlast the next look, which reads the cards into `asked` again.
            now = outcome.draft
            said = replace(self.asked.claim, claimed=now.claim.claimed, muggins=now.claim.muggins)
            return SeenMuggins(replace(now, claim=said), outcome)
        if not (self.asked and isinstance(outcome, Commit) and isinstance(claim := outcome.entry, Claim)):
            return outcome
        possible, total = by_points(claim), (claim.claimed or 0) + sum(call.points for call in claim.calls)
        if total not in possible and len(possible) > 1:
            return Suits(self.seen, possible[min(possible)].suited)
        return replace(outcome, entry=possible.get(total) or possible[min(possible)])

    def scene(self, context: Context[Game]) -> Scene:
        scene = self.usual.scene(context)
        hints = scene.hints[0], offer(Key.OK, _("none")), offer(Key.CHECK, _("key them"))
        return replace(scene, cards=cards_of(self.seen.claim), hints=scene.hints if self.typing else hints)

    def track(self, context: Context[Game], usual: Track) -> Track:
        return self.usual.track(context, usual)
