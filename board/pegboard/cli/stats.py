"""`pegboard stats`: who beats whom, and how each player counts."""

from collections.abc import Iterator
from textwrap import fill

import click
from rich.text import Text

from pegboard.cli.options import Setup, json_option, with_setup
from pegboard.cli.reports import console, report, table
from pegboard.common.i18n import _, ngettext
from pegboard.games.registry import REPORTS
from pegboard.store.game_type import reports_on
from pegboard.store.games import NEWEST
from pegboard.store.labels import local_time
from pegboard.store.stats.evenings import Evening
from pegboard.store.stats.tables import Section, standings
from pegboard.store.totals import AGAINST_BOARD, HeadToHead, Statistics, statistics, statistics_as_json

_MAX_HEAD_TO_HEADS = 10
_MAX_EVENINGS = 2
_COLUMNS = 80


@click.command()
@json_option
@with_setup
def stats(setup: Setup, as_json: bool) -> None:
    """Show the statistics of past games: tallies, evenings, streaks, mean hands, points missed, bids made.

    \b
    Examples:
      pegboard stats
      pegboard stats --set language=fr
      pegboard stats --json
    """
    report(setup, as_json, lambda db: statistics(db, REPORTS, study=NEWEST), statistics_as_json, _show)


def _show(found: dict[str, Statistics]) -> None:
    out = console()
    played = {game: own for game, own in found.items() if own.head_to_head}
    if not played:
        out.print(_("There is nothing to count yet. Play a game to its end, and it will be here."))
    for index, (game, own) in enumerate(played.items()):
        title = ngettext("{title}: {count} game", "{title}: {count} games", own.games)
        title = title.format(title=own.title, count=own.games)
        out.print("\n" * bool(index) + f"{title}\n{'=' * len(title)}", style="bold")
        out.print("\n" + _("Head to head"), style="bold cyan")
        out.print(Text("\n").join(_head_to_head(own.head_to_head)))
        evenings = map(_evening, own.evenings[:_MAX_EVENINGS])
        for heading, headers, rows, left in (
            *evenings,
            *reports_on(game.removesuffix(AGAINST_BOARD), REPORTS).sections(own.players),
        ):
            if rows:
                out.print("\n" + heading, style="bold cyan")
                out.print(table(headers, rows, left))


def _head_to_head(meetings: list[HeadToHead]) -> Iterator[Text]:
    for meeting in meetings[:_MAX_HEAD_TO_HEADS]:
        yield Text(", ".join(f"{side.label} {side.total}" for side in meeting.sides))
        if any(side.earlier for side in meeting.sides):
            earlier = ", ".join(f"{side.label} {side.earlier}" for side in meeting.sides)
            yield Text("  " + _("Before this board: {tally}").format(tally=earlier), "dim")
        if meeting.luck:
            yield Text(fill(meeting.luck.text, _COLUMNS, initial_indent="  ", subsequent_indent="  "), "dim")
        for side in meeting.sides:
            if (count := side.record.streak) > 1:
                streak = ngettext("{name} won the last game.", "{name} won the last {count} games.", count)
                yield Text("  " + streak.format(name=side.label, count=count), "dim")
    if (count := len(meetings) - _MAX_HEAD_TO_HEADS) > 0:
        more = ngettext("{count} more is in --json.", "{count} more are in --json.", count)
        yield Text(more.format(count=count), "dim")


def _evening(evening: Evening) -> Section:
    return standings(
        _("An evening: {date}").format(date=local_time(evening.began, "%Y-%m-%d")), evening.players
    )
