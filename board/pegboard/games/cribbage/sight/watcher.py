"""For each of cribbage's prompts: what the cards that were seen do there, and how it looks with them."""

import logging
from functools import partial
from typing import Self

import msgspec

from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.cards import Hand, Suits
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.play.card_by_card import Cutting, Playing
from pegboard.games.cribbage.play.on_trust import Pegging
from pegboard.games.cribbage.play.show import Counting
from pegboard.games.cribbage.sight import referee, show
from pegboard.games.cribbage.sight.account import starter_of
from pegboard.games.cribbage.sight.doubt_screen import Doubting, doubting, watched
from pegboard.games.cribbage.sight.find_hand import Reading, as_stored, read, with_suits
from pegboard.games.cribbage.sight.following import Following
from pegboard.games.cribbage.sight.instead import Instead, asking
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.referee import Changed, Referee
from pegboard.games.cribbage.sight.show import AreThese, Keyed, SeenMuggins
from pegboard.table.cards_in_view import Sight
from pegboard.table.flow.start_and_win import Over, Start
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Request, Stay
from pegboard.table.screen.text import message
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.entries import Claim, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import NextDeal

log = logging.getLogger(__name__)


def follow(sight: Sight[Game], context: Context[Game], stored: object) -> Sight[Game]:
    deal, uuid = sight.deal if isinstance(sight, Idle | Watcher) else None, context.session.start.uuid
    if not context.on_table or context.game.rules.against_board:
        return Idle(sight.cards, deal)
    if deal is None or deal.uuid != uuid or stored is not None:
        lying = sight.cards if isinstance(sight, Idle | Watcher) else None
        deal = Following.begin(uuid, context.head, _read_back(stored), deal, lying)
    elif deal.head is not context.head:
        deal = deal.at(context.head)
    return Watcher(sight.cards, deal.looking_at(sight.cards))


def _read_back(stored: object) -> Memory | None:
    try:
        return msgspec.convert(stored, Memory) if stored else None
    except msgspec.ValidationError as error:
        log.warning("What the camera saw of this deal is left out: %s", error)
        return None


class Idle(Sight[Game]):
    """Between games, or against the board, which deals cards of its own."""

    deal: Following | None
    """The last that was followed, which an UNDO may go back to."""

    def prompt(self, usual: Prompt[Game], context: Context[Game]) -> Prompt[Game]:
        if not isinstance(usual, Start) or self.cards is None:
            return usual
        scene, unwatched = usual.scene(context), _("On trust until CHECK")
        lines = tuple(_("On trust, and watched") if line == unwatched else line for line in scene.lines)
        return Instead(replace(scene, lines=lines), usual.press)


