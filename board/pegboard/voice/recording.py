"""Speech written to a WAV file, for `pegboard keys --wav`."""

import sys
import wave
from array import array
from pathlib import Path

from pegboard.common.errors import PegboardError
from pegboard.common.signals import Speech
from pegboard.voice.synthesis import Sound, Synthesiser

RATE = 16_000
MAX_HOURS = 10


class Recording:
    """Each text is heard whole, as if the players waited for it."""

    def __init__(self, path: Path, language: str, volume: int) -> None:
        """Raises a PegboardError, before the file is touched, if nothing here can speak."""
        if sys.platform == "win32":
            raise PegboardError("Cannot speak on Windows: use `pegboard play`, where the browser does.")
        self._path = path
        self._synthesiser = Synthesiser()
        try:
            list(self._synthesiser.sounds(Speech("1", language, volume)))
            self._file = path.open("wb")
        except (OSError, PegboardError) as error:
            self._synthesiser.close()
            raise (self._unwritable(error) if isinstance(error, OSError) else error) from None
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((1, 2, RATE, 0, "NONE", ""))

    def add(self, *spoken: Speech) -> None:
        if self._wave.tell() > MAX_HOURS * 3600 * RATE:
            raise PegboardError(f"{self._path} has reached {MAX_HOURS} hours: give --wav fewer keys.")
        try:
            for speech in spoken:
                for sound in self._synthesiser.sounds(speech):
                    self._wave.writeframes(at_rate(sound))
        except OSError as error:
            raise self._unwritable(error) from error

    def close(self) -> None:
        self._synthesiser.close()
        try:
            with self._file:
                self._wave.close()
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> PegboardError:
        return PegboardError(f"Cannot write {self._path} ({error.strerror}): give --wav another file.")


def at_rate(sound: Sound) -> bytes:
    """The samples at `RATE`. Only plain espeak-ng has another."""
    if sound.rate == RATE:
        return sound.samples
    old = array("h", sound.samples)
    old.append(old[-1])
    places = (divmod(index * sound.rate, RATE) for index in range((len(old) - 1) * RATE // sound.rate))
    return array("h", (old[at] + (old[at + 1] - old[at]) * part // RATE for at, part in places)).tobytes()
