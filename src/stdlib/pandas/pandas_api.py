"""Tests of types."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    types: Any
else:
    import pandas.api.types as types

__all__ = ["types"]
