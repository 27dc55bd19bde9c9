"""What the table needs of a game, as one small interface for each job. See `store/game_type.py` too."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple

from pegboard.common.value import Value
from pegboard.table.cards_in_view import Watching
from pegboard.table.prompts.lists import Item
from pegboard.table.prompts.options import Changes, Option
from pegboard.table.prompts.prompt import Context, Notice, Prompt, Refused
from pegboard.table.screen.scene import Scene
from pegboard.table.screen.text import Text
from pegboard.table.screen.track import Track
from pegboard.table.state.codec import Codec
from pegboard.table.state.for_programs import Panels, State
from pegboard.table.state.session import Node
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.game import G, Game, R, Rules


class RuleChoices(Value, Generic[R]):
    """Choosing a game's rules."""

    summary: Callable[[R], tuple[Text, ...]]
    """The start screen's two or three lines about them."""
    options: Callable[[R], list[Option]]
    """Every rule, the most needed first. The first is the number of players."""
    players: Callable[[R], Option]
    """That first rule alone, which the start screen's arrows change."""
    start_option: Callable[[R], Option]
    """The rule that CHECK changes on the start screen."""
    with_dependents: Callable[[R, Changes], Changes] = lambda rules, changes: changes
    """The changes, and any that other rules need so as to go with them."""
    sets: Callable[[], Mapping[str, tuple[str, Changes]]] = dict
    """Named sets of rules to start from: each one's label, and what it changes from the defaults."""
    same_match: Callable[[R, R], bool] = lambda last, following: True
    """Whether a game with the second rules carries on the match of one with the first."""
    kept_by_sets: tuple[str, ...] = ("players",)
    """The rules that say who is playing and how, which a named set leaves alone."""
    first_deal: Callable[[R], str | None] = lambda rules: None
    """How the first dealer is chosen, if not by a cut."""


class MenuItems(NamedTuple, Generic[G]):
    """A game's own items of the main menu."""

    entries: Item[G] | None = None
    deal: Item[G] | None = None
    checking: Item[G] | None = None
    coach: Item[G] | None = None


class Controls(Value, Generic[G]):
    """Playing a game."""

    prompt: Callable[[G], Prompt[G]]
    """What the board asks for between entries."""
    refusal: Callable[[IllegalEntry], Refused]
    check: Callable[[Node[G]], Prompt[G] | Notice[G]]
    """What CHECK does on the win screen."""
    verdict: Callable[[Node[G]], Notice[G] | None] = lambda node: None
    """What shows once this entry is made."""
    menu: Callable[[Context[G]], MenuItems[G]] = lambda context: MenuItems()
    next_dealer: Callable[[G], int | None] = lambda last: None
    """Who should deal the game after this one."""
    chooses: Callable[[Node[G]], tuple[Changes, Changes]] = lambda node: ({}, {})
    """The settings that an entry changes for later games: their values before it, and after it."""
    watching: Watching[G] | None = None
    """Playing by the cards that a camera sees."""
    joins_last: Callable[[Node[G]], bool] = lambda node: False
    """Whether one UNDO should take back this entry together with the one before it."""


class Presenter(Value, Generic[G]):
    """Showing a game."""

    describe: Callable[[Node[G]], Text]
    """An entry, in one line."""
    noun: Callable[[Node[G]], Text]
    """An entry, as what follows "Took back"."""
    result: Callable[[G], Scene]
    """The win screen. The table adds the winner's name and the way on."""
    track: Callable[[G], Track]
    state: Callable[[G], State]
    """With the `phase`, `dealer`, `turn` and whatever else only the game knows."""
    panels: Callable[[Context[G]], Panels] = lambda context: Panels()
    stage: Callable[[G], Text] = lambda game: ""
    """The deal or the round, by its number."""
    announce: Callable[[Node[G], bool], list[Text] | None] = lambda node, everything: None
    """What to say of an entry, if not its one line. The flag is whether everything is spoken."""


class GameType(Value, Generic[G, R]):
    title: Callable[[], str]
    codec: Codec[G, R]
    choices: RuleChoices[R]
    controls: Controls[G]
    presenter: Presenter[G]


Games = Mapping[str, GameType[Game, Rules]]
"""By name. The table hands each only the games and rules that it made itself."""
