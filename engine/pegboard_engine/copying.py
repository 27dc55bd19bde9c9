"""Copying a game's state with some fields changed, which one entry does a dozen times."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Under this name mypy checks the fields that are replaced.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """Ten times quicker than `dataclasses.replace`, as it skips `__init__`. It cannot copy slots."""
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
