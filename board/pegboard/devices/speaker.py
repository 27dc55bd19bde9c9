"""Finding a speaker, and the thread that speaks on it. `pegboard.voice` is loaded only once there is one."""

import os
import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pegboard.common.signals import Speech
from pegboard.devices.worker import Worker

if TYPE_CHECKING:
    from pegboard.voice.speaker import Speaker

CARDS = Path("/proc/asound")
ALSA_SETTINGS = (Path("/etc/asound.conf"), Path("/etc/alsa/conf.d/99-pegboard.conf"))
"""Where a builder, or `install.sh --pcb`, has said what ALSA's default is."""
_MAX_WAITING = 8
_CARD = re.compile(r"^ *(\d+) \[(\S+?) *\]: (.*)$", re.MULTILINE)


def named_speaker(setting: str) -> str | None:
    """The ALSA device that someone chose, by `voice.device` or by giving ALSA its own settings."""
    if setting != "auto":
        return setting
    return "default" if os.environ.get("ALSA_CONFIG_PATH") else None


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
        self._speaker: Speaker | None = None
        self._worker: Worker[deque[Speech]] | None = None
        self._waiting = deque[Speech](maxlen=_MAX_WAITING)

    def has_speaker(self) -> bool:
        """Once one has spoken, only its own thread looks for it."""
        return bool(self._speaker or self._find())

    def say(self, speech: Speech) -> None:
        if speech.cuts:
            self._hush()
        if speech.text:
            self._waiting.append(speech)
            self._worker = self._worker or Worker("speaker", self._speak, self._close)
            self._worker.give(self._waiting)

    def close(self, deadline: float) -> None:
        self._hush()
        if self._worker:
            self._worker.stop()
            self._worker.join(deadline)

    def _hush(self) -> None:
        # The worker sees that the queue in its hands is no longer the one in use.
        self._waiting = deque(maxlen=_MAX_WAITING)

    def _speak(self, waiting: deque[Speech]) -> None:
        while waiting and waiting is self._waiting and (device := self._find()):
            if self._speaker is None:
                from pegboard.voice.speaker import Speaker

                self._speaker = Speaker()
            self._speaker.say(device, waiting.popleft(), lambda: waiting is not self._waiting)

    def _close(self) -> None:
        if self._speaker:
            self._speaker.close()
