"""CHECK: doubting points that were pegged on trust, in this deal or the last."""

from itertools import islice
from typing import Self

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.claims.cards import Hand, Pile, ask_next
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.claims.verdict import verdict_on
from pegboard.games.cribbage.corrections.false_go import false_go
from pegboard.games.cribbage.corrections.past import PastEntry, past_entries
from pegboard.table.prompts.prompt import Context, Notice, Outcome, Prompt, Refused, refuse_stray
from pegboard.table.screen.scene import Answer, Scene, Touch, go_back, offer
from pegboard.table.screen.text import message
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Claim, Part, Peg
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import score_pile

_PARTS: dict[Key, Part] = {Key.N1: "hand", Key.N2: "crib", Key.N3: "play"}


def check(head: Node[Game]) -> Prompt[Game] | Notice[Game]:
    if notice := verdict_on(head) or false_go(head):
        return notice
    if head.game.deal.check == "cards" and head.game.deal.begun:
        raise Refused(_("No claim"), _("The board does the pegging. {undo} takes back a wrong card."))
    doubt = Doubted.of(head).next_from(0)
    if doubt is None:
        raise Refused(_("No claim"), _("CHECK tests points pegged on trust. {undo} takes back an entry."))
    return doubt.prompt()


def check_of(past: PastEntry, head: Node[Game]) -> Prompt[Game] | None:
    """A check of this entry alone, or None if it cannot be checked."""
    recent = Doubted.of(head)
    if past not in recent.entries or not past.on_trust:
        return None
    index = recent.entries.index(past)
    return replace(recent, start=index, stop=index + 1).prompt()


class Doubted(Value):
    """Some entries in a row, taken as one claim."""

    head: Node[Game]
    entries: tuple[PastEntry, ...]
    """The entries of this deal and the last that are not struck, newest first."""
    start: int = 0
    stop: int = 1
    """The slice of them that is doubted."""

    @classmethod
    def of(cls, head: Node[Game]) -> Self:
        entries = past_entries(head, since=head.game.deal.number - 1)
        return cls(head, tuple(past for past in entries if not past.is_struck))

    def next_from(self, start: int) -> Self | None:
        index = next((it for it in range(start, len(self.entries)) if self.entries[it].on_trust), None)
        return None if index is None else replace(self, start=index, stop=index + 1)

    @property
    def chosen(self) -> tuple[PastEntry, ...]:
        return self.entries[self.start : self.stop]

    @property
    def wider(self) -> Self | None:
        return replace(self, stop=self.stop + 1) if self._goes_with(self.stop) else None

    @property
    def earlier(self) -> Self | None:
        return self.wider or self.next_from(self.stop)

    def prompt(self) -> Prompt[Game]:
        if isinstance(self.chosen[0].node.entry, Peg):
            return Challenge(self)
        earlier = self.earlier
        return Hand(self.draft(), earlier.prompt if earlier else None)

    def draft(self) -> Draft:
        newest, points = self.chosen[0], sum(past.points for past in self.chosen)
        claim = newest.node.entry if isinstance(newest.node.entry, Claim) else Claim(0, "play", None)
        claim = replace(claim, side=newest.side, claimed=points, recounts=())
        if [past.node for past in self.chosen] == list(islice(self.head.in_force(), len(self.chosen))):
            return Draft(self.head.back(len(self.chosen)), claim, len(self.chosen))
        # Other entries have come since, and they stay as they are.
        return Draft(self.head, replace(claim, recounts=tuple(past.taken_back() for past in self.chosen)))

    def pile(self) -> Pile:
        draft, go = self.draft(), any(past.is_go for past in self.chosen)
        return Pile(replace(draft, claim=replace(draft.claim, last=go)), self._card_and_go)

    def _card_and_go(self, draft: Draft) -> Draft:
        """A card and its go are one claim, though they are often pegged apart."""
        whole, last, gos = self, draft.claim.last, [past.is_go for past in self.chosen]
        if all(gos) and total(score_pile(draft.ranks)) and self.wider and not self.entries[self.stop].is_go:
            whole, last = self.wider, True
        elif last and not any(gos):
            if self._goes_with(self.start - 1) and self.entries[self.start - 1].is_go:
                whole = replace(self, start=self.start - 1)
            elif self.wider and self.entries[self.stop].is_go:
                whole = self.wider
        last = last or any(past.reason == "go" for past in whole.chosen)
        joined = whole.draft().with_cards(draft.keyed)
        return replace(joined, claim=replace(joined.claim, last=last))

    def _goes_with(self, index: int) -> bool:
        """Whether this neighbour could be another piece of the same claim."""
        if not 0 <= index < len(self.entries):
            return False
        own, other = self.chosen[0], self.entries[index]
        pegs = isinstance(own.node.entry, Peg) and isinstance(other.node.entry, Peg)
        return pegs and other.on_trust and (other.side, other.deal) == (own.side, own.deal)


class Challenge(Prompt[Game]):
    """The first key of a check on points pegged on trust. The arrows choose which."""

    doubted: Doubted

    @property
    def _usual(self) -> "CountWhat | Pile":
        unmarked = self.doubted.chosen[0].node.back(1).game.deal.check == "challenge"
        return CountWhat(self.doubted.draft()) if unmarked else self.doubted.pile()

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        doubted = self.doubted
        if key is Key.UP:
            if doubted.earlier is None:
                raise Refused(_("No more"), _("CHECK goes back one deal. For older points, see MENU."))
            return doubted.earlier.prompt()
        if key is Key.DOWN and len(doubted.chosen) > 1:
            return Challenge(replace(doubted, start=doubted.stop - 1))
        outcome = self._usual.press(key, context)
        return doubted.pile() if isinstance(outcome, Pile) and not outcome.draft.ranks else outcome

    def scene(self, context: Context[Game]) -> Scene:
        doubted, hints = self.doubted, []
        if doubted.wider:
            points = doubted.entries[doubted.stop].points
            hints.append(offer(Key.UP, message(_("add the {points} before"), points=points)))
        elif doubted.earlier:
            hints.append(offer(Key.UP, _("an earlier peg")))
        if len(doubted.chosen) > 1:
            hints.append(offer(Key.DOWN, _("the first alone")))
        return replace(self._usual.scene(context), hints=(*hints,) or (go_back(),))

    def uses_up(self) -> bool:
        return self.doubted.earlier is not None


class CountWhat(Prompt[Game]):
    """Asks whether the points were for a hand, a crib or the play. On trust the board cannot tell."""

    draft: Draft

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key not in _PARTS:
            raise refuse_stray(key, _("First say what it was: 1 a hand, 2 a crib, 3 in the play."))
        return ask_next(self.draft.with_claim(replace(self.draft.claim, part=_PARTS[key])))

    def scene(self, context: Context[Game]) -> Scene:
        labels = _("a hand"), _("a crib"), _("a card in the play")
        title = _("Count what?") if self.draft.claim.claimed is None else self.draft.heading
        answers = tuple(map(Answer, labels, _PARTS))
        return Scene(
            title=title, answers=answers, hints=(go_back(),), touch=Touch(None, _("What was it for?"))
        )
