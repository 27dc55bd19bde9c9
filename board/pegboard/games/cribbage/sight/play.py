"""The referee by sight: the starter, each card as it is laid, and a card that is read anew."""

from typing import NamedTuple

from pegboard.common.card_reader import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.play.card_by_card import Cutting, Playing
from pegboard.games.cribbage.sight.account import starter_of
from pegboard.games.cribbage.sight.entered import Played, entered, holder, nodes_of_deal
from pegboard.games.cribbage.sight.reworded import Reworded
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.games.cribbage.words.entries import describe
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Refused, Request
from pegboard.table.screen.scene import Answer, Cards, Hint, Scene, Touch, offer
from pegboard.table.screen.text import message, player
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK, SUITS, Card, pips
from pegboard_engine.cribbage.entries import Go, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.play import COUNT_LIMIT
from pegboard_engine.entries import Entry
from pegboard_engine.errors import IllegalEntry


class Refereed(NamedTuple):
    """The cards that were seen, beside the entries that the referee has made."""

    head: Node[Game]
    starter: Sighting | None
    """The card that should be entered as the starter, if it has not been."""
    played: tuple[Played, ...]
    waiting: tuple[Sighting, ...]
    """In view, and not yet entered."""

    @classmethod
    def of(cls, head: Node[Game], seen: Sightings) -> "Refereed":
        deal, nodes = head.game.deal, nodes_of_deal(head)
        cut = next((node.entry for node in nodes if isinstance(node.entry, Starter)), None)
        same = [
            it for it in seen.cards if cut and it.card.rank == cut.rank and cut.suit in (None, it.card.suit)
        ]
        own = same[0] if same else None
        if cut and not cut.suit and own and any(it.look < own.look and not it.taken for it in seen.cards):
            # It was keyed and never seen, so this is a card of the play.
            own = None
        lone = starter_of(seen, head.game.rules)
        # A lone card that was taken for the starter has gone, and another lies alone.
        replaced = cut is head.entry and cut and cut.suit and not own
        due = lone if lone and not lone.taken and (cut is None or replaced) else None
        played, free = entered(nodes, seen, own or due)
        ranks = [deal.starter, *deal.held_apart_from(None)]
        waiting = (it for it in free if not it.left and ranks.count(it.card.rank) < len(SUITS))
        return cls(head, due, played, tuple(waiting))

    @property
    def changed(self) -> Played | None:
        """An entered card whose place now holds one of another rank."""
        return next((it for it in self.played if it.seen and it.seen.card.rank != it.rank), None)

    def outcome(self) -> Commit | None:
        head, laying, waiting = self.head, self.head.game.deal.laying, self.waiting
        if self.starter:
            # Heels wait for the first card, since a jack may only have shown in the shuffle.
            return _cut(self.starter, head) if waiting or self.starter.card.rank != JACK else None
        if changed := self.changed:
            read_anew = changed.node is head and changed.seen and not changed.seen.lifted
            return _corrected(changed, head) if read_anew else None
        if laying is None or laying.turn is None:
            return None
        if len(waiting) == 1 and self._other_holder(laying) is None:
            return _laid(waiting[0].card, head.game)
        # Where just one count is played, these are the cards that were left, laid out for the show.
        if waiting and laying.one_count and not any(_fits(each.card, laying) for each in waiting):
            return _laid(waiting[0].card, head.game)
        return None

    def prompt(self, usual: Cutting | Playing) -> Prompt[Game]:
        if self.starter:
            return LoneJack(usual, self.starter)
        if isinstance(usual, Cutting):
            return usual if self.waiting else Reworded(usual, ask=_("Show or key the starter"))
        if (changed := self.changed) and changed.seen:
            return Changed(usual, changed, changed.seen)
        if len(self.waiting) > 1:
            return WhichFirst(usual, tuple(each.card for each in self.waiting))
        if self.waiting and (seat := self._other_holder(usual.laying)) is not None:
            return WhoseCard(usual, self.waiting[0].card, seat)
        ask = message(_("{name}: lay your card"), name=player(usual.laying.turn or 0))
        return saying_the_go(Reworded(usual, ask=ask), self.head)

    def _other_holder(self, laying: Laying) -> int | None:
        card = self.waiting[0]
        seat = holder(card, self.played) if laying.may_go and _fits(card.card, laying) else None
        return (
            None
            if seat is None or seat == laying.turn or seat in laying.gone or not laying.held[seat]
            else seat
        )


def is_implied(node: Node[Game]) -> bool:
    return isinstance(node.entry, Go) and node.entry.implied


def saying_the_go(usual: Prompt[Game], head: Node[Game]) -> Prompt[Game]:
    """A go or heels that came with a card is not the last entry, so the usual screen would pass over it."""
    go = head.back(1)
    with_the_card = is_implied(go) or isinstance(go.entry, Starter)
    if not (isinstance(head.entry, Lay) and with_the_card and go.game.scored and go.game.scored.scores):
        return usual
    card_scored = head.game.scored and head.game.scored.scores
    return Reworded(usual, hint=describe(go)) if card_scored else Reworded(usual, news=describe(go))


