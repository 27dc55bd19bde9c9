"""What a board costs while nobody touches it, in the middle of a game.

One thread of the real lgpio wakes 2,000 times a second, and has no option to wake less. Polling in its
place would still cost about 1% and miss short taps. Polling only at rest is unsafe: lgpio can fail to give
up a pin's edges, and the pin then loses its pull-up.
"""

import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support import running
from benchmarks.support.figures import judge

MOST_PERCENT = 0.5
MOST_LGPIO_PERCENT = 5
SECONDS = 30


def files_in(folder: Path) -> set[tuple[str, int, int]]:
    return {(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in folder.iterdir()}


def threads_cpu(pid: int) -> dict[str, float]:
    """The seconds of CPU that each thread has used."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return {thread.name: int((thread / "schedstat").read_text().split()[0]) / 1e9 for thread in threads}


def on_lgpio() -> list[bool]:
    """While it waits for a key, one thread of lgpio wakes every 0.5 ms. No option slows it."""
    # By name, so that mypy does not follow it into the tests.
    gpiochip = import_module("tests.support.gpiochip")
    with (
        TemporaryDirectory() as name,
        gpiochip.OnLgpio(gpiochip.build_shim(Path(name)), Path(name)) as board,
    ):
        time.sleep(5)
        start, before = time.monotonic(), threads_cpu(board.process.pid)
        time.sleep(SECONDS)
        after, seconds = threads_cpu(board.process.pid), time.monotonic() - start
    *others, busiest = sorted(100 * (after[thread] - before.get(thread, 0)) / seconds for thread in after)
    return [
        judge("On the real lgpio, its thread for edges", busiest, MOST_LGPIO_PERCENT, "% of a core"),
        judge("Every other thread", sum(others), MOST_PERCENT, "% of a core"),
    ]


def main() -> int:
    with TemporaryDirectory() as name, running.start(Path(name)) as board:
        running.page_address(board)
        board.press("P1 6 P2")
        board.order("rest")
        time.sleep(1)
        files, lines = files_in(Path(name)), len(board.log)
        written = running.from_proc(board.process.pid, "io", "write_bytes")
        start, cpu = time.monotonic(), board.order("rest")["cpu"]
        time.sleep(SECONDS)
        share = (board.order("rest")["cpu"] - cpu) / (time.monotonic() - start)
        written = running.from_proc(board.process.pid, "io", "write_bytes") - written
        passed = [
            judge(f"CPU over {SECONDS} s", 100 * share, MOST_PERCENT, "% of a core"),
            judge("Bytes written to disk", written, 0, digits=0),
            judge("Files changed", len(files_in(Path(name)) - files), 0, digits=0),
            judge("Lines logged", len(board.log) - lines, 0, digits=0),
        ]
    return int(not all(passed + on_lgpio()))


if __name__ == "__main__":
    sys.exit(main())
