"""`pegboard see`: name the cards in pictures, and follow them through videos."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from pegboard.camera import Copy, is_picture, read_picture, watch_video
from pegboard.camera.values import Seen, check_installed
from pegboard.cli.main import fail
from pegboard.cli.options import PATH, check_output, echo_json, with_settings
from pegboard.cli.progress import progress
from pegboard.common.card_text import shown
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.settings.schema import Settings
from pegboard.store.transfer.output import replace_whole


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@click.option("--mark", type=PATH, metavar="FILE", help="Draw what was found on a copy of the file.")
@with_settings
def see(files: Sequence[str], mark: Path | None, as_json: bool, settings: Settings) -> int:
    """Name the cards in each picture or video.

    A card is read by the rank and suit in its corner, at any angle. One that is in doubt is left out.
    A video is watched as a camera is, with a line each time that the cards in view change.

    \b
    Examples:
      pegboard see hand.jpg
      pegboard see hand.jpg --mark marked.jpg
      pegboard see north.png south.png --json
      pegboard see deal.mp4 --mark marked.mp4
    """
    check_installed()
    if "" in files:
        raise PegboardError("A picture's name is empty: give the name of a file.")
    if mark:
        if len(files) > 1:
            raise PegboardError(f"--mark copies one file, and {len(files)} are given: give just one.")
        check_output(mark, "--mark", Path(files[0]))
    code = 0
    for file in files:
        try:
            if is_picture(Path(file)):
                with _saving(mark) as copy:
                    seen = read_picture(Path(file), settings.deck, mark=copy)
                _report(file, seen, as_json)
            else:
                _watch(file, settings.deck, mark, as_json)
        except PegboardError as error:
            # One bad file among many does not stop the rest.
            code = fail(str(error))
    return code


def _watch(file: str, deck: str, mark: Path | None, as_json: bool) -> None:
    share, told = 0.0, None
    with _saving(mark) as copy, progress(_("Watching"), lambda: share):
        for at, length, seen in watch_video(Path(file), deck, mark=copy):
            share = at / length if length else 0.0
            if seen is not None and (cards := {each.card for each in seen}) != (told or set()):
                told = cards
                _report(file, seen, as_json, at)
    if told is None:
        _report(file, (), as_json, 0.0)


def _report(file: str, seen: Sequence[Seen], as_json: bool, at: float | None = None) -> None:
    cards = [each.card for each in seen]
    if as_json:
        echo_json({"file": file, **({} if at is None else {"at": at}), "cards": list(map(str, cards))})
    else:
        time = "" if at is None else f" {at // 60:.0f}:{at % 60:04.1f}"
        click.echo(f"{click.format_filename(file)}{time}: {shown(cards) or _('no cards')}")


@contextmanager
def _saving(mark: Path | None) -> Iterator[Copy | None]:
    """The copy takes its name only once it is whole."""
    if mark is None:
        yield None
        return
    try:
        with tempfile.TemporaryFile(dir=mark.parent) as file:
            yield Copy(file, mark.suffix.lower())
            file.seek(0)
            replace_whole(mark, iter(partial(file.read, 1 << 20), b""))
    except BrokenPipeError:
        raise
    except OSError as error:
        text = _("Cannot save {file}: {cause}. Choose another place.")
        raise PegboardError(text.format(file=mark, cause=error.strerror or error)) from error
