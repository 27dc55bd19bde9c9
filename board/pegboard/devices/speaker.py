"""Finding a speaker, and the thread that speaks on it. `pegboard.voice` is loaded only once there is one."""

import os
import re
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pegboard.common.signals import Speech
from pegboard.devices.hardware import Hardware
from pegboard.devices.worker import Worker

if TYPE_CHECKING:
    from pegboard.voice.synthesis import Synthesiser

CARDS = Path("/proc/asound")
ALSA_SETTINGS = (Path("/etc/asound.conf"), Path("/etc/alsa/conf.d/99-pegboard.conf"))
"""Where a builder, or `install.sh --pcb`, has said what ALSA's default is."""
_MAX_WAITING = 8
_CARD = re.compile(r"^ *(\d+) \[(\S+?) *\]: (.*)$", re.MULTILINE)


def find_speaker(setting: str, hardware: Hardware) -> str | None:
    """The ALSA device that someone chose, by `voice.device` or in ALSA's own settings, or else one fitted."""
    if setting != "auto":
        return setting
    return "default" if os.environ.get("ALSA_CONFIG_PATH") else hardware.speaker()


def fitted_speaker() -> str | None:
    """A USB speaker or an I2S amplifier, or else a Pi's own jack. ALSA's default is often the HDMI port."""
    try:
        cards = _CARD.findall((CARDS / "cards").read_text(errors="replace"))
    except OSError:
        return None
    # A camera's microphone is a card too, but cannot play.
    playing = [
        name
        for number, name, kind in cards
        if "hdmi" not in kind.lower() and any((CARDS / f"card{number}").glob("pcm*p"))
    ]
    if not playing:
        return None
    if any(file.exists() for file in ALSA_SETTINGS):
        return "default"
    return f"plughw:CARD={min(playing, key=lambda name: name == 'Headphones')}"


class Voice:
    """`say` never blocks. The speaker is looked for each time, so it may be plugged in during a game."""

    def __init__(self, find: Callable[[], str | None]) -> None:
        self._find = find
        self._opened = ExitStack()
        self.worker = Worker("speaker", self._speak, self._opened.close)
        self.hush()

    def has_speaker(self) -> bool:
        """Once one has been given words, only the worker's thread looks for it."""
        return self.worker.value is not None or bool(self._find())

    def say(self, speech: Speech) -> None:
        if speech.cuts:
            self.hush()
        if speech.text:
            self._waiting.append(speech)
            self.worker.give(self._waiting)

    def hush(self) -> None:
        # The worker sees that the queue in its hands is no longer the one in use.
        self._waiting = deque[Speech](maxlen=_MAX_WAITING)

    def _speak(self, waiting: deque[Speech]) -> None:
        while waiting and waiting is self._waiting and (device := self._find()):
            from pegboard.voice.speaker import say

            say(self._synthesiser, device, waiting.popleft(), lambda: waiting is not self._waiting)

    @cached_property
    def _synthesiser(self) -> "Synthesiser":
        from pegboard.voice.synthesis import Synthesiser

        return self._opened.enter_context(closing(Synthesiser()))
