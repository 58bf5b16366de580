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
        return "categorical", ("codes", _index_parts(dtype.categories), array.codes), bool(dtype.ordered)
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
        return "range", range(index.start, index.stop, index.step), index.name
    if isinstance(index, pandas.MultiIndex):
        pairs = zip(index.levels, index.codes, strict=True)
        levels = tuple(("codes", _index_parts(level.rename(None)), codes) for level, codes in pairs)
        return "levels", levels, tuple(index.names)
    freq = index.freq if isinstance(index, pandas.DatetimeIndex | pandas.TimedeltaIndex) else None
    # An offset with settings of its own has no name that would give it back.
    is_named = freq is not None and freq == freq.freqstr and not freq.freqstr.startswith("RE")
    return "labels", _column_parts(index), index.name, index.freqstr if is_named else None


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
    steps = ("",) * len(parts)
    if parts[0] in ("frame", "series") and (value.attrs or not value.flags.allows_duplicate_labels):
        return KIND, ("noted", value.attrs, value.flags.allows_duplicate_labels, *parts), ("", ".attrs", "", *steps)
    return KIND, parts, steps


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
        case "categorical":
            return pandas.Series(pandas.Categorical.from_codes(*_codes_of(pandas, *parts[0]), parts[1]))
        case "intervals":
            left, right = (_column_of(pandas, *ends) for ends in parts[:2])
            return pandas.Series(pandas.arrays.IntervalArray.from_arrays(left, right, parts[2]))
    raise TypeError("this is not a column")


def _codes_of(pandas: Any, kind: str, labels: Any, present: Any, is_absent: Any) -> tuple[Any, Any]:
    """The codes of a categorical or of a level, and their index. Bare codes could stand for far more than they cost."""
    if kind != "values":
        raise TypeError("this is not a column")
    index, codes = _index_of(pandas, *labels), -is_absent.astype("int64")
    codes[~is_absent] = index.get_indexer_for(_index_of(pandas, "labels", present, None, None))
    return codes, index


def _index_of(pandas: Any, kind: str, *parts: Any) -> Any:
    if kind == "range":
        return pandas.RangeIndex(parts[0], name=parts[1])
    if kind == "levels":
        codes, levels = zip(*(_codes_of(pandas, *level) for level in parts[0]), strict=True)
        # Checking also replaces the codes of a level's own NaN, so the checked index is not the one to keep.
        pandas.MultiIndex(levels, codes)
        return pandas.MultiIndex(levels, codes, names=list(parts[1]), verify_integrity=False)
    column = _column_of(pandas, *parts[0])
    index = pandas.Index(column, dtype=column.dtype, name=parts[1], tupleize_cols=False)
    if parts[2] is not None:
        index.freq = parts[2]
    return index


def leaving(kind: str, *parts: Any) -> Any:
    """A script may have chosen the parts."""
    pandas = importlib.import_module("pandas")
    if kind == "noted":
        table = leaving(*parts[2:])
        table.attrs, table.flags.allows_duplicate_labels = parts[:2]
        return table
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
