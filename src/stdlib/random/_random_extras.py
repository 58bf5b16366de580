"""What only packages see in `random`."""

from random import _shared as _inst  # type: ignore[attr-defined]

__all__ = ["_inst"]
