"""Frequency strings."""

from _pandas_frequencies import to_offset
from _pandas_inferred_frequency import infer_freq

__all__ = ["infer_freq", "to_offset"]
