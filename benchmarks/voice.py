"""The voice: the CPU from a key to its first samples beside the release's, and its cost to the daemon."""

import json
import os
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import idle
from benchmarks.support import release, running, time_voice
from benchmarks.support.figures import judge, p99
from benchmarks.support.games import CRIBBAGE, Recorder
from pegboard.common.i18n import LANGUAGES
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.store.journal import Journal

MAX_RATIO, MAX_MB = 1.25, 10
KEYS = 100
"""With everything said, these make more speech than is kept."""
IDLE_SECONDS = 5
_TO_SPEAK = 0.15


def first_samples(language: str) -> bool:
    slowest = []
    for name, root in ((release.RELEASE, release.checkout()), ("this checkout", release.ROOT)):
        first, *rest = json.loads(release.python_in(root, time_voice.__file__, language))
        slowest.append(p99(rest))
        figures = f"a median of {statistics.median(rest):.1f} ms, and a 99th percentile of {p99(rest):.1f} ms"
        print(f"{language}, {name}: the first {first:.1f} ms, then {figures}")
    return judge("  key to first samples, 99th percentile, as a ratio", slowest[1] / slowest[0], MAX_RATIO)


def daemons_costs(say: str) -> tuple[float, float, float]:
    """Its peak megabytes, those of its waiting engine, and its share of a core once it has had its say."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        with closing(Journal.open(folder, REPORTS)) as journal:
            settings = default_settings()
            with closing(MockBoard(settings, journal)) as mock:
                mock.core.choose({**CRIBBAGE, "language": "nl", "voice.say": say}, mock.now)
        with running.start(folder) as board:
            running.page_address(board)
            for key in Recorder().game()[:KEYS]:
                if board.order(f"feed {key}")["state"]["said"]:
                    time.sleep(_TO_SPEAK)
            board.order("rest")
            time.sleep(1)
            cpu = board.order("rest")["cpu"]
            time.sleep(IDLE_SECONDS)
            share = (board.order("rest")["cpu"] - cpu) / IDLE_SECONDS
            engines = time_voice.descendants(board.process.pid)
            texts = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in engines)
            engine = sum(int(text.partition("Pss:")[2].split()[0]) for text in texts)
            return running.resident_mb(board.process.pid, peak=True), engine / 1024, share


def main() -> int:
    with TemporaryDirectory() as folder:
        alsa = Path(folder) / "alsa.conf"
        alsa.write_text("pcm.!default { type null }")
        os.environ |= {"ALSA_CONFIG_PATH": str(alsa), "RIGGED_PATH": os.environ["PATH"]}
        passed = [*map(first_samples, LANGUAGES)]
        (silent, *_), (speaking, engine, share) = daemons_costs("off"), daemons_costs("all")
        passed.append(judge("The daemon's growth", speaking - silent, MAX_MB, " MB", 1))
        print(f"The engine that waits beside it, in Dutch: {engine:.1f} MB")
        passed.append(judge("Idle with the voice on", 100 * share, idle.MOST_PERCENT, "% of a core"))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
