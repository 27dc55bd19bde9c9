"""What the page is told of a view, besides its state."""

from functools import lru_cache
from itertools import islice

from pegboard.common.i18n import speaking
from pegboard.common.value import replace
from pegboard.table.game_type import Presenter
from pegboard.table.menu.board import language_option, voice_options
from pegboard.table.menu.new_game import next_game_options
from pegboard.table.prompts.options import Option
from pegboard.table.screen.as_data import as_data
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import joined, player, written
from pegboard.table.state.for_programs import Details, EntryShown, OptionShown, Panels, SideShown
from pegboard.table.state.session import Node
from pegboard.table.view.view import View
from pegboard_engine.game import Game

MAX_ENTRIES = 200


def scenes(view: View) -> dict[str, object]:
    """What the board shows, and the prompt behind that if it is a verdict, a refusal or the scores."""
    names = view.context.names
    with speaking(names.language):
        return {
            "scene": as_data(view.scene, names),
            "behind": as_data(view.asked, names) if view.covered else None,
            "refused_tap": view.refused and view.refused.in_words(replace(names, by_touch=True)),
            "in_menu": view.prompt.in_menu,
            "warning": written(view.warning or "", names),
        }


def details(view: View) -> Details:
    context, names = view.context, view.context.names
    with speaking(names.language):
        game, game_type = context.game, view.games[context.name]
        sides = [
            SideShown(written(context.side(side), names), context.settings.leds.colours[side], score, seats)
            for side, score in enumerate(game.scores)
            if (seats := [seat for seat, own in enumerate(game.sides, 1) if own == side])
        ]
        entries = [
            EntryShown(_in_list(view.presenter, node, names), node.game.scores)
            for node in islice(context.head.in_force(), MAX_ENTRIES)
        ]
        summary = written(game_type.choices.summary(game.rules)[0], names)
        players = [written(player(seat), names) for seat in range(len(game.sides))]
        by_sight = game_type.controls.watching is not None
        return Details(game_type.title(), summary, sides, entries, players, by_sight)


def options(view: View) -> list[OptionShown]:
    """Every setting that the page may change."""
    settings, names = view.context.settings, view.context.names
    with speaking(names.language):
        offered = language_option(settings), *next_game_options(view.games, settings)
        at_start = view.games[settings.game].choices.start_option(settings.rules[settings.game])
        first = {option.name for option in (*offered[:3], at_start)}
        return [
            *(_shown(option, names, "first" if option.name in first else "rules") for option in offered),
            *(_shown(option, names, "voice") for option in voice_options(settings)),
        ]


def _shown(option: Option, names: Names, group: str) -> OptionShown:
    choices = [
        {
            "value": choice.value,
            "label": written(choice.explained or choice.label, names),
            "warning": written(choice.warning, names),
        }
        for choice in option.choices
    ]
    label = written(option.label, names)
    return OptionShown(option.name, label, option.value, choices, option.from_number is not None, group)


@lru_cache(maxsize=MAX_ENTRIES + 1)
def _in_list(presenter: Presenter[Game], node: Node[Game], names: Names) -> str:
    """The whole list is sent after each key, and all but its newest line is as it was."""
    parts = presenter.stage(node.back(1).game), presenter.describe(node)
    return written(joined(filter(None, parts), " · "), names)


def panels(view: View) -> Panels:
    with speaking(view.context.settings.language):
        return view.presenter.panels(view.context)
