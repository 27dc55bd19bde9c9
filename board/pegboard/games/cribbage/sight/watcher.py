"""For each of cribbage's prompts: what the cards that were seen do there, and how it looks with them."""

import logging
from collections.abc import Sequence
from typing import Self

import msgspec

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.claims.cards import Hand, Suits
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.play.card_by_card import Cutting, Playing
from pegboard.games.cribbage.play.on_trust import Pegging
from pegboard.games.cribbage.play.show import Counting
from pegboard.games.cribbage.sight import play
from pegboard.games.cribbage.sight.account import starter_of
from pegboard.games.cribbage.sight.doubt_screen import Doubting, Watched
from pegboard.games.cribbage.sight.doubts import dealer_of
from pegboard.games.cribbage.sight.find_hand import Reading, as_stored, read, with_suits
from pegboard.games.cribbage.sight.following import Following
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.play import Changed, Refereed
from pegboard.games.cribbage.sight.reworded import Reworded
from pegboard.games.cribbage.sight.show import (
    AreThese,
    Keyed,
    PlayedHand,
    SeenMuggins,
    Waiting,
    judged,
    spared_suits,
)
from pegboard.games.cribbage.sight.sightings import View
from pegboard.games.cribbage.sight.suits import points
from pegboard.table.cards_in_view import InView, Note
from pegboard.table.flow.start_and_win import Over, Start
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Request, Stay
from pegboard.table.screen.text import Text, message
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.entries import Claim, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import NextDeal

log = logging.getLogger(__name__)


class CribbageWatcher(Value):
    """Implements `table.cards_in_view.Watcher`."""

    cards: Sequence[InView] | None = None
    game: str | None = None
    deal: Following | None = None
    """The deal being followed in `game`, which may no longer be on the table."""

    def told(self, cards: Sequence[InView] | None, context: Context[Game], stored: object = None) -> Self:
        head, uuid = context.head, context.session.start.uuid
        # Against the board it deals the cards itself, and those on the table are nobody's.
        if not context.on_table or context.game.rules.against_board:
            return replace(self, cards=cards)
        deal = self.deal
        if deal is None or uuid != self.game or stored is not None:
            deal = Following(head, _read_back(stored) or self._first(cards, head), newest=head.number).at(
                head
            )
        elif head is not deal.head:
            deal = deal.at(head)
        if cards is not None and (cards is not self.cards or uuid != self.game):
            deal = deal.looking_at(_view(cards))
        return replace(self, cards=cards, game=uuid, deal=deal)

    def _first(self, cards: Sequence[InView] | None, head: Node[Game]) -> Memory:
        """A new game's memory.

        It ignores the last game's cards, and as referee those that were cut for deal.
        """
        last, view = self.deal.memory if self.deal and self.deal.newest else Memory(0, 0), _view(cards or ())
        cut = view if head.game.deal.check == "cards" and len(view) > 1 and cards is self.cards else ()
        return last.next_deal(head.game.deal.number, head.number, view, cut)

    def _following(self, context: Context[Game]) -> Following | None:
        return self.deal if context.on_table and context.session.start.uuid == self.game else None

    def note(self, context: Context[Game]) -> Note | None:
        if not (deal := self._following(context)):
            return None
        memory = deal.memory
        # Cards are covered and nudged all the time, which is not worth a write.
        seen = [
            (it.code, it.was, it.taken) for each in (memory.seen, memory.coming) if each for it in each.cards
        ]
        gist = seen, memory.deal, memory.ignored, memory.gathered, memory.passed, memory.known
        return Note(gist, memory) if seen or memory.old else None

    def prompt(self, usual: Prompt[Game], context: Context[Game]) -> Prompt[Game]:
        looking, check = self.cards is not None, context.game.deal.check
        if not (deal := self._following(context)):
            watched = isinstance(usual, Start) and looking and check == "challenge"
            return (
                Reworded(usual, line=(_("On trust until CHECK"), _("On trust, and watched")))
                if watched
                else usual
            )
        match usual:
            case Pegging() | Over() if deal.doubts and not usual.typing:
                return Doubting(usual, deal.doubts[0])
            case Hand(draft) if _keyed_again(draft, deal.head):
                return Keyed(usual)
            case Hand(draft):
                return Waiting(usual, self._read(draft), None if self.cards is None else len(self.cards))
            case Counting(rekeyed=()) if check == "cards":
                return play.saying_the_go(PlayedHand(usual, self._read), deal.head)
            case Cutting() | Playing() if looking:
                return Refereed.of(deal.head, deal.memory.seen).prompt(usual)
            case Pegging() if check == "challenge" and looking:
                return Watched(usual)
            case Pegging() if reminder := _heels_reminder(deal):
                return Reworded(usual, ask=reminder)
        return usual

    def answered(self, shown: Prompt[Game]) -> Self:
        if self.deal and isinstance(shown, Doubting):
            return replace(self, deal=self.deal.answering(shown.raised))
        if self.deal and isinstance(shown, Changed):
            return replace(self, deal=self.deal.taking({shown.seen.code}))
        return self

    def outcome(self, usual: Prompt[Game], context: Context[Game]) -> Outcome[Game] | None:
        if not (deal := self._following(context)):
            return None
        head, check = deal.head, context.game.deal.check
        match usual:
            case Hand(draft) if not _keyed_again(draft, head):
                return self._hand(draft, None)
            case AreThese(Draft() as asked) | SeenMuggins(Draft() as asked) if not usual.typing:
                return self._hand(asked, usual.seen)
            case Keyed(Suits(draft, suited=0, jack=False)):
                return spared_suits(draft, with_suits(draft.claim, draft.base, deal.memory_for(draft.base)))
            case Cutting() | Playing() | Counting(typed="") if check == "cards" and self.cards is not None:
                return Refereed.of(head, deal.memory.seen).outcome()
            case Pegging(typed="") if check == "challenge":
                # LEAVE clears a verdict, which would hide the doubt.
                return _dot_passed(deal) or (Request.LEAVE if deal.doubts else None)
            case Pegging(typed="") if _heels_reminder(deal):
                # This only clears the last deal's verdict, which would hide the reminder.
                return Request.LEAVE
        return None

    def completed(self, commit: Commit, context: Context[Game]) -> Commit:
        entry, base = commit.entry, context.head.back(commit.replaces)
        if not (deal := self._following(context)):
            return commit
        if isinstance(entry, Starter | Lay) and not entry.suit:
            same_rank = (
                it.card for it in Refereed.of(base, deal.memory.seen).waiting if it.card.rank == entry.rank
            )
            return replace(commit, entry=replace(entry, suit=next((card.suit for card in same_rank), None)))
        if isinstance(entry, Claim) and entry.part != "play" and entry.ranks:
            claim = as_stored(entry, base, deal.memory_for(base))
            return replace(commit, entry=_sparing_right_claims(claim, base))
        return commit

    def implied(self, node: Node[Game]) -> bool:
        return play.is_implied(node)

    def unasked(self, node: Node[Game]) -> bool:
        return isinstance(node.entry, NextDeal) and node.entry.implied

    def _read(self, draft: Draft) -> Reading:
        assert self.deal is not None
        return read(draft, self.deal.memory_for(draft.base))

    def _hand(self, asked: Draft, shown: Draft | None) -> Outcome[Game] | None:
        """A question stays when its cards are picked up, and follows them when they are read anew."""
        reading = self._read(asked)
        if not reading.wholes or shown in reading.wholes:
            return None
        outcome = judged(asked, reading)
        return Stay(outcome) if isinstance(outcome, Prompt) else outcome


