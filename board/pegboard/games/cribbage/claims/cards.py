"""Between a claim and its verdict: the cards that the board has not seen, the suits, and muggins."""

from collections.abc import Callable

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims import pieces
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.claims.learner import SecondTry
from pegboard.games.cribbage.claims.points import TakesPoints
from pegboard.games.cribbage.claims.tens import could_be_right, ten_or_ace
from pegboard.games.cribbage.words.entries import faces
from pegboard.table.prompts.prompt import Context, Outcome, Prompt, Refused, Then, refuse_stray
from pegboard.table.screen.scene import Answer, Count, Scene, Touch, go_back, offer, pad_tip
from pegboard.table.screen.text import message
from pegboard.table.screen.track import Track
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage import claims
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Peg
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import count_of
from pegboard_engine.errors import IllegalEntry


def ask_next(draft: Draft) -> Outcome[Game]:
    """Ask for the first thing that the claim still lacks."""
    claim = draft.claim
    if claim.part == "play":
        return Pile(draft)
    if claim.starter is None or draft.lacking:
        return Hand(draft)
    if not claims.suits_open(draft.ranks, claim.starter, crib=claim.part == "crib"):
        return judge(draft)
    if draft.is_check or claims.suits_matter(claim, draft.game.rules_for(claim)):
        return Suits(draft)
    return judge(replace(draft, claim=replace(claim, suits_known=False)))


def ask_with_suits(draft: Draft) -> Outcome[Game]:
    known = draft.with_suits_counted()
    return judge(known) if known else ask_next(draft)


def judge(draft: Draft) -> Outcome[Game]:
    """The cards are known. Ask for a learner's second try or a muggins call, or else enter the claim."""
    game, claim = draft.game, draft.claim
    missed = 0 if claim.claimed is None else total(claims.count_claim(claim)) - claim.claimed
    muggins = game.rules_for(claim).missed == "muggins"
    if not muggins and (both := pieces.rest_of_the_hand(draft, -missed)):
        return both
    if missed > 0 and game.by_learner(claim) and not game.is_enough(claim):
        return SecondTry(claim, draft.commit)
    if not muggins:
        return draft.commit(claim)
    if game.rules.against_board:
        return draft.commit(replace(claim, muggins=Peg(1, missed) if missed > 0 else None))
    # Asked before every verdict, since asking only when points were missed would give it away.
    return Muggins(draft)


class Hand(Prompt[Game]):
    draft: Draft
    earlier: Callable[[], Prompt[Game]] | None = None
    """For a CHECK: what UP leads to, which is a check of an earlier entry."""

    @property
    def _may_skip(self) -> bool:
        return self.draft.claim.claimed is not None and not self.draft.is_check

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        draft = self.draft
        if key is Key.UP and self.earlier:
            return self.earlier()
        if key is Key.GO and self._may_skip:
            return draft.unchecked()
        if key.lane is not None and self._may_skip:
            return pieces.after_button(key.lane, draft, Hand)
        if key is Key.CHECK and draft.claim.starter is not None:
            bare = replace(draft.claim, starter=None, ranks=(), starter_suit=None, suits=())
            return Hand(replace(draft, claim=bare, keyed=()))
        if key.rank is None:
            raise refuse_stray(key, _("Key each card by its rank: 1 is the ace, and 0 the ten."))
        if context.suit:
            return ask_with_suits(draft.with_picked(key.rank, context.suit))
        try:
            draft = draft.with_cards([key])
        except IllegalEntry:
            if self._may_skip and pieces.could_be_points((*draft.keyed, key)):
                return NoSuchCard(self, (key,))
            raise
        if draft.lacking or could_be_right(draft):
            return ask_next(draft)
        return pieces.crib_was_keyed(draft) or ten_or_ace(draft, ask_next) or ask_next(draft)

    def uses_up(self) -> bool:
        return self.earlier is not None

    def scene(self, context: Context[Game]) -> Scene:
        draft, claim = self.draft, self.draft.claim
        hint = offer(Key.GO, _("peg it unchecked")) if self._may_skip else go_back()
        if self.earlier:
            hint = offer(Key.UP, _("an earlier peg"))
        if draft.ranks and draft.game.deal.starter is not None:
            hint = offer(Key.CHECK, _("a wrong starter?"))
        text = _("Key card {number} of {size}")
        if claim.part == "crib":
            text = _("Crib: key card {number} of {size}")
        card = message(text, number=len(draft.ranks) + 1, size=draft.game.size_of(claim.part))
        ask = _("Key the starter") if claim.starter is None else card
        touch = Touch("card", _("Pick the starter") if claim.starter is None else _("Pick the cards"))
        return Scene(title=draft.heading, cards=draft.cards, ask=ask, hints=(hint,), touch=touch)


