"""Reading the games from any thread or process. It never delays the board, and changes no game's file."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from pegboard.common.errors import PegboardError
from pegboard.store import checks, games, mending
from pegboard.store.checks import Depth
from pegboard.store.database import FAILURES, is_damage, reason

T = TypeVar("T")
log = logging.getLogger(__name__)


class MetDamageError(PegboardError):
    """A query met damage that the check beforehand did not reach. `Depth.WHOLE` gives the mended answer."""


@contextlib.contextmanager
def reading(
    folder: Path,
    depth: Depth = Depth.SUMMARIES,
    on_damage: Callable[[], None] = lambda: None,
    whole: bool = False,
) -> Iterator[Connection]:
    """A snapshot. If a file is damaged or of an older format, it is of a mended database, which is temporary.

    Every failure is a PegboardError.
    """
    with contextlib.ExitStack() as stack:
        try:
            try:
                db = stack.enter_context(checks.snapshot(folder, Depth.WHOLE if whole else depth))
            except FAILURES as error:
                if not is_damage(error):
                    raise
                on_damage()
                db = stack.enter_context(contextlib.closing(_mended(folder, error)))
        except FAILURES as error:
            raise _unreadable(folder, error) from error
        try:
            yield db
        except OSError:
            raise  # The caller's own, such as a closed pipe.
        except FAILURES as error:
            if not is_damage(error):
                raise _unreadable(folder, error) from error
            on_damage()
            raise MetDamageError(
                f"A file in {folder} is damaged: {reason(error)}. The board mends it by itself: try again."
            ) from error


def read(folder: Path, work: Callable[[Connection], T], on_damage: Callable[[], None] = lambda: None) -> T:
    """If the work meets damage, it is done again on the mended games."""
    with contextlib.suppress(MetDamageError), reading(folder, Depth.NEWEST, on_damage) as db:
        return work(db)
    with reading(folder, Depth.WHOLE) as db:
        return work(db)


def read_choices(folder: Path) -> dict[str, Any]:
    """The settings chosen on the board. Every command asks, so this never waits for a mend."""
    with contextlib.suppress(*FAILURES, PegboardError):
        try:
            with checks.snapshot(folder, Depth.NEWEST) as db:
                return games.head(db).choices
        except FAILURES:
            return mending.choices_in(folder)
    return {}


def _mended(folder: Path, error: Exception) -> Connection:
    db, verdict = mending.rebuild_aside(folder)
    if verdict.lost:
        log.warning(
            "The games in %s are damaged (%s), and some may be missing here. Start the board, which saves "
            "all that still reads, then import a backup.",
            folder,
            reason(error),
        )
    elif not verdict.only_old:
        log.warning(
            "%s is damaged (%s). No finished game is lost: they were read from the other copy. "
            "The board mends the file when it next starts, or within a day if it is running.",
            folder / verdict.culprit,
            reason(error),
        )
    return db


def _unreadable(folder: Path, error: Exception) -> PegboardError:
    return PegboardError(
        f"Cannot read {folder}: {reason(error)}. Check that --data names a folder that you may read, "
        "and that the disk has room."
    )
