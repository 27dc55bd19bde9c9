"""The screens of a game against the board: the player's turns, and the board's own."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.cards import judge
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.claims.points import TakesPoints
from pegboard.games.cribbage.claims.verdict import verdict_on
from pegboard.games.cribbage.opponent import dealing, moves
from pegboard.games.cribbage.opponent.dealing import BOARD, PLAYER, Hand
from pegboard.games.cribbage.play.card_by_card import rank_keys, say_go
from pegboard.games.cribbage.play.show import let_the_board_count
from pegboard.games.cribbage.words.entries import describe, faces, just_scored, news_under_a_hand, standings
from pegboard.table.prompts.prompt import (
    Commit,
    Context,
    Notice,
    Outcome,
    Prompt,
    Refused,
    Stay,
    refuse_stray,
)
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.scene import Cards, Count, Hint, Scene, Touch, go_on, offer
from pegboard.table.screen.text import Text
from pegboard.table.state.for_programs import State
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK, Card
from pegboard_engine.cribbage.deal import Call
from pegboard_engine.cribbage.entries import Go, Lay
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.play import count_of


def prompt_for(game: Game) -> Prompt[Game]:
    deal = game.deal
    if not deal.thrown:
        return Throwing()
    if deal.turn != PLAYER:
        return BoardsTurn()
    return Claiming(deal.call) if deal.call else Laying()


def add_to_state(game: Game, state: State) -> None:
    """The player's cards. The board's own are never in the state."""
    state.hand = tuple(map(str, dealing.held(game, PLAYER)))
    if not game.deal.thrown:
        state.phase, state.turn = "throw", PLAYER + 1


class CardTable(Struct):
    """What the page lays out besides the scene. The board's own cards are only counted."""

    theirs: int
    crib: int
    own_crib: bool
    laid: list[str]


def card_table(head: Node[Game]) -> CardTable:
    game, deal = head.game, head.game.deal
    laid = moves.face_up(head) if deal.laying else []
    crib = sum(map(len, deal.thrown))
    return CardTable(len(dealing.held(game, BOARD)), crib, deal.dealer == PLAYER, [*map(str, laid)])


def _cards(game: Game, hand: Hand, playable: Iterable[bool] = (), *, held: bool = True) -> Cards:
    cut = dealing.dealt(game).starter
    starter = Face(cut.rank, cut.suit) if game.deal.laying else None
    return Cards(tuple(Face(card.rank, card.suit) for card in hand), starter, held, tuple(playable))


def _meant(rank: int, suit: str | None, hand: Hand) -> Hand:
    """The cards that a key could stand for. One tapped on the page comes with its suit."""
    if same := tuple(card for card in hand if card.rank == rank and suit in (None, card.suit)):
        return same
    advice = _("Key one of your own cards. 1 is the ace, and 0 the ten.")
    raise Refused(_("No {card}"), advice, card=Face(rank, suit))


class Throwing(Prompt[Game]):
    first: Card | None = None
    cursor: int | None = None
    """CHECK moves it along the cards, to choose between two of a rank."""

    def left(self, game: Game) -> Hand:
        return tuple(card for card in dealing.held(game, PLAYER) if card != self.first)

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        left = self.left(context.game)
        if key is Key.CHECK:
            moved = replace(self, cursor=0 if self.cursor is None else (self.cursor + 1) % len(left))
            return moved if self.cursor is None else Stay(moved)
        if key is Key.OK and self.cursor is not None:
            card = left[self.cursor]
        elif key.rank is None:
            raise refuse_stray(key, _("Key two of your cards by rank. They go to the crib."))
        else:
            card = min(_meant(key.rank, context.suit, left), key=lambda card: _worth_keeping(card, left))
        return Commit(moves.throw(context.game, (self.first, card))) if self.first else Throwing(card)

    def scene(self, context: Context[Game]) -> Scene:
        game, left = context.game, self.left(context.game)
        theirs = Hint(_("To the board's crib"), sentence=_("To my crib"))
        crib = Hint(_("To your crib")) if game.deal.dealer == PLAYER else theirs
        twins = len({card.rank for card in left}) < len(left)
        hints = crib, offer(Key.CHECK, _("choose by suit")) if twins else rank_keys()
        if self.cursor is not None:
            hints = offer(Key.CHECK, _("next")), offer(Key.OK, _("throw it"))
        cards = _cards(game, left, [True] * len(left))
        return Scene(
            standings=standings(game),
            cards=replace(cards, cursor=self.cursor),
            news=describe(context.head),
            ask=_("Throw one more card") if self.first else _("Throw two cards"),
            hints=hints,
        )