class NoSuchCard(Prompt[Game]):
    """A digit that would be the fifth card of its rank. If a button follows, it was points."""

    hand: Hand
    digits: tuple[Key, ...]

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        draft, keys = self.hand.draft, (*self.digits, key)
        if key.lane is not None:
            return pieces.after_button(key.lane, draft, Hand, self.digits)
        if pieces.could_be_points(draft.keyed + keys):
            return replace(self, digits=keys)
        return Then(self.hand, keys[1:])

    def scene(self, context: Context[Game]) -> Scene:
        title = message(_("A fifth {card}"), card=Face(self.digits[0].rank or 0))
        advice = _("Key another card. Or, if it was points, your button.")
        return Scene(title=title, lines=(advice,), hints=(go_back(),))


class Pile(Prompt[Game]):
    draft: Draft
    """If the claim has `last`, its points were pegged as a go, and OK keeps the go if that makes it right."""
    with_go: Callable[[Draft], Draft] = lambda draft: draft
    """Joins a card's points and its go into one claim, if they were pegged apart."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        draft = self.draft
        if key.rank is not None:
            return replace(self, draft=draft.with_cards([key]))
        if key in (Key.OK, Key.GO) and draft.ranks:
            last = key is Key.GO or (draft.claim.last and could_be_right(draft))
            draft = self.with_go(draft.with_claim(replace(draft.claim, last=last)))
            return (None if could_be_right(draft) else ten_or_ace(draft, judge)) or judge(draft)
        raise refuse_stray(key, _("Key the cards laid since the count was last 0, in order."))

    def scene(self, context: Context[Game]) -> Scene:
        draft = self.draft
        if not draft.ranks:
            advice = _("Key the cards laid since the count was last 0, in order.")
            return Scene(title=draft.heading, lines=(advice,), hints=(go_back(),), touch=Touch("card"))
        return Scene(
            title=draft.heading,
            count=Count(faces(draft.ranks), count_of(draft.ranks)),
            ask=_("Next card, or OK"),
            touch=Touch("card", _("Pick the cards")),
            hints=(offer(Key.GO, _("it also took the go")), offer(Key.OK, _("that is all"))),
        )


class Suits(Prompt[Game]):
    draft: Draft
    suited: int = 0
    jack: bool = False

    @property
    def _nobs(self) -> bool:
        ranks = self.draft.ranks
        return self.jack or (self.suited > len(ranks) and JACK in ranks)

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        draft, claim = self.draft, self.draft.claim
        ranks, starter, size = draft.ranks, claim.starter or 0, len(draft.ranks)
        if key is Key.OK:
            return judge(replace(draft, claim=replace(claim, suited=self.suited, nobs=self._nobs)))
        # A flush that the starter does not join rules out nobs. So choosing either one unticks the other.
        if key is Key.J:
            claims.check_suits(ranks, starter, 0, True)
            return Suits(draft, 0 if self.suited == size else self.suited, not self.jack)
        if key.digit in (size, size + 1):
            claims.check_suits(ranks, starter, key.digit, False)
            suited = 0 if self.suited == key.digit else key.digit
            return Suits(draft, suited, self.jack and suited != size)
        if key.rank and (doubt := ten_or_ace(draft, ask_next)):
            return doubt.press(key, context)
        raise refuse_stray(key, _("Press the key of each line that is true, then OK."))

    def scene(self, context: Context[Game]) -> Scene:
        claim, ranks = self.draft.claim, self.draft.ranks
        starter, size = claim.starter or 0, len(ranks)
        scoring = claims.scoring_flushes(ranks, starter, crib=claim.part == "crib")
        labels = {size: _("hand is one suit"), size + 1: _("all are one suit")}
        flushes = tuple(
            Answer(labels[suited], Key(str(suited)), ticked=suited == self.suited)
            for suited in labels
            if suited in scoring or suited == self.suited
        )
        sentence = "" if self.suited or self.jack else _("If not, press OK")
        scene = Scene(cards=self.draft.cards, hints=(offer(Key.OK, _("that is all"), sentence),))
        if not claims.nobs_open(ranks, starter):
            return replace(scene, lines=(_("A flush? Key which"),), answers=flushes)
        nobs = Answer(_("jack suits starter") if flushes else _("yes, nobs"), Key.J, ticked=self._nobs)
        question = () if flushes else (_("Has a jack the same suit as the starter?"),)
        return replace(scene, lines=question, answers=(nobs, *flushes))


class Muggins(TakesPoints):
    draft: Draft
    caller: int = 0
    """Whose presses are counting up the call."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        draft, claim = self.draft, self.draft.claim
        if key.digit is not None:
            return self.with_digit(key)
        if key is Key.OK and not self.keyed:
            return self._called(Peg(self.caller, int(self.typed))) if self.tapped else draft.commit(claim)
        if claim.muggins and key.lane not in self._callers:
            # The table has gone on to the next score, so nobody else calls.
            return Then(draft.commit(claim), (*map(Key, self.typed * self.keyed), key))
        if key.lane is None:
            raise Refused(_("Muggins?"), _("To call it, key the points missed, then your button."))
        own = key.lane == claim.side and not (self.tapped or draft.is_check)
        if own and pieces.counted_at_once(claim, draft.game):
            return Muggins(draft.more(self.claimed))
        if self.keyed:
            return self._called(Peg(key.lane, int(self.typed)))
        draft.game.check_muggins(claim.side, Peg(key.lane, 1))
        return (self if key.lane == self.caller else Muggins(draft, key.lane)).with_press()

    @property
    def _callers(self) -> tuple[int, ...]:
        claim = self.draft.claim
        spoken = claim.side, *(call.side for call in claim.calls)
        return tuple(side for side in range(self.draft.game.rules.side_count) if side not in spoken)

    def _called(self, call: Peg) -> Outcome[Game]:
        draft, claim = self.draft, self.draft.claim
        if claim.muggins:
            return draft.commit(replace(claim, second_muggins=call))
        claim = replace(claim, muggins=call)
        draft.game.check_muggins(claim.side, call)
        left = total(claims.count_claim(claim)) - sum(peg.points for peg in draft.game.settle(claim))
        return Muggins(replace(draft, claim=claim)) if left > 0 and self._callers[1:] else draft.commit(claim)

    def scene(self, context: Context[Game]) -> Scene:
        ask = _("Muggins too?") if self.draft.claim.muggins else _("Muggins?")
        way_out = go_back() if self.typed else offer(Key.OK, _("nobody calls it"))
        hints = self.how() if self.tapped else pad_tip(_("Points missed, button")), way_out
        touch = Touch("points", message("{ask} {how}", ask=ask, how=_("Peg what they missed.")))
        return Scene(title=self.draft.heading, ask=ask, typed=self.typed, hints=hints, touch=touch)

    def track(self, context: Context[Game], usual: Track) -> Track:
        return replace(usual, lamps=self._callers)
