"""Tests of types."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    types: Any
else:
    import pandas.api.types as types

__all__ = ["types"]


def __getattr__(name: Any) -> Any:
    if name in ("executors", "extensions", "indexers", "interchange", "internals", "typing"):
        raise NotImplementedError(f"pandas.api.{name} is not supported by this sandbox's pandas")
    raise AttributeError(f"module 'pandas.api' has no attribute '{name}'")
