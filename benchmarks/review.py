"""A game's review: its time, and whether it blames the right thing. `python -m benchmarks.review`.

The release had no review, so its time is judged against what the release's expert takes to play both sides
of a game.
"""

import sys
from statistics import fmean
from time import process_time

import click

from benchmarks.support.figures import judge
from benchmarks.support.released_expert import Yardstick
from pegboard_engine.analysis import Player
from pegboard_engine.analysis.review import Kind, Review, review_game
from tools.selfplay.records import BadPegger, BadThrower, record_game

MAX_RATIO = 3.8
MOST_POINTS = 0.5


@click.command()
@click.argument("games", type=click.IntRange(1), default=12)
def main(games: int) -> None:
    """Review GAMES games against the expert for each of: the expert, a bad thrower and a bad pegger.

    \b
    Examples:
      python -m benchmarks.review
      python -m benchmarks.review 100
    """
    expert, yardstick, times = Player("expert"), Yardstick(), []

    def reviews(player: Player) -> list[Review]:
        found = []
        for seed in range(games):
            record = record_game([player, expert], seed)
            start = process_time()
            found.append(review_game(record))
            times.append(1000 * (process_time() - start))
            yardstick.measure()
        return found

    sides = [side.given_away for review in reviews(expert) for side in review.sides]
    most = max(side[kind] or 0 for side in sides for kind in side)
    results = [judge("The most that the expert gave away in a game, of one kind", most, MOST_POINTS)]
    losers: dict[Kind, Player] = {"throws": BadThrower("expert"), "pegging": BadPegger("expert")}
    for kind, player in losers.items():
        lost = [review for review in reviews(player) if review.margin < 0]
        missed = sum(review.causes[0] != kind or review.worst[0].kind != kind for review in lost)
        results.append(
            judge(f"Of {len(lost)} games lost by bad {kind}, blamed on another", missed, 0, digits=0)
        )
    print(f"A review takes {fmean(times):.0f} ms on average, and {max(times):.0f} ms at most")
    print(f"The release's expert plays a game in {yardstick.game_ms:.0f} ms")
    results.append(judge("The slowest review, as a ratio", max(times) / yardstick.game_ms, MAX_RATIO))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
