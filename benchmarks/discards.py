"""Ranking discards, beside the release and a loop on cribbage-scorer: `python -m benchmarks.discards`."""

import json
import sys
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from time import process_time

from benchmarks.support import release, time_discards
from benchmarks.support.figures import judge
from benchmarks.support.peer import for_peer, peer_scorer
from pegboard_engine import Card, parse_cards
from pegboard_engine.analysis import rank_discards
from pegboard_engine.cards import DECK

MAX_RATIO = 1.25
ROUNDS = 3


def brute_force(dealt: Sequence[Card]) -> dict[frozenset[Card], float]:
    """Each throw's total for the dealer, from every case in turn."""
    peer = peer_scorer()
    unseen = [for_peer(card) for card in DECK if card not in dealt]
    totals = {}
    for throw in combinations(dealt, 2):
        thrown, kept = list(map(for_peer, throw)), [for_peer(card) for card in dealt if card not in throw]
        hand = fmean(peer(starter, kept, False)[0] for starter in unseen)
        crib = fmean(
            peer(starter, [*thrown, *others], True)[0]
            for others in combinations(unseen, 2)
            for starter in unseen
            if starter not in others
        )
        totals[frozenset(throw)] = hand + crib
    return totals


def beside_the_release() -> list[bool]:
    roots, script = (release.checkout(), release.ROOT), time_discards.__file__
    rounds = [[json.loads(release.python_in(root, script)) for root in roots] for _round in range(ROUNDS)]
    passed = []
    for what in rounds[0][0]:
        # The quickest round, since a busy machine only ever adds to it.
        was, now = (min(run[what] for run in runs) for runs in zip(*rounds, strict=True))
        print(f"{what}: {now:.2f} ms, against {was:.2f} ms in {release.RELEASE}")
        passed.append(judge("  as a ratio", now / was, MAX_RATIO))
    return passed


def main() -> bool:
    dealt = parse_cards(time_discards.CARDS)
    cold = time_discards.mean_ms([dealt])
    warm = time_discards.warm_ms(players=2, size=6)
    results = beside_the_release()
    print(f"The first call: {cold:.1f} ms", flush=True)

    start = process_time()
    counted = brute_force(dealt)
    brute = (process_time() - start) * 1000
    print(f"Brute force on cribbage-scorer: {brute:,.0f} ms, or {brute / warm:,.0f} warm calls")
    options = rank_discards(dealt, dealer=True)
    differ = sum(abs(option.total - counted[frozenset(option.discard)]) > 1e-9 for option in options)
    return all([*results, judge("Throws that the two value differently", differ, 0, digits=0)])


if __name__ == "__main__":
    sys.exit(not main())
