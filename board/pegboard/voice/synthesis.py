"""Text to samples, by the best engine that works."""

import logging
import struct
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pegboard.common.errors import PegboardError
from pegboard.common.signals import Speech
from pegboard.common.value import Value
from pegboard.voice.child import Child, Failed
from pegboard.voice.engines import Engine, engines_for
from pegboard.voice.text import sentences_of

log = logging.getLogger(__name__)

TRY_AGAIN_AFTER = 60.0
KEPT_BYTES = 3 * 1024 * 1024
"""The last minute and a half of speech is kept as sound, in memory so as to spare the SD card."""
_HEADER = struct.Struct("<4s4x8s6xHI6xH4s4x")
_LONGEST_SENTENCE = 30


class Sound(Value):
    rate: int
    samples: bytes
    """One channel, 16 bits, little-endian."""


class NoEngine(PegboardError):
    """No engine could say it."""


class Synthesiser:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.used: Engine | None = None
        """The engine that last spoke."""
        self._folder = TemporaryDirectory(prefix="pegboard-voice-")
        self._link = Path(self._folder.name) / "out.wav"
        self._link.symlink_to("/dev/stdout")
        self._kept: dict[tuple[str, int, str], Sound] = {}
        self._failures: dict[Engine, tuple[float, str]] = {}
        self._spare: tuple[Engine, Child] | None = None

    def sounds(self, speech: Speech, cut: Callable[[], bool] = lambda: False) -> Generator[Sound, None, None]:
        """The speech in pieces, each as soon as it is made. Raises Cut or NoEngine."""
        for sentence in sentences_of(speech.text):
            key = (speech.language, speech.volume, sentence)
            # It is put back last, so the first is always the one unused for longest.
            if key in self._kept:
                self._kept[key] = self._kept.pop(key)
                yield self._kept[key]
            elif pieces := (yield from self._by_any(speech, sentence, cut)):
                self._kept[key] = Sound(pieces[0].rate, b"".join(piece.samples for piece in pieces))
                while sum(len(sound.samples) for sound in self._kept.values()) > KEPT_BYTES:
                    del self._kept[next(iter(self._kept))]

    def get_ready(self) -> None:
        """Start the engine for the next sentence now: espeak-ng spends most of its time loading its voice."""
        if self.used and not self._spare:
            with suppress(Failed):
                self._spare = self.used, Child(self.used.command)

    def close(self) -> None:
        if self._spare:
            self._spare[1].close()
        self._folder.cleanup()

    def _by_any(
        self, speech: Speech, sentence: str, cut: Callable[[], bool]
    ) -> Generator[Sound, None, list[Sound]]:
        engines = engines_for(speech.language, speech.volume, self._link)
        for engine in engines:
            if engine in self._failures and time.monotonic() < self._failures[engine][0]:
                continue
            pieces = []
            try:
                with closing(self._started(engine)) as child:
                    child.write(engine.input_for(sentence), cut)
                    child.end_input()
                    for piece in _decoded(engine, child, cut):
                        self.used = engine
                        pieces.append(piece)
                        yield piece
                return pieces
            except Failed as failure:
                if engine not in self._failures:
                    log.info("Speaking without %s: %s.", engine.name, failure)
                self._failures[engine] = time.monotonic() + TRY_AGAIN_AFTER, str(failure)
                self.used = None
        reasons = ", and ".join(dict.fromkeys(self._failures[engine][1] for engine in engines))
        raise NoEngine(f"Cannot speak: {reasons}. Install espeak-ng, or a voice from hardware/speaker.md.")

    def _started(self, engine: Engine) -> Child:
        spare, self._spare = self._spare, None
        if spare and spare[0] == engine:
            return spare[1]
        if spare:
            spare[1].close()
        return Child(engine.command)


def _decoded(engine: Engine, child: Child, cut: Callable[[], bool]) -> Iterator[Sound]:
    """The samples of a WAV stream. Its header cannot know the length, so `wave` is of no use."""
    held, rate, total = b"", 0, 0
    while data := child.read(cut):
        held, total = held + data, total + len(data)
        if not rate and len(held) >= _HEADER.size:
            riff, wave, channels, rate, bits, chunk = _HEADER.unpack_from(held)
            if (riff, wave, channels, bits, chunk) != (b"RIFF", b"WAVEfmt ", 1, 16, b"data") or not rate:
                break
            held = held[_HEADER.size :]
        if rate and total > 2 * rate * _LONGEST_SENTENCE:
            raise Failed(f"{engine.command[0]} does not stop")
        # On a pipe, pico2wave ends with its header over again, which would be heard as a click.
        if rate and (ready := (len(held) - _HEADER.size) // 2 * 2) > 0:
            yield Sound(rate, held[:ready])
            held = held[ready:]
    if data or not rate:
        raise Failed(f"{engine.command[0]} gave no sound")
