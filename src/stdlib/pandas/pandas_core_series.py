"""Where older programs look for `Series`."""

from _pandas_series import Series

__all__ = ["Series"]
