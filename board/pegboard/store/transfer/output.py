"""Writing an export to a file, so that neither a failure nor a kill spoils the one that is there."""

import contextlib
import glob
import os
from collections.abc import Iterable
from pathlib import Path

from pegboard.store.database import sync


def replace_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Raises OSError."""
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = path.resolve()
    for left_by_a_kill in target.parent.glob(f".{glob.escape(target.name)}.*.part"):
        with contextlib.suppress(OSError):
            left_by_a_kill.unlink()
    part = target.with_name(f".{target.name}.{os.getpid()}.part")
    nameless = _open_nameless(target.parent)
    try:
        with open(part if nameless is None else nameless, "wb") as file:  # noqa: PTH123 (it may be a handle)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                # With a `src_dir_fd`, Python asks for the kind of link that follows this one.
                os.link(f"/proc/self/fd/{nameless}", part, src_dir_fd=nameless)
        part.replace(target)
        sync(target.parent)
    finally:
        part.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """A file that vanishes if the process is killed. Only Linux has them, and not on a FAT stick."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with contextlib.suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None
