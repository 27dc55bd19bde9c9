"""Points pegged on trust."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.games.cribbage.claims.check import CountWhat, check
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.claims.points import keys_for
from pegboard.games.cribbage.corrections.past import standing_in
from pegboard.games.cribbage.words.entries import describe, standings
from pegboard.table.prompts.prompt import (
    Commit,
    Context,
    Outcome,
    Prompt,
    Ruled,
    TakesNumber,
    Then,
    refuse_stray,
    typed_with,
)
from pegboard.table.screen.scene import Hint, Scene, Touch, go_back, offer, pad_tip
from pegboard.table.screen.text import Text, message, player
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.claims import points_meant
from pegboard_engine.cribbage.entries import Claim, Peg, Reason, Skip, ToShow
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import CARD_TOTALS
from pegboard_engine.entries import NextDeal
from pegboard_engine.seats import from_the_left

# One card seldom pegs this much. It is more often a hand, or the count keyed by mistake.
LIKELY_A_HAND = 10
HABITS: dict[Key, Reason] = {Key.GO: "go", Key.J: "heels"}


def typing_hint(typed: str) -> Hint:
    # The key is marked 0/10, but only as a card does it mean ten.
    return pad_tip(_("For ten points, key 1 0")) if typed == "0" else go_back()


def may_be_a_late_go(head: Node[Game]) -> bool:
    """Whether the last entry was the first GO to skip a hand. A button next shows that a go was meant."""
    return isinstance(head.entry, Skip) and not isinstance(head.back(1).entry, Skip)


def late_go(side: int) -> Commit:
    return Commit(Peg(side, 1, "go"), replaces=1)


def joins_last(node: Node[Game]) -> bool:
    is_late_go = isinstance(node.entry, Peg) and node.entry.reason == "go" and node.base is not node.parent
    return is_late_go or _passed_the_crib(node)


def _passed_the_crib(node: Node[Game]) -> bool:
    """Whether this press began the next deal, and so had the crib taken as pegged."""
    return isinstance(node.entry, Peg) and node.entry.tapped and may_be_a_late_go(node.parent or node)


def tap(side: int, context: Context[Game]) -> tuple[Peg, int]:
    """A button with no number pegs 1, or adds 1 to its own entry. With how many entries that replaces."""
    last = context.head.entry
    if isinstance(last, Peg) and last.tapped and last.side == side and not context.entry_ended:
        return Peg(side, last.points + 1, tapped=True), 1
    return Peg(side, 1, tapped=True), 0


def _board_counts(game: Game) -> bool:
    """Whether a button with no number asks the board to count, where points are pegged on trust."""
    return game.deal.check == "challenge" and game.rules.missed == "given"


def check_heels(heels: Peg, head: Node[Game]) -> None:
    """It is pegged once a deal, and only for a jack."""
    deal = head.game.deal_of(heels)
    if deal.check != "challenge":
        entries, starter = standing_in(deal.number, head), deal.starter
        way_on: Text = message(_("{undo} or MENU mends a slip."), undo=Key.UNDO)
    else:
        # Nobody has to mark the deals. But one takes a few entries, and no side deals twice running.
        few = head.game.rules.players + 1
        recent = standing_in(deal.number, head, 2 * few)
        entries = recent[:few] + [past for past in recent[few:] if past.side == heels.side]
        claim = entries[0].node.entry if entries else None
        starter = claim.starter if isinstance(claim, Claim) and claim.part == "hand" else None
        way_on = _("A new deal? OK first.")
    if any(past.reason == "heels" for past in entries):
        raise Ruled(_("No heels"), _("It is pegged already. {way_on}"), way_on=way_on)
    if starter and starter != JACK:
        raise Ruled(_("No heels"), _("The starter is {card}. {way_on}"), card=Face(starter), way_on=way_on)


class Pegging(TakesNumber[Game]):
    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        game = context.game
        if key.digit is not None:
            return Pegging(typed=typed_with(self.typed, key))
        if key.lane is not None:
            if not self.typed and may_be_a_late_go(context.head):
                return late_go(key.lane)
            return self._peg(key.lane, context)
        if self.typed:
            raise refuse_stray(key, _("After the points comes your button."))
        if key in HABITS:
            return Whose(HABITS[key], self)
        if key is Key.CHECK:
            return check(context.head)
        if key is not Key.OK:
            raise refuse_stray(key, _("Key your points, or GO for a go, or J for heels. Then your button."))
        if game.deal.check == "challenge":
            return Commit(NextDeal())
        return Commit(ToShow()) if game.deal.begun else NoLastCard()

    def _peg(self, side: int, context: Context[Game]) -> Outcome[Game]:
        game = context.game
        game.check_side(side)
        challenge = game.deal.check == "challenge"
        if not self.typed:
            if _board_counts(game):
                return CountWhat(Draft(context.head, Claim(side, "hand", None)))
            return Commit(*tap(side, context))
        if challenge:
            return Commit(Peg(side, points_meant(int(self.typed))))
        if int(self.typed) < LIKELY_A_HAND:
            return Commit(Peg(side, int(self.typed)))
        if int(self.typed) not in CARD_TOTALS:
            game.check_total("hand", points_meant(int(self.typed)))
        return CardOrHand(side, typed=self.typed)

    def scene(self, context: Context[Game]) -> Scene:
        game, scores = context.game, standings(context.game)
        if self.typed:
            hint = typing_hint(self.typed)
            return Scene(
                standings=scores,
                ask=_("Now your button"),
                typed=self.typed,
                hints=(hint,),
                touch=Touch("points"),
            )
        challenge = game.deal.check == "challenge"
        pegged = isinstance(last := context.head.entry, Peg) and last.reason != "heels"
        checks = (offer(Key.CHECK, _("check it")),) if challenge and pegged else ()
        hints = (*checks, offer(Key.OK, _("next deal") if challenge else _("count the hands")))
        if context.head.parent is None and not _board_counts(game):
            hints = (pad_tip(_("Or press once per hole")),)
        elif _passed_the_crib(context.head):
            hints = (offer(Key.UNDO, _("count the crib")), *hints)
        return Scene(
            standings=scores,
            news=describe(context.head),
            ask=_("Points, your button"),
            hints=hints,
            touch=Touch("points", _("Tap your side to peg.")),
        )


class CardOrHand(TakesNumber[Game]):
    """Many points in the play, where hands are checked. The table may have gone on to the show with no OK."""

    side: int

    @property
    def _could_be_a_card(self) -> bool:
        return int(self.typed) in CARD_TOTALS

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key.lane == self.side and self._could_be_a_card:
            return Commit(Peg(self.side, int(self.typed)))
        if key is Key.OK or key.lane == self.side:
            # Any hand before this one was pegged as if it were part of the play.
            *first, last = ToShow(), *[Skip()] * self._turn(context.game)[0]
            return Then(Commit(last, implied=tuple(first)), keys_for(self.typed, self.side))
        # A digit starts the right number afresh.
        return Pegging(typed="" if key.digit is not None else self.typed).press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        points, other = int(self.typed), pad_tip(_("Or key the right points"))
        if self._could_be_a_card:
            return Scene(
                title=message(_("{points} for one card?"), points=points),
                lines=(_("Key the points, not the count. Fifteen is 2."),),
                ask=message(_("Sure? {button} again"), button=BUTTONS[self.side]),
                touch=Touch("points", message(_("Sure? Tap {name} again."), name=context.side(self.side))),
                hints=(offer(Key.OK, _("it is a hand")),),
            )
        return Scene(
            title=message(_("No card pegs {points}"), points=points),
            ask=message(_("{name}'s hand?"), name=player(self._turn(context.game)[1])),
            hints=(offer(Key.OK, _("count the hands")), other),
            touch=Touch("points"),
        )

    def _turn(self, game: Game) -> tuple[int, int]:
        """How many hands come before this side's first, and whose that is."""
        seats = enumerate(from_the_left(game.deal.dealer, game.rules.players))
        return next((before, seat) for before, seat in seats if game.sides[seat] == self.side)


class NoLastCard(Prompt[Game]):
    @property
    def typing(self) -> bool:
        return True

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return Commit(ToShow()) if key is Key.OK else Pegging().press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        advice = _("It pegs 1: press GO, then your button.")
        return Scene(
            title=_("No last card?"),
            lines=(advice,),
            hints=(offer(Key.OK, _("count the hands")),),
            touch=Touch("points", _("It pegs 1. Tap whose it was.")),
        )


class Whose(Prompt[Game]):
    """After GO for a go, or J for heels. A key that is no button is taken as if that had not been pressed."""

    reason: Reason
    under: Prompt[Game]

    @property
    def typing(self) -> bool:
        return True

    @property
    def _points(self) -> int:
        return 1 if self.reason == "go" else 2

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key.lane is None:
            return self.under.press(key, context)
        peg = Peg(key.lane, self._points, self.reason)
        if self.reason == "heels":
            check_heels(peg, context.head)
        return Commit(peg)

    def scene(self, context: Context[Game]) -> Scene:
        text = _("A go: whose button?") if self.reason == "go" else _("Heels: dealer's button")
        return Scene(
            standings=standings(context.game),
            ask=text,
            offered=self._points,
            hints=(go_back(),),
            touch=Touch("points"),
        )