def _view(cards: Sequence[InView]) -> View:
    return {str(card): place and (round(place[0], 3), round(place[1], 3)) for card, place in cards}


def _read_back(stored: object) -> Memory | None:
    try:
        return None if stored is None else msgspec.convert(stored, Memory)
    except msgspec.ValidationError as error:
        log.warning("What the camera saw of this deal is left out: %s", error)
        return None


def _dot_passed(deal: Following) -> Commit | None:
    memory, game = deal.memory, deal.head.game
    passes = memory.deal - game.deal.number
    if memory.gathered is not None and passes >= 0:
        dealer = deal.sheets[0][0].dealer if deal.sheets else None
        missed_deals = (
            0 if dealer is None else (dealer - dealer_of(memory.deal, deal.head)) % game.rules.players
        )
        passes += 1 + missed_deals
    on = NextDeal(implied=True)
    return Commit(on, implied=(on,) * (passes - 1)) if 0 < passes <= game.rules.players + 1 else None


def _heels_reminder(deal: Following) -> Text | None:
    """For a lone jack, where hands are checked."""
    game, seen = deal.head.game, deal.memory.seen
    jack = starter_of(seen, game.rules)
    if not jack or jack.card.rank != JACK or seen.in_view != [jack] or game.deal.check != "hands":
        return None
    if game.deal.heels or (game.deal.begun and jack.entry != deal.head.number):
        return None
    return message(
        _("Heels? {jack}, then {button}"), jack=Key.J, button=f"P{game.sides[game.deal.dealer] + 1}"
    )


def _keyed_again(draft: Draft, head: Node[Game]) -> bool:
    """Whether CHECK was pressed on a verdict, to say that its cards were wrong."""
    return bool(draft.replaces) and isinstance(head.entry, Claim) and head.entry.ranks is not None


def _sparing_right_claims(claim: Claim, base: Node[Game]) -> Claim:
    """A new starter does not recount a hand that was read and found right: nobody vouched for its cards."""
    if not claim.recounts:
        return claim
    spared = {
        node.number
        for node in base.in_force()
        if isinstance(node.entry, Claim)
        and any(node.entry.suits)
        and node.entry.claimed == points(node.entry)
    }
    return replace(claim, recounts=tuple(mend for mend in claim.recounts if mend.entry not in spared))
