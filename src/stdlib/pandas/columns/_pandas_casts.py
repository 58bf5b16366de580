"""Converts a column to another dtype."""

from _pandas_column import Plain
from _pandas_dtypes import BOOL, column_kind, masked_dtype
from _pandas_support import is_bool, is_float, is_integer, is_missing, nan, np, unsupported
from _pandas_text import Text, text_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def cast(column: Any, dtype: Any) -> Any:
    kind = column_kind(dtype)
    if kind == "O":
        return Plain(column.objects())
    if kind == "T":
        return _to_text(column, dtype)
    if kind == "S":
        raise unsupported("a column of fixed-width bytes")
    if kind == "U":
        return Plain(column.objects().astype(dtype).astype(object))
    if kind == "C":
        from _pandas_categories import categorize

        return categorize(column, dtype)
    if kind in "MmP":
        from _pandas_times import cast_to_time

        return cast_to_time(column, dtype)
    if kind == "I":
        from _pandas_intervals import intervals_from_list

        return intervals_from_list(column.tolist(), dtype)
    if column.kind == "T" and len(column.table) > 0:
        return _parse(column.without_unused(), dtype)
    return _to_masked(column, dtype) if kind == "N" else Plain(_to_numbers(column, dtype))


def _to_text(column: Any, dtype: Any) -> Any:
    if column.kind == "T":
        return Text(column.data, column.table, dtype)
    if column.kind in "iub":
        codes, uniques = column.factorize()
        return Text(codes.astype("int32"), uniques.texts(), dtype)
    texts = column.texts()
    for position in column.isna().nonzero()[0].tolist():
        texts[position] = None
    return text_column(texts, dtype)


def _parse(column: Any, dtype: Any) -> Any:
    """Reads each distinct string once."""
    missing = nan if column_kind(dtype) == "f" else column.na_value
    entries = [*column.table, missing] if column.isna().any() else column.table
    return cast(Plain(np.array(entries, object)), dtype).take(column.data)


def _to_numbers(column: Any, dtype: Any) -> Any:
    kind = dtype.kind
    if column.kind == "N":
        if kind == "f":
            return column.floats().astype(dtype)
        if column.mask.any():
            raise ValueError("cannot convert float NaN to bool" if kind == "b" else "cannot convert NA to integer")
    elif column.kind == "f" and kind in "iu":
        if not np.isfinite(column.data).all():
            from _pandas_errors import IntCastingNaNError

            raise IntCastingNaNError(
                "Cannot convert non-finite values (NA or inf) to integer. Replace or remove non-finite values "
                "or cast to an integer type that supports these values (e.g. 'Int64')"
            )
        if kind == "u" and (column.data < 0).any():
            raise ValueError(f"Cannot losslessly cast from {column.dtype} to {dtype}")
    elif column.kind not in "biufc":
        values = column.tolist()
        if kind == "f" and column.kind == "T":
            return np.full(len(values), nan, dtype)
        if kind == "f":
            return np.array([nan if value is None else float(value) for value in values], dtype)
        convert = bool if kind == "b" else complex if kind == "c" else int
        return np.array([convert(value) for value in values], dtype)
    return column.data.astype(dtype)


def _to_masked(column: Any, dtype: Any) -> Any:
    from _pandas_masked import Masked

    target, mask = dtype.numpy_dtype, column.isna()
    if column.kind in "biufN":
        data = np.where(mask, column.data.dtype.type(0), column.data)
    else:
        values = [0 if missing else value for value, missing in zip(column.tolist(), mask.tolist(), strict=True)]
        if target.kind == "b" and any(isinstance(value, str) for value in values):
            raise TypeError("Need to pass bool-like values")
        read = float if target.kind == "f" else int
        data = np.array([read(value) if isinstance(value, str) else value for value in values])
        if data.dtype.kind not in "biuf":
            raise TypeError(f"object cannot be converted to {dtype}")
    with np.errstate(all="ignore"):
        converted = data.astype(target)
    if target.kind != "f" and column.kind != "N" and not (converted == data).all():
        if target.kind == "b":
            raise TypeError("Need to pass bool-like values")
        raise TypeError(f"cannot safely cast non-equivalent {data.dtype} to {target}")
    return Masked(converted, mask)


def best_nullable(column: Any) -> Any:
    """What `convert_dtypes` makes of a column."""
    from _pandas_build import infer_column
    from _pandas_dtypes import STRING

    if column.kind == "O":
        present = column.dropna().tolist()
        if present and all(is_bool(value) for value in present):
            return column.astype(masked_dtype(BOOL))
        if present and all(is_integer(value) or is_float(value) for value in present):
            column = infer_column([nan if is_missing(value) else value for value in column.tolist()])
        else:
            column = infer_column(column.tolist())
    if column.kind == "T":
        return column.astype(STRING)
    if column.kind == "f":
        present = column.dropna().data
        if (abs(present) < 2.0**63).all() and (present == np.floor(present)).all():
            return column.astype("Int64")
    return column.astype(masked_dtype(column.dtype)) if column.kind in "biuf" else column
