"""What the reports on past games share: how they are read, and their look."""

from collections.abc import Callable, Iterable, Sequence
from sqlite3 import Connection
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pegboard.cli.options import Setup, echo_json
from pegboard.cli.progress import progress
from pegboard.common.i18n import _, speaking
from pegboard.store.reader import read
from pegboard.store.stats.tables import Cell

T = TypeVar("T")
_WIDTH_IN_A_PIPE = 120


def report(
    setup: Setup,
    as_json: bool,
    work: Callable[[Connection], T],
    fields: Callable[[T], object],
    show: Callable[[T], None],
) -> None:
    language, folder = setup.settings().language, setup.folder_to_read()
    with speaking("en" if as_json else language):
        with progress(_("Reading the games…")):
            found = read(folder, work)
        echo_json(fields(found)) if as_json else show(found)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means a wrong claim.
        raise BrokenPipeError


def console() -> Console:
    # A name such as [red] or :smile: is only a name.
    made = _Console(markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = _WIDTH_IN_A_PIPE
    return made


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell | Text]], left: int = 1) -> Table:
    """The first `left` columns are words, and the rest figures."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        made.add_column(header, justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        made.add_row(*map(_text, row))
    return made


def _text(cell: Cell | Text) -> Text:
    if isinstance(cell, tuple):
        return Text.assemble(cell[0], (cell[1], "dim"))
    return cell if isinstance(cell, Text) else Text(str(cell))
