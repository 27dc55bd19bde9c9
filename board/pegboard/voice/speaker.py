"""Speech on a speaker, through ALSA's own `aplay`."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import groupby

from pegboard.common.signals import Speech
from pegboard.voice.child import Child, Cut, Failed
from pegboard.voice.synthesis import NoEngine, Sound, Synthesiser

log = logging.getLogger(__name__)

# What the pipe and the card may still hold, in seconds, once the last sample is handed over.
_STILL_TO_PLAY = 3.0
_SAMPLES = ("--file-type=raw", "--format=S16_LE", "--channels=1")


def say(synthesiser: Synthesiser, device: str, speech: Speech, cut: Callable[[], bool]) -> None:
    """Returns once it is said, or `cut()` is true. Whatever goes wrong costs only the words."""
    try:
        with closing(synthesiser.sounds(speech, cut)) as sounds:
            play(device, sounds, cut)
    except Cut:
        pass
    except NoEngine as error:
        log.warning("%s", error)
    except Failed as error:
        # A speaker that was unplugged is no fault.
        log.info("Nothing is heard on %s: %s. Try `pegboard doctor speaker`.", device, error)
    synthesiser.get_ready()


def play(device: str, sounds: Iterable[Sound], cut: Callable[[], bool]) -> None:
    """Returns once all is heard. Raises Failed, or Cut, which silences it at once."""
    for rate, run in groupby(sounds, lambda sound: sound.rate):
        with closing(Child(("aplay", "-q", f"--device={device}", f"--rate={rate}", *_SAMPLES))) as player:
            for sound in run:
                player.write(sound.samples, cut)
            player.end_input()
            while player.read(cut, _STILL_TO_PLAY):
                pass
