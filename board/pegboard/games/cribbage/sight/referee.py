"""The referee by sight: the starter, each card as it is laid, and a card that is read anew."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.sight.account import starter_of
from pegboard.games.cribbage.sight.entered import Played, entered, holder, nodes_of_deal
from pegboard.games.cribbage.sight.instead import Instead, asking
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.games.cribbage.words.entries import describe, just_scored
from pegboard.table.prompts.prompt import Commit, Prompt, Refused, Request
from pegboard.table.screen.scene import Answer, Cards, Hint, Scene, Touch, offer
from pegboard.table.screen.text import message, player
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK, SUITS, pips
from pegboard_engine.cribbage.entries import Go, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.play import COUNT_LIMIT
from pegboard_engine.entries import Entry
from pegboard_engine.errors import IllegalEntry


class Changed(Instead, kw_only=True):
    """Asks about a card that was lifted and replaced, or read anew. Any key settles what it is."""

    code: str


class Referee(Value):
    """The cards that were seen, beside the entries that the referee has made."""

    head: Node[Game]
    starter: Sighting | None
    """The card that should be entered as the starter, if it has not been."""
    played: list[Played]
    waiting: list[Sighting]
    """In view, and not yet entered."""

    @classmethod
    def of(cls, head: Node[Game], seen: Sightings) -> "Referee":
        deal, nodes = head.game.deal, nodes_of_deal(head)
        cut = next((node.entry for node in nodes if isinstance(node.entry, Starter)), None)
        own = cut and _seen_as(cut, seen)
        lone = starter_of(seen, head.game.rules)
        # A lone card that was taken for the starter has gone, and another lies alone.
        replaced = cut is head.entry and cut and cut.suit and not own
        due = lone if lone and not lone.taken and (cut is None or replaced) else None
        played, free = entered(nodes, seen, own or due)
        ranks = [deal.starter, *deal.held_apart_from(None)]
        waiting = [it for it in free if not it.left and ranks.count(it.rank) < len(SUITS)]
        return cls(head, due, played, waiting)

    def outcome(self) -> Commit | None:
        head, laying, waiting = self.head, self.head.game.deal.laying, self.waiting
        if self.starter:
            # Heels wait for the first card, since a jack may only have shown in the shuffle.
            return self._cut(self.starter) if waiting or self.starter.rank != JACK else None
        for was, now in self._changed:
            return self._corrected(was, now) if was.node is head and not now.lifted else None
        if not waiting or laying is None or laying.turn is None:
            return None
        # Where just one count is played, these are the cards that were left, laid out for the show.
        unplayed = laying.one_count and not any(_fits(each.rank, laying) for each in waiting)
        plain = len(waiting) == 1 and self._other_holder(laying) is None
        return self._laid(waiting[0]) if plain or unplayed else None

    def prompt(self, usual: Prompt[Game], scene: Scene) -> Prompt[Game]:
        laying = self.head.game.deal.laying
        if self.starter:
            return self._heels(self.starter, usual, scene)
        if laying is None:
            return (
                usual if self.waiting else Instead(asking(_("Show or key the starter"), scene), usual.press)
            )
        turn = laying.turn or 0
        for was, now in self._changed:
            return self._is_it(was, now, turn, usual)
        if len(self.waiting) > 1:
            return self._which_first(usual)
        if self.waiting and (seat := self._other_holder(laying)) is not None:
            return self._whose(self.waiting[0], turn, seat, usual)
        ask = message(_("{name}: lay your card"), name=player(turn))
        return Instead(with_the_go(asking(ask, scene), self.head), usual.press)

    @property
    def _changed(self) -> list[tuple[Played, Sighting]]:
        """The entered cards whose place now holds one of another rank."""
        return [(it, it.seen) for it in self.played if it.seen and it.seen.rank != it.card.rank]

    def _other_holder(self, laying: Laying) -> int | None:
        """A seat among whose cards the new one lies, out of turn: a GO may have been forgotten."""
        card = self.waiting[0]
        seat = holder(card, self.played) if laying.may_go and _fits(card.rank, laying) else None
        return seat if seat not in (None, laying.turn, *laying.gone) and laying.held[seat or 0] else None

    def _heels(self, jack: Sighting, usual: Prompt[Game], scene: Scene) -> Instead:
        cut = self._cut(jack)
        leads = {key: Commit(Lay(key.rank), cut.replaces, (cut.entry,)) for key in Key if key.rank}
        scene = Scene(
            standings=scene.standings,
            cards=Cards((jack.card,)),
            ask=_("Heels? Lead, or press OK"),
            hints=(offer(Key.OK, _("Heels")),),
            touch=Touch("card"),
        )
        return Instead(scene, usual.press, leads | {Key.OK: cut, Key.J: cut})

    def _is_it(self, was: Played, now: Sighting, turn: int, usual: Prompt[Game]) -> Changed:
        old, misfit = Face(was.card.rank), _("UNDO back to that card, and key the cards from there.")
        scene = Scene(
            title=message(_("{name}'s card is {card}?"), name=player(was.seat), card=now.card),
            answers=(
                Answer(message(_("yes, in place of {card}"), card=old), Key.OK),
                Answer(message(_("{name} laid it"), name=player(turn)), Key.GO),
                Answer(message(_("it is still {card}"), card=old), Key.CHECK),
            ),
        )
        yes = self._corrected(was, now) or Refused(_("It does not fit"), misfit)
        answers = {Key.OK: yes, Key.GO: self._laid(now), Key.CHECK: Request.LEAVE}
        return Changed(scene, usual.press, answers, code=now.code)

    def _which_first(self, usual: Prompt[Game]) -> Instead:
        answers = {key: self._laid(it) for it in self.waiting[::-1] for key in Key if key.rank == it.rank}
        scene = Scene(
            title=message(_("{number} new cards"), number=len(self.waiting)),
            cards=Cards(tuple(each.card for each in self.waiting[:5])),
            ask=_("Key the first one laid"),
            hints=(Hint(_("Or take back the others")),),
            touch=Touch("card"),
        )
        return Instead(scene, usual.press, answers)

    def _whose(self, new: Sighting, turn: int, seat: int, usual: Prompt[Game]) -> Instead:
        passed, laid = self._laid(new, seat), self._laid(new)
        stray = Refused(_("Whose card?"), _("Press GO if a player passed, or OK if nobody did."))
        sides = self.head.game.sides
        answers = {Key.GO: passed, BUTTONS[sides[seat]]: passed, Key.OK: laid, BUTTONS[sides[turn]]: laid}
        offered = (
            Answer(message(_("{name} passed"), name=player(turn)), Key.GO),
            Answer(message(_("{name} laid it"), name=player(turn)), Key.OK),
        )
        scene = Scene(title=_("Whose card?"), cards=Cards((new.card,)), answers=offered)
        return Instead(
            scene, usual.press, {key: stray for key in Key if not key.rank and key is not Key.CHECK} | answers
        )

    def _cut(self, starter: Sighting) -> Commit:
        return Commit(Starter(*starter.card), replaces=int(isinstance(self.head.entry, Starter)))

    def _laid(self, new: Sighting, seat: int | None = None) -> Commit:
        *gos, last = _after_gos(Lay(*new.card), self.head.game, seat)
        return Commit(last, implied=tuple(gos))

    def _corrected(self, was: Played, now: Sighting) -> Commit | None:
        """The play again from this card, as it is read now. None if the later cards then do not fit."""
        nodes = [node for node in self.head.in_force() if node.number >= was.node.number][::-1]
        while is_implied(nodes[0].back(1)):
            nodes.insert(0, nodes[0].back(1))
        game, again = nodes[0].back(1).game, list[Entry]()
        said = (Lay(*now.card) if node is was.node else node.entry for node in nodes if not is_implied(node))
        try:
            for entry in filter(None, said):
                for each in _after_gos(entry, game) if isinstance(entry, Lay) else [entry]:
                    game = game.apply(each)
                    again.append(each)
        except IllegalEntry:
            return None
        return Commit(again[-1], len(nodes), tuple(again[:-1]))


def is_implied(node: Node[Game]) -> bool:
    return isinstance(node.entry, Go) and node.entry.implied


def with_the_go(scene: Scene, head: Node[Game]) -> Scene:
    """A go or heels that came with a card is not the last entry, so the usual screen would pass over it."""
    go = head.back(1)
    with_the_card = isinstance(head.entry, Lay) and (is_implied(go) or isinstance(go.entry, Starter))
    if scene.typed or not (with_the_card and just_scored(go.game)):
        return scene
    if just_scored(head.game):
        return replace(scene, hints=(Hint(describe(go)),))
    return replace(scene, news=describe(go), urgent=True)


def _seen_as(cut: Starter, seen: Sightings) -> Sighting | None:
    """The starter that was entered. If it was keyed and never seen, a later card of its rank is not it."""
    own = next((it for it in seen.cards if it.rank == cut.rank and cut.suit in (None, it.card.suit)), None)
    later = own and not cut.suit and any(it.look < own.look and not it.taken for it in seen.cards)
    return None if later else own


def _fits(rank: int, laying: Laying) -> bool:
    return laying.count + pips(rank) <= COUNT_LIMIT


def _after_gos(card: Lay, game: Game, seat: int | None = None) -> list[Entry]:
    """The card, after the gos that must have been said if it is to fit, and to be this seat's."""
    gos: list[Entry] = []
    while (laying := game.deal.laying) and laying.turn is not None and not game.winners:
        if _fits(card.rank, laying) and seat in (None, laying.turn):
            return [*gos, card]
        gos.append(Go(implied=True))
        game = game.apply(gos[-1])
    # The go ended the play, or won the game.
    return gos or [card]
