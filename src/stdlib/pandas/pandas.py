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
        case "api" | "arrays" | "errors" | "testing":
            from _pandas_submodules import submodule

            return submodule(name)
        case _:
            from _pandas_gaps import missing_name

            raise missing_name(name)
    return getattr(part, name)
