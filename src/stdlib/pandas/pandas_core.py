"""The long names of the two tables, which is how older programs spell them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    frame: Any
    series: Any
else:
    import pandas.core.frame as frame
    import pandas.core.series as series

__all__ = ["frame", "series"]
