"""`pegboard export`: the backup, and a table for spreadsheets."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from sqlite3 import Connection

import click

from pegboard.cli.options import PATH, Setup, check_output, with_setup
from pegboard.cli.progress import progress
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking
from pegboard.games.registry import REPORTS
from pegboard.store import games
from pegboard.store.database import FILE, size_of
from pegboard.store.reader import reading
from pegboard.store.transfer import taken
from pegboard.store.transfer.export import csv_chunks, json_chunks
from pegboard.store.transfer.opening import backup_in
from pegboard.store.transfer.output import replace_whole
from pegboard.store.transfer.restore import preview
from pegboard.store.transfer.source import ForeignError


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "csv"], case_sensitive=False),
    help="json is the backup, and the default unless FILE ends in .csv. csv is for a spreadsheet.",
)
@click.option("--output", "-o", type=PATH, metavar="FILE", help="Write to FILE, not to standard output.")
@click.option(
    "--force", is_flag=True, help="Replace FILE even if it is a backup with games that this one lacks."
)
@with_setup
def export(setup: Setup, form: str | None, output: Path | None, force: bool) -> None:
    """Write out the games, as a backup or as a table. It works while the board runs.

    \b
    Examples:
      pegboard export --output pegboard.json
      pegboard export --format csv --output games.csv
      ssh pi pegboard export > pegboard.json
    """
    language = setup.settings().language
    form = form or ("csv" if output and output.suffix.lower() == ".csv" else "json")
    if output:
        check_output(output, "--output", setup.config)
    guarded = output is not None and not force and output.is_file() and size_of(output) > 0
    share = 0.0

    def counted(chunks: Iterable[bytes], total: int) -> Iterator[bytes]:
        nonlocal share
        for number, chunk in enumerate(chunks):
            share = min(1, number / total)
            yield chunk

    with (
        speaking(language),
        progress(_("Writing the games…"), lambda: share)
        if output or not sys.stdout.isatty()
        else contextlib.nullcontext(),
        # A refusal is one line, and names the folder itself.
        reading(setup.folder if guarded else setup.folder_to_read(), whole=True) as db,
    ):
        ended = games.count_ended(db)
        chunks = counted(csv_chunks(db, language) if form == "csv" else json_chunks(db, REPORTS), ended + 1)
        if output is None:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        else:
            try:
                if guarded:
                    _refuse_to_lose(output, db, form, setup.folder)
                replace_whole(output, chunks)
            except OSError as error:
                raise PegboardError(
                    f"Cannot write {output}: {error.strerror}. Give --output another place."
                ) from error
        if form == "json" and _left_the_card(output, setup.folder):
            taken.note(setup.folder, int(time.time()), ended)


def _refuse_to_lose(output: Path, db: Connection, form: str, folder: Path) -> None:
    def refusal(why: str) -> PegboardError:
        return PegboardError(
            f"{why}, so it is left as it is. Check --data, give --output a new name, or add --force."
        )

    backup = None
    with output.open("rb") as file:
        with contextlib.suppress(ForeignError):
            backup = backup_in(file, str(output))
        if backup is None:
            if not (folder / FILE).exists() and not games.count_ended(db):
                raise refusal(f"{folder} has no games, and {output} is not empty")
            return
        if form == "csv":
            raise refusal(f"{output} is a backup, which a table cannot stand in for")
        lacks = preview(db, backup, REPORTS, lambda _saved, choices: choices)
    count = lacks.added + lacks.updated + lacks.mended + lacks.resumed + lacks.left_unfinished
    count += sum(not games.load(db, part.id) for part in lacks.left_out if part.id)
    if count or lacks.tallies:
        what = f"{count} game{'s' * (count > 1)}" if count else "a tally"
        raise refusal(f"{output} is a backup with {what} that {folder} lacks, whole or in part")


def _left_the_card(output: Path | None, folder: Path) -> bool:
    """Whether the export went to another disk, or down the pipe of `ssh pi pegboard export`."""
    try:
        went = output.stat() if output else os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(went.st_mode):
            return went.st_dev != folder.stat().st_dev
    except (OSError, ValueError):
        return False
    piped = stat.S_ISFIFO(went.st_mode) or stat.S_ISSOCK(went.st_mode)
    return piped and "SSH_CONNECTION" in os.environ and "SSH_TTY" not in os.environ
