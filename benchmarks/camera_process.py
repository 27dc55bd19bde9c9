"""The memory of the reader's process, and its share of a core under a fixed camera. Linux only."""

import io
import os
import sys
import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from PIL import Image
from pillow_heif import register_heif_opener

from benchmarks.support.figures import judge
from benchmarks.support.pictures import drawn, filmed, show, with_noise
from benchmarks.support.running import resident_mb
from pegboard.camera import Camera

MOST_MB, MOST_PERCENT_STILL, MOST_PERCENT_IN_PLAY = 120, 3, 8
MOST_MB_FOR_A_MOMENT = 300
"""While a large photograph is decoded. A Pi Zero 2 W has 512 MB."""
SECONDS, RATE = 20, 5
LARGEST: list[tuple[tuple[int, int], str, dict[str, object]]] = [
    ((9248, 6936), "JPEG", {}),
    ((5712, 4284), "JPEG", {"progressive": True}),
    ((5712, 4284), "PNG", {"compress_level": 1}),
    ((4032, 3024), "WEBP", {"method": 0}),
    ((4032, 3024), "AVIF", {"speed": 10}),
    ((5712, 4284), "HEIF", {"enc_params": {"preset": "ultrafast"}}),
]


def cpu(camera: Camera) -> float:
    fields = Path(f"/proc/{camera.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def percent_of_a_core(camera: Camera, frames: list[bytes]) -> float:
    start, used = time.monotonic(), cpu(camera)
    for number, frame in enumerate(frames, 1):
        camera.frame(frame)
        time.sleep(max(0, start + number / RATE - time.monotonic()))
    return 100 * (cpu(camera) - used) / (time.monotonic() - start)


def deal_in_play() -> list[bytes]:
    """A card every two seconds, which is brisk, with a camera's noise and an arm that never rests."""
    video = filmed.Filmed(shake=0).rest(1)
    for number, card in enumerate(["5D", "7H", "8C", "9H", "KS", "7D", "QS", "KC", "TC", "JD"]):
        video.lay(card, (0.3 + 0.06 * (number // 2), (0.2, 0.7)[number % 2])).rest(1.4)
    return [drawn.encoded(with_noise(Image.open(io.BytesIO(frame)))) for frame in video.frames]


def main() -> int:
    news: SimpleQueue[object] = SimpleQueue()
    still, deal = [drawn.encoded(show(0.6)) for _ in range(RATE)], deal_in_play()
    with closing(Camera(None, on_cards=news.put, on_lost=print, on_back=print)) as camera:
        while news.empty():
            percent_of_a_core(camera, still)
        passed = [
            judge(
                "A still table", percent_of_a_core(camera, still * SECONDS), MOST_PERCENT_STILL, "% of a core"
            ),
            judge("A deal in play", percent_of_a_core(camera, deal), MOST_PERCENT_IN_PLAY, "% of a core"),
        ]
        percent_of_a_core(camera, [drawn.encoded(drawn.slanted(show(), 22))] * 10 * RATE)
        camera.preview().result()
        passed.append(
            judge(
                "Peak resident memory, watching", resident_mb(camera.pid, peak=True), MOST_MB, " MB", digits=0
            )
        )
        register_heif_opener()
        for size, kind, options in LARGEST:
            camera.photograph(drawn.encoded(drawn.table("5D 4H").resize(size), kind, **options)).result()
            what = f"  after a {kind} of {size[0] * size[1] / 1e6:.0f} million pixels"
            passed.append(
                judge(what, resident_mb(camera.pid, peak=True), MOST_MB_FOR_A_MOMENT, " MB", digits=0)
            )
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
