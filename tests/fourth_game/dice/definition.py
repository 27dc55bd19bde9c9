from msgspec import Struct

from pegboard.common.entry_data import Count, EntryData, Schema
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.definition import Definition
from pegboard.store.game_type import Reports
from pegboard.table.game_type import Controls, Presenter, RuleChoices
from pegboard.table.prompts.entry_words import describe_common, noun_common
from pegboard.table.prompts.options import Option, number_option
from pegboard.table.prompts.prompt import Commit, Context, Outcome, Prompt, Refused, refuse_stray
from pegboard.table.screen.scene import Scene, Standing
from pegboard.table.screen.text import Text, message, player
from pegboard.table.screen.track import Runner, Track
from pegboard.table.state.codec import Codec
from pegboard.table.state.for_programs import State
from pegboard.table.state.session import Node
from pegboard_engine.entries import Entry
from tests.fourth_game.rules import Game, Rules, Throw


class ThrowData(EntryData):
    kind = "throw"
    spots: Count


def encode(entry: Entry, before: Game) -> EntryData:
    assert isinstance(entry, Throw)
    return ThrowData(entry.spots)


def decode(data: EntryData) -> Entry:
    assert isinstance(data, ThrowData)
    return Throw(data.spots)


class Throwing(Prompt[Game]):
    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key.digit is None:
            raise refuse_stray(key, "Key what you threw.")
        return Commit(Throw(key.digit))

    def scene(self, context: Context[Game]) -> Scene:
        return replace(scores(context.game), ask=message("{name} throws", name=player(context.game.turn)))


def scores(game: Game) -> Scene:
    return Scene(standings=tuple(Standing(player(seat), score) for seat, score in enumerate(game.scores)))


def options(rules: Rules) -> list[Option]:
    players = number_option("dice.players", "Players", rules.players, (2, 3))
    return [players, number_option("dice.goal", "Goal", rules.goal, (10, 30))]


def check(node: Node[Game]) -> Prompt[Game]:
    raise Refused("No claim", "A throw cannot be checked.")


def describe(node: Node[Game]) -> Text:
    return f"A throw of {node.entry.spots}" if isinstance(node.entry, Throw) else describe_common(node)


def track(game: Game) -> Track:
    return Track(tuple(Runner(seat, seat, max(score, 0)) for seat, score in enumerate(game.scores)))


def state(game: Game) -> State:
    return State(phase="throws", dealer=None, turn=game.turn + 1)


SCHEMA = Schema(ThrowData)
DICE = Definition(
    lambda: "Dice",
    Codec("dice", Rules, Game.begin, SCHEMA, encode, decode),
    RuleChoices(
        lambda rules: (f"{rules.players} players", f"To {rules.goal}"),
        options,
        lambda rules: options(rules)[0],
        lambda rules: options(rules)[1],
    ),
    Controls(lambda game: Throwing(), lambda error: Refused("Not a throw", "Key 1 to 6."), check),
    Presenter(describe, noun_common, scores, track, state),
    Reports(lambda: "Dice", SCHEMA, lambda totals: Struct()),
)
