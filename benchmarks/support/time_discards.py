"""Prints, as JSON, how long the ranking of discards takes. It also runs on the release."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from pegboard_engine import Card
from pegboard_engine.analysis import rank_discards
from pegboard_engine.cards import DECK

# Six different ranks share the least work between throws, and the suits give a flush and nobs to count.
CARDS = "2H 5H 7C 9H JH KS"
DEALS = 1000
RUNS = 3


def mean_ms(deals: Sequence[Sequence[Card]], players: int = 2) -> float:
    start = process_time()
    for dealt in deals:
        rank_discards(dealt, dealer=True, players=players)
    return (process_time() - start) / len(deals) * 1000


def warm_ms(players: int, size: int) -> float:
    """Warmed on some deals, and timed on others."""
    random = Random(1)
    deals = [random.sample(DECK, size) for _ in range(2 * DEALS)]
    mean_ms(deals[:DEALS], players)
    return mean_ms(deals[DEALS:], players)


def command_ms() -> float:
    """By the clock, from starting Python to its exit."""
    times = []
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pegboard", "discard", CARDS, "--dealer", "--data", folder]
        for _ in range(RUNS):
            start = perf_counter()
            subprocess.run([*command, "--config", os.devnull], check=True, stdout=subprocess.DEVNULL)
            times.append(perf_counter() - start)
    return median(times) * 1000


if __name__ == "__main__":
    figures = {
        "All 15 discards, warm": warm_ms(players=2, size=6),
        "All 5 discards of three or four players, warm": warm_ms(players=3, size=5),
        "The whole command": command_ms(),
    }
    print(json.dumps(figures))
