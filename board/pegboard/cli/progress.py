"""A line that shows the progress of slow work. It goes to standard error, if that is a terminal."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

from pegboard.common.alongside import alongside

_AFTER, _EVERY = 1.0, 0.5


@contextlib.contextmanager
def progress(what: str, share: Callable[[], float] = float) -> Iterator[None]:
    """While `share` gives 0, it counts the seconds instead."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    began = time.monotonic()

    def show(done: threading.Event) -> None:
        line = ""
        while not done.wait(_EVERY if line else _AFTER):
            how_far = f"{share():.0%}" if share() else f"{time.monotonic() - began:.0f} s"
            line = f"{what} {how_far}".ljust(len(line))
            print(line, end="\r", file=sys.stderr, flush=True)
        print(" " * len(line), end="\r" * bool(line), file=sys.stderr, flush=True)

    with alongside(show, "progress"):
        yield
