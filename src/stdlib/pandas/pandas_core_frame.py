"""Where older programs look for `DataFrame`."""

from _pandas_frame import DataFrame

__all__ = ["DataFrame"]
