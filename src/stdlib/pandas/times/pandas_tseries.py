"""Offsets and frequencies."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    api: Any
    frequencies: Any
    offsets: Any
else:
    import pandas.tseries.api as api
    import pandas.tseries.frequencies as frequencies
    import pandas.tseries.offsets as offsets

__all__ = ["api", "frequencies", "offsets"]
