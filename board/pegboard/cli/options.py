"""The options that several commands share."""

import functools
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import speaking
from pegboard.common.paths import default_data
from pegboard.service.config import load_settings
from pegboard.settings.schema import Settings
from pegboard.store.database import FILE
from pegboard.store.reader import read_choices
from pegboard.store.second_copy import COPY, LATEST


class _Named(click.Path):
    """An empty name, as an unset shell variable gives, would otherwise mean the current folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the name is empty.", param, ctx)
        return super().convert(value, param, ctx)


PATH = _Named(path_type=Path, readable=False)


def check_output(path: Path, flag: str, *inputs: Path | None) -> None:
    """Refuse to write over the games, or over a file that is being read."""
    if path.resolve().name.startswith(FILE):
        raise PegboardError(f"{path} is the name of the board's own database: give {flag} another.")
    if path.resolve().name in (COPY, LATEST):
        raise PegboardError(f"{path} is the name of the board's second copy: give {flag} another.")
    if path.resolve() in [source.resolve() for source in inputs if source]:
        raise PegboardError(f"{path} is being read, and would be lost: give {flag} another name.")


class Setup(NamedTuple):
    """What `--config`, `--set` and `--data` said."""

    config: Path | None
    flags: tuple[str, ...]
    data: Path | None

    @property
    def folder(self) -> Path:
        """Where the games are."""
        return self.data or default_data()

    def folder_to_read(self) -> Path:
        """The folder, with a warning if `--data` names one that does not exist, which is likely a slip."""
        if self.data and not os.path.lexists(self.data):
            click.echo(f"pegboard: There is no folder {self.data}, so there are no games.", err=True)
        return self.folder

    def check(self) -> None:
        """Refuse a bad file or flag now, before a folder for games is made."""
        self.settings({})

    def settings(self, chosen: Mapping[str, Any] | None = None) -> Settings:
        """The settings in force. Pass the board's own choices if its journal is already open."""
        return load_settings(self.config, self.flags, read_choices(self.folder) if chosen is None else chosen)


def with_setup(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command `--config`, `--set` and `--data`, as its argument `setup`."""

    @click.option("--config", type=PATH, metavar="FILE", help="Read the settings from this TOML file.")
    @click.option("--set", "flags", multiple=True, metavar="NAME=VALUE", help="Change a setting. Repeatable.")
    @click.option("--data", type=PATH, metavar="DIR", help="The folder that holds the games.")
    @functools.wraps(command)
    def with_options(config: Path | None, flags: tuple[str, ...], data: Path | None, **others: Any) -> Any:
        return command(setup=Setup(config, flags, data), **others)

    return with_options


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program to read.")


def with_settings(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command `--json` and the `settings` in force, and have it speak their language."""

    @json_option
    @with_setup
    @functools.wraps(command)
    def in_language(setup: Setup, **others: Any) -> Any:
        settings = setup.settings()
        with speaking(settings.language):
            return command(settings=settings, **others)

    return in_language


def echo_json(value: object) -> None:
    click.echo(json.dumps(value))
