"""The programs that turn text into sound. Each reads plain text on its input, and writes a WAV stream."""

from collections.abc import Callable
from pathlib import Path

from pegboard.common.value import Value
from pegboard.voice.dutch_numbers import with_clear_numbers

# By volume, as a percentage of the engine's usual level. Each step is about 5 dB.
_LEVELS = {1: 15, 2: 28, 3: 50, 4: 85, 5: 130}
_PICO = {"en": "en-GB", "fr": "fr-FR"}
_MBROLA = {"nl": "mb-nl2"}
_ESPEAK = {"en": "en-gb", "fr": "fr-fr", "nl": "nl"}
# Both are a little slower than the engines' own, for older ears.
_PICO_SPEED, _WORDS_A_MINUTE = 85, "140"
# pico2wave says these as two numbers, unless they are in digits.
_FRENCH_TEENS = {"dix-sept": "17", "dix-huit": "18", "dix-neuf": "19"}


class Engine(Value):
    name: str
    command: tuple[str, ...]
    preface: str = ""
    """What it is given before the text."""
    respell: Callable[[str], str] = str
    """Mends what it would say badly."""

    def input_for(self, sentence: str) -> bytes:
        return f"{self.preface}{self.respell(sentence)}\n".encode()


def engines_for(language: str, volume: int, stdout_as_wav: Path) -> list[Engine]:
    """The clearest first. pico2wave writes only to a name that ends in .wav, so it is given a link."""
    level = str(_LEVELS[volume])

    def espeak(name: str, voice: str) -> Engine:
        command = ("espeak-ng", "--stdout", "-b", "1", "-v", voice, "-a", level, "-s", _WORDS_A_MINUTE)
        return Engine(name, command, respell=with_clear_numbers if language == "nl" else str)

    engines = []
    if language in _PICO:
        command = ("pico2wave", "-l", _PICO[language], "-w", str(stdout_as_wav))
        preface = f'<volume level="{level}"><speed level="{_PICO_SPEED}">'
        engines.append(Engine("pico2wave", command, preface, _pico_french if language == "fr" else str))
    if language in _MBROLA:
        engines.append(espeak("espeak-ng with mbrola", _MBROLA[language]))
    return [*engines, espeak("espeak-ng", _ESPEAK.get(language, language))]


def _pico_french(sentence: str) -> str:
    for words, digits in _FRENCH_TEENS.items():
        sentence = sentence.replace(words, digits)
    return sentence
