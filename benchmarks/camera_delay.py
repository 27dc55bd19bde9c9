"""From a card being laid to the table being told, in a filmed deal whose arm never rests.

The clock is the film's. Each frame holds the reader up for its CPU time, times the slowness, and the reader
then takes the newest frame, as its process does.
"""

import statistics
import sys
import time
from typing import Any

from benchmarks.support.figures import judge
from benchmarks.support.pictures import drawn, filmed
from pegboard.camera.reader.index import load
from pegboard.camera.tracking.watcher import Watcher

MOST_SECONDS = {1: 0.8, 20: 3}
"""By the reader's slowness. Twenty times is taken for a Pi Zero 2 W."""
CARDS = "5D 7H 8C 9H KS 7D QS KC TC JD 2C AS 3H"


def deal(shake: float) -> tuple[Any, dict[str, float]]:
    """The film, and when each card was laid. It lies under the hand for the first two frames."""
    video, laid = filmed.Filmed(shake=shake).rest(1), {}
    for number, card in enumerate(CARDS.split()):
        laid[card] = video.seconds + 1 / drawn.RATE
        video.lay(card, (0.3 + 0.045 * (number // 2), (0.2, 0.7)[number % 2])).rest(1.2 + 0.2 * (number % 3))
    return video.rest(5), laid


def told_at(frames: list[bytes], slowness: float) -> tuple[dict[str, float], int]:
    """When each card was first told, and how many then left the view, though all stay on the table."""
    watcher, now, number = Watcher(), 0.0, 0
    told: dict[str, float] = {}
    lost: set[str] = set()
    while number < len(frames):
        at, start = number / drawn.RATE, time.process_time()
        news = watcher.wants(at) and watcher.take(frames[number], at)
        now = max(now, at) + slowness * (time.process_time() - start)
        if news:
            cards = {str(each.card) for each in watcher.cards}
            lost |= told.keys() - cards
            told = dict.fromkeys(cards, now) | told
        number = max(number + 1, int(now * drawn.RATE))
    return told, len(lost)


def main() -> int:
    passed = []
    load("finder"), load("namer")
    for camera, shake in (("fixed", 0), ("shaking", 0.008)):
        video, laid = deal(shake)
        for slowness, most in MOST_SECONDS.items():
            told, lost = told_at(video.frames, slowness)
            delays = [told[card] - at for card, at in laid.items() if card in told]
            what = f"A {camera} camera, at {slowness} times the cost (worst {max(delays):.2f} s); median"
            passed.append(judge(what, statistics.median(delays), most, " s"))
            passed.append(judge("  Cards lost or false", lost + len(told.keys() ^ laid.keys()), 0, digits=0))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
