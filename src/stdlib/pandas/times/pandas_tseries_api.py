"""Time series helpers."""

from _pandas_date_formats import guess_datetime_format
from _pandas_inferred_frequency import infer_freq

__all__ = ["guess_datetime_format", "infer_freq"]
