"""A claim that is being made, and the keys that have gone into it."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Self

from pegboard.common.card_text import Face
from pegboard.common.i18n import _, ngettext
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.corrections.past import recounts
from pegboard.games.cribbage.words.entries import claimant, faces
from pegboard.table.prompts.prompt import Commit, Outcome
from pegboard.table.screen.scene import UNKNOWN, Cards
from pegboard.table.screen.text import Text, message
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.claims import with_flush_and_nobs
from pegboard_engine.cribbage.entries import Claim, Starter
from pegboard_engine.cribbage.game import Game


class Draft(Value):
    base: Node[Game]
    """The point in the game at which the claim will be entered."""
    claim: Claim
    replaces: int = 0
    """For a CHECK: how many entries it replaces."""
    keyed: tuple[Key, ...] = ()
    """The keys that were taken as its cards. A later key may show that they meant something else."""
    subtotals: tuple[int, ...] = ()
    """If it was pegged in pieces: the running total before each further piece."""
    tapped: bool = False
    """Whether the newest piece is being counted out a press at a time."""

    @property
    def game(self) -> Game:
        return self.base.game

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.claim.ranks or ()

    @property
    def suits(self) -> tuple[str | None, ...]:
        """One for each rank."""
        return tuple(face.suit for face in faces(self.ranks, self.claim.suits))

    @property
    def last_piece(self) -> int | None:
        return (self.claim.claimed or 0) - self.subtotals[-1] if self.subtotals else None

    @property
    def is_check(self) -> bool:
        """Whether its points are pegged already."""
        return bool(self.replaces) or self.claim.late

    @property
    def lacking(self) -> int:
        """How many cards of a hand are still to come, with the starter."""
        return (self.claim.starter is None) + self.game.size_of(self.claim.part) - len(self.ranks)

    @property
    def heading(self) -> Text:
        name = claimant(self.game, self.claim)
        if self.claim.claimed is None:
            return message(_("{name}'s crib") if self.claim.part == "crib" else _("{name}'s hand"), name=name)
        text = ngettext("{name} claims {points}", "{name} claim {points}", len(name.seats))
        return message(text, name=name, points=self.claim.claimed)

    @property
    def cards(self) -> Cards:
        unseen = self.game.size_of(self.claim.part) - len(self.ranks)
        starter = Face(self.claim.starter, self.claim.starter_suit) if self.claim.starter else UNKNOWN
        return Cards(faces(self.ranks, self.suits) + (UNKNOWN,) * unseen, starter)

    def with_claim(self, claim: Claim) -> Self:
        self.game.check_cards(claim)
        return replace(self, claim=claim)

    def with_cards(self, keys: Iterable[Key]) -> Self:
        claim, keys = self.claim, tuple(keys)
        for rank in filter(None, (key.rank for key in keys)):
            is_starter = claim.starter is None and claim.part != "play"
            ranks = (*(claim.ranks or ()), rank)
            claim = replace(claim, starter=rank) if is_starter else replace(claim, ranks=ranks)
        return replace(self.with_claim(claim), keyed=self.keyed + keys)

    def with_picked(self, rank: int, suit: str) -> Self:
        """A card that is picked on the page comes with its suit."""
        if self.claim.starter is None:
            claim = replace(self.claim, starter=rank, starter_suit=suit)
        else:
            claim = replace(self.claim, ranks=(*self.ranks, rank), suits=(*self.suits, suit))
        return replace(self.with_claim(claim), keyed=())

    def with_earlier_suits(self, seat: int) -> Self:
        """Add the suits that earlier entries gave to the starter, and to the cards that this seat played."""
        claim, deal = self.claim, self.game.deal
        this_deal = takewhile(lambda node: node.game.deal.number == deal.number, self.base.in_force())
        starters = (
            (it.rank, it.suit) if isinstance(it, Starter) else (it.starter, it.starter_suit)
            for node in this_deal
            if isinstance(it := node.entry, Starter | Claim)
        )
        suit = next((suit for rank, suit in starters if rank == claim.starter), None)
        laid = [card for own, card in deal.suited if own == seat]
        suits = tuple(card.suit for card in laid) if tuple(card.rank for card in laid) == claim.ranks else ()
        return replace(self, claim=replace(claim, starter_suit=suit, suits=suits))

    def with_suits_counted(self) -> Self | None:
        """None unless every card has its suit, and no card was given twice."""
        cards = {*self.cards.hand, self.cards.starter or UNKNOWN}
        if self.lacking or len(cards) <= len(self.ranks) or not all(card.suit for card in cards):
            return None
        return replace(self, claim=with_flush_and_nobs(self.claim))

    def without_keyed(self) -> Self:
        kept = len(self.ranks) - len(self.keyed)
        starter = self.claim.starter if kept >= 0 else None
        claim = replace(self.claim, starter=starter, ranks=self.ranks[: max(kept, 0)])
        return replace(self, claim=claim, keyed=())

    def more(self, points: int | None) -> Self:
        """Add another piece to the claim. None stands for a press of the button with no number."""
        so_far = self.claim.claimed or 0
        subtotals = self.subtotals if self.tapped and points is None else (*self.subtotals, so_far)
        claim = replace(self.claim, claimed=so_far + (1 if points is None else points))
        return replace(self, claim=claim, subtotals=subtotals, tapped=points is None)

    def commit(self, claim: Claim) -> Commit:
        mends = claim.recounts if claim.late else recounts(self.base, claim.starter)
        # Some of the cards may have been picked with their suits, and others keyed.
        suits = tuple(face.suit for face in faces(claim.ranks or (), claim.suits)) if claim.suits else ()
        return Commit(replace(claim, recounts=mends, suits=suits), self.replaces)

    def unchecked(self) -> Commit:
        return self.commit(replace(self.claim, ranks=None))


Ask = Callable[[Draft], Outcome[Game]]
"""Takes a claim that is partly known, and asks for the rest."""
