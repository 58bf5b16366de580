"""The classes of what `Series.array` gives."""

from _pandas_arrays import BooleanArray, FloatingArray, IntegerArray, NumpyExtensionArray, StringArray
from _pandas_categorical import Categorical
from _pandas_intervals import IntervalArray

__all__ = ["BooleanArray", "Categorical", "FloatingArray", "IntegerArray", "IntervalArray", "NumpyExtensionArray", "StringArray"]
