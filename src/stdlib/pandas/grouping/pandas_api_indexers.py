"""Classes that give `rolling` the bounds of its windows."""

from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BaseIndexer", "FixedForwardWindowIndexer"]


class BaseIndexer:
    """A subclass has `get_window_bounds`, which gives an array of starts and one of ends."""

    def __init__(self, index_array: Any = None, window_size: Any = 0, **kwargs: Any) -> None:
        self.index_array, self.window_size = index_array, window_size
        for name, value in kwargs.items():
            setattr(self, name, value)

    def get_window_bounds(
        self, num_values: int = 0, min_periods: Any = None, center: Any = None, closed: Any = None, step: Any = None
    ) -> Any:
        raise NotImplementedError


class FixedForwardWindowIndexer(BaseIndexer):
    """Windows of `window_size` rows that start at each row."""

    def get_window_bounds(
        self, num_values: int = 0, min_periods: Any = None, center: Any = None, closed: Any = None, step: Any = None
    ) -> Any:
        if center:
            raise ValueError("Forward-looking windows can't have center=True")
        if closed is not None:
            raise ValueError("Forward-looking windows don't support setting the closed argument")
        starts = np.arange(0, num_values, step or 1)
        return starts, np.clip(starts + self.window_size, 0, num_values)
