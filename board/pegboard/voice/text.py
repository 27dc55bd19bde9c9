"""What is to be said, made safe and plain for any engine."""

import re
import unicodedata

from anyascii import anyascii

_NAME_AND_NUMBER = re.compile(r"(?<![\w'-])([^\Wa-zà-ÿ][\w'-]*) (?=\d+(?:[,.]|$))")
_NOT_LATIN_1 = re.compile(r"[^\0-\xff]+")
_KEY_NAMES = re.compile(r"\b(GO|CHECK|MENU|UNDO)\b")


def _in_latin(text: str) -> str:
    """pico2wave passes over every other letter, so Ольга would be silent and Łukasz would be Ukasz."""
    return _NOT_LATIN_1.sub(lambda letters: anyascii(letters[0]), unicodedata.normalize("NFC", text))


def sentences_of(text: str) -> list[str]:
    """The text as an engine may be given it: pico2wave obeys <tags>, and espeak-ng reads [[phonemes]]."""
    plain = "".join(" " if unicodedata.category(letter).startswith("C") else letter for letter in text)
    plain = re.sub(r"[<>\[\]]", " ", _in_latin(plain.replace("’", "'")))
    # Capitals would be spelt out.
    plain = _KEY_NAMES.sub(lambda key: key[0].lower(), " ".join(plain.split()))
    # A pause keeps a name apart from its score. Without it, "Jan 6" would be the sixth of January.
    plain = _NAME_AND_NUMBER.sub(r"\1, ", plain)
    return [part for part in re.split(r"(?<=[.?!]) ", plain) if any(letter.isalnum() for letter in part)]
