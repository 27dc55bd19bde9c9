"""History, statistics, export, import and the journal's share of a key, beside the last release.

    python -m benchmarks.history [GAMES]

Times are CPU time. With the usual 10,000 games the run takes about five minutes, and 3 GB of temporary files.
The release gets its games by importing the same ones, so that each export is its own.
"""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.filling import fill
from benchmarks.support.figures import judge, p99
from benchmarks.support.release import ROOT, checkout, python_in
from pegboard.common.records import as_json
from pegboard.games.registry import REPORTS
from pegboard.store import games, history, totals
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import reading
from pegboard.store.second_copy import COPY
from pegboard.store.transfer.validation import old_checksum

NOISE = 1.25
"""What "the same" allows for."""
APPENDS = Path(__file__).with_name("support") / "appends.py"
# Not `ru_maxrss`, which starts from the size of the process that forked.
COMMAND = (
    "import pathlib, sys; from pegboard.cli.main import main; code = main(sys.argv[1:]); "
    "print(pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0]); sys.exit(code)"
)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cost_of(root: Path, *arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds and the peak resident megabytes of a whole command."""
    before, said, after = os.times(), python_in(root, "-c", COMMAND, *arguments), os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu, int(said.split()[-1]) / 1024


def write_for_the_release(folder: Path, path: Path) -> None:
    with reading(folder) as db, path.open("w", encoding="utf-8") as file:
        head = games.head(db)
        file.write(
            f'{{"format":"pegboard","version":2,"choices":{{}},"players":[],"tallies":[],"latest":"{head.latest}","games":['
        )
        for number, stored in enumerate(games.every(db, with_steps=True)):
            game = stored.game
            record = as_json(replace(game, figures=None)) | {
                "checksum": old_checksum(game.start, game.play().steps)
            }
            file.write(",\n"[not number :] + json.dumps(record, ensure_ascii=False, separators=(",", ":")))
        file.write("\n]}\n")


def against(what: str, now: tuple[float, float], then: tuple[float, float]) -> list[bool]:
    print(f"{what}: {now[0]:.1f} s and {now[1]:.0f} MB, against {then[0]:.1f} s and {then[1]:.0f} MB")
    return [judge("  time", now[0] / then[0], 0.2), judge("  memory", now[1] / then[1], NOISE)]


def transfers(root: Path, count: int) -> list[bool]:
    ours, old, new = root / "ours", root / "old", root / "new"
    write_for_the_release(ours, root / "old.json")
    imported = cost_of(checkout(), "import", root / "old.json", "--data", old)
    exported = cost_of(checkout(), "export", "--data", old, "-o", root / "old-again.json")
    if (root / "old-again.json").stat().st_size < 0.99 * (root / "old.json").stat().st_size:
        raise RuntimeError("The release did not take every game.")
    passed = against("Export", cost_of(ROOT, "export", "--data", ours, "-o", root / "ours.json"), exported)
    passed += against("Import", cost_of(ROOT, "import", root / "ours.json", "--data", new), imported)
    with reading(new) as db:
        if games.count_ended(db) != count:
            raise RuntimeError("The import came out short.")
    sizes = [path.stat().st_size / count / 1000 for path in (new / FILE, new / COPY, root / "ours.json")]
    print("A game takes {:.0f} kB in the database, {:.0f} in the copy and {:.0f} in an export".format(*sizes))
    return passed


def keys(root: Path) -> bool:
    """In turns, so that a busy machine slows both alike."""
    times: dict[Path, list[float]] = {ROOT: [], checkout(): []}
    for turn in range(3):
        for checked_out, folder in zip(times, ("new", "old"), strict=True):
            times[checked_out] += json.loads(python_in(checked_out, APPENDS, root / folder, str(turn)))
    now, then = times.values()
    print(
        f"Storing a key: median {statistics.median(now):.2f} ms against {statistics.median(then):.2f}, "
        f"99th percentile {p99(now):.2f} against {p99(then):.2f}"
    )
    return judge("  ratio at the 99th percentile", p99(now) / p99(then), 0.5)


def reports(folder: Path) -> bool:
    def first_page() -> None:
        with reading(folder) as db:
            history.page(db, REPORTS)

    def figures() -> None:
        with reading(folder) as db:
            totals.statistics_as_json(totals.statistics(db, REPORTS))

    print(f"First page of history: {1000 * statistics.median(seconds(first_page) for _ in range(50)):.1f} ms")
    return judge("Statistics", statistics.median(seconds(figures) for _ in range(3)), 1, " s")


def upkeep(folder: Path) -> None:
    with Journal.open(folder, REPORTS) as journal:
        check = seconds(journal.check)
    (folder / FILE).unlink()
    mend = seconds(lambda: Journal.open(folder, REPORTS).close())
    print(f"Checking every row takes {check:.2f} s, and mending {mend:.1f} s")


def main(count: int = 10_000) -> int:
    with TemporaryDirectory() as name:
        root = Path(name)
        fill(root / "ours", count)
        print(f"With {count:,} games")
        passed = [reports(root / "ours"), *transfers(root, count), keys(root)]
        upkeep(root / "ours")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
