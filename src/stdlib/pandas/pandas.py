"""Our implementation of the interface of pandas 3.1. Each name is loaded from its part when it is first used."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "3.1.2"

# fmt: off
__all__ = [
    "BooleanDtype", "Categorical", "CategoricalDtype", "CategoricalIndex", "DataFrame", "Float32Dtype",
    "Float64Dtype", "Grouper", "Index", "IndexSlice", "Int16Dtype", "Int32Dtype", "Int64Dtype", "Int8Dtype",
    "Interval", "IntervalDtype", "IntervalIndex", "MultiIndex", "NA", "NamedAgg", "NamedFunc", "RangeIndex",
    "Series", "StringDtype", "UInt16Dtype", "UInt32Dtype", "UInt64Dtype", "UInt8Dtype", "array", "col", "concat",
    "crosstab", "cut", "eval", "factorize", "from_dummies", "get_dummies", "get_option", "interval_range", "isna",
    "isnull", "lreshape", "melt", "merge", "merge_asof", "merge_ordered", "notna", "notnull", "option_context",
    "options", "pivot", "pivot_table", "qcut", "reset_option", "set_option", "unique", "wide_to_long", "api",
    "arrays", "errors", "testing",
    "DateOffset", "DatetimeIndex", "DatetimeTZDtype", "ExcelFile", "ExcelWriter", "NaT", "Period", "PeriodDtype",
    "PeriodIndex", "Timedelta", "TimedeltaIndex", "Timestamp", "bdate_range", "date_range", "infer_freq",
    "json_normalize", "offsets", "period_range", "read_csv", "read_excel", "read_fwf", "read_json", "read_table",
    "timedelta_range", "to_datetime", "to_numeric", "to_timedelta", "tseries",
]
# fmt: on


_loaded: dict[str, Any] = {}


def __getattr__(name: str) -> Any:
    if name not in _loaded:
        _loaded[name] = _load(name)
    return _loaded[name]


def _load(name: str) -> Any:
    part: Any
    match name:
        case "NA":
            import _pandas_support as part
        case "Series":
            import _pandas_series as part
        case "DataFrame":
            import _pandas_frame as part
        case "Index" | "RangeIndex":
            import _pandas_index as part
        case "MultiIndex":
            import _pandas_multi_index as part
        case "Categorical" | "CategoricalIndex":
            import _pandas_categorical as part
        case "Interval" | "IntervalIndex" | "interval_range":
            import _pandas_intervals as part
        case "IndexSlice":
            import _pandas_selection as part
        case "array":
            import _pandas_arrays as part
        case "BooleanDtype" | "CategoricalDtype" | "Float32Dtype" | "Float64Dtype" | "Int8Dtype" | "Int16Dtype" | "Int32Dtype" | "Int64Dtype" | "IntervalDtype" | "StringDtype" | "UInt8Dtype" | "UInt16Dtype" | "UInt32Dtype" | "UInt64Dtype":
            import _pandas_dtypes as part
        case "factorize" | "isna" | "isnull" | "notna" | "notnull" | "unique":
            import _pandas_functions as part
        case "concat":
            import _pandas_concat as part
        case "merge":
            import _pandas_merging as part
        case "merge_asof" | "merge_ordered":
            import _pandas_ordered_merging as part
        case "crosstab" | "pivot" | "pivot_table":
            import _pandas_pivoting as part
        case "from_dummies" | "get_dummies" | "lreshape" | "melt" | "wide_to_long":
            import _pandas_melting as part
        case "cut" | "qcut":
            import _pandas_binning as part
        case "Grouper" | "NamedAgg" | "NamedFunc":
            import _pandas_grouping as part
        case "eval":
            import _pandas_query as part
        case "col":
            import _pandas_expression as part
        case "get_option" | "option_context" | "options" | "reset_option" | "set_option":
            import _pandas_options as part
        case "NaT":
            import _pandas_nat as part
        case "Timestamp":
            import _pandas_timestamp as part
        case "Timedelta":
            import _pandas_timedelta as part
        case "Period":
            import _pandas_period as part
        case "DateOffset":
            import _pandas_offsets as part
        case "DatetimeTZDtype" | "PeriodDtype":
            import _pandas_time_columns as part
        case "DatetimeIndex":
            import _pandas_datetime_index as part
        case "TimedeltaIndex":
            import _pandas_timedelta_index as part
        case "PeriodIndex":
            import _pandas_period_index as part
        case "bdate_range" | "date_range" | "period_range" | "timedelta_range":
            import _pandas_ranges as part
        case "infer_freq":
            import _pandas_inferred_frequency as part
        case "to_datetime" | "to_timedelta":
            import _pandas_to_datetime as part
        case "to_numeric":
            import _pandas_to_numeric as part
        case "read_csv" | "read_fwf" | "read_table":
            import _pandas_read_csv as part
        case "json_normalize" | "read_json":
            import _pandas_read_json as part
        case "ExcelFile" | "read_excel":
            import _pandas_read_excel as part
        case "ExcelWriter":
            import _pandas_excel_writing as part
        case "api" | "arrays" | "errors" | "offsets" | "testing" | "tseries":
            from _pandas_submodules import submodule

            return submodule(name)
        case _:
            from _pandas_gaps import missing_name

            raise missing_name(name)
    return getattr(part, name)
