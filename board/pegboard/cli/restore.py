"""`pegboard import`: a backup, a backup folder, or a spreadsheet of games from before the board."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from pegboard.cli.options import PATH, Setup, echo_json, json_option, with_setup
from pegboard.cli.progress import progress
from pegboard.common import records
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, ngettext, speaking
from pegboard.games.registry import REPORTS
from pegboard.games.rehearsal import rehearsal
from pegboard.service.config import load_settings
from pegboard.service.differences import in_words
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.store.reader import read_choices, reading
from pegboard.store.transfer import dates
from pegboard.store.transfer.folder import back_up
from pegboard.store.transfer.opening import open_source
from pegboard.store.transfer.restore import Choice, Imported, as_usual, preview, restore

_MAX_NAMED = 20
_PREFERRING: dict[str | None, Choice] = {
    None: as_usual,
    "board": lambda difference: difference.taken and difference.kind == "tally" and difference.here is None,
    "backup": lambda _difference: True,
}


@click.command("import")
@click.argument("file", type=PATH)
@click.option("--dry-run", is_flag=True, help="Show all that it would change, and change nothing.")
@click.option(
    "--prefer",
    type=click.Choice(["board", "backup"], case_sensitive=False),
    help="Whose tallies, names, strikes and settings stand where the two differ.",
)
@click.option(
    "--dates",
    "order",
    type=click.Choice(dates.ORDERS, case_sensitive=False),
    help="The order of day, month and year in a table's dates, where they can be read two ways.",
)
@json_option
@with_setup
def import_(
    setup: Setup, file: Path, dry_run: bool, prefer: str | None, order: dates.Order | None, as_json: bool
) -> None:
    """Add the games of a backup, a backup folder or a CSV table. No game is removed, or added twice.

    The board must be stopped, except for --dry-run. Damaged games and wrong rows are left out and named, and
    the exit code is then 2. In a terminal it asks before it changes a tally, a name or a setting.

    \b
    Examples:
      pegboard import pegboard.json
      pegboard import /media/pegboard/stick --dry-run
      pegboard import our-games.csv --dates dmy
      sudo systemctl stop pegboard; sudo pegboard import pegboard.json; sudo systemctl start pegboard
    """
    settings, choices = setup.settings(), read_choices(setup.folder)
    rehearse, choose = rehearsal(load_settings(setup.config, chosen=choices), choices), _PREFERRING[prefer]
    asks = prefer is None and not as_json and bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    with speaking("en" if as_json else settings.language), open_source(file, order) as source:
        if dry_run or (asks and source.is_backup):
            with (
                progress(_("Reading the file…"), lambda: source.share),
                reading(setup.folder, whole=True) as db,
            ):
                report = preview(db, source, REPORTS, rehearse, choose)
            if report.differences and not dry_run:
                choose = _asked(report, settings)
        if not dry_run:
            source.share = 0
            adding = progress(_("Adding the games…"), lambda: source.share)
            with adding, Journal.open(setup.folder, REPORTS, must_save=True) as journal:
                back_up(journal, settings.backup.folder, stick=False)
                report = restore(journal, source, rehearse, choose)
            settings = setup.settings(journal.choices())
    with speaking(settings.language):
        if as_json:
            echo_json(records.as_json(report))
        else:
            click.echo("\n".join(_sentences(report, settings, dry_run)))
    if faults := [part for part in report.left_out if part.damage]:
        more = f", and {len(faults) - 1} more" if len(faults) > 1 else ""
        done = "Nothing was imported" if dry_run else "All that is sound in it was imported"
        if source.is_backup:
            raise PegboardError(
                f"{file} is a broken export: {faults[0]}{more}. {done}. Import another backup for the rest."
            )
        raise PegboardError(f"{file}, {faults[0]}{more}. {done}. Put it right, and import the file again.")


def _asked(report: Imported, settings: Settings) -> Choice:
    """Show what is to change besides the games, and ask whose tallies are to stand."""
    answers = {}
    click.echo("\n".join(_sentences(report, settings, dry_run=True)))
    for difference in report.differences:
        if difference.here and not difference.taken and difference.kind == "tally":
            what, _here, there = in_words(difference, settings)
            question = _("{what}: take the backup's {there}?").format(what=what, there=there)
            answers[difference.key] = click.confirm(question)
    click.confirm(_("Go on?"), default=True, abort=True)
    return lambda difference: answers.get(difference.key, difference.taken)


def _sentences(report: Imported, settings: Settings, dry_run: bool) -> Iterable[str]:
    if dry_run:
        yield _("Nothing has been changed yet. An import would end with this:")
    yield ngettext("Added {count} game.", "Added {count} games.", report.added).format(count=report.added)
    if count := report.updated:
        said = ngettext("Brought {count} game up to date.", "Brought {count} games up to date.", count)
        yield said.format(count=count)
    if count := report.mended:
        said = ngettext("Made {count} damaged game whole.", "Made {count} damaged games whole.", count)
        yield said.format(count=count)
    if count := report.unchanged:
        said = ngettext("{count} game was here already.", "{count} games were here already.", count)
        yield said.format(count=count)
    if report.resumed:
        yield _("The game in progress will be there when the board starts.")
    if report.left_unfinished:
        yield _("The file's game in progress is stored, but the board keeps to its own latest game.")
    if report.players:
        yield _("New players: {names}").format(names=", ".join(report.players))
    for difference in report.differences:
        what, *values = in_words(difference, settings)
        here, there = (f'"{value}"' if " " in value else value for value in values)
        if difference.taken:
            yield _("{what}: changed from {here} to {there}.").format(what=what, here=here, there=there)
        else:
            yield _("{what}: kept {here}. The backup has {there}.").format(what=what, here=here, there=there)
    if not all(difference.taken for difference in report.differences):
        yield _("To take the backup's instead, add {option}.").format(option="--prefer backup")
    for part in report.left_out[:_MAX_NAMED]:
        row = _("Row {number}: {reason}").format(number=part.game, reason=part.reason)
        yield _("Left out: {part}").format(part=row if part.kind == "row" else part)
    if (count := len(report.left_out) - _MAX_NAMED) > 0:
        yield ngettext("{count} more is in --json.", "{count} more are in --json.", count).format(count=count)
