"""A learner's second try at a claim that was short."""

from collections.abc import Callable

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.points import TakesPoints
from pegboard.games.cribbage.words.entries import cards_of
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Refused
from pegboard.table.screen.scene import Scene, Touch, offer
from pegboard.table.screen.text import message
from pegboard_engine.cribbage.claims import count_claim
from pegboard_engine.cribbage.combinations import likeliest_overlooked
from pegboard_engine.cribbage.entries import Claim
from pegboard_engine.cribbage.game import Game


class SecondTry(TakesPoints):
    claim: Claim
    commit: Callable[[Claim], Commit]

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        claim, first = self.claim, self.claim.claimed or 0
        if key.digit is not None:
            return self.with_digit(key)
        if key.lane == claim.side and not self.keyed:
            return self.with_press(first)
        if key is not Key.OK and key.lane != claim.side:
            raise Refused(_("How many?"), _("Key the new total, then your button. Or press OK to be shown."))
        if self.typed:
            if int(self.typed) <= first:
                advice = _("It is more than {points}. Key the new total, or press OK.")
                raise Refused(_("Too few"), advice, points=first)
            context.game.check_total(claim.part, int(self.typed))
        return self.commit(replace(claim, claimed=int(self.typed or first), first_try=first))

    def scene(self, context: Context[Game]) -> Scene:
        hint = self.how() if self.typed else offer(Key.OK, _("show me"), _("New total, or OK: show me"))
        return Scene(
            # With its suits, since against the board a flush or nobs can be found only on the screen.
            cards=cards_of(self.claim),
            lines=(self._clue(),),
            ask=message(_("More than {points}:"), points=self.claim.claimed or 0),
            typed=self.typed,
            touch=Touch("total"),
            hints=(hint,),
        )

    def _clue(self) -> str:
        held, claimed = [(it.kind, it.points) for it in count_claim(self.claim)], self.claim.claimed or 0
        kind = likeliest_overlooked(held, sum(points for _kind, points in held) - claimed)
        own = [points for other, points in held if other == kind]
        # Say "another" if the hand has several of this kind and the learner has claimed something.
        another = claimed > 0 and (len(own) > 1 or (kind == "pair" and own[0] > 2))
        return {
            "fifteen": _("Look for another fifteen") if another else _("Look for a fifteen"),
            "pair": _("Look for another pair") if another else _("Look for a pair"),
            "run": _("Look for another run") if another else _("Look for a run"),
            "flush": _("Look for a flush"),
            "nobs": _("Look for nobs: the jack"),
        }.get(kind, _("Look at the count"))
