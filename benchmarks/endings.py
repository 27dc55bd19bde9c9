"""The expert's endings against a brute-force count, and its slowest card: `python -m benchmarks.endings`."""

import sys
from itertools import islice
from random import Random

import click

from benchmarks.player import MAX_RATIO, MEASURE_EVERY, Timed
from benchmarks.support.figures import judge
from benchmarks.support.released_expert import ReleasedExpert
from pegboard_engine.analysis.expert.ending import SHORT_RACE
from pegboard_engine.cards import DECK
from tools.selfplay.brute_force import TARGET, dominated, random_endings


@click.command()
@click.argument("endings", type=click.IntRange(10), default=1500)
@click.option("--seed", type=int, default=28, help="The same seed deals the same cards.")
def main(endings: int, seed: int) -> None:
    """Count ENDINGS random positions with two cards or fewer in each hand.

    \b
    Examples:
      python -m benchmarks.endings
      python -m benchmarks.endings 500 --seed 7
    """
    player, released = Timed("expert"), ReleasedExpert()
    traps = wrong = wrong_before = 0
    for ending in islice(random_endings(seed), endings):
        avoid = dominated(ending)
        traps += bool(avoid)
        wrong += player.lay(**ending.position) in avoid
        wrong_before += released.lay(**ending.position) in avoid
    print(f"{traps:,} of {endings:,} endings have a dominated card. The release lays {wrong_before} of them.")
    results = [judge("Dominated cards laid", wrong, 0, digits=0)]

    # The longest search is for the dealer's first card, when one player is nearly out.
    random = Random(seed)
    for number in range(endings // 10):
        if number % MEASURE_EVERY == 0:
            player.yardstick.measure()
        cards = random.sample(DECK, 8)
        scores = random.sample([TARGET - SHORT_RACE, TARGET - random.randint(1, 30)], 2)
        player.lay(cards[:4], thrown=cards[4:6], starter=cards[6], laid=cards[7:], dealer=True, scores=scores)
    results.append(player.judge("The slowest card", max(player.times["move"]), MAX_RATIO["move"]))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
