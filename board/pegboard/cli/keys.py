"""`pegboard keys`: press keys on the mock board, and show the result."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from PIL import Image

from pegboard.cli.keyfile import MAX_BYTES, Step, lines_as_they_come, steps_in
from pegboard.cli.options import PATH, Setup, check_output, echo_json, json_option, with_setup
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking
from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.common.textfile import read_text
from pegboard.games.registry import REPORTS
from pegboard.service.mock_board import MockBoard
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.store.transfer.folder import back_up


@click.command()
@click.argument("file", required=False, type=PATH)
@json_option
@click.option("--each", is_flag=True, help="Show the board after every key, not only at the end.")
@click.option("--png", type=PATH, metavar="FILE", help="Save the last screen, 128 by 64 pixels.")
@click.option("--wav", type=PATH, metavar="FILE", help="Save all that the board says, as sound.")
@with_setup
def keys(
    setup: Setup, file: Path | None, as_json: bool, each: bool, png: Path | None, wav: Path | None
) -> None:
    """Press keys on the mock board, and show the result.

    The keys come from FILE, of up to 1,000,000 bytes, or line by line from standard input. They are 0 to 9,
    A T J Q K, GO CHECK OK MENU UP DOWN UNDO and P1 P2 P3, in either case. 12 is 1 then 2, and # starts a
    comment. Without --data the board starts empty and keeps nothing.

    A line that starts with SEE stands for the camera: SEE 5D 4H gives all the cards in view, SEE alone gives
    none, and SEE hand.jpg reads a picture.

    \b
    Examples:
      echo "P1 2 P2 1 P1 OK 8 P2 5 4 6 9 K" | pegboard keys
      echo "P1 6 P2" | pegboard keys --json --set cribbage.check=challenge
      pegboard keys game.txt --each --png screen.png
    """
    # Whatever can be refused is refused before a key is stored.
    file = None if str(file) == "-" else file
    steps = _steps(file, setup.settings(None if setup.data else {}))
    for flag, output, other in (("--png", png, None), ("--wav", wav, png)):
        if output is not None:
            check_output(output, flag, file, setup.config, other)
            if output.is_dir() or not output.parent.is_dir():
                raise PegboardError(
                    f"Cannot write {output}: give {flag} a file's name, in a folder that exists."
                )
    with (
        closing(Journal.open(setup.data, REPORTS)) as journal,
        closing(MockBoard(setup.settings(journal.choices()), journal)) as board,
        _recorder(wav, board) as record,
    ):
        if warning := journal.take_warning():
            board.core.fault(warning, True, board.now)
        board.core.fault("storage", not journal.saving, board.now)
        tend_backup = _backup(journal, board)
        step = None
        for step in steps:
            board.see(tuple(step)) if isinstance(step, list) else board.press(step)
            tend_backup()
            record()
            if each:
                _report(board, as_json, step)
        if step is None or not each:
            _report(board, as_json)
        record()
        if png is not None:
            Image.frombytes("1", (WIDTH, HEIGHT), board.picture().bits).save(png, "PNG")
    if not journal.is_saved:
        raise PegboardError(
            f"The keys could not all be saved in {setup.data}. "
            "Check that the disk has room and that you may write there."
        )


def _backup(journal: Journal, board: MockBoard) -> Callable[[], object]:
    """Gives a function to call after each key."""
    if (folder := back_up(journal, board.core.settings.backup.folder, stick=False)) is None:
        return lambda: None
    from pegboard.service.backups import Backups

    backups = Backups(
        folder, journal, board.core, lambda work: work(), lambda job: board.core.restore(job, board.now)
    )
    folder.wait_for_first_look()
    backups.turn(board.now)
    return lambda: backups.turn(board.now)


@contextmanager
def _recorder(wav: Path | None, board: MockBoard) -> Iterator[Callable[[], None]]:
    """Gives a function that adds to the file whatever the board has said since."""
    if wav is None:
        yield lambda: None
        return
    from pegboard.voice.recording import Recording

    settings = board.core.settings
    with closing(Recording(wav, settings.language, settings.voice.volume)) as recording:
        yield lambda: recording.add(*board.speech())


def _steps(file: Path | None, settings: Settings) -> Iterable[Step]:
    """A file is read whole, so that a bad name is refused before any key is pressed."""
    if file:
        return list(steps_in(read_text(file, MAX_BYTES).split("\n"), str(file), settings, file.parent))
    if sys.stdin is None:
        return ()
    if sys.stdin.isatty():
        click.echo("Type keys, such as P1 2 P2. End with Ctrl-D, or Ctrl-Z and Enter on Windows.", err=True)
    stream = sys.stdin.buffer
    assert isinstance(stream, io.BufferedIOBase)
    lines = lines_as_they_come(lambda: stream.read1(65_536), "Standard input")
    return steps_in(lines, "Standard input", settings, Path())


def _report(board: MockBoard, as_json: bool, step: Step | None = None) -> None:
    if as_json:
        echo_json(board.state())
        return
    snapshot = board.core.snapshot
    lines = snapshot.state.screen
    width = max(25, *map(len, lines), 0)
    boxed = (sys.stdout.encoding or "").lower().startswith("utf")
    across, down, corners = ("─", "│", "┌┐└┘") if boxed else ("-", "|", "++++")
    name = " ".join(["SEE", *(str(each.card) for each in step)]) if isinstance(step, list) else step
    report = [f"> {name}"] if name else []
    report.append(corners[0] + across * (width + 2) + corners[1])
    report += [f"{down} {line:{width}} {down}" for line in lines]
    report.append(corners[2] + across * (width + 2) + corners[3])
    sides = snapshot.details().sides
    with speaking(snapshot.settings.language):
        if snapshot.state.phase != "start":
            scores = ", ".join(f"{side.label}: {side.score}" for side in sides)
            report.append(_("Scores: {scores}").format(scores=scores))
        if snapshot.state.refused:
            report.append(_("The last key was refused: {reason}").format(reason=snapshot.state.refused))
    click.echo("\n".join(report))
