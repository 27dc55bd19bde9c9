"""The play with the board as referee: the starter, then each card as it is laid."""

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.games.cribbage.claims.check import check
from pegboard.games.cribbage.words.entries import describe, faces, just_scored, names_of, standings
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, refuse_stray
from pegboard.table.screen.scene import Count, Hint, Scene, Touch, offer, pad_tip
from pegboard.table.screen.text import joined, message, player
from pegboard_engine.cribbage.entries import Go, Lay, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.laying import Laying


class Cutting(Prompt[Game]):
    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.CHECK:
            return check(context.head)
        if key.rank is None:
            raise refuse_stray(key, _("Cut the deck, and key the rank of the starter."))
        return Commit(Starter(key.rank, context.suit))

    def scene(self, context: Context[Game]) -> Scene:
        return Scene(
            standings=standings(context.game),
            news=describe(context.head),
            ask=_("Key the starter"),
            touch=Touch("card", _("Pick the starter")),
            hints=(rank_keys(),),
        )


class Playing(Prompt[Game]):
    laying: Laying

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.CHECK:
            return check(context.head)
        if key is Key.GO:
            return Commit(Go())
        if key.rank is None:
            raise refuse_stray(key, _("The board does the pegging. Key each card, or {undo} a wrong one."))
        return Commit(Lay(key.rank, context.suit))

    def scene(self, context: Context[Game]) -> Scene:
        laying = self.laying
        go = (say_go(),) if laying.may_go else ()
        return Scene(
            standings=standings(context.game),
            count=Count(faces(laying.pile), laying.count),
            news=describe(context.head),
            urgent=just_scored(context.game),
            ask=message(_("{name}: key your card"), name=player(laying.turn or 0)),
            touch=Touch("card", message(_("{name}: pick your card"), name=player(laying.turn or 0))),
            hints=(*about_last_card(context.game), *go) or (rank_keys(),),
        )


def rank_keys() -> Hint:
    return pad_tip(_("1 is the ace, 0 the ten"))


def say_go() -> Hint:
    return offer(Key.GO, _("no card fits"))


def about_last_card(game: Game) -> tuple[Hint, ...]:
    """What the line about the last entry has no room for."""
    if game.scored and game.scored.false_go:
        full = _("{name}'s go was false")
        return (Hint(message(f"! {full}", full=full, name=player(game.scored.seat))),)
    return (Hint(joined(names_of(game), ", ")),) if game.scored and len(game.scored.scores) > 1 else ()
