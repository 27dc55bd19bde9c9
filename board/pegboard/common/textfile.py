"""Reading text as people really save it: with a byte-order mark, as UTF-16, or in a Windows code page."""

import json
from pathlib import Path

from charset_normalizer import from_bytes

from pegboard.common.errors import PegboardError


def encoding_of(start: bytes) -> str:
    """The Unicode encoding of a stream that begins with these bytes."""
    return "utf-8-sig" if (found := json.detect_encoding(start)) == "utf-8" else found


def decode(data: bytes, source: str) -> str:
    """The text of `data`, with plain line ends. `source` names it in an error."""
    # Offered every encoding at once, the library takes some short UTF-8 lines for UTF-16.
    encodings = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if b"\0" in data else ["utf_8", "cp1252"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=1, preemptive_behaviour=False)
    # The best by its lights may be a code page, even where the bytes are sound UTF-8.
    reading = next((it for it in readings if it.encoding == "utf_8"), readings.best())
    if reading is None or "\0" in str(reading):
        raise PegboardError(f"{source} is not a text file: save it as plain text, in UTF-8.")
    return str(reading).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise PegboardError(f"Cannot read {path}: {error.strerror}. Check the file's name.") from error
    if len(data) > most_bytes:
        raise PegboardError(f"{path} is larger than the limit of {most_bytes:,} bytes: is it the right file?")
    return decode(data, str(path))
