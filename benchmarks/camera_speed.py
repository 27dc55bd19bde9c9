"""Reading a 1280 x 720 picture on one thread, against Pillow's decoding of it."""

import io
import statistics
import sys
import time
from collections.abc import Callable

from PIL import Image

from benchmarks.support.figures import judge
from benchmarks.support.pictures import PHOTOS, drawn, labels, show, with_noise
from pegboard.camera import read_picture

MOST_TIMES = 8
RUNS = 7


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def costs(jpeg: bytes) -> tuple[float, float]:
    """From the bytes to the cards, and from the bytes to the pixels."""
    runs = [
        (seconds(lambda: read_picture(jpeg)), seconds(lambda: Image.open(io.BytesIO(jpeg)).load()))
        for _ in range(RUNS)
    ]
    reading, decoding = map(statistics.median, zip(*runs, strict=True))
    return reading, decoding


def measure(what: str, jpegs: list[bytes]) -> bool:
    each = [costs(jpeg) for jpeg in jpegs]
    reading, decoding = map(statistics.mean, zip(*each, strict=True))
    worst = max(read / decode for read, decode in each)
    print(f"{what}: {1000 * reading:.1f} ms against {1000 * decoding:.1f} ms; the worst is {worst:.1f} times")
    return judge("  Reading", reading / decoding, MOST_TIMES, " times", digits=1)


def main() -> int:
    passed = [
        measure("Nine drawn cards", [drawn.encoded(show())]),
        measure("The same, small", [drawn.encoded(show(0.6))]),
        measure("A bare table", [drawn.encoded(with_noise(drawn.table("")))]),
    ]
    files = [PHOTOS / file for file in labels()]
    if jpegs := [file.read_bytes() for file in files if Image.open(file).size == (1280, 720)]:
        passed.append(measure(f"{len(jpegs)} photographs", jpegs))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
