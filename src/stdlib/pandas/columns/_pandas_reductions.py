"""Reductions, running totals and quantiles of one column, or of each row of a matrix."""

from _pandas_column import Plain, object_array
from _pandas_dtypes import FLOAT64
from _pandas_support import is_missing, is_number, nan, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def reduce_plain(column: Any, name: Any, skipna: bool = True, min_count: Any = 0, ddof: Any = 1) -> Any:
    data, kind = column.data, column.kind
    if kind == "O":
        return _reduce_objects(column, name, skipna, min_count, ddof)
    count, missing = len(data), None
    if kind in "fc" and skipna:
        missing = np.isnan(data)
        absent = int(np.count_nonzero(missing))
        count -= absent
        missing = missing if absent else None
    if name == "sum" or name == "mean":
        # Missing values become zeros and stay in place, so that the digits of the sum are those of pandas.
        filled = data if missing is None else np.where(missing, data.dtype.type(0), data)
        if name == "sum":
            return filled.sum() if count >= min_count else np.float64(nan)
        if not count:
            return nan
        return (filled.sum() if kind in "fc" else filled.sum(dtype=FLOAT64)) / count
    if name in ("var", "std") and missing is None and count > ddof and kind != "c":
        offsets = data - data.sum(dtype=FLOAT64) / count
        variance = (offsets * offsets).sum(dtype=FLOAT64) / (count - ddof)
        result = variance if name == "var" else np.sqrt(variance)
        return data.dtype.type(result) if kind == "f" else result
    if name in ("var", "std", "sem", "skew", "kurt"):
        if not len(data):
            return np.float64(nan) if name in ("sem", "skew", "kurt") else nan
        if name in ("skew", "kurt"):
            from _pandas_moments import series_shape

            result = series_shape(name, column.floats(), skipna)
        else:
            result = reduce_rows(column.floats().reshape(1, len(data)), name, skipna, 0, ddof)[0]
        return data.dtype.type(result) if kind == "f" else result
    present = data if missing is None else data[~missing]
    if name == "any":
        return present.any()
    if name == "all":
        return present.all()
    if name == "prod":
        return present.prod() if count >= min_count else np.float64(nan)
    if not count:
        return np.float64(nan) if len(data) else nan
    if name == "median":
        if not skipna and column.isna().any():
            return np.float64(nan)
        ordered = np.sort(present if kind == "f" else present.astype(FLOAT64))
        return (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return present.min() if name == "min" else present.max()


def _reduce_objects(column: Any, name: Any, skipna: bool, min_count: Any, ddof: Any) -> Any:
    values = (column.dropna() if skipna else column).tolist()
    if name in ("any", "all"):
        return np.bool_(any(values) if name == "any" else all(values))
    if name not in ("sum", "prod", "min", "max"):
        for value in values:
            if isinstance(value, str):
                raise TypeError(f"Could not convert {value!r} to numeric")
    if name in ("sum", "prod", "mean"):
        if name == "mean" and not skipna and column.isna().any():
            return np.float64(nan)
        if len(values) < (1 if name == "mean" else min_count):
            return nan
        total = values[0] if values else int(name == "prod")
        total = int(total) if isinstance(total, (bool, np.bool_)) else total
        for value in values[1:]:
            total = total * value if name == "prod" else total + value
        if name == "mean":
            return reduce_plain(Plain(column.floats()), name, skipna) if is_number(total) else total / len(values)
        return total
    if name in ("min", "max"):
        if not values or any(is_missing(value) for value in values):
            return nan
        return min(values) if name == "min" else max(values)
    return reduce_plain(Plain(column.floats()), name, skipna, min_count, ddof)


def reduce_rows(matrix: Any, name: Any, skipna: bool = True, min_count: Any = 0, ddof: Any = 1) -> Any:
    """Reduces each row of a matrix of numbers or bools."""
    result = _row_results(matrix, name, skipna, min_count, ddof)
    return result.astype("float32") if matrix.dtype == "float32" and result.dtype == FLOAT64 else result


def _row_results(matrix: Any, name: Any, skipna: bool, min_count: Any, ddof: Any) -> Any:
    if name in ("skew", "kurt"):
        from _pandas_moments import running_shapes

        return running_shapes(name, matrix.astype(FLOAT64), skipna)
    rows, width = matrix.shape
    if matrix.dtype.kind == "f" and skipna:
        missing = np.isnan(matrix)
    else:
        missing = np.zeros(matrix.shape, bool)
    count = width - missing.sum(axis=1)
    has_missing = missing.any()
    if (has_missing and rows < 6) or name in ("var", "std", "sem"):
        # The layout decides the order of additions, and so the last digit. In these cases pandas adds as in a copy
        # by rows. With six rows or more it adds one column after another, missing values or not.
        matrix, missing = np.ascontiguousarray(matrix), np.ascontiguousarray(missing)

    def filled(value: Any) -> Any:
        return np.where(missing, matrix.dtype.type(value), matrix) if has_missing else matrix

    if name in ("any", "all"):
        return filled(0).any(axis=1) if name == "any" else filled(1).all(axis=1)
    if name in ("sum", "prod"):
        result = filled(0).sum(axis=1) if name == "sum" else filled(1).prod(axis=1)
        return np.where(count < min_count, nan, result) if (count < min_count).any() else result
    if not width:
        return np.full(rows, nan)
    if name in ("min", "max"):
        result = filled(np.inf).min(axis=1) if name == "min" else filled(-np.inf).max(axis=1)
        return np.where(count == 0, nan, result) if has_missing else result
    with np.errstate(all="ignore"):
        if name == "median":
            ordered, each = np.sort(matrix.astype(FLOAT64), axis=1), np.arange(rows)
            middle = (ordered[each, (count - 1) // 2] + ordered[each, count // 2]) / 2
            return middle if skipna else np.where(np.isnan(ordered[:, -1]), nan, middle)
        mean = filled(0).sum(axis=1, dtype=FLOAT64) / count
        if name == "mean":
            return mean.astype(matrix.dtype) if matrix.dtype.kind == "f" else mean
        offsets = np.where(missing, 0.0, matrix - mean.reshape(rows, 1))
        second = (offsets * offsets).sum(axis=1)
        variance = np.where(count > ddof, second / (count - ddof), nan)
        return variance if name == "var" else np.sqrt(variance) if name == "std" else np.sqrt(variance) / np.sqrt(count)


def accumulate(column: Any, name: Any, skipna: bool) -> Any:
    """`name` is cumsum, cumprod, cummin or cummax."""
    if column.kind in "iub":
        return Plain(_running(column.data, name))
    if column.kind == "C" and name in ("cummin", "cummax"):
        column.require_order(name)
    missing = column.isna()
    missing = missing if skipna else missing.cumsum() > 0
    if column.kind == "O" and missing.any():
        neutral = {"cumsum": 0.0, "cumprod": 1.0, "cummin": np.inf, "cummax": -np.inf}[name]
        return Plain(_running(column.put(missing, neutral).data, name)).put(missing, nan)
    present = column.select(~missing)
    if column.kind in "fcO":
        found = Plain(_running(present.data, name))
    elif name in ("cummin", "cummax"):
        keys = present.sort_keys()
        is_record = _running(keys, name) == keys
        found = present.take(np.maximum.accumulate(np.where(is_record, np.arange(len(keys)), 0)))
    elif name == "cumsum" and column.kind == "m":
        found = present.with_data(present.data.cumsum())
    elif name == "cumsum" and column.kind == "T":
        found = Plain(object_array(present.tolist()).cumsum()).astype(column.dtype)
    else:
        raise TypeError(f"operation '{name}' not supported for dtype '{column.dtype}'")
    return found.take_or_missing(np.where(missing, -1, (~missing).cumsum() - 1))


def _running(data: Any, name: Any) -> Any:
    if name in ("cumsum", "cumprod"):
        return data.cumsum() if name == "cumsum" else data.cumprod()
    return (np.minimum if name == "cummin" else np.maximum).accumulate(data)


def check_fractions(fractions: Any) -> None:
    if not all(0 <= fraction <= 1 for fraction in fractions):
        raise ValueError("percentiles should all be in the interval [0, 1]")


def quantiles(column: Any, fractions: Any, interpolation: Any = "linear") -> Any:
    """A column of the quantiles at these fractions."""
    check_fractions(fractions)
    if interpolation not in ("linear", "lower", "higher", "midpoint", "nearest"):
        raise ValueError(
            f"{interpolation!r} is not a valid method. Use one of: linear, lower, higher, midpoint, nearest"
        )
    if column.kind in "TC" or column.dtype.kind == "b":
        raise TypeError(f"dtype '{column.dtype}' does not support operation 'quantile'")
    present = column.dropna()
    if not len(present):
        missing = column.from_floats(np.full(len(fractions), nan), "quantile")
        return missing.astype(column.dtype) if column.kind == "N" and len(column) else missing
    places = np.array(fractions, FLOAT64) * (len(present) - 1)
    below, above = np.floor(places).astype("int64"), np.ceil(places).astype("int64")
    if present.kind in "iufMm":
        ordered = present.with_data(np.sort(present.data))
    else:
        ordered = present.take(present.sort_keys().argsort(kind="stable"))
    if interpolation in ("lower", "higher", "nearest"):
        return ordered.take(
            below
            if interpolation == "lower"
            else above
            if interpolation == "higher"
            else np.rint(places).astype("int64")
        )
    if interpolation == "linear":
        # The next value takes part even with no weight, so an infinite one gives NaN.
        above = np.minimum(below + 1, len(present) - 1)
    share = places - below if interpolation == "linear" else (above - below) / 2
    low, high = ordered.take(below).floats(), ordered.take(above).floats()
    with np.errstate(all="ignore"):
        gap = (high - low).astype("float32") if column.dtype == "float32" else high - low
        found = np.where(share >= 0.5, high - gap * (1 - share), low + gap * share)
    is_widened = column.kind == "f" and len(present) == len(column)
    result = Plain(found) if is_widened else column.from_floats(found, "quantile")
    if column.kind == "O":
        return result.astype(object)
    keeps_integers = column.kind == "N" and column.dtype.kind in "iu" and len(present) < len(column)
    return result.astype(column.dtype) if keeps_integers and (found % 1 == 0).all() else result
