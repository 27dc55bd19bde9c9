"""Reading the games from any thread or process. It never delays the board, and changes no game's file."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from pegboard.common.errors import PegboardError
from pegboard.store import checks, database, games, mending, second_copy
from pegboard.store.database import FAILURES, FILE, past_damage, reason

log = logging.getLogger(__name__)

T = TypeVar("T")


def read(folder: Path, work: Callable[[Connection], T], on_damage: Callable[[], None] = lambda: None) -> T:
    """If the work meets damage, it is done again on the mended games."""
    with contextlib.suppress(*FAILURES), checks.snapshot(folder) as db:
        return work(db)
    with reading(folder, True, on_damage) as db:
        return work(db)


@contextlib.contextmanager
def reading(
    folder: Path, whole: bool = False, on_damage: Callable[[], None] = lambda: None
) -> Iterator[Connection]:
    """Work that cannot be done twice, such as an export, has the `whole` checked beforehand."""
    db = None
    try:
        with contextlib.ExitStack() as stack:
            with past_damage():
                db = stack.enter_context(checks.snapshot(folder, whole))
            if db is None:
                on_damage()
                db = stack.enter_context(_mended(folder))
            yield db
    except FAILURES as error:
        if db and isinstance(error, OSError):
            raise  # The caller's own, such as a closed pipe.
        raise PegboardError(
            f"Cannot read {folder}: {reason(error)}. Check that --data names a folder that you may read, "
            "and that the disk has room."
        ) from error


def read_choices(folder: Path) -> dict[str, Any]:
    """The settings chosen on the board. Every command asks, so this never waits for a mend."""
    with contextlib.suppress(*FAILURES, PegboardError):
        with past_damage(), checks.snapshot(folder) as db:
            return games.head(db).choices
        with past_damage():
            if latest := second_copy.latest_in(folder):
                return latest.head.choices
        with past_damage(), database.unchecked(folder / FILE) as db:
            return games.head(db).choices
        from pegboard.store import old_formats  # A sound folder of today's format never needs it.

        return old_formats.choices_in(folder)
    return {}


@contextlib.contextmanager
def _mended(folder: Path) -> Iterator[Connection]:
    """A temporary database, for a folder that is damaged or of an older format."""
    with contextlib.closing(database.in_memory(spilling=True)) as db:
        with database.transaction(db):
            verdict = mending.gather(folder, db, {})
        if verdict.warning:
            said = "%s The board mends its files when it next starts, or within a day if it is running."
            log.warning(said, verdict.told(folder))
        yield db
