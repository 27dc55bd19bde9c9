"""The daemon's CPU time for a key, and its memory, while the reader's process never rests. Linux only.

The camera is a video whose cards change as often as the reader will read them.
"""

import statistics
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.phones import BETWEEN_KEYS, MAX_MB, MAX_RATIO, TimedRig, timed_keys
from benchmarks.support import running
from benchmarks.support.figures import judge, p99
from benchmarks.support.games import CRIBBAGE, Recorder
from benchmarks.support.pictures import drawn, filmed
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.daemon import Daemon
from pegboard.settings.change import changed
from pegboard.store.journal import Journal
from pegboard_engine.cards import DECK

# As many as a whole deal leaves. They are too many to be a hand, so the keys are those of any game.
TABLES = ([str(card) for card in DECK[::4]], [str(card) for card in DECK[1::4]])
SECONDS_EACH = 3


def two_rows(cards: list[str]) -> object:
    return drawn.table(
        drawn.row(" ".join(cards[:7]), (0.2, 0.3)) + drawn.row(" ".join(cards[7:]), (0.2, 0.7))
    )


def busy_video(file: Path, seconds: float) -> Path:
    """The camera shakes, so the reader never rests."""
    video = filmed.Filmed()
    for cards in TABLES:
        video.show(two_rows(cards), SECONDS_EACH)
    video.frames *= round(seconds / video.seconds)
    return Path(video.save(file))


def key_costs(folder: Path, keys: list[str], source: str) -> list[float]:
    """Milliseconds of CPU in all the daemon's threads, from each key to its entry, screen and first frame."""
    settings = changed(default_settings(), {**CRIBBAGE, "camera.source": source})
    with (
        Journal.open(folder, REPORTS) as journal,
        closing(Daemon(settings, journal, TimedRig)) as daemon,
    ):
        loop = threading.Thread(target=daemon.run, daemon=True)
        loop.start()
        give_up = time.monotonic() + 60
        while settings.camera.on and not daemon.snapshot().state.seen:
            if time.monotonic() > give_up:
                raise RuntimeError("The reader never saw a card.")
            time.sleep(0.1)
        costs = timed_keys(daemon, keys)
        daemon.stop()
        loop.join()
    return costs


def peak_megabytes(folder: Path, video: Path, keys: list[str]) -> float:
    """Of the daemon alone. Raises if the reader told it of fewer than both tables."""
    with running.start(folder, "--set", f"camera.source={video}") as board:
        running.page_address(board)
        seen = set()
        for key in keys:
            seen.add(frozenset(board.press(key)["seen"]))
            time.sleep(0.03)
        if len(seen - {frozenset()}) < len(TABLES):
            raise RuntimeError(f"The reader was not busy: it saw only {seen}.")
        megabytes = running.resident_mb(board.process.pid, peak=True)
        board.stop()
        return megabytes


def main() -> int:
    keys = Recorder().game()
    with TemporaryDirectory() as name:
        folder = Path(name)
        video = busy_video(folder / "busy.mjpeg", len(keys) * BETWEEN_KEYS[1] + 20)
        alone = key_costs(folder / "alone", keys, "off")
        costs = key_costs(folder / "busy", keys, str(video))
        megabytes = peak_megabytes(folder, video, keys)
    print(f"No camera: median {statistics.median(alone):.2f} ms, 99th percentile {p99(alone):.2f} ms")
    print(f"{len(costs)} keys, the reader busy: median {statistics.median(costs):.2f} ms")
    passed = [
        judge("  99th percentile, against no camera", p99(costs) / p99(alone), MAX_RATIO),
        judge(
            "Peak resident memory of `pegboard run`, without the reader's", megabytes, MAX_MB, " MB", digits=1
        ),
    ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
