"""A trial start, so that an import never keeps data with which the board could not start."""

import contextlib
from collections.abc import Callable, Mapping

from pegboard.common.ports import NoMachine
from pegboard.common.records import SavedGame
from pegboard.display.screen import render
from pegboard.display.track import TrackShow
from pegboard.games.registry import GAMES
from pegboard.settings.change import SettingsError, changed, flattened
from pegboard.settings.schema import Settings
from pegboard.table.table import Table
from pegboard.table.view import page


def with_choices(settings: Settings, choices: Mapping[str, object], had: Mapping[str, object]) -> Settings:
    """The settings with the choices that an import brought. One that does not fit is left out."""
    choices = {name: value for name, value in choices.items() if name not in had or had[name] != value}
    with contextlib.suppress(SettingsError):
        return changed(settings, choices)
    for name, value in choices.items():
        with contextlib.suppress(SettingsError):
            settings = changed(settings, {name: value})
    return settings


def rehearsal(
    settings: Settings, had: Mapping[str, object]
) -> Callable[[SavedGame | None, dict[str, object]], Mapping[str, object]]:
    """A trial start for an import. `had` is what the board had chosen before it."""

    def rehearse(saved: SavedGame | None, choices: dict[str, object]) -> Mapping[str, object]:
        start_once(then := with_choices(settings, choices, had), saved)
        return flattened(then)

    return rehearse


def start_once(settings: Settings, saved: SavedGame | None) -> None:
    """Set up the table and draw it, with no devices and no disk. Raises whatever a real start would."""
    view = Table(GAMES, settings, saved, NoMachine(), list, str).view
    render(view.scene, view.context.names, settings.display.large_print)
    TrackShow().aim(view.track(), settings.leds, 0.0)
    page.details(view)
    page.panels(view)
