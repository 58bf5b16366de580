"""The errors for what real pandas has and this one lacks, and for what pandas 3 has dropped."""

from _pandas_support import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLOTTING = frozenset(["plot", "hist", "boxplot"])
_LACKING = {
    "pandas": (
        "ArrowDtype HDFStore SparseDtype compat io read_clipboard read_feather "
        "read_hdf read_html read_iceberg read_orc read_parquet read_pickle read_sas read_spss read_sql "
        "read_sql_query read_sql_table read_stata read_xml set_eng_float_format show_versions test to_pickle util"
    ),
    "DataFrame": (
        "from_arrow sparse style to_clipboard to_feather to_hdf to_iceberg to_orc to_parquet to_pickle to_sql "
        "to_stata to_xarray to_xml"
    ),
    "Series": "from_arrow list sparse struct to_clipboard to_hdf to_pickle to_sql to_xarray",
    "pandas.api": "executors extensions interchange internals typing",
    "pandas.arrays": "ArrowExtensionArray ArrowStringArray SparseArray",
    "pandas.core": "algorithms arrays base common dtypes generic groupby indexes indexing reshape strings window",
    "Index": "asof_locs is_",
    "GroupBy": "level",
    "Window": "exclusions online",
    "array": "interpolate round view",
}
_DROPPED = {
    "append": "use pd.concat([first, second])",
    "applymap": "use DataFrame.map",
    "as_matrix": "use to_numpy()",
    "backfill": "use bfill()",
    "bool": "use item()",
    "first": "select with loc and a range of dates",
    "get_value": "use at",
    "iteritems": "use items()",
    "ix": "use loc or iloc",
    "last": "select with loc and a range of dates",
    "lookup": "use factorize and numpy's indexing",
    "mad": "use (x - x.mean()).abs().mean()",
    "pad": "use ffill()",
    "ravel": "use to_numpy()",
    "set_value": "use at",
    "sort": "use sort_values() or sort_index()",
    "swapaxes": "use transpose()",
    "view": "use astype()",
    "is_monotonic": "use is_monotonic_increasing",
}
_DROPPED_FUNCTIONS = {
    "Float64Index": "use pd.Index",
    "Int64Index": "use pd.Index",
    "datetime": "import datetime",
    "np": "import numpy",
    "rolling_mean": "use rolling(window).mean()",
    "value_counts": "use pd.Series(values).value_counts()",
}
_DROPPED_KEYWORDS = {
    ("fillna", "method"): "use ffill() or bfill()",
    ("fillna", "downcast"): "use infer_objects() or astype()",
    ("replace", "method"): "use mask() and then ffill() or bfill()",
    ("replace", "limit"): "use mask() and then ffill(limit=...)",
    ("groupby", "axis"): "use frame.T.groupby(...)",
}


def _no_plotting(name: Any) -> Any:
    return NotImplementedError(
        f"{name} is not supported by this sandbox's pandas, which draws nothing. Print the numbers, or pass "
        "them to the code_exec tool if you have it."
    )


def _advised(message: Any, advice: Any) -> Any:
    return message if advice is None else f"{message}. pandas 3 has dropped it: {advice}"


def error_for(module_name: str, name: Any) -> Any:
    if name == "plotting":
        return _no_plotting(f"{module_name}.{name}")
    if name in _LACKING[module_name].split():
        return unsupported(f"{module_name}.{name}")
    return AttributeError(_advised(f"module '{module_name}' has no attribute '{name}'", _DROPPED_FUNCTIONS.get(name)))


def missing_attribute(owner: Any, family: Any, name: Any) -> Any:
    class_name = type(owner).__name__
    if name in _PLOTTING and family in ("Series", "DataFrame", "GroupBy"):
        return _no_plotting(f"{class_name}.{name}")
    if name in _LACKING[family].split():
        return unsupported(f"{class_name}.{name}")
    if name[:1] != "_" and isinstance(getattr(type(owner), name, None), property):
        # The property itself has raised AttributeError, as `.str` does on numbers, and its message says more.
        try:
            getattr(type(owner), name).fget(owner)
        except AttributeError as error:
            return error
    advice = _DROPPED.get(name) if family in ("Series", "DataFrame") else None
    return AttributeError(_advised(f"'{class_name}' object has no attribute '{name}'", advice))


def dropped_keyword(owner: Any, method: Any, keywords: Any) -> Any:
    name = next(iter(keywords))
    holder = type(owner).__name__ if method == "groupby" else "NDFrame"
    return TypeError(
        _advised(
            f"{holder}.{method}() got an unexpected keyword argument '{name}'", _DROPPED_KEYWORDS.get((method, name))
        )
    )
