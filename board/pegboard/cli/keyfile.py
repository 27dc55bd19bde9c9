"""What `pegboard keys` reads: key names, and `SEE` lines that stand for the camera."""

import codecs
import difflib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path

from pegboard.common.card_text import read_faces, whole_cards
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import speaking
from pegboard.common.keys import Key
from pegboard.common.textfile import encoding_of
from pegboard.settings.schema import Settings
from pegboard.table.cards_in_view import InView, Place

MAX_BYTES = 1_000_000
"""In a file, and in one line of a stream."""
_NAMES = {key.value: key for key in Key} | {"A": Key.N1, "T": Key.N0}
_SEE = re.compile(r"\s*SEE(?![^\s,])(.*)", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_AT = re.compile(r"(@\s*[^\s,]*(?:\s*,\s*[^\s,]+)?)")
_PLACE = re.compile(r"@\s*(\d+(?:\.\d*)?)%?\s*,\s*(\d+(?:\.\d*)?)%?", re.ASCII)

Step = Key | list[InView]


def steps_in(lines: Iterable[str], source: str, settings: Settings, folder: Path) -> Iterator[Step]:
    """A picture is looked for in the working folder, and then in `folder`."""
    for number, line in enumerate(lines, 1):
        # Files joined with `cat` have a byte-order mark at the start of each.
        text = line.partition("#")[0].replace("\ufeff", " ")
        try:
            if see := _SEE.match(text):
                yield _seen(see[1].strip().strip("\"'"), settings, folder)
            else:
                yield from [key for word in text.replace(",", " ").split() for key in _keys(word)]
        except PegboardError as error:
            raise PegboardError(f"{source}, line {number}: {error}") from error


def lines_as_they_come(read: Callable[[], bytes], source: str) -> Iterator[str]:
    """Each as soon as it ends. `read` gives whatever has arrived, and nothing at the end."""
    start = read()
    # Too little may have come to tell the encoding. A whole line of plain text is enough.
    while len(start) < 4 and not (start.endswith((b"\n", b"\r")) and len(start) > 1) and (more := read()):
        start += more
    chunks = chain([start], iter(read, b"") if start else ())
    rest, number, after_return = "", 1, False
    # Only a comment can hold a letter from a Windows code page, so nothing is lost by replacing it.
    for text in codecs.iterdecode(chunks, encoding_of(start), "replace"):
        if "\0" in text:
            raise PegboardError(f"{source} is not text: give key names, as in `P1 2 P2`.")
        # A CRLF may arrive in two parts.
        *lines, rest = _LINE_END.split(rest + (text.removeprefix("\n") if after_return else text))
        number, after_return = number + len(lines), text.endswith("\r")
        yield from lines
        if len(rest) > MAX_BYTES:
            raise PegboardError(
                f"{source}, line {number}: longer than the limit of {MAX_BYTES:,} characters. Split it."
            )
    yield rest


def _keys(word: str) -> Sequence[Key]:
    if word.upper() in _NAMES:
        return [_NAMES[word.upper()]]
    if word.isascii() and word.isdigit():
        return [_NAMES[digit] for digit in word]
    if word.upper() == "SEE":
        raise PegboardError("SEE must start its line. Put it and its cards on a line of their own.")
    near = difflib.get_close_matches(word[:20].upper(), [name for name in _NAMES if len(name) > 1], 1)
    hint = f": did you mean {near[0]}?" if near else "."
    raise PegboardError(
        f"{word[:20]!r} is not a key{hint} "
        "The keys are 0 to 9, A T J Q K, GO CHECK OK MENU UP DOWN UNDO and P1 P2 P3."
    )


def _seen(words: str, settings: Settings, folder: Path) -> list[InView]:
    """A picture's name, or cards such as `5D 7H@30,80`, where a place is in percentages across and down."""
    picture = Path(words) if os.path.lexists(words) else folder / words
    if os.path.lexists(picture) if "@" in words else any(sign in words for sign in "./\\"):
        from pegboard.camera import read_picture  # Only a picture needs the extra.

        return [InView(each.card, (each.x, each.y)) for each in read_picture(picture, settings.deck)]
    parts, places = _AT.split(words), dict[int, Place]()
    with speaking(settings.language):
        cards = whole_cards(read_faces(",".join(parts[::2])), "a camera sees one")
        # A place belongs to the last card before it.
        counts = accumulate(len(read_faces(text)) for text in parts[::2])
        for count, at in zip(counts, parts[1::2], strict=False):
            if not count or count in places:
                raise PegboardError(f"{at[:20]!r} is not a card: put its card before it, as in 7H@30,80.")
            places[count] = _place(at)
    return [InView(card, places.get(number)) for number, card in enumerate(cards, 1)]


def _place(text: str) -> Place:
    match = _PLACE.fullmatch(text)
    if not match or max(map(float, match.groups())) > 100:
        raise PegboardError(
            f"{text[:20]!r} is not a place: give percentages across and down, from 0 to 100, as in 7H@30,80."
        )
    return float(match[1]) / 100, float(match[2]) / 100
