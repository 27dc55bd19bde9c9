"""Carrying out what a prompt, or the cards in view, ask for."""

from collections.abc import Sequence
from typing import assert_never

from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.settings.change import SettingsError
from pegboard.table.flow.keeper import Keeper
from pegboard.table.flow.moment import Moment
from pegboard.table.menu.new_game import objection
from pegboard.table.prompts.prompt import (
    Ask,
    Begin,
    Choose,
    Commit,
    Notice,
    Outcome,
    Prompt,
    Refused,
    Request,
    Return,
    Stay,
    Then,
)
from pegboard_engine.errors import IllegalEntry
from pegboard_engine.game import Game


def answer(keeper: Keeper, key: Key) -> None:
    """Give the key to the prompt."""
    context = replace(keeper.context(), suit=keeper.suit)
    act(keeper, keeper.sight.prompt(keeper.prompt, context).press(key, context))


def act(keeper: Keeper, outcome: Outcome[Game]) -> None:
    match outcome:
        case Prompt():
            keeper.now = keeper.now.asking(outcome)
        case Commit():
            for number, entry in enumerate((*outcome.implied, outcome.entry)):
                commit = Commit(entry, 0 if number else outcome.replaces)
                keeper.commit(keeper.sight.completed(commit, keeper.context()))
        case Stay(prompt):
            keeper.now = keeper.now.stepped_back().asking(prompt)
        case Return(prompt):
            keeper.now = keeper.now.at_choices().stepped_back().asking(prompt)
        case Then(first, keys):
            _act_and_press(keeper, first, keys)
        case Notice():
            keeper.now = Moment(keeper.now.latest, notice=outcome)
        case Begin(dealer):
            keeper.begin(dealer)
        case Choose(changes):
            try:
                keeper.choose(changes)
            except SettingsError as error:
                raise objection(keeper.games, keeper.settings, changes, error) from error
            keeper.now = keeper.now.at_choices()
        case Ask(job):
            for each in job(keeper.host):
                act(keeper, each)
        case Request():
            keeper.now = keeper.now.stepped_back() if outcome is Request.BACK else keeper.now.without_menu()
        case _:
            assert_never(outcome)


def use_sight(keeper: Keeper, *, over_notice: bool = False) -> bool:
    """Let the cards in view act, as a key would. True if they did."""
    if not keeper.follow() or (keeper.now.notice and not over_notice):
        return False
    outcome = keeper.sight.outcome(keeper.prompt)
    if outcome is None or (outcome is Request.LEAVE and not keeper.now.notice):
        return False
    keeper.now, keeper.refused, keeper.redo = keeper.now.uncovered(), None, ()
    act(keeper, outcome)
    keeper.follow()
    if isinstance(outcome, Commit):
        # One look may bring the starter and the first card.
        use_sight(keeper)
    return True


def _act_and_press(keeper: Keeper, first: Outcome[Game], keys: Sequence[Key]) -> None:
    before = dict(vars(keeper))
    try:
        act(keeper, first)
        seen = use_sight(keeper)
        between = keeper.now
        # The keys were not meant for a question about the cards in view, or for the win screen.
        for key in () if seen and keeper.now.trail else keys:
            if keeper.now.in_game:
                answer(keeper, key)
        if between.notice and keeper.now.latest is between.latest:
            keeper.now = replace(keeper.now, notice=between.notice)
    except (IllegalEntry, Refused):
        vars(keeper).update(before)
        raise
