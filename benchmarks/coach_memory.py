"""What asking the coach adds to the daemon's memory, on Linux: `python -m benchmarks.coach_memory`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.support import running
from benchmarks.support.figures import judge
from pegboard_engine.cards import DECK, RANKS, Card

TARGET_MB = 15


def ask(page: HTTPConnection, path: str) -> None:
    page.request("GET", path)
    response = page.getresponse()
    answer = response.read()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}: {answer.decode()}")


def every_throw() -> Iterator[str]:
    """Deals that hold each pair of ranks in turn, so that the coach remembers all that it can."""
    random = Random(1)
    for low, high in combinations_with_replacement(RANKS, 2):
        throw = [Card(low, "C"), Card(high, "D")]
        others = random.sample([card for card in DECK if card not in throw], 4)
        yield ",".join(map(str, throw + others))


def main() -> bool:
    with TemporaryDirectory() as folder, running.start(Path(folder)) as board:
        board.press("P1")
        with closing(HTTPConnection(running.page_address(board).removeprefix("http://"), timeout=30)) as page:
            ask(page, "/api/state")
            before = running.resident_mb(board.process.pid)
            ask(page, "/page/odds")
            for cards in every_throw():
                ask(page, f"/page/discards?dealer=true&cards={cards}")
            after = running.resident_mb(board.process.pid)
    print(f"The daemon holds {before:.1f} MB, and {after:.1f} MB after the odds and every possible throw")
    return judge("Added by the coach", after - before, TARGET_MB, " MB", digits=1)


if __name__ == "__main__":
    sys.exit(not main())
