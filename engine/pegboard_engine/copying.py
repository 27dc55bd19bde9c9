"""Copying a value with some fields changed, which one entry does a dozen times."""

import dataclasses
from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Under this name mypy checks the fields that are replaced.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """It skips `__init__`, which is slow. So a value that checks its fields there must have slots."""
        if not hasattr(value, "__dict__"):
            return dataclasses.replace(value, **changes)
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