def _worth_keeping(card: Card, hand: Hand) -> int:
    """Of two of a rank, keep the one that could make a flush, or the jack likelier to make nobs."""
    suited = sum(other.suit == card.suit for other in hand)
    return -suited if card.rank == JACK and suited < 4 else suited


def _play_scene(head: Node[Game], ask: str, playable: Iterable[bool] = ()) -> Scene:
    game = head.game
    cards = _cards(game, dealing.held(game, PLAYER), playable)
    scene = Scene(standings=standings(game), count=_count(head), cards=cards, ask=ask)
    return replace(scene, news=describe(head), urgent=just_scored(game))


def _count(head: Node[Game]) -> Count | None:
    """A count that has just ended stays in sight, or the board's last card would never be seen."""
    now, before = head.game.deal.laying, head.back(1).game.deal.laying
    # Before the starter is turned, and after the last card, there is no total.
    total = now.count if now and not head.game.deal.call else None
    if now and now.pile:
        return Count(faces(now.pile), total)
    ended = before.pile + ((head.entry.rank,) if isinstance(head.entry, Lay) else ()) if before else ()
    return Count(faces(ended), total, bool(ended)) if ended or total is not None else None


class Laying(Prompt[Game]):
    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.GO:
            if dealing.playable(context.game, PLAYER):
                raise Refused(_("No go yet"), _("You hold a card that fits. Key it."))
            return Commit(Go())
        if key.rank is None:
            raise refuse_stray(key, _("Key each card as it is laid. The board does the pegging."))
        card = _meant(key.rank, context.suit, dealing.held(context.game, PLAYER))[0]
        return Commit(Lay(card.rank, card.suit))

    def scene(self, context: Context[Game]) -> Scene:
        playable, held = dealing.playable(context.game, PLAYER), dealing.held(context.game, PLAYER)
        scene = _play_scene(context.head, "", (card in playable for card in held))
        if not playable:
            return replace(scene, hints=(say_go(),))
        return replace(scene, ask=_("Your turn: key a card"), touch=Touch(None, _("Your turn: lay a card")))


class BoardsTurn(Prompt[Game]):
    pause: ClassVar[float | None] = 1.3

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is not Key.OK:
            raise Refused(_("My turn"), _("One moment. OK hurries me."))
        return Commit(moves.move(context.head))

    def scene(self, context: Context[Game]) -> Scene:
        return replace(_play_scene(context.head, _("My turn…")), touch=Touch(None, _("The board's turn…")))


class LastCard(Notice[Game]):
    """The board's last card, with the pile that it scores for."""

    node: Node[Game]

    @property
    def cue(self) -> Cue:
        return Cue.WIN if self.node.game.winners else Cue.PEG

    def scenes(self) -> list[Scene]:
        game, pile = self.node.game, _count(self.node)
        cards = pile.cards if pile and pile.cards else faces([game.deal.starter or 0])
        count = Count(cards, count_of(card.rank for card in cards) if pile and pile.cards else None)
        return [Scene(standings=standings(game), count=count, lines=(describe(self.node),), hints=(go_on(),))]

    def aloud(self, page: int, everything: bool) -> list[Text]:
        """The card is said with the entry."""
        return [describe(self.node)]


class Claiming(TakesPoints):
    call: Call

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        game = context.game
        if key.digit is not None:
            return self.with_digit(key)
        if key is Key.CHECK and not self.typed and (verdict := verdict_on(context.head)):
            return verdict
        if key is Key.P1 and not self.keyed and game.rules.missed != "given":
            return self.with_press()
        if key is not Key.P1 and not (key is Key.OK and self.typed):
            raise Refused(_("How many?"), _("Key your points first, then your button."))
        if self.claimed is not None:
            game.check_total(self.call.part, self.claimed)
        return judge(Draft(context.head, moves.claim(game, self.call, self.claimed)))

    def scene(self, context: Context[Game]) -> Scene:
        game = context.game
        board_counts = game.rules.missed == "given" and not self.typed
        is_crib = self.call.part == "crib"
        return Scene(
            standings=standings(game),
            cards=_cards(game, dealing.counted(game, PLAYER, self.call.part), held=False),
            news=news_under_a_hand(context.head),
            urgent=just_scored(game),
            ask=_("Your crib?") if is_crib else _("Your hand?"),
            typed=self.typed,
            hints=(let_the_board_count(PLAYER) if board_counts else self.how(),),
            touch=Touch("total", _("Points in your crib?") if is_crib else _("Points in your hand?")),
        )
