"""How many cards the reader names in photographs of real ones, and how many it names wrongly."""

import sys

from benchmarks.support.accuracy import Tally
from benchmarks.support.pictures import PHOTOS, labels

MOST_WRONG = 1


def main() -> int:
    if not labels():
        print("Not measured: set PEGBOARD_PHOTOS to a folder of photographs with its labels.json.")
        return 0
    tally = Tally()
    for file, label in labels().items():
        tally.read(file, PHOTOS / file, label["letters"], label["cards"], label["maybe"])
    return int(not tally.passes(MOST_WRONG))


if __name__ == "__main__":
    sys.exit(main())
