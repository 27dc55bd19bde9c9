"""Prints, as JSON, the CPU time from each key to its first samples. It also runs on the release."""

import gc
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.games import CRIBBAGE, Recorder
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.store.journal import Journal
from pegboard.voice.speaker import play
from pegboard.voice.synthesis import Sound, Synthesiser

UTTERANCES = 200


def descendants(pid: int) -> Iterator[int]:
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, task.read_text().split()):
                yield child
                yield from descendants(child)


def wait_for_rest() -> None:
    """Until each program that this one started has been asleep for a few looks on end."""
    looks = 0
    while looks < 3:
        time.sleep(0.001)
        looks += 1
        for child in descendants(os.getpid()):
            with suppress(OSError):
                if Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()[0] in "RD":
                    looks = 0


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
            wait_for_rest()
            costs.append(1000 * (own + engines + programs_cpu(player=True)))


def first_samples(language: str) -> list[float]:
    recorder, costs = Recorder(), list[float]()
    script = [key for _game in range(5) for key in recorder.game()]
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
                wait_for_rest()
            board.settle()
            if len(costs) > UTTERANCES:
                break
    return costs


if __name__ == "__main__":
    print(json.dumps(first_samples(sys.argv[1])))
