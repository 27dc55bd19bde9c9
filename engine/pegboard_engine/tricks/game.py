"""A game of bids and tricks. Its rules say how many cards are dealt, what a bid is worth, and who wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from pegboard_engine.copying import replace
from pegboard_engine.entries import End, Entry, Misdeal, Move, NextDeal
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.seats import from_the_left, leaders, with_item
from pegboard_engine.tricks.bidding import BySeat, Round, Why


class Rules(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def top(self) -> int | None:
        """The most cards in a hand, if the table chose."""

    @property
    def deck(self) -> int: ...

    @property
    def most_cards(self) -> int:
        """The most that the deck allows."""

    @property
    def opening(self) -> int:
        """What everyone starts with."""

    def cards_in(self, round_number: int) -> int: ...

    def hook_in(self, cards: int) -> bool: ...

    def gain(self, bid: int, tricks: int) -> int: ...

    def is_out(self, points: int) -> bool: ...

    def is_over(self, points: tuple[int, ...], rounds_played: int) -> bool: ...


R = TypeVar("R", bound=Rules)
R_co = TypeVar("R_co", bound=Rules, covariant=True)


@dataclass(frozen=True, slots=True)
class Bid(Entry):
    number: int


@dataclass(frozen=True, slots=True)
class Took(Entry):
    number: int


@dataclass(frozen=True, slots=True)
class MendRound(Entry):
    round: int
    bids: BySeat
    tricks: BySeat


class Moved(NamedTuple):
    """A peg that was moved by hand."""

    after_round: int
    seat: int
    by: int

    def made_from(self, points: int, rules: Rules) -> int:
        """Forward is from the score that shows, so one life brings back a player who was out."""
        return self.by + (0 if self.by > 0 and rules.is_out(points) else points)


@dataclass(frozen=True)
class Game(Generic[R_co]):
    rules: R_co
    points: tuple[int, ...]
    """Below zero for a player who is out, since that can settle who wins."""
    rounds: tuple[Round, ...]
    """Those played, then the one in hand unless the game ended with a round."""
    winners: tuple[int, ...] = ()
    ended: bool = False
    """Stopped early."""
    moves: tuple[Moved, ...] = ()

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(range(self.rules.players))

    @property
    def match_points(self) -> tuple[int, ...]:
        return ()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(0 if self.rules.is_out(points) else points for points in self.points)

    @property
    def playing(self) -> tuple[bool, ...]:
        return tuple(not self.rules.is_out(points) for points in self.points)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def played(self) -> tuple[Round, ...]:
        return self.rounds if self.round.turn is None else self.rounds[:-1]

    @property
    def ranking(self) -> list[int]:
        """The seats, best first. Of those who are out, whoever stayed in longest comes first."""
        playing = self.playing

        def merit(seat: int) -> tuple[bool, bool, int, int]:
            lasted = 0 if playing[seat] else self.last_round_of(seat)
            return seat in self.winners, playing[seat], lasted, self.points[seat]

        return sorted(range(self.rules.players), key=merit, reverse=True)

    def last_round_of(self, seat: int) -> int:
        return max((past.number for past in self.played if seat in past.order), default=0)

    def gains(self, round_: Round) -> tuple[int, ...]:
        """What a round is worth to each seat: nothing until it is done."""
        done = round_.turn is None
        return tuple(
            0 if bid is None or tricks is None or not done else self.rules.gain(bid, tricks)
            for bid, tricks in zip(round_.bids, round_.tricks, strict=True)
        )

    def steps(self, since: int = 0) -> Iterator[tuple[Round | Moved, tuple[int, ...]]]:
        """Each round and each move in the order that they were made, with what the points then came to.

        The first `since` rounds are left out.
        """
        points = (self.rules.opening,) * self.rules.players
        for played, past in enumerate((*self.rounds[since:], None), since):
            for move in self.moves:
                if move.after_round == played:
                    points = with_item(points, move.seat, move.made_from(points[move.seat], self.rules))
                    yield move, points
            if past:
                points = tuple(has + gain for has, gain in zip(points, self.gains(past), strict=True))
                yield past, points

    def with_result(self, scores: tuple[int, ...], winners: tuple[int, ...]) -> Self:
        game = replace(self, points=scores)._carried_on()
        if winners or game.round.turn is not None:
            return replace(game, winners=winners, ended=bool(winners) and not game.winners)
        return game

    def apply(self, entry: Entry) -> Self:
        # A mend may take a win away, but nothing follows a game that the players chose to stop.
        if self.ended or (self.winners and not isinstance(entry, MendRound | Move | Misdeal)):
            raise IllegalEntry(Why.GAME_OVER)
        match entry:
            case Bid(number):
                return self._with_round(self.round.bid(number))
            case Took(number):
                return self._with_round(self.round.took(number))._carried_on()
            case MendRound(number, bids, tricks):
                if not 1 <= number <= len(self.rounds):
                    raise IllegalEntry(Why.NO_SUCH_ROUND)
                return self._with_round(self.rounds[number - 1].mended(bids, tricks))._carried_on()
            case NextDeal():
                return self._with_round(self.round.thrown_in())._carried_on()
            case Misdeal(seat):
                return self._dealt_again(seat)
            case Move(seat, by):
                if seat not in range(self.rules.players):
                    raise IllegalEntry(Why.NO_SUCH_SEAT)
                move = Moved(len(self.played), seat, by)
                return self._worked_out(replace(self, moves=(*self.moves, move)))._carried_on()
            case End():
                return replace(self, winners=leaders(self.points), ended=True)
            case _:
                raise IllegalEntry(Why.WRONG_PHASE)

    def _dealt_again(self, dealer: int) -> Self:
        """The round in hand, or the one that ended the game, is taken back."""
        number = self.round.number
        game = replace(self._with_round(self.round.thrown_in()), winners=())
        if dealer not in range(self.rules.players) or not game.playing[dealer]:
            raise IllegalEntry(Why.NO_SUCH_SEAT)
        if self.rules.is_over(game.points, number - 1):
            raise IllegalEntry(Why.GAME_OVER)
        moves = tuple(move._replace(after_round=min(move.after_round, number - 1)) for move in self.moves)
        return replace(game, moves=moves)._dealt(number, dealer)

    def _with_round(self, new: Round) -> Self:
        game = replace(self, rounds=with_item(self.rounds, new.number - 1, new))
        if self.gains(new) == self.gains(self.rounds[new.number - 1]):
            return game
        # Earlier rounds are as they were, and matter only to what a moved peg comes to.
        return self._worked_out(game, since=0 if self.moves else new.number - 1)

    def _worked_out(self, changed: Self, since: int = 0) -> Self:
        """Move the scores by the difference that it makes, since stored scores stand where rules disagree."""
        changes = zip(self.points, changed._totals(since), self._totals(since), strict=True)
        return replace(changed, points=tuple(has + now - was for has, now, was in changes))

    def _totals(self, since: int) -> tuple[int, ...]:
        *_earlier, (_step, points) = self.steps(since)
        return points

    def _carried_on(self) -> Self:
        """End the game, or see that the right players have a round in hand."""
        last, playing = self.round, self.playing
        if self.rules.is_over(self.points, len(self.played)):
            # If all are out, those of the last round went out together, and the least far below zero wins.
            seats = [seat for seat, plays in enumerate(playing) if plays] or sorted(last.order)
            best = leaders(tuple(self.points[seat] for seat in seats))
            return replace(self, winners=tuple(seats[index] for index in best))
        game = replace(self, winners=())
        if last.turn is None:
            return game._dealt(last.number + 1, game._left_of(last.dealer))
        # A mend may have changed who is in.
        if last.begun:
            return game._with_round(last.among(playing))
        return game._dealt(last.number, game._left_of(last.dealer - 1))

    def _left_of(self, seat: int) -> int:
        return next(other for other in from_the_left(seat, self.rules.players) if self.playing[other])

    def _dealt(self, number: int, dealer: int) -> Self:
        cards = self.rules.cards_in(number)
        fresh = Round.begin(number, cards, dealer, self.playing, self.rules.hook_in(cards))
        return replace(self, rounds=(*self.rounds[: number - 1], fresh))


def begin(rules: R, dealer: int, match_points: tuple[int, ...] = ()) -> Game[R]:
    """These games are not played in matches, so `match_points` is not used."""
    return Game(rules, (rules.opening,) * rules.players, ())._dealt(1, dealer)


TrickGame = Game[Rules]
"""Any game of bids and tricks."""
