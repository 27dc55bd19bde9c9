"""History, statistics, export, import and the journal's own share of a key, with 1,000 and 10,000 games.

Times are CPU time. The run takes about ten minutes, and 2 GB of temporary files.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.filling import fill
from benchmarks.support.figures import judge, p99
from pegboard.common.records import Entered, Moved, Write
from pegboard.games.registry import REPORTS
from pegboard.store import history
from pegboard.store.checks import Depth
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import reading
from pegboard.store.second_copy import COPY
from pegboard.store.stats import totals

FEW, MANY = 1_000, 10_000
NOISE = 1.25
"""What "the same" allows for."""
LONG_GAME = 2_000
MAX_MEGABYTES = 80
MAX_TIMES = 12
"""For ten times the games."""


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def to_read(folder: Path, read: Callable[[Connection], object], depth: Depth) -> float:
    """With opening the database, as each request of the page does."""

    def work() -> None:
        with reading(folder, depth) as db:
            read(db)

    return seconds(work)


def medians(
    folders: list[Path], read: Callable[[Connection], object], depth: Depth, times: int
) -> list[float]:
    # In turns, so that a busy machine slows both alike.
    samples = [[to_read(folder, read, depth) for folder in folders] for _time in range(times)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def cost_of(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and the peak resident megabytes of a whole command."""
    # Not `ru_maxrss`, which starts from the size of the process that forked.
    code = (
        "import pathlib, sys; from pegboard.cli.main import main; code = main(sys.argv[1:]); "
        "print(pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0]); sys.exit(code)"
    )
    before = os.times()
    said = subprocess.check_output([sys.executable, "-c", code, *map(str, arguments)])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu, int(said.split()[-1]) / 1024


def transfers(few: Path, many: Path) -> list[bool]:
    exports = [cost_of("export", "--data", folder, "-o", folder / "export.json") for folder in (few, many)]
    imports = [cost_of("import", folder / "export.json", "--data", folder / "new") for folder in (few, many)]
    with reading(many / "new") as db:
        if db.execute("SELECT count(*) FROM results").fetchone() != (MANY,):
            raise RuntimeError("The import came out short.")
    passed = []
    for what, (small, large) in (("Export", exports), ("Import", imports)):
        passed.append(both(what, small[0], large[0], " s", MAX_TIMES))
        passed.append(
            judge(f"  memory, against {small[1]:.0f} MB for the few", large[1], MAX_MEGABYTES, " MB")
        )
    return passed


def upkeep(folder: Path) -> None:
    with Journal.open(folder, REPORTS) as journal:
        check = seconds(journal.check)
    (folder / FILE).unlink()
    mend = seconds(lambda: Journal.open(folder, REPORTS).close())
    print(f"With {FEW:,} games, checking every row takes {check:.2f} s, and mending {mend:.2f} s")


def to_append(folder: Path) -> list[float]:
    """In milliseconds: the entries of a very long game, its win and the undo of it, and the next start."""
    with Journal.open(folder, REPORTS) as journal:
        model = journal.latest()
        if model is None:
            raise RuntimeError("The folder has no game.")
        won = next(entry for entry in model.line if entry.winners)
        middle = [entry for entry in model.line if not entry.winners]
        writes: list[Write] = [msgspec.structs.replace(model.start, uuid="long")]
        for number in range(1, LONG_GAME + 101):
            entry = middle[number % len(middle)] if number <= LONG_GAME else won
            parent = min(number - 1, LONG_GAME)
            writes.append(Entered("long", msgspec.structs.replace(entry, number=number, parent=parent)))
            writes += [Moved("long", parent)] * (entry is won)
        writes += [Moved("long", LONG_GAME + 1), msgspec.structs.replace(model.start, uuid="next")]
        return [1000 * seconds(partial(journal.append, [write])) for write in writes]


def both(what: str, few: float, many: float, unit: str, most_times: float) -> bool:
    print(f"{what}: {few:.2f}{unit} with {FEW:,} games, {many:.2f}{unit} with {MANY:,}")
    return judge("  ratio", many / few, most_times)


def main() -> int:
    with TemporaryDirectory() as name:
        folders = few, many = [Path(name) / "few", Path(name) / "many"]
        fill(few, FEW)
        fill(many, MANY)
        first, last = medians(folders, lambda db: history.page(db, REPORTS), Depth.NEWEST, 200)
        passed = [both("First page of history", 1000 * first, 1000 * last, " ms", NOISE)]
        first, last = medians(
            folders, lambda db: totals.statistics_as_json(totals.statistics(db, REPORTS)), Depth.SUMMARIES, 5
        )
        print(f"Statistics with {FEW:,} games: {first:.2f} s")
        passed.append(judge(f"Statistics with {MANY:,} games", last, 1, " s"))
        passed += transfers(few, many)
        sizes = [(many / file).stat().st_size / MANY / 1000 for file in (FILE, COPY, "export.json")]
        print(
            "A game takes {:.0f} kB in the database, {:.0f} in the copy and {:.0f} in an export".format(
                *sizes
            )
        )
        upkeep(few)
        appends = to_append(many)
        print(f"Storing a key: median {statistics.median(appends):.2f} ms, slowest {max(appends):.2f} ms")
        passed.append(judge("  99th percentile", p99(appends), 1, " ms"))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
