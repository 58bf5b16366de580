"""The submodules that pandas also offers under a shorter name."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    offsets: Any
else:
    import pandas.tseries.offsets as offsets

__all__ = ["offsets"]
