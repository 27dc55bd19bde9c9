"""Which phones are let in. The QR code's token buys a phone a secret of its own, kept here as a hash."""

import base64
import hashlib
import logging
import os
import secrets
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

log = logging.getLogger(__name__)

FILE_NAME = "phones.txt"
MAX_PHONES = 32
TOKEN_LASTS = 3600.0
"""Seconds: the longest that an idle screen can go on showing the code."""


def _hashed(secret: str) -> str:
    # The secrets are long and random, so a fast hash with no salt gives nothing away.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _new_token() -> str:
    """80 bits, short enough for a QR code that fits the screen."""
    return base64.b32encode(secrets.token_bytes(10)).decode()


class Pairings:
    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = folder / FILE_NAME if folder else None
        self._clock = clock
        self._token = ""
        self._token_ends = 0.0
        self._carried = ("", "", 0.0)
        self._phones = self._read()

    def invite(self) -> str:
        """A new token, which ends the last."""
        token = _new_token()
        self._token, self._token_ends = _hashed(token), self._clock() + TOKEN_LASTS
        return token

    def carry(self, secret: str) -> str:
        """A token that gives a phone its own secret once, as a browser may keep HTTPS's cookies apart."""
        token = _new_token()
        self._carried = (_hashed(token), secret, self._clock() + TOKEN_LASTS)
        return token

    def accept(self, token: str) -> str | None:
        """The secret for a phone, or None if this is no token in force."""
        carrier, secret, ends = self._carried
        if _hashed(token) == carrier:
            self._carried = ("", "", 0.0)
            return secret if self._clock() < ends and self.knows(secret) else None
        if self._clock() >= self._token_ends or _hashed(token.upper()) != self._token:
            return None
        secret = secrets.token_urlsafe(32)
        self._phones = [*self._phones, _hashed(secret)][-MAX_PHONES:]
        self._write()
        return secret

    def knows(self, secret: str) -> bool:
        return _hashed(secret) in self._phones

    def revoke(self) -> None:
        self._token, self._phones = "", []
        self._write()

    def _read(self) -> list[str]:
        if self._path is None:
            return []
        try:
            return self._path.read_text(encoding="ascii", errors="ignore").split()[-MAX_PHONES:]
        except FileNotFoundError:
            return []
        except OSError as error:
            log.warning("Cannot read %s: %s. Pair the phones again.", self._path, error.strerror)
            return []

    def _write(self) -> None:
        if self._path is None:
            return
        try:
            write_secret(self._path, "".join(f"{phone}\n" for phone in self._phones))
        except OSError as error:
            log.warning("Cannot write %s: %s. This change ends at a restart.", self._path, error.strerror)


def write_secret(path: Path, text: str) -> None:
    """For its owner's eyes only, and on the disk before the plug can be pulled."""
    draft = path.with_suffix(".new")
    with open(draft, "w", encoding="ascii", newline="", opener=partial(os.open, mode=0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
