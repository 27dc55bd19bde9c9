"""Values that never change. A msgspec struct is many times quicker than a dataclass to define and to copy."""

from typing import TYPE_CHECKING, dataclass_transform

from msgspec import Struct, field, structs

from pegboard_engine import copying

if TYPE_CHECKING:
    # Under this name mypy checks the fields that are replaced.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """It also takes the engine's values, which are dataclasses so that it needs no library."""
        return (structs if isinstance(value, Struct) else copying).replace(value, **changes)


__all__ = ["Value", "field", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True):
    """Its annotated attributes are its fields. `replace` makes a copy in which some differ."""
