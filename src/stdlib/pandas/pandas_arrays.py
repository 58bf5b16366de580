"""The classes of what `Series.array` gives."""

from _pandas_arrays import BooleanArray, FloatingArray, IntegerArray, NumpyExtensionArray, StringArray
from _pandas_categorical import Categorical
from _pandas_intervals import IntervalArray
from _pandas_time_arrays import DatetimeArray, PeriodArray, TimedeltaArray

__all__ = [
    "BooleanArray",
    "Categorical",
    "FloatingArray",
    "IntegerArray",
    "IntervalArray",
    "NumpyExtensionArray",
    "StringArray",
    "DatetimeArray",
    "PeriodArray",
    "TimedeltaArray",
]
