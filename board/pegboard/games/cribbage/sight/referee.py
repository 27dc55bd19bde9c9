"""The referee by sight: the starter, each card as it is laid, and a card that is read anew."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.account import starter_of
from pegboard.games.cribbage.sight.entered import Played, entered, holder, named_in, nodes_of_deal
from pegboard.games.cribbage.sight.instead import Instead, asking
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.games.cribbage.words.entries import describe, just_scored
from pegboard.table.prompts.prompt import Commit, Outcome, Prompt, Refused, Request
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
    changed: tuple[Played, Sighting] | None
    """An entered card, and the one of another rank that now lies in its place."""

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
        cards = list(played)
        if cut and lone and lone.was == str(face := Face(cut.rank, cut.suit)):
            cards.append(Played(nodes[0], deal.dealer, face, lone))
        changed = next(((it, it.seen) for it in cards if it.seen and it.seen.rank != it.card.rank), None)
        if played and deal.laying and len(waiting) == 1 and _took_its_place(waiting[0], played, deal.laying):
            changed = played[-1], waiting[0]
        return cls(head, due, played, waiting, changed)

    def outcome(self) -> Commit | None:
        head, laying, waiting = self.head, self.head.game.deal.laying, self.waiting
        if self.starter:
            # Heels wait for the first card, since a jack may only have shown in the shuffle.
            return self._cut(self.starter) if waiting or self.starter.rank != JACK else None
        if self.changed:
            was, now = self.changed
            # A misreading seldom has both rank and suit wrong, so then a player has changed their card.
            misread = now is was.seen and not now.lifted and now.card.suit == was.card.suit
            is_sure = (misread or now.rank == was.card.rank) and was.node is head
            return self._corrected(was, now) if is_sure else None
        if not waiting or laying is None or laying.turn is None:
            return None
        # Where just one count is played, these are the cards that were left, laid out for the show.
        if laying.one_count and not any(_fits(each.rank, laying) for each in waiting):
            return self._laid(waiting[0])
        first = [each for each in waiting if each.look == waiting[0].look]
        holders = [holder(each, self.played) for each in first]
        if len(first) > 1 or (len(waiting) > 1 and not first[0].place):
            # Two players' cards that came together were laid in turn.
            in_turn = len(set(holders) - {None}) == len(first) and laying.turn in holders
            return self._laid(first[holders.index(laying.turn)]) if in_turn else None
        # The board asks whose a card was that came out of turn, but only until the players play on.
        seat = self._other_holder(laying)
        return self._laid(first[0], seat) if seat is None or len(waiting) > 1 else None

    def prompt(self, usual: Prompt[Game], scene: Scene) -> Prompt[Game]:
        laying = self.head.game.deal.laying
        if self.starter:
            return self._heels(self.starter, usual, scene)
        if self.changed:
            return self.is_it(*self.changed, usual)
        if laying is None:
            return (
                usual if self.waiting else Instead(asking(_("Show or key the starter"), scene), usual.press)
            )
        if len(self.waiting) > 1:
            return self._which_first(usual)
        turn = laying.turn or 0
        if self.waiting and (seat := self._other_holder(laying)) is not None:
            return self._whose(self.waiting[0], turn, seat, usual)
        ask = message(_("{name}: lay your card"), name=player(turn))
        return Instead(with_the_go(asking(ask, scene), self.head), usual.press)

    def keyed_over(self) -> list[str]:
        """In a game stored without what was seen: the cards that were misread, and keyed instead."""
        keyed = [each for each in self.played if not each.card.suit]
        watched = named_in(nodes_of_deal(self.head))
        return [each.code for each in self.waiting] if watched and len(self.waiting) <= len(keyed) else []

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

    def is_it(self, was: Played, now: Sighting, usual: Prompt[Game]) -> Changed:
        old, misfit = Face(was.card.rank), _("{undo} back to that card, and key the cards from there.")
        is_laid = isinstance(was.node.entry, Lay)
        title = _("{name}'s card is {card}?") if is_laid else _("The starter is {card}?")
        yes = self._corrected(was, now) or Refused(_("It does not fit"), misfit)
        answers: dict[Key, Outcome[Game] | Refused] = {Key.OK: yes, Key.CHECK: Request.LEAVE}
        offered = [
            Answer(message(_("yes, in place of {card}"), card=old), Key.OK),
            Answer(message(_("it is still {card}"), card=old), Key.CHECK),
        ]
        if (deal := self.head.game.deal).phase == "play":
            answers[Key.GO] = self._laid(now)
            offered.insert(1, Answer(message(_("{name} laid it"), name=player(deal.turn or 0)), Key.GO))
        scene = Scene(title=message(title, name=player(was.seat), card=now.card), answers=tuple(offered))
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
        card = (Lay if isinstance(was.node.entry, Lay) else Starter)(*now.card)
        said = [(card if it is was.node else it.entry, it.back(1).game) for it in nodes if not is_implied(it)]
        try:
            for entry, then in said:
                assert entry is not None
                for each in _after_gos(entry, game, then.deal.turn) if isinstance(entry, Lay) else [entry]:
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


def _took_its_place(new: Sighting, played: list[Played], laying: Laying) -> bool:
    """Whether a card lies about where the last one lay, and cannot be the next that was played."""
    last, old = played[-1], played[-1].seen
    if not (old and old.left and laying.pile) or laying.may_go or laying.turn == last.seat:
        return False
    # On a shared pile each card covers the last, but that place is never empty and is nobody's own.
    not_shared = old.left < new.look or holder(new, played) == last.seat
    return not_shared and places.gap(new.at, [old.at]) < places.TOUCHING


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