class Watcher(Sight[Game]):
    deal: Following

    def note(self) -> tuple[object, Memory] | None:
        memory = self.deal.memory
        # Cards are covered and nudged all the time, which is not worth a write.
        cards = (*memory.seen.cards, *(memory.coming.cards if memory.coming else ()))
        seen = [(each.code, each.was, each.taken) for each in cards]
        gist = seen, memory.deal, memory.ignored, memory.gathered, memory.passed, memory.known
        return (gist, memory) if seen or memory.old else None

    def prompt(self, usual: Prompt[Game], context: Context[Game]) -> Prompt[Game]:
        deal, looking, check = self.deal, self.cards is not None, context.game.deal.check
        match usual:
            case Pegging() | Over() if deal.doubts and not usual.typing:
                return doubting(deal.doubts[0], usual, context)
            case Hand(draft) if self._keyed_again(draft):
                return Keyed(usual)
            case Hand(draft):
                return show.waiting(usual, self._read(draft), self.cards, context)
            case Counting(rekeyed=()) if check == "cards":
                play = Referee.of(deal.head, deal.memory.seen)
                if play.changed and not (usual.typed or context.game.deal.counted):
                    return play.is_it(*play.changed, usual)
                scene = referee.with_the_go(usual.scene(context), deal.head)
                return Instead(scene, partial(usual.press, ask=partial(show.played_hand, self._read)))
            case Cutting() | Playing() if looking:
                return Referee.of(deal.head, deal.memory.seen).prompt(usual, usual.scene(context))
            case Pegging(typed="") if check == "challenge" and looking:
                return watched(usual, context)
            case Pegging(typed="") if self._heels_due:
                button = BUTTONS[context.game.sides[context.game.deal.dealer]]
                ask = message(_("Heels? {jack}, then {button}"), jack=Key.J, button=button)
                return Instead(asking(ask, usual.scene(context)), usual.press)
        return usual

    def answered(self, shown: Prompt[Game]) -> Self:
        if isinstance(shown, Doubting):
            return replace(self, deal=self.deal.answering(shown.raised))
        return replace(self, deal=self.deal.taking([shown.code])) if isinstance(shown, Changed) else self

    def outcome(self, usual: Prompt[Game]) -> Outcome[Game] | None:
        deal, check = self.deal, self.deal.head.game.deal.check
        match usual:
            case Hand(draft) if not self._keyed_again(draft):
                return self._hand(draft, None)
            case AreThese(Draft() as asked) | SeenMuggins(Draft() as asked) if not usual.typing:
                return self._hand(asked, usual.seen)
            case Keyed(Suits(draft, suited=0, jack=False)):
                return show.spared_suits(draft, with_suits(draft, deal.memory_for(draft.base)))
            case Cutting() | Playing() | Counting(typed="") if check == "cards" and self.cards is not None:
                return Referee.of(deal.head, deal.memory.seen).outcome()
            case Pegging(typed="") if passes := deal.deals_to_pass():
                *before, last = [NextDeal(implied=True)] * passes
                return Commit(last, implied=tuple(before))
            case Pegging(typed="") if deal.doubts or self._heels_due:
                # This only clears a verdict, which would hide them.
                return Request.LEAVE
        return None

    def completed(self, commit: Commit, context: Context[Game]) -> Commit:
        base = context.head.back(commit.replaces)
        match commit.entry:
            case Starter(rank, None) | Lay(rank, None) as card:
                waiting = Referee.of(base, self.deal.memory.seen).waiting
                suit = next((each.card.suit for each in waiting if each.rank == rank), None)
                return replace(commit, entry=type(card)(rank, suit))
            case Claim(part="hand" | "crib", ranks=tuple()) as claim:
                return replace(commit, entry=as_stored(Draft(base, claim), self.deal.memory_for(base)))
        return commit

    def is_implied(self, node: Node[Game]) -> bool:
        return referee.is_implied(node)

    def is_unasked(self, node: Node[Game]) -> bool:
        return node.entry == NextDeal(implied=True)

    def _read(self, draft: Draft) -> Reading:
        return read(draft, self.deal.memory_for(draft.base))

    def _hand(self, asked: Draft, shown: Draft | None) -> Outcome[Game] | None:
        """A question stays when its cards are picked up, and follows them when they are read anew."""
        reading = self._read(asked)
        if not reading.wholes or shown in reading.wholes:
            return None
        outcome = show.judged(asked, reading)
        return Stay(outcome) if isinstance(outcome, Prompt) else outcome

    def _keyed_again(self, draft: Draft) -> bool:
        """Whether CHECK was pressed on a verdict, to say that its cards were wrong."""
        last = self.deal.head.entry
        return bool(draft.replaces) and isinstance(last, Claim) and last.ranks is not None

    @property
    def _heels_due(self) -> bool:
        """Whether a jack lies alone where hands are checked, and nothing has been pegged for it."""
        head, seen = self.deal.head, self.deal.memory.seen
        deal, jack = head.game.deal, starter_of(seen, head.game.rules)
        if not jack or jack.rank != JACK or seen.in_view != [jack]:
            return False
        return deal.check == "hands" and not deal.heels and (not deal.begun or jack.entry == head.number)
