"""How often expert and easy beat fair, and the CPU that a choice takes: `python -m benchmarks.player`.

Times are judged as multiples of the mean throw of the release's expert, measured between the games.
"""

import sys
from collections.abc import Callable
from statistics import fmean, stdev
from time import process_time
from typing import Any, TypeVar

import click

from benchmarks.support.figures import judge
from benchmarks.support.released_expert import Yardstick
from pegboard_engine import Card
from pegboard_engine.analysis import Player
from pegboard_engine.analysis.player import Level
from tools.selfplay.games import play_game

WINS: dict[Level, tuple[int, int]] = {"expert": (61, 100), "easy": (25, 35)}
"""The least and the most of its games against fair, in per cent, that each level is to win."""
GAMES: dict[Level, int] = {"expert": 10_000, "easy": 2000}
MEAN_RATIO = 1.35
MAX_RATIO = {"throw": 5.4, "move": 13.5}
MEASURE_EVERY = 10

_Choice = TypeVar("_Choice")


class Timed(Player):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.yardstick = Yardstick()
        self.times: dict[str, list[float]] = {"throw": [], "move": []}

    def throw(self, *cards: Any, **position: Any) -> tuple[Card, Card]:
        return self._timed("throw", lambda: super(Timed, self).throw(*cards, **position))

    def lay(self, *cards: Any, **position: Any) -> Card:
        return self._timed("move", lambda: super(Timed, self).lay(*cards, **position))

    def judge(self, what: str, milliseconds: float, most: float) -> bool:
        unit = self.yardstick.throw_ms
        print(f"{what}: {milliseconds:.2f} ms, against {unit:.2f} ms for the release's mean throw")
        return judge("  as a ratio", milliseconds / unit, most)

    def _timed(self, kind: str, choose: Callable[[], _Choice]) -> _Choice:
        start = process_time()
        choice = choose()
        took = 1000 * (process_time() - start)
        if took > MAX_RATIO[kind] * self.yardstick.throw_ms:
            # A busy machine charges its own pauses to the process. A choice that is slow is slow again.
            start = process_time()
            choose()
            again = 1000 * (process_time() - start)
            print(f"A {kind} took {took:.0f} ms, and {again:.1f} ms when timed again")
            took = again
        self.times[kind].append(took)
        return choice


def match(level: Level, games: int, first: int) -> bool:
    start = process_time()
    Player(level)
    print(f"Making the {level} player: {1000 * (process_time() - start):.0f} ms")
    player, fair, (least, most) = Timed(level), Player("fair"), WINS[level]
    pairs = []
    for seed in range(first // 2, (first + games) // 2):
        pairs.append(50 * ((play_game([player, fair], seed) == 0) + (play_game([fair, player], seed) == 1)))
        if seed % MEASURE_EVERY == 0:
            player.yardstick.measure()
    share, error = fmean(pairs), stdev(pairs) / len(pairs) ** 0.5
    results = [least <= share <= most]
    print(
        f"It wins {share:.2f}% of {2 * len(pairs):,} games against fair, standard error {error:.2f} "
        f"({least} to {most}%) {'pass' if results[0] else 'FAIL'}"
    )
    for kind, times in player.times.items():
        results.append(player.judge(f"Its mean {kind}", fmean(times), MEAN_RATIO))
        results.append(player.judge(f"Its slowest {kind}", max(times), MAX_RATIO[kind]))
    return all(results)


@click.command()
@click.option("--level", type=click.Choice(list(WINS)), help="Only this one.")
@click.option("--games", type=click.IntRange(4), help="How many to play, in place of the full match.")
@click.option("--first", type=click.IntRange(0), default=0, help="The first game, to play a match in parts.")
def main(level: Level | None, games: int | None, first: int) -> None:
    """Play each level against fair. Every game is played twice, with the cards swapped.

    \b
    Examples:
      python -m benchmarks.player
      python -m benchmarks.player --level expert --games 5000 --first 5000
    """
    results = [match(each, games or GAMES[each], first) for each in ([level] if level else WINS)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
