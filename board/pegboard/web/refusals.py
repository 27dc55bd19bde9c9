"""Refusals for players. The store words its own in English, for someone at a terminal."""

import contextlib
import logging
from collections.abc import Iterator

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.store.history import NoSuchGameError
from pegboard.store.players import RefusedEdit

log = logging.getLogger(__name__)


@contextlib.contextmanager
def from_the_store(otherwise: str) -> Iterator[None]:
    try:
        yield
    except RefusedEdit:
        raise
    except NoSuchGameError as error:
        raise PegboardError(_("There is no game like that on this board. Choose one in History.")) from error
    except PegboardError as error:
        log.warning("%s", error)
        raise PegboardError(otherwise) from error
