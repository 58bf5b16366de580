"""Tests of dtypes and values."""

from _pandas_categorical import union_categoricals
from _pandas_dtypes import CategoricalDtype, IntervalDtype, pandas_dtype
from _pandas_support import (
    is_bool,
    is_dict_like,
    is_float,
    is_hashable,
    is_integer,
    is_list_like,
    is_number,
    is_scalar,
    pd,
)
from _pandas_types import (
    infer_dtype,
    is_any_real_numeric_dtype,
    is_array_like,
    is_bool_dtype,
    is_categorical_dtype,
    is_complex,
    is_complex_dtype,
    is_datetime64_any_dtype,
    is_datetime64_dtype,
    is_datetime64_ns_dtype,
    is_datetime64tz_dtype,
    is_dtype_equal,
    is_extension_array_dtype,
    is_file_like,
    is_float_dtype,
    is_int64_dtype,
    is_integer_dtype,
    is_interval_dtype,
    is_iterator,
    is_named_tuple,
    is_numeric_dtype,
    is_object_dtype,
    is_period_dtype,
    is_re,
    is_re_compilable,
    is_signed_integer_dtype,
    is_string_dtype,
    is_timedelta64_dtype,
    is_timedelta64_ns_dtype,
    is_unsigned_integer_dtype,
)

__all__ = [
    "CategoricalDtype",
    "DatetimeTZDtype",
    "IntervalDtype",
    "PeriodDtype",
    "infer_dtype",
    "is_any_real_numeric_dtype",
    "is_array_like",
    "is_bool",
    "is_bool_dtype",
    "is_categorical_dtype",
    "is_complex",
    "is_complex_dtype",
    "is_datetime64_any_dtype",
    "is_datetime64_dtype",
    "is_datetime64_ns_dtype",
    "is_datetime64tz_dtype",
    "is_dict_like",
    "is_dtype_equal",
    "is_extension_array_dtype",
    "is_file_like",
    "is_float",
    "is_float_dtype",
    "is_hashable",
    "is_int64_dtype",
    "is_integer",
    "is_integer_dtype",
    "is_interval_dtype",
    "is_iterator",
    "is_list_like",
    "is_named_tuple",
    "is_number",
    "is_numeric_dtype",
    "is_object_dtype",
    "is_period_dtype",
    "is_re",
    "is_re_compilable",
    "is_scalar",
    "is_signed_integer_dtype",
    "is_string_dtype",
    "is_timedelta64_dtype",
    "is_timedelta64_ns_dtype",
    "is_unsigned_integer_dtype",
    "pandas_dtype",
    "union_categoricals",
]


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    DatetimeTZDtype: Any
    PeriodDtype: Any


def __getattr__(name: Any) -> Any:
    # These two would load all the types of time.
    if name not in ("DatetimeTZDtype", "PeriodDtype"):
        raise AttributeError(f"module 'pandas.api.types' has no attribute '{name}'")
    return getattr(pd, name)
