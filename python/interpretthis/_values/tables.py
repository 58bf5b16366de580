"""pandas' tables, on their way in and out. docs/checkpoint-format.md has their parts.

The host's pandas is imported only to make a table, and only its public constructors are used, which check the parts.
"""

import importlib
import sys
from typing import Any

from .recipes import Recipe

KIND = "pandas.value"
Parts = tuple[Any, ...]


def is_table(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series | pandas.Index)


def as_columns(table: Any) -> Any:
    """The values of a table, with nothing left out, as lists in a dict."""
    pandas = sys.modules["pandas"]
    if isinstance(table, pandas.Index):
        return table.tolist()
    frame = pandas.DataFrame(table)
    if frame.index.equals(pandas.RangeIndex(len(frame))) and frame.columns.is_unique:
        return frame.to_dict("list")
    return {"index": frame.index.tolist(), "columns": frame.columns.tolist(), "data": frame.to_numpy(object).tolist()}


def _column_parts(values: Any) -> Parts:
    """`values` is a Series, an Index or an array."""
    pandas, dtype = sys.modules["pandas"], values.dtype
    array = getattr(values, "array", values)
    if isinstance(dtype, sys.modules["numpy"].dtype):
        return "plain", values.to_numpy()
    if isinstance(dtype, pandas.StringDtype):
        codes, strings = array.factorize()
        return "coded", codes.astype("int32"), strings.tolist(), "string" if dtype.na_value is pandas.NA else "str"
    if isinstance(dtype, pandas.CategoricalDtype):
        return "categories", array.codes, _index_parts(dtype.categories), bool(dtype.ordered)
    if isinstance(dtype, pandas.DatetimeTZDtype):
        return "zoned", array.tz_convert(None).to_numpy(), dtype.tz
    if isinstance(dtype, pandas.PeriodDtype):
        return "periods", array.asi8, array.freqstr
    if isinstance(dtype, pandas.IntervalDtype):
        return "intervals", _column_parts(array.left), _column_parts(array.right), array.closed
    if isinstance(array, pandas.arrays.BooleanArray | pandas.arrays.IntegerArray | pandas.arrays.FloatingArray):
        return "masked", array.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0)), array.isna()
    raise TypeError(f"a column of dtype '{dtype}' cannot enter the sandbox")


def _index_parts(index: Any) -> Parts:
    pandas = sys.modules["pandas"]
    if isinstance(index, pandas.RangeIndex):
        return range(index.start, index.stop, index.step), (index.name,), None
    freq = index.freq if isinstance(index, pandas.DatetimeIndex | pandas.TimedeltaIndex) else None
    # An offset with settings of its own has no name that would give it back.
    is_named = freq is not None and freq == freq.freqstr and not freq.freqstr.startswith("RE")
    levels = tuple(_column_parts(index.get_level_values(level)) for level in range(index.nlevels))
    return levels, tuple(index.names), index.freqstr if is_named else None


def entering(value: Any) -> Recipe:
    pandas = sys.modules["pandas"]
    parts: Parts
    if isinstance(value, pandas.DataFrame):
        columns = tuple(_column_parts(column) for _, column in value.items())
        parts = "frame", columns, _index_parts(value.columns), _index_parts(value.index)
    elif isinstance(value, pandas.Series):
        parts = "series", _column_parts(value), _index_parts(value.index), value.name
    elif isinstance(value, pandas.Index):
        parts = "index", *_index_parts(value)
    elif isinstance(value, pandas.api.extensions.ExtensionArray):
        parts = "array", *_column_parts(pandas.Series(value))
    else:
        parts = "scalar", *_column_parts(pandas.Series([value]))
    return KIND, parts, ("",) * len(parts)


def _column_of(pandas: Any, kind: str, *parts: Any) -> Any:
    """As a Series, so that objects are not taken for something else."""
    match kind:
        case "plain":
            return pandas.Series(parts[0], dtype=parts[0].dtype, copy=False)
        case "texts":
            # Before pandas 3, strings were objects.
            has_str = not pandas.__version__.startswith(("1.", "2."))
            dtype = "string" if parts[1] == "string" else "str" if has_str else object
            return pandas.Series(parts[0], dtype=dtype)
        case "masked":
            classes = {"b": pandas.arrays.BooleanArray, "f": pandas.arrays.FloatingArray}
            return pandas.Series(classes.get(parts[0].dtype.kind, pandas.arrays.IntegerArray)(*parts))
        case "zoned" if not isinstance(parts[1], str):
            return pandas.Series(parts[0]).dt.tz_localize("UTC").dt.tz_convert(parts[1])
        case "periods":
            return pandas.Series(pandas.arrays.PeriodArray(parts[0], dtype=pandas.PeriodDtype(parts[1])))
        case "categorized":
            present, is_missing, categories = _column_of(pandas, *parts[0]), parts[1], _index_of(pandas, *parts[2])
            codes = -is_missing.astype("int64")
            codes[~is_missing] = categories.get_indexer(present)
            return pandas.Series(pandas.Categorical.from_codes(codes, categories, parts[3]))
        case "intervals":
            left, right = (_column_of(pandas, *ends) for ends in parts[:2])
            return pandas.Series(pandas.arrays.IntervalArray.from_arrays(left, right, parts[2]))
    raise TypeError("this is not a column")


def _index_of(pandas: Any, labels: Any, names: Any, freq: Any) -> Any:
    if isinstance(labels, range):
        return pandas.RangeIndex(labels, name=names[0])
    levels = [_column_of(pandas, *level) for level in labels]
    if len(levels) > 1:
        return pandas.MultiIndex.from_arrays(levels, names=list(names))
    index = pandas.Index(levels[0], dtype=levels[0].dtype, name=names[0], tupleize_cols=False)
    if freq is not None:
        index.freq = freq
    return index


def leaving(kind: str, *parts: Any) -> Any:
    """A script may have chosen the parts."""
    pandas = importlib.import_module("pandas")
    if kind == "index":
        return _index_of(pandas, *parts)
    if kind == "series":
        series = _column_of(pandas, *parts[0])
        series.index, series.name = _index_of(pandas, *parts[1]), parts[2]
        return series
    if kind == "frame":
        index = _index_of(pandas, *parts[2])
        columns = {place: _column_of(pandas, *column) for place, column in enumerate(parts[0])}
        if any(len(column) != len(index) for column in columns.values()):
            raise ValueError("a column is not as long as its table")
        frame = pandas.DataFrame(columns, index=pandas.RangeIndex(len(index)))
        frame.index, frame.columns = index, _index_of(pandas, *parts[1])
        return frame
    column = _column_of(pandas, *parts)
    return column.array if kind == "array" else column.iloc[0]
