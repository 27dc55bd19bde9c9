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
    """Replay a deal from its throw, or from after `laid` cards, with the player's new `choices` of card.

    Raises ValueError if any of that does not fit the game.
    """
    rules = rules_of(start)
    record, numbers = record_of(rules, line) if rules and rules.against_board else (None, [])
    if not (rules and record and number in numbers and record.deals[numbers.index(number)].throws[0]):
        raise ValueError("It is no deal against the board.")
    was, *later = record.deals[numbers.index(number) :]
    game = Game.begin(replace(rules, head_start=was.scores), was.dealer)
    game = replace(game, deal=replace(game.deal, number=number))
    own = {str(card): card for card in dealing.held(game, PLAYER)}
    if not own.keys() >= set(choices) or len(set(choices)) < len(choices):
        raise ValueError("Those are not the player's cards.")
    if laid is not None and not 0 <= laid < len(was.play):
        raise ValueError("The play did not get that far.")
    head, chosen = _replayed(Node(0, None, game), was, laid, [own[code] for code in choices])

    game, over, real_end = head.game, _is_over(head), later[0].scores if later else record.scores
    laying = None if over else game.deal.laying
    hand = [] if over else [card for card in dealing.held(game, PLAYER) if str(card) not in choices]
    ask = _("Lay a card") if laying else _("Throw one more card") if choices else _("Throw two cards")
    if over:
        ask = _("This time the deal ends at {now}. In the game it ended at {then}.")
    fault = chosen and review_last_choice(Record((_record(chosen, was),), real_end, rules.goal), PLAYER)
    names = Names(spoken(), start.names, False, True)
    since = [node for node in head.in_force() if chosen and node.number >= chosen.number]
    return Trial(
        game.scores,
        ask.format(now="{}–{}".format(*game.scores), then="{}–{}".format(*real_end)),
        codes(hand),
        codes(dealing.playable(game, PLAYER) if laying else hand),
        str(was.starter) if laying or over else None,
        codes(moves.face_up(head)[-len(laying.pile) :] if laying and laying.pile else ()),
        laying.count if laying else None,
        [written(describe(node), names) for node in reversed(since) if not isinstance(node.entry, Throw)],
        shown(fault, number) if fault else None,
        chosen is not None,
    )


def _replayed(
    head: Node[Game], was: DealRecord, laid: int | None, cards: list[Card]
) -> tuple[Node[Game], Node[Game] | None]:
    """The deal when the player has next to choose, and as it stood at their last choice."""
    if laid is None and len(cards) < 2:
        return head, None
    thrown, cards = (cards[:2], cards[2:]) if laid is None else (was.throws[PLAYER], cards)
    # The board throws as it did, so that the player's choice is all that differs.
    head = _enter(head, moves.throw_of(head.game, thrown, was.throws[BOARD]))
    chosen = head if laid is None else None
    for each in was.play[: laid or 0]:
        assert isinstance(each.card, Card)
        head = _enter(_gone_on(head, board_lays=False), Lay(each.card.rank, each.card.suit))
    for card in cards:
        head = _gone_on(head)
        if _is_over(head) or card not in dealing.playable(head.game, PLAYER):
            raise ValueError(f"{card} cannot be laid now.")
        head = chosen = _enter(head, Lay(card.rank, card.suit))
    return _gone_on(head), chosen


def _gone_on(head: Node[Game], board_lays: bool = True) -> Node[Game]:
    """Make each move that is no choice of the player's. The board counts for both."""
    while not _is_over(head):
        turn = None if head.game.deal.call else head.game.deal.turn
        if turn is not None and not dealing.playable(head.game, turn):
            head = _enter(head, Go())
        elif turn is None or (turn == BOARD and board_lays):
            head = _enter(head, moves.move(head))
        else:
            break
    return head


def _is_over(head: Node[Game]) -> bool:
    return bool(head.game.winners or head.game.last)


def _enter(head: Node[Game], entry: Entry) -> Node[Game]:
    return Node(head.number + 1, entry, head.game.apply(entry), head, head)


def _record(head: Node[Game], was: DealRecord) -> DealRecord:
    """The deal so far, for the expert to judge."""
    before = [node.back(1).game for node in head.in_force() if isinstance(node.entry, Lay)]
    play = tuple(
        Laid(game.deal.turn or 0, card, (game.scores[0], game.scores[1]))
        for game, card in zip(reversed(before), moves.face_up(head), strict=True)
    )
    return replace(was, throws=(dealing.thrown(head.game, PLAYER), was.throws[BOARD]), play=play, counts=())
