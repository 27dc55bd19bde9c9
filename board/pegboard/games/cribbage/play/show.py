"""The show: the board calls each hand, and takes its claim."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.cards import Hand, ask_with_suits
from pegboard.games.cribbage.claims.check import check
from pegboard.games.cribbage.claims.draft import Ask, Draft
from pegboard.games.cribbage.claims.points import TakesPoints
from pegboard.games.cribbage.corrections.false_go import false_go
from pegboard.games.cribbage.play.card_by_card import about_last_card
from pegboard.games.cribbage.play.on_trust import Whose, late_go, may_be_a_late_go, typing_hint
from pegboard.games.cribbage.play.out_of_turn import out_of_turn
from pegboard.games.cribbage.words.entries import (
    describe,
    faces,
    heels_reminder,
    just_scored,
    news_under_a_hand,
    standings,
)
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Refused, Stay, Then, refuse_stray
from pegboard.table.screen.scene import Cards, Hint, Scene, Touch, go_back, offer, pad_tip
from pegboard.table.screen.text import message, player
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.deal import Call
from pegboard_engine.cribbage.entries import Claim, Peg, Skip, ToShow
from pegboard_engine.cribbage.game import Game


def _ended_with_a_hand(head: Node[Game]) -> bool:
    """Whether the last points before OK were too many for a last card, and so were likely a hand."""
    last = head.back(1).entry
    return isinstance(head.entry, ToShow) and isinstance(last, Peg) and last.points > 4


class Counting(TakesPoints):
    call: Call
    rekeyed: tuple[int, ...] = ()
    """The starter and the hand, if the board had them wrong."""

    def press(self, key: Key, context: Context[Game], ask: Ask | None = None) -> Outcome[Game]:
        """`ask`, if given, finds the cards once the points are known. A camera gives one."""
        game, on_trust = context.game, context.game.deal.check == "hands"
        own = key.lane == game.sides[self.call.seat]
        if key is Key.CHECK and self._cards(game)[1] and (self.typed or not false_go(context.head)):
            return Rekeying(self)
        if self.tapped and not own:
            claimed = self._claimed(context, ask)
            # The key that ends the presses also acts, unless it would answer a question that nobody has seen.
            unseen = isinstance(claimed, Prompt) and not isinstance(claimed, Hand)
            return claimed if key is Key.OK or unseen else Then(claimed, (key,))
        if key.digit is not None:
            return self.with_digit(key)
        if not self.typed:
            if key is Key.CHECK:
                return check(context.head)
            if key is Key.GO and on_trust:
                return Commit(Skip())
            if key is Key.J and on_trust:
                return Whose("heels", self)
            if key is Key.OK:
                raise Refused(_("How many?"), _("Key your points first, then your button."))
            if key.lane is not None and may_be_a_late_go(context.head):
                return late_go(key.lane)
        if key.lane is not None and not own:
            return out_of_turn(key.lane, self.typed, context)
        if not own and key is not Key.OK:
            raise refuse_stray(key, _("First your points, then your button. The cards come after."))
        counts_up = not self.keyed and game.rules.missed != "given"
        return self.with_press() if counts_up else self._claimed(context, ask)

    def cleared(self) -> "Counting | None":
        return Counting(self.call, self.rekeyed) if self.rekeyed else None

    def _claimed(self, context: Context[Game], ask: Ask | None) -> Outcome[Game]:
        game = context.game
        if self.claimed is not None:
            game.check_total(self.call.part, self.claimed)
        claim = Claim(game.sides[self.call.seat], self.call.part, self.claimed, *self._cards(game))
        draft = Draft(context.head, claim)
        return ask(draft) if ask else ask_with_suits(draft.with_earlier_suits(self.call.seat))

    def _cards(self, game: Game) -> tuple[int | None, tuple[int, ...]]:
        """The starter and the hand, as far as the board knows them."""
        if self.rekeyed:
            return self.rekeyed[0], self.rekeyed[1:]
        return game.deal.starter, game.deal.hands[self.call.seat] if self.call.part == "hand" else ()

    def scene(self, context: Context[Game]) -> Scene:
        game, (starter, hand) = context.game, self._cards(context.game)
        name, is_crib = player(self.call.seat), self.call.part == "crib"
        text = _("{name}'s crib?") if is_crib else _("{name}'s hand?")
        by_touch = _("Points in {name}'s crib?") if is_crib else _("Points in {name}'s hand?")
        return Scene(
            standings=standings(game),
            cards=Cards(faces(hand), Face(starter or 0)) if hand else None,
            news=news_under_a_hand(context.head) if hand else describe(context.head),
            urgent=isinstance(context.head.entry, Skip) or just_scored(game),
            ask=message(text, name=name),
            typed=self.typed,
            hints=self._hints(context),
            touch=Touch("total", message(by_touch, name=name)),
        )

    def _hints(self, context: Context[Game]) -> tuple[Hint, ...]:
        game, how = context.game, self.how()
        if self.typed == "0":
            return (typing_hint(self.typed),)
        if self.typed:
            return (offer(Key.CHECK, _("wrong card?")) if self.keyed and self._cards(game)[1] else how,)
        if may_be_a_late_go(context.head):
            return (pad_tip(_("A late go? Your button")),)
        if isinstance(context.head.entry, Skip):
            return (offer(Key.GO, _("pegged this one too")),)
        if _ended_with_a_hand(context.head):
            return (offer(Key.GO, _("pegged already")),)
        if reminder := heels_reminder(game):
            dealer = game.sides[(game.just_played or game.deal).dealer]
            return (Hint(_("Heels"), (Key.J, BUTTONS[dealer]), reminder),)
        return (
            *about_last_card(game),
            let_the_board_count(game.sides[self.call.seat]) if game.rules.missed == "given" else how,
        )


def let_the_board_count(side: int) -> Hint:
    return offer(BUTTONS[side], _("count it for me"), _("Points, or just a button"))


class Rekeying(Prompt[Game]):
    """Takes the starter and a hand that the board saw played, then goes back to the claim."""

    counting: Counting
    ranks: tuple[int, ...] = ()

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.CHECK:
            return Rekeying(self.counting) if self.ranks else Stay(self)
        if key.rank is None:
            raise refuse_stray(key, _("Key each card by its rank: 1 is the ace, and 0 the ten."))
        ranks = (*self.ranks, key.rank)
        context.game.check_cards(Claim(0, "hand", None, ranks[0], ranks[1:]))
        if len(ranks) <= context.game.rules.hand_size:
            return replace(self, ranks=ranks)
        return replace(self.counting, rekeyed=ranks)

    def scene(self, context: Context[Game]) -> Scene:
        call, starter = self.counting.call, self.ranks[0] if self.ranks else None
        claim = Claim(context.game.sides[call.seat], "hand", None, starter, self.ranks[1:])
        return replace(Hand(Draft(context.head, claim)).scene(context), hints=(go_back(),))
