"""One process at a time may write to a data folder, or drive the board that goes with it."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from pegboard.common import paths
from pegboard.common.errors import PegboardError

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_RDWR | os.O_CREAT)

    def _take(handle: int) -> None:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise BlockingIOError from error

else:
    import fcntl

    def _open(folder: Path) -> int:
        # Locking the folder itself works on a full or read-only disk, and leaves no file owned by root.
        return os.open(folder, os.O_RDONLY)

    def _take(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _busy(folder: Path) -> PegboardError:
    if folder.resolve() == paths.SERVICE_DATA.resolve():
        return PegboardError(
            f"The board is running on {folder}: stop it first with `sudo systemctl stop pegboard`, "
            "and afterwards start it with `sudo systemctl start pegboard`."
        )
    return PegboardError(
        f"Another Pegboard is using {folder}: stop it first (Ctrl+C in its window, or "
        "`sudo systemctl stop pegboard` for the service), or give this one its own --data folder."
    )


def take(folder: Path) -> int | None:
    """Lock the folder until the handle is closed or the process dies. None if the folder cannot be had."""
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    for place in (folder, *folder.parents):
        if os.path.isfile(place):  # noqa: PTH113 (unlike Path.is_file, it never raises)
            raise PegboardError(f"{place} is a file: give --data a folder.")
    try:
        handle = _open(folder)
    except OSError:
        return None
    try:
        _take(handle)
    except BlockingIOError:
        os.close(handle)
        raise _busy(folder) from None
    except OSError:
        pass  # Some network drives have no such locks, which is no reason to refuse a game.
    return handle


@contextlib.contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Keep every other Pegboard off the folder, or raise a PegboardError that says how to stop it."""
    handle = take(folder)
    try:
        yield
    finally:
        if handle is not None:
            os.close(handle)
