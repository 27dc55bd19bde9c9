"""Trying a deal against the board again, from one of its decisions. Nothing is kept between moves."""

from collections.abc import Sequence

from msgspec import Struct

from pegboard.common.i18n import _, spoken
from pegboard.common.records import GameRecord
from pegboard.common.value import replace
from pegboard.games.cribbage.opponent import dealing, moves
from pegboard.games.cribbage.opponent.dealing import BOARD, PLAYER
from pegboard.games.cribbage.records.stored import rules_of
from pegboard.games.cribbage.review.record import record_of
from pegboard.games.cribbage.review.report import DecisionShown, codes, shown
from pegboard.games.cribbage.words.entries import describe
from pegboard.store.course import Line
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import written
from pegboard.table.state.session import Node
from pegboard_engine.analysis.review import DealRecord, Laid, review_last_choice
from pegboard_engine.analysis.review import GameRecord as Record
from pegboard_engine.cards import Card
from pegboard_engine.cribbage.entries import Go, Lay, Throw
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.entries import Entry


class Trial(Struct):
    scores: tuple[int, ...]
    ask: str
    """What to do next or, once the deal is over, how it came out."""
    hand: list[str]
    playable: list[str]
    starter: str | None
    pile: list[str]
    count: int | None
    story: list[str]
    """What has happened since the player's last choice."""
    fault: DecisionShown | None
    """What was wrong with that choice, if the expert had a better one."""
    judged: bool


def try_again(start: GameRecord, line: Line, number: int, laid: int | None, choices: Sequence[str]) -> Trial:
    """From the throw, or from when `laid` cards were down. `choices` are the cards thrown and laid since.

    Raises ValueError if any of that does not fit the game.
    """
    rules = rules_of(start)
    record, numbers = record_of(rules, line) if rules and rules.against_board else (None, [])
    if not (rules and record and number in numbers and record.deals[numbers.index(number)].throws[0]):
        raise ValueError("It is no deal against the board.")
    was, *later = record.deals[numbers.index(number) :]
    deal = _Deal(rules, number, was, Names(spoken(), start.names, False, True))
    own = {str(card): card for card in dealing.shuffled(rules.seed or 0, number).hands[PLAYER]}
    if not own.keys() >= set(choices) or len(set(choices)) < len(choices):
        raise ValueError("Those are not the player's cards.")
    if laid is not None:
        if not 0 <= laid < len(was.play):
            raise ValueError("The play did not get that far.")
        deal.set_up(laid)
    deal.play([own[code] for code in choices])
    return deal.shown(later[0].scores if later else record.scores)


class _Deal:
    def __init__(self, rules: Rules, number: int, was: DealRecord, names: Names) -> None:
        game = Game.begin(replace(rules, head_start=was.scores), was.dealer)
        self._head = Node(0, None, replace(game, deal=replace(game.deal, number=number)))
        self._number, self._was, self._names = number, was, names
        self._now, self._story = replace(was, play=(), counts=()), list[str]()
        self._first: Card | None = None
        """The first card of a throw, until the second is chosen."""
        self._chosen: DealRecord | None = None
        """The deal as far as the player's last choice."""

    @property
    def _game(self) -> Game:
        return self._head.game

    @property
    def _is_over(self) -> bool:
        return bool(self._game.winners) or self._game.deal.number != self._number

    def set_up(self, laid: int) -> None:
        self._throw(self._was.throws[PLAYER])
        for each in self._was.play[:laid]:
            assert isinstance(each.card, Card)
            self._go_on(board_lays=False)
            self._lay(each.card)

    def play(self, choices: list[Card]) -> None:
        if not self._game.deal.thrown:
            if len(choices) < 2:
                self._first = choices[0] if choices else None
                return
            self._throw(choices[:2])
            choices, self._chosen, self._story = choices[2:], self._now, []
        self._go_on()
        for card in choices:
            if self._is_over or card not in dealing.playable(self._game, PLAYER):
                raise ValueError(f"{card} cannot be laid now.")
            self._story = []
            self._lay(card)
            self._chosen = self._now
            self._go_on()

    def shown(self, real_end: tuple[int, int]) -> Trial:
        game, laying = self._game, None if self._is_over else self._game.deal.laying
        hand = () if self._is_over else tuple(it for it in dealing.held(game, PLAYER) if it != self._first)
        if self._is_over:
            ask = _("This time the deal ends at {now}. In the game it ended at {then}.")
            ask = ask.format(now="{}–{}".format(*game.scores), then="{}–{}".format(*real_end))
        elif laying:
            ask = _("Lay a card")
        else:
            ask = _("Throw one more card") if self._first else _("Throw two cards")
        fault = self._chosen and review_last_choice(
            Record((self._chosen,), real_end, game.rules.goal), PLAYER
        )
        pile = self._now.play[-len(laying.pile) :] if laying and laying.pile else ()
        return Trial(
            game.scores,
            ask,
            codes(hand),
            codes(dealing.playable(game, PLAYER) if laying else hand),
            str(self._was.starter) if laying or self._is_over else None,
            codes(tuple(each.card for each in pile)),
            laying.count if laying else None,
            self._story if self._chosen else [],
            shown(fault, self._number) if fault else None,
            self._chosen is not None,
        )

    def _go_on(self, board_lays: bool = True) -> None:
        """Make each move that is no choice of the player's. The board counts for both."""
        while not self._is_over:
            game, turn = self._game, self._game.deal.turn
            if game.deal.call or turn is None:
                self._enter(moves.move(self._head))
            elif not dealing.playable(game, turn):
                self._enter(Go())
            elif turn == BOARD and board_lays:
                move = moves.move(self._head)
                assert isinstance(move, Lay)
                self._lay(next(card for card in dealing.playable(game, BOARD) if card.rank == move.rank))
            else:
                return

    def _throw(self, cards: Sequence[object]) -> None:
        """The board throws as it did, so that the player's choice is all that differs."""
        throws = tuple(card for card in self._was.dealt[PLAYER] if card in cards), self._was.throws[BOARD]
        places = (sorted(map(hand.index, own)) for hand, own in zip(self._was.dealt, throws, strict=True))
        self._now = replace(self._now, throws=throws)
        self._enter(Throw(tuple((low, high) for low, high in places)))

    def _lay(self, card: Card) -> None:
        first, second = self._game.scores
        laid = Laid(self._game.deal.turn or 0, card, (first, second))
        self._now = replace(self._now, play=(*self._now.play, laid))
        self._enter(Lay(card.rank, card.suit))

    def _enter(self, entry: Entry) -> None:
        head = self._head
        self._head = Node(head.number + 1, entry, head.game.apply(entry), head, head)
        self._story.append(written(describe(self._head), self._names))
