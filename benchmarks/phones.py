"""Key latency and memory with eight phones on the page, one of them stalled. Linux only.

The phones are another process. Each loads the whole page, the history and the statistics, and then follows
the game. They come in by loopback, which costs the board what a paired phone does, less one hash a request.
"""

import asyncio
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.support import running
from benchmarks.support.figures import judge, p99
from benchmarks.support.games import CRIBBAGE, Recorder
from pegboard.common.keys import Key
from pegboard.common.signals import Frame, Picture
from pegboard.devices.rig import Listener, Rig
from pegboard.games.registry import REPORTS
from pegboard.mock.hardware import MockHardware
from pegboard.service.config import default_settings
from pegboard.service.daemon import Daemon
from pegboard.settings.change import changed
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.web.files import STATIC
from pegboard.web.server import WebServer

MAX_RATIO, MAX_MB = 1.5, 70
PHONES = 8
BETWEEN_KEYS = (0.04, 0.12)
"""Seconds, at random: faster than anyone keys, so many keys land while a peg is still running."""


async def be_phones(url: str) -> None:
    """Print a line once all are in, and at the end of the input how many updates each has had."""
    files = [f"/static/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("*.*")]
    updates = [0] * PHONES

    async def follow(session: aiohttp.ClientSession, phone: int) -> None:
        while True:  # The stalled phone is hung up on now and then, and comes back as a page would.
            async for _message in (line := await session.ws_connect("/page/live")):
                updates[phone] += 1
                if phone:
                    await line.send_str("seen")

    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        for path in ["/", *files, "/page/history", "/page/statistics"] * PHONES:
            await (await session.get(path)).read()
        following = [asyncio.create_task(follow(session, phone)) for phone in range(PHONES)]
        while not all(updates) and not any(task.done() for task in following):
            await asyncio.sleep(0.01)
        print("in", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        print(*updates)
        for task in following:
            task.cancel()


@contextmanager
def phones_on(url: str) -> Iterator[None]:
    command = [sys.executable, "-m", "benchmarks.phones", url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phones:
        assert phones.stdout
        phones.stdout.readline()
        yield
        stalled, *lively = map(int, phones.communicate()[0].split())
    if not 0 < stalled < min(lively) / 10:
        raise RuntimeError(f"The phones did not follow the game: they had {stalled} and {lively} updates.")


class TimedRig(Rig):
    """A physical board's devices on mock parts. It tells when they have what they were given."""

    shown_all, lit_all = threading.Event(), threading.Event()

    def __init__(self, settings: Settings, listener: Listener) -> None:
        super().__init__(MockHardware(settings), settings, listener)

    def show(self, picture: Picture) -> None:
        self.shown_all.clear()
        super().show(picture)

    def light(self, frame: Frame) -> None:
        self.lit_all.clear()
        super().light(frame)

    def _show(self, picture: Picture) -> None:
        super()._show(picture)
        self.shown_all.set()

    def _light(self, frame: Frame) -> None:
        super()._light(frame)
        self.lit_all.set()


def board_cpu() -> float:
    """Seconds of CPU in every thread but this one, which only measures."""
    return time.process_time() - time.thread_time()


def timed_keys(daemon: Daemon, keys: list[str]) -> list[float]:
    costs, pace = [], random.Random(0)
    for key in keys:
        start = board_cpu()
        daemon.press(Key(key)).result()
        TimedRig.shown_all.wait()
        TimedRig.lit_all.wait()
        costs.append(1000 * (board_cpu() - start))
        time.sleep(pace.uniform(*BETWEEN_KEYS))
    return costs


def key_costs(folder: Path, keys: list[str], *, phones: bool) -> list[float]:
    """Milliseconds of CPU, the page's included, from each key to its entry, screen and first frame."""
    settings = changed(default_settings(), {**CRIBBAGE, "web.port": 0})
    with (
        Journal.open(folder, REPORTS) as journal,
        closing(Daemon(settings, journal, TimedRig)) as daemon,
    ):
        url = WebServer(daemon).url
        loop = threading.Thread(target=daemon.run, daemon=True)
        loop.start()
        with phones_on(url) if phones else nullcontext():
            costs = timed_keys(daemon, keys)
        daemon.stop()
        loop.join()
    return costs


def peak_megabytes(folder: Path, keys: list[str]) -> float:
    with running.start(folder) as board, phones_on(running.page_address(board)):
        for key in keys:
            board.order(f"feed {key}")
            time.sleep(0.015)
        return running.resident_mb(board.process.pid, peak=True)


def main() -> int:
    recorder = Recorder()
    keys = [*recorder.game(), *recorder.game()]
    with TemporaryDirectory() as folder:
        alone = key_costs(Path(folder, "alone"), keys, phones=False)
        costs = key_costs(Path(folder), keys, phones=True)
        megabytes = peak_megabytes(Path(folder), keys)
    print(f"No phones: median {statistics.median(alone):.2f} ms, 99th percentile {p99(alone):.2f} ms")
    print(f"{len(costs)} keys, {PHONES} phones: median {statistics.median(costs):.2f} ms")
    passed = [
        judge("  99th percentile, against no phones", p99(costs) / p99(alone), MAX_RATIO),
        judge("Peak resident memory of `pegboard run`", megabytes, MAX_MB, " MB", digits=1),
    ]
    return int(not all(passed))


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(be_phones(sys.argv[1]))
    else:
        sys.exit(main())