class LoneJack(Prompt[Game]):
    usual: Cutting | Playing
    jack: Sighting

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        cut = _cut(self.jack, context.head)
        if key in (Key.OK, Key.J):
            return cut
        if key.rank:
            return replace(cut, entry=Lay(key.rank), implied=(cut.entry,))
        return self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        return Scene(
            standings=self.usual.scene(context).standings,
            cards=_shown((self.jack.card,)),
            ask=_("Heels? Lead, or press OK"),
            hints=(offer(Key.OK, _("Heels")),),
            touch=Touch("card"),
        )


class Changed(Prompt[Game]):
    """A card was lifted and another laid in its place, or an earlier card is read anew."""

    usual: Playing
    played: Played
    seen: Sighting

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.OK:
            if corrected := _corrected(self.played, context.head):
                return corrected
            raise Refused(_("It does not fit"), _("UNDO back to that card, and key the cards from there."))
        if key is Key.GO:
            return _laid(self.seen.card, context.game)
        return Request.LEAVE if key is Key.CHECK else self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        was, turn = Face(self.played.rank), player(self.usual.laying.turn or 0)
        now = Face(self.seen.card.rank, self.seen.card.suit)
        answers = (
            Answer(message(_("yes, in place of {card}"), card=was), Key.OK),
            Answer(message(_("{name} laid it"), name=turn), Key.GO),
            Answer(message(_("it is still {card}"), card=was), Key.CHECK),
        )
        return Scene(
            title=message(_("{name}'s card is {card}?"), name=player(self.played.seat), card=now),
            answers=answers,
        )


class WhichFirst(Prompt[Game]):
    """Several cards came into view at once."""

    usual: Playing
    cards: tuple[Card, ...]

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        card = next((card for card in self.cards if card.rank == key.rank), None)
        return _laid(card, context.game) if card else self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        return Scene(
            title=message(_("{number} new cards"), number=len(self.cards)),
            cards=_shown(self.cards[:5]),
            ask=_("Key the first one laid"),
            hints=(Hint(_("Or take back the others")),),
            touch=Touch("card"),
        )


class WhoseCard(Prompt[Game]):
    """The card lies with the cards of `seat`, whose turn it is not: a GO may have been forgotten."""

    usual: Playing
    card: Card
    seat: int

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        game, turn = context.game, self.usual.laying.turn or 0
        if key is Key.OK or key.lane == game.sides[turn]:
            return _laid(self.card, game)
        if key is Key.GO or key.lane == game.sides[self.seat]:
            return _laid(self.card, game, self.seat)
        if key.rank is None and key is not Key.CHECK:
            raise Refused(_("Whose card?"), _("Press GO if a player passed, or OK if nobody did."))
        return self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        turn = player(self.usual.laying.turn or 0)
        answers = (
            Answer(message(_("{name} passed"), name=turn), Key.GO),
            Answer(message(_("{name} laid it"), name=turn), Key.OK),
        )
        return Scene(title=_("Whose card?"), cards=_shown((self.card,)), answers=answers)


def _shown(cards: tuple[Card, ...]) -> Cards:
    return Cards(tuple(Face(card.rank, card.suit) for card in cards))


def _fits(card: Card | Lay, laying: Laying) -> bool:
    return laying.count + pips(card.rank) <= COUNT_LIMIT


def _cut(starter: Sighting, head: Node[Game]) -> Commit:
    return Commit(Starter(starter.card.rank, starter.card.suit), replaces=isinstance(head.entry, Starter) * 1)


def _corrected(wrong: Played, head: Node[Game]) -> Commit | None:
    """The play again from this card, as it is read now. None if the later cards then do not fit."""
    assert wrong.seen is not None
    nodes = [node for node in head.in_force() if node.number >= wrong.node.number][::-1]
    while is_implied(nodes[0].back(1)):
        nodes.insert(0, nodes[0].back(1))
    game, again = nodes[0].back(1).game, list[Entry]()
    try:
        for node in (node for node in nodes if node.entry and not is_implied(node)):
            entry = Lay(wrong.seen.card.rank, wrong.seen.card.suit) if node is wrong.node else node.entry
            for each in _after_gos(entry, game) if isinstance(entry, Lay) else filter(None, [entry]):
                game = game.apply(each)
                again.append(each)
    except IllegalEntry:
        return None
    return Commit(again[-1], len(nodes), tuple(again[:-1]))


def _laid(card: Card, game: Game, seat: int | None = None) -> Commit:
    *gos, last = _after_gos(Lay(card.rank, card.suit), game, seat)
    return Commit(last, implied=tuple(gos))


def _after_gos(card: Lay, game: Game, seat: int | None = None) -> list[Entry]:
    """The card, after the gos that must have been said if it is to fit, and to be this seat's."""
    gos: list[Entry] = []
    while (laying := game.deal.laying) and laying.turn is not None and not game.winners:
        if _fits(card, laying) and seat in (None, laying.turn):
            return [*gos, card]
        gos.append(Go(implied=True))
        game = game.apply(gos[-1])
    # The go ended the play, or won the game.
    return gos or [card]
