"""A video file's frames, as many as a camera would give, and a new video made of pictures."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image

from pegboard.camera.pictures import damaged, fitted
from pegboard.camera.values import FILE_RATE, RATE
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _

MOST_HOURS, MOST_MEGAPIXELS = 2, 9
"""Nine million pixels is enough for 4K."""
FORMATS = "mov,matroska,avi,mpegts,mpeg,ogg,asf,flv,yuv4mpegpipe,mjpeg,jpeg_pipe"
"""No playlist, which could name other files, or addresses on the network."""
WRITTEN = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska", ".avi": "avi", ".webm": "webm"}


class Tick(NamedTuple):
    """A moment at which a camera would have given a frame."""

    at: float
    length: float | None
    """Of the whole video. A recording from a browser, or Motion JPEG, does not say."""
    picture: Callable[[], Image.Image]
    """Gives the upright picture that showed then."""


def ticks_of(file: Path) -> Iterator[Tick]:
    """`RATE` ticks for each second of the video. A file with no frame is refused."""
    with _opened(file) as container:
        stream, converter = container.streams.video[0], VideoReformatter()
        stream.codec_context.thread_count = 1
        length = container.duration / av.time_base if container.duration else None
        _check(file, length or 0, stream.width * stream.height)
        start, shown, at, tick = None, None, 0.0, 0
        try:
            for number, frame in enumerate(container.decode(stream)):
                stamp = number / FILE_RATE if frame.time is None else frame.time
                start = stamp if start is None else start
                at = stamp - start
                _check(file, at, frame.width * frame.height)
                while shown and tick / RATE < at - 0.001:
                    yield Tick(tick / RATE, length, shown)
                    tick += 1
                shown = partial(_picture, converter, frame)
        except av.FFmpegError as error:
            raise damaged(str(file)) from error
        if not shown:
            raise damaged(str(file))
        for last in range(tick, math.floor(at * RATE + 0.01) + 1):
            yield Tick(last / RATE, length, shown)


def _opened(file: Path) -> InputContainer:
    options = {"format_whitelist": FORMATS, "framerate": str(FILE_RATE)}
    with suppress(av.FFmpegError):
        container = av.open(f"file:{file}", container_options=options, metadata_errors="ignore")
        if (streams := container.streams.video) and streams[0].codec_context and streams[0].width:
            return container
        container.close()
    text = _("{file} is no picture or video that can be read: save it as a JPEG or an MP4.")
    raise PegboardError(text.format(file=file))


def _check(file: Path, seconds: float, pixels: int) -> None:
    if seconds > MOST_HOURS * 3600:
        text = _("{video} is longer than {hours} hours: cut it into parts.")
        raise PegboardError(text.format(video=file, hours=MOST_HOURS))
    if pixels > MOST_MEGAPIXELS * 10**6:
        text = _("{video} has more than {most} million pixels in a frame: save it smaller.")
        raise PegboardError(text.format(video=file, most=MOST_MEGAPIXELS))


def _picture(converter: VideoReformatter, frame: av.VideoFrame) -> Image.Image:
    width, height = fitted((frame.width, frame.height))
    # Some phones name a colour space that FFmpeg cannot convert. The reader is not particular.
    rgb = converter.reformat(frame, width, height, "rgb24", src_colorspace=Colorspace.ITU709, threads=1)
    picture = Image.fromarray(rgb.to_ndarray())
    return picture.rotate(frame.rotation, expand=True) if frame.rotation else picture


@contextmanager
def writing(file: IO[bytes], suffix: str) -> Iterator[Callable[[Image.Image], None]]:
    """Gives a function that adds a frame."""
    if suffix not in WRITTEN:
        raise PegboardError(_("A marked video cannot be saved so: end its name with .mp4, .mov or .webm."))
    container, codec = av.open(file, "w", WRITTEN[suffix]), "libvpx" if suffix == ".webm" else "libx264"
    try:
        stream = container.add_stream(codec, RATE, {"preset": "veryfast"})
        assert isinstance(stream, av.VideoStream)

        def add(picture: Image.Image) -> None:
            if not stream.codec_context.is_open:
                stream.width, stream.height = (side + side % 2 for side in picture.size)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(picture))))

        yield add
        container.mux(stream.encode())
        container.close()
    finally:
        # After a full disk, closing fails too, and would hide the cause.
        with suppress(av.FFmpegError, OSError):
            container.close()
