"""A game of cribbage: a value that takes an entry and gives the next game, or refuses it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, assert_never

from pegboard_engine.cards import JACK, Card
from pegboard_engine.copying import replace
from pegboard_engine.cribbage.claims import check_suits, count_claim, hand_totals, settle
from pegboard_engine.cribbage.combinations import Score, total
from pegboard_engine.cribbage.deal import Call, Deal, check_deck
from pegboard_engine.cribbage.entries import (
    Claim,
    CribbageEntry,
    DealAgain,
    FalseGo,
    Go,
    Lay,
    Mend,
    Part,
    Peg,
    Reason,
    SetCheck,
    SetDealer,
    Skip,
    Starter,
    Throw,
    ToShow,
    Why,
)
from pegboard_engine.cribbage.laying import Laying, Scored
from pegboard_engine.cribbage.match import match_winner, skunk
from pegboard_engine.cribbage.pegs import Pegs
from pegboard_engine.cribbage.play import CARD_TOTALS, COUNT_LIMIT, count_of
from pegboard_engine.cribbage.rules import Check, Rules
from pegboard_engine.cribbage.show import CRIB_SIZE
from pegboard_engine.entries import End, Entry, Misdeal, Move, NextDeal, SetMatch
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.seats import from_the_left, leaders, with_item


@dataclass(frozen=True)
class Game:
    rules: Rules
    pegs: Pegs
    deal: Deal
    next_check: Check
    match_points_before: tuple[int, ...]
    ended: bool = False
    """Stopped early."""
    pegged: tuple[Peg, ...] = ()
    """What the last entry gave, in order, before the goal cut it short."""
    scored: Scored | None = None
    """Why, if the board worked it out in the play."""
    last: Deal | None = None
    """The deal before this one, which corrections can still reach. None after a misdeal."""

    @classmethod
    def begin(cls, rules: Rules, dealer: int, match_points: tuple[int, ...] = ()) -> Self:
        zeros = (0,) * rules.side_count
        front = (rules.head_start + zeros)[: rules.side_count]
        pone = rules.side_of(dealer + 1)
        pegs = Pegs(rules.goal, with_item(front, pone, front[pone] + rules.three_for_last), zeros)
        if len(match_points) != rules.side_count or match_winner(rules, match_points) is not None:
            match_points = zeros
        check = "cards" if rules.against_board else rules.check
        return cls(rules, pegs, Deal.begin(rules, 1, dealer, check, pegs), check, match_points)

    @property
    def sides(self) -> tuple[int, ...]:
        sides = self.rules.side_count
        return tuple(range(sides)) * (self.rules.players // sides)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.pegs.front

    @property
    def opening(self) -> tuple[int, ...]:
        """The scores without what this deal gave."""
        return tuple(score - gain for score, gain in zip(self.scores, self.deal.gains, strict=True))

    @property
    def just_played(self) -> Deal | None:
        """The last deal, until something is entered in this one."""
        return None if self.deal.begun or self.deal.thrown else self.last

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.ended and self.pegs.out is None:
            return ()
        return leaders(tuple(-score for score in self.scores) if self.rules.lowball else self.scores)

    @property
    def skunk(self) -> int:
        return skunk(self.rules, self.scores)

    @property
    def spread(self) -> int:
        """How far the leader is ahead of the runner-up."""
        *_, runner_up, best = sorted(self.scores)
        return best - runner_up

    @property
    def game_points(self) -> int:
        """What the winner earned. A game stopped level earns nobody any."""
        return self.rules.game_points[self.skunk] if len(self.winners) == 1 else 0

    @property
    def match_points(self) -> tuple[int, ...]:
        points = self.match_points_before
        for side in self.winners:
            points = with_item(points, side, points[side] + self.game_points)
        return points

    def with_result(self, scores: tuple[int, ...], winners: tuple[int, ...]) -> Self:
        pegs = replace(self.pegs, front=scores, back=tuple(map(min, self.pegs.back, scores)), spare=0)
        return replace(self, pegs=pegs, ended=bool(winners) and pegs.out is None)

    def apply(self, entry: Entry) -> Self:
        mends = isinstance(entry, Mend | Move | DealAgain) or (isinstance(entry, Claim) and entry.late)
        # A mend may take a win away, but nothing follows a game that the players chose to stop.
        if self.ended or (self.winners and not mends):
            raise IllegalEntry(Why.GAME_OVER)
        if not isinstance(entry, CribbageEntry):
            raise IllegalEntry(Why.WRONG_PHASE)
        game = replace(self, pegged=(), scored=None)
        match entry:
            case Peg():
                return game._trust(entry)
            case Claim():
                return game._claim(entry)
            case Starter(rank):
                return game._cut(rank)
            case Lay() | Go():
                return game._lay(entry)
            case ToShow():
                game._require(game.deal.check == "hands" and game.deal.phase == "play")
                return replace(game, deal=replace(game.deal, phase="show", begun=True))
            case NextDeal():
                return game._next_deal()
            case Misdeal(seat):
                return game._deal_again(seat)
            case DealAgain(seat, number, _, taken):
                game._require(len(taken) == game.rules.side_count)
                deal = game.last if game.last and game.last.number == number else game.deal
                return replace(game, deal=replace(deal, number=number, gains=taken))._deal_again(seat)
            case Throw(indices):
                game._require(game.rules.against_board and not game.deal.thrown and len(indices) == 2)
                game._require(all(0 <= low < high < game.rules.dealt for low, high in indices))
                return replace(game, deal=replace(game.deal, thrown=indices))
            case Skip():
                game._require(game.deal.check == "hands")
                return game._counted()
            case FalseGo():
                return game._false_go()
            case SetMatch(points):
                game._require(len(points) == game.rules.side_count)
                return replace(game, match_points_before=points)
            case SetDealer(seat):
                game._require(game.deal.laying is None)
                return game._dealt_by(seat)
            case SetCheck(check):
                game = replace(game, next_check=check)
                return game if game.deal.begun else game._new_deal(game.deal.number, game.deal.dealer)
            case Mend():
                return game._mend(entry)
            case Move():
                return game._move(entry)
            case End():
                return replace(game, ended=True)
            case _:
                assert_never(entry)

    def deal_of(self, entry: Entry) -> Deal:
        """The deal that an entry belongs to. Forgotten heels and a late check may be of the last one."""
        last, played = self.last, self.just_played
        if played and played.heels_owed and entry == Peg(self.sides[played.dealer], 2, "heels"):
            return played
        if last and isinstance(entry, Claim) and entry.late and entry.recounts[0].deal == last.number:
            return last
        return self.deal

    def call_of(self, claim: Claim) -> Call | None:
        """The call that a claim answers, if it answers one."""
        return None if claim.part == "play" or claim.late else self.deal.call

    def check_side(self, side: int) -> None:
        if not 0 <= side < self.rules.side_count:
            raise IllegalEntry(Why.NO_SUCH_SIDE, side=side, side_count=self.rules.side_count)

    def check_claimant(self, side: int) -> None:
        self.check_side(side)
        call = self.deal.call
        if call and side != self.rules.side_of(call.seat):
            raise IllegalEntry(Why.NOT_YOUR_HAND, seat=call.seat)

    def check_total(self, part: Part, points: int) -> None:
        if part == "play":
            if points not in CARD_TOTALS:
                raise IllegalEntry(Why.NO_CARD_PEGS, points=points)
        elif points not in hand_totals(self.size_of(part)):
            raise IllegalEntry(Why.NO_SUCH_TOTAL, points=points)

    def check_cards(self, claim: Claim) -> None:
        """Refuse a claim's cards, or the first few of them, if this deal cannot hold them."""
        call, ranks = self.call_of(claim), claim.ranks or ()
        others = self.deal.held_apart_from(call.seat if claim.part == "hand" else None) if call else []
        check_deck([*others, *([] if claim.starter is None else [claim.starter]), *ranks])
        if claim.part == "play" and count_of(ranks) > COUNT_LIMIT:
            raise IllegalEntry(Why.PILE_PAST_31, count=count_of(ranks[:-1]), rank=ranks[-1])

    def check_muggins(self, claimant: int, call: Peg) -> None:
        self.check_side(call.side)
        if call.side == claimant:
            raise IllegalEntry(Why.OWN_MUGGINS)

    def by_learner(self, claim: Claim) -> bool:
        if not self.rules.learners:
            return False
        if self.rules.against_board:
            # Whichever seat the setting names, the board has nothing to learn.
            return claim.side == 0
        call = self.call_of(claim)
        seats = [call.seat] if call else range(claim.side, len(self.sides), self.rules.side_count)
        return any(seat + 1 in self.rules.learners for seat in seats)

    def rules_for(self, claim: Claim) -> Rules:
        """The rules for this claimant. A learner is given the points that they miss."""
        missed = "given" if self.by_learner(claim) else self.rules.when_missed
        return self.rules if missed == self.rules.missed else replace(self.rules, missed=missed)

    def settle(self, claim: Claim) -> list[Peg]:
        """Who pegs what for a claim made now, in the order that they peg."""
        return settle(claim, self.rules_for(claim), self._to_go(claim))

    def is_enough(self, claim: Claim) -> bool:
        """Whether a claim wins as it stands. Its player need not count any further."""
        return not self.rules.lowball and (claim.claimed or 0) >= self._to_go(claim)

    def _to_go(self, claim: Claim) -> int:
        recounted = sum(mend.changes[claim.side] for mend in claim.recounts)
        return self.rules.goal - self.pegs.uncut[claim.side] - recounted

    def size_of(self, part: Part) -> int:
        return self.rules.hand_size if part == "hand" else CRIB_SIZE

    def _require(self, fits: bool) -> None:
        if not fits:
            raise IllegalEntry(Why.WRONG_PHASE)

    def _peg(self, *pegs: Peg, deal: int | None = None) -> Self:
        after = self.pegs
        for peg in pegs:
            after = after.scored(peg.side, peg.points)
        return replace(self._put_down(after, deal or self.deal.number), pegged=pegs)

    def _put_down(self, pegs: Pegs, deal: int) -> Self:
        """Move the pegs, and put the difference down to the deal of this number."""
        moved = [now - was for was, now in zip(self.scores, pegs.front, strict=True)]
        return replace(self, pegs=pegs)._changing(deal, lambda it: it.gained(moved))

    def _changing(self, number: int, change: Callable[[Deal], Deal]) -> Self:
        """Nothing is kept of a deal before the last."""
        if number == self.deal.number:
            return replace(self, deal=change(self.deal))
        return replace(self, last=change(self.last)) if self.last and number == self.last.number else self

    def _trust(self, peg: Peg) -> Self:
        deal = self.deal_of(peg)
        # In the show, only what was forgotten in the play.
        self._require(
            deal.check != "cards" and (deal.phase == "play" or bool(peg.reason) or not deal.counted)
        )
        self.check_side(peg.side)
        if not peg.tapped:
            # A crib can make every total that a hand or a card can.
            self.check_total("crib" if deal.check == "challenge" else "play", peg.points)
        by_dealer = peg.side == self.rules.side_of(deal.dealer)
        if peg.reason == "heels" and deal.check == "hands" and not by_dealer:
            raise IllegalEntry(Why.NOT_THE_DEALER, seat=deal.dealer)
        heels = peg.reason == "heels" or (by_dealer and peg.points == 2 and not deal.begun)
        # A single point in the play can only be a go.
        reason = peg.reason or ("go" if peg.points == 1 and deal.check == "hands" else None)
        game = self._changing(deal.number, lambda it: replace(it, heels=True)) if heels else self
        return game._peg(self._allowed(peg, reason), deal=deal.number)

    def _allowed(self, peg: Peg, reason: Reason | None) -> Peg:
        """The peg, less any heels or go lost to the stinkhole. A go comes after the card's own points."""
        swallowed = {"go": 1, "heels": 2, None: 0}[reason]
        in_the_hole = self.scores[peg.side] + peg.points - swallowed == self.rules.goal - 1
        lost = self.rules.stinkhole and in_the_hole
        return replace(peg, points=peg.points - swallowed) if lost else peg

    def _claim(self, claim: Claim) -> Self:
        if claim.late:
            return self._late_check(claim)
        call, in_play = self.deal.call, claim.part == "play"
        if self.deal.check != "challenge":
            self._require(
                self.deal.check == "hands" if in_play else call is not None and claim.part == call.part
            )
        self.check_side(claim.side) if in_play else self.check_claimant(claim.side)
        self._check_shown(claim)
        game = self
        for mend in claim.recounts:
            game = game._mend(mend)
        own, *others = self.settle(claim)
        scores = count_claim(claim) if in_play else []
        took_go = bool(scores) and scores[-1].kind == "go" and own.points == total(scores)
        game = game._peg(game._allowed(own, "go" if took_go else None), *others)
        return game if call is None or in_play else game._counted(claim.starter, claim.ranks)

    def _late_check(self, claim: Claim) -> Self:
        """The verdict takes the place of the points that it checks, so each peg moves by the difference."""
        self.check_side(claim.side)
        self._check_shown(claim)
        pegged = tuple(self.settle(claim))
        changes = [sum(column) for column in zip(*(mend.changes for mend in claim.recounts), strict=True)]
        self._require(len(changes) == self.rules.side_count)
        for peg in pegged:
            changes[peg.side] += peg.points
        return replace(self._put_down(self.pegs.mended(changes), claim.recounts[0].deal), pegged=pegged)

    def _counted(self, starter: int | None = None, ranks: tuple[int, ...] | None = None) -> Self:
        """Go on from the hand that is called."""
        if self.deal.call is None:
            raise IllegalEntry(Why.WRONG_PHASE)
        game = replace(self, deal=self.deal.having_counted(self.deal.call, starter, ranks))
        return game if game.deal.call else game._next_deal()

    def _check_shown(self, claim: Claim) -> None:
        self.check_cards(claim)
        for call in claim.calls:
            self.check_muggins(claim.side, call)
        if claim.ranks is None:
            self.check_total(claim.part, -1 if claim.claimed is None else claim.claimed)
        elif claim.part != "play":
            if claim.starter is None or len(claim.ranks) != self.size_of(claim.part):
                raise IllegalEntry(Why.NOT_A_HAND)
            check_suits(claim.ranks, claim.starter, claim.suited, claim.nobs)

    def _cut(self, rank: int) -> Self:
        deal = self.deal
        self._require(deal.phase == "starter")
        check_deck([rank])
        deal = replace(deal, phase="play", starter=rank, laying=Laying.begin(self.rules, deal.dealer))
        heels = (Score("heels", (0,), 2),) if rank == JACK else ()
        return replace(self, deal=deal)._award(Scored(deal.dealer, heels))

    def _lay(self, entry: Lay | Go) -> Self:
        deal, hands, suited = self.deal, self.deal.hands, self.deal.suited
        if deal.laying is None or deal.starter is None:
            raise IllegalEntry(Why.WRONG_PHASE)
        if isinstance(entry, Lay):
            check_deck([deal.starter, *deal.held_apart_from(None), entry.rank])
            laying, scored = deal.laying.lay(entry.rank)
            hands = with_item(hands, scored.seat, (*hands[scored.seat], entry.rank))
            if entry.suit:
                suited += ((scored.seat, Card(entry.rank, entry.suit)),)
        else:
            laying, scored = deal.laying.go()
        deal = replace(
            deal, laying=laying, hands=hands, suited=suited, phase="show" if laying.turn is None else "play"
        )
        return replace(self, deal=deal)._award(scored)

    def _award(self, scored: Scored) -> Self:
        last = scored.scores[-1].kind if scored.scores else None
        peg = Peg(self.rules.side_of(scored.seat), total(scored.scores))
        return replace(
            self._peg(self._allowed(peg, last if last == "go" or last == "heels" else None)), scored=scored
        )

    def _false_go(self) -> Self:
        seat = self.deal.turn
        if self.deal.phase != "play" or seat is None:
            raise IllegalEntry(Why.WRONG_PHASE)
        *others, own = from_the_left(self.rules.side_of(seat), self.rules.side_count)
        return self._peg(*(Peg(side, 2) for side in ([own] if self.rules.lowball else others)))

    def _new_deal(self, number: int, dealer: int) -> Self:
        return replace(self, deal=Deal.begin(self.rules, number, dealer, self.next_check, self.pegs))

    def _next_deal(self) -> Self:
        dealer = (self.deal.dealer + 1) % self.rules.players
        return replace(self, last=self.deal)._new_deal(self.deal.number + 1, dealer)

    def _dealt_by(self, seat: int) -> Self:
        self._require(0 <= seat < self.rules.players)
        deal, changes = self.deal, [0] * self.rules.side_count
        # In `challenge` the first deal lasts until someone presses OK, which may be never.
        if deal.number == 1 and not (deal.check == "challenge" and deal.begun):
            # Five-card's three for last went to the wrong player.
            changes[self.rules.side_of(deal.dealer + 1)] -= self.rules.three_for_last
            changes[self.rules.side_of(seat + 1)] += self.rules.three_for_last
        return replace(self, pegs=self.pegs.mended(changes), deal=replace(deal, dealer=seat))

    def _deal_again(self, dealer: int) -> Self:
        pegs = self.pegs.mended([-gain for gain in self.deal.gains])
        pegs = replace(pegs, back=tuple(map(min, self.deal.back_pegs, pegs.front)))
        fresh = replace(self, pegs=pegs, last=None)._new_deal(self.deal.number, self.deal.dealer)
        return fresh._dealt_by(dealer)

    def _mend(self, mend: Mend) -> Self:
        self.check_side(mend.side)
        self._require(len(mend.was) == self.rules.side_count)
        game = self._put_down(self.pegs.mended(mend.changes), mend.deal)
        if mend.hand_of is None and not mend.crib:
            return game
        game = game._changing(mend.deal, lambda deal: deal.mended(mend, self.sides))
        if mend.struck and (played := game.just_played) and played.number == mend.deal:
            return replace(game, deal=played, last=None)
        return game._next_deal() if game.deal.phase == "show" and not game.deal.call else game

    def _move(self, move: Move) -> Self:
        self.check_side(move.side)
        if self.scores[move.side] + move.by < 0:
            raise IllegalEntry(Why.BEHIND_START, score=self.scores[move.side])
        # A peg is moved from the hole where it stands, whatever it had to spare.
        pegs = replace(self.pegs, spare=0) if move.side == self.pegs.out else self.pegs
        changes = with_item((0,) * self.rules.side_count, move.side, move.by)
        pegs = pegs.mended(changes)
        deal = self.just_played or self.deal
        # Going back by no more than a deal gave mends that deal. Any other error may be an old one.
        mends = -deal.gains[move.side] <= move.by < 0
        return self._put_down(pegs, deal.number) if mends else replace(self, pegs=pegs)
