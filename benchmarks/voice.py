"""The voice: the CPU from a key to its first samples, the daemon's memory, and idling with it on."""

import gc
import os
import statistics
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import idle
from benchmarks.support import running
from benchmarks.support.figures import judge, p99
from benchmarks.support.games import CRIBBAGE, Recorder
from pegboard.common.i18n import LANGUAGES
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.store.journal import Journal
from pegboard.voice.speaker import play
from pegboard.voice.synthesis import Sound, Synthesiser

MAX_MS, MAX_MB = 20, 10
EVERYTHING = {**CRIBBAGE, "voice.say": "all"}
UTTERANCES = 300
_TO_START = 0.05


def descendants(pid: int) -> Iterator[int]:
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, task.read_text().split()):
                yield child
                yield from descendants(child)


def programs_cpu(*, player: bool) -> float:
    """Seconds used by the running `aplay`, or else by the running engines."""
    used = 0
    for pid in descendants(os.getpid()):
        with suppress(OSError):
            if (Path(f"/proc/{pid}/comm").read_text() == "aplay\n") == player:
                used += int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
    return used / 1e9


def timing(sounds: Iterable[Sound], own: float, engines: float, costs: list[float]) -> Iterator[Sound]:
    for index, sound in enumerate(sounds):
        if index == 0:
            # An engine runs on while `aplay` starts, so it is read at its first samples.
            looked = time.process_time()
            engines = programs_cpu(player=False) - engines
            own += time.process_time() - looked
        yield sound
        if index == 0:
            own = time.process_time() - own
            time.sleep(_TO_START)
            costs.append(1000 * (own + engines + programs_cpu(player=True)))


def first_samples(language: str) -> bool:
    recorder, costs = Recorder(), list[float]()
    script = [key for _game in range(10) for key in recorder.game()]
    # Or the recorder's garbage would be charged to some key.
    gc.collect()
    with (
        TemporaryDirectory() as folder,
        closing(Journal.open(Path(folder), REPORTS)) as journal,
        closing(MockBoard(default_settings(), journal)) as board,
        closing(Synthesiser()) as synthesiser,
    ):
        board.core.choose({**CRIBBAGE, "language": language}, board.now)
        for key in script:
            engines, own = programs_cpu(player=False), time.process_time()
            board.press(key)
            (speech,) = board.speech()
            if speech.text:
                play("default", timing(synthesiser.sounds(speech), own, engines, costs), lambda: False)
                synthesiser.get_ready()
                time.sleep(_TO_START)
            board.settle()
            if len(costs) > UTTERANCES:
                break
        engine = synthesiser.used.name if synthesiser.used else ""
    first, *rest = costs
    print(
        f"{language}, {engine}: the first {first:.1f} ms, then a median of {statistics.median(rest):.1f} ms, "
        f"and {max(rest):.1f} ms at worst"
    )
    return judge("  key to first samples, 99th percentile", p99(rest), MAX_MS, " ms", 1)


def peak_megabytes(say: str) -> tuple[float, float]:
    """The daemon's, and its waiting engine's, once more has been said than the store can hold."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        with closing(Journal.open(folder, REPORTS)) as journal:
            settings = default_settings()
            with closing(MockBoard(settings, journal)) as mock:
                mock.core.choose({**CRIBBAGE, "language": "nl", "voice.say": say}, mock.now)
        with running.start(folder) as board:
            running.page_address(board)
            for key in Recorder().game():
                if board.order(f"feed {key}")["state"]["said"]:
                    time.sleep(4 * _TO_START)
            time.sleep(1)
            shares = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in descendants(board.process.pid))
            engine = sum(int(text.partition("Pss:")[2].split()[0]) for text in shares)
            return running.from_proc(board, "status", "VmHWM") / 1024, engine / 1024


def main() -> int:
    with TemporaryDirectory() as folder:
        alsa = Path(folder) / "alsa.conf"
        alsa.write_text("pcm.!default { type null }")
        os.environ |= {"ALSA_CONFIG_PATH": str(alsa), "RIGGED_PATH": os.environ["PATH"]}
        passed = [*map(first_samples, LANGUAGES)]
        (silent, _none), (speaking, engine) = peak_megabytes("off"), peak_megabytes("all")
        passed.append(judge("The daemon's growth", speaking - silent, MAX_MB, " MB", 1))
        print(f"The engine that waits beside it, in Dutch: {engine:.1f} MB")
        passed.append(idle.main() == 0)
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
