"""The resident memory of a running board with its page open, over 100,000 keys.

A client loads every file of the page, follows the game, and asks for history and statistics after each
10,000 keys. The coach is not asked. An MB is 1,048,576 bytes.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp

from benchmarks.support import running
from benchmarks.support.figures import judge
from benchmarks.support.games import Recorder
from pegboard.web.files import STATIC
from pegboard.web.live import SEEN

MAX_MB = 70
MAX_GROWTH_MB = 1
KEYS, WARM_UP = 100_000, 20_000


async def fetch(browser: aiohttp.ClientSession, *paths: str) -> None:
    for path in paths:
        async with browser.get(path, raise_for_status=True) as response:
            await response.read()


async def follow(line: aiohttp.ClientWebSocketResponse) -> None:
    async for _update in line:
        await line.send_str(SEEN)


async def play(board: Any) -> list[float]:
    """The memory after each 10,000 keys. Meanwhile a page follows the game, and looks at past ones."""
    recorder, readings = Recorder(), list[float]()
    scripts = [recorder.game() for _game in range(50)]
    async with aiohttp.ClientSession(running.page_address(board)) as browser:
        await fetch(browser, "/", *(f"/static/{path.relative_to(STATIC)}" for path in STATIC.rglob("*.*")))
        async with browser.ws_connect("/page/live") as line:
            following = asyncio.create_task(follow(line))
            games = taken = 0
            while taken < KEYS:
                keys = scripts[games % len(scripts)]
                for at in range(0, len(keys), 10):
                    reply = await asyncio.to_thread(board.order, f"feed {' '.join(keys[at : at + 10])}")
                games, taken = games + 1, reply["taken"]
                if reply["state"]["phase"] != "start" or following.done():
                    raise RuntimeError(f"The game or the page went astray: {reply['state']}")
                if taken // 10_000 > len(readings):
                    await fetch(browser, "/page/history", "/page/statistics")
                    readings.append(running.resident_mb(board.process.pid))
            following.cancel()
    print(f"{taken:,} keys in {games} games. MB at each 10,000:", *(f"{mb:.1f}" for mb in readings))
    return readings


def main() -> int:
    with TemporaryDirectory() as folder, running.start(Path(folder)) as board:
        readings = asyncio.run(play(board))
        growth = readings[-1] - readings[WARM_UP // 10_000 - 1]
        passed = [
            judge(
                "Resident at the peak", running.resident_mb(board.process.pid, peak=True), MAX_MB, " MB", 1
            ),
            judge(f"Growth after the first {WARM_UP:,} keys", growth, MAX_GROWTH_MB, " MB", 1),
        ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
