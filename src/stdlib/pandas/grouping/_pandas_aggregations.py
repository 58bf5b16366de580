"""Reduces a column by groups, or works within each group and keeps the rows."""

from _pandas_build import infer_column, object_array, take_filling
from _pandas_column import Plain
from _pandas_kernels import group_extremes, group_ranked, group_running, group_sums, group_variances
from _pandas_keys import number_keys
from _pandas_support import NA, nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _refusal(column: Any, name: Any) -> Any:
    if column.kind == "C":
        return TypeError(f"category dtype does not support aggregation '{name}'")
    if column.kind in "Mm":
        return TypeError(
            f"{'datetime64' if column.kind == 'M' else 'timedelta64'} type does not support operation '{name}'"
        )
    return TypeError(f"dtype '{column.dtype}' does not support operation '{name}'")


def _blanked(column: Any, mask: Any) -> Any:
    return column.take_or_missing(np.where(mask, -1, np.arange(len(column)))) if mask.any() else column


def _picked(column: Any, positions: Any) -> Any:
    """A row of each group, or -1 for an empty one. Bools beside a missing value become floats."""
    return (column.astype("float64") if column.kind == "b" and (positions < 0).any() else column).take_or_missing(
        positions
    )


def _like_numbers(column: Any, values: Any) -> Any:
    """Sums or products, in the dtype that pandas gives them for this column."""
    dtype = column.data.dtype
    if dtype.kind != "b" and dtype != values.dtype:
        narrowed = values.astype(dtype)
        values = (
            narrowed
            if dtype.kind == "f" or dtype.itemsize == 8 or (narrowed == values).all()
            else values.astype("uint64" if dtype.kind == "u" else "int64")
        )
    if column.kind == "N":
        return type(column)(values, np.zeros(len(values), bool))
    return Plain(values) if column.kind != "m" else column.with_data(values)


def _alike(values: Any) -> Any:
    """A column of objects. If they are all numbers, they get one type."""
    column = infer_column(values)
    return Plain(column.objects() if column.kind in "iuf" else object_array(values))


def _widest(column: Any) -> Any:
    return column.data.astype("float64" if column.data.dtype.kind == "f" else "int64", copy=False)


def edge_rows(codes: Any, count: Any, is_last: Any) -> Any:
    """The position of each group's first or last row, or -1."""
    return group_extremes(codes, np.arange(len(codes)), count, is_last)


def extreme_rows(column: Any, grouping: Any, name: Any) -> Any:
    if column.kind == "C" and not column.dtype.ordered:
        raise TypeError(f"Cannot perform {name} with non-ordered Categorical")
    keys = column.sort_keys()
    keys = (
        keys.astype("float64" if keys.dtype.kind == "f" else "int64", copy=False)
        if keys.dtype != "uint64"
        else column.factorize(True)[0]
    )
    return group_extremes(grouping.codes_of_present(column), keys, grouping.count, name.endswith("max"))


def aggregate(column: Any, grouping: Any, name: Any, skipna: bool = True, min_count: Any = 0, ddof: Any = 1) -> Any:
    codes, count = grouping.codes_of_present(column), grouping.count
    if name == "count":
        counts = Plain(grouping.sizes if codes is grouping.codes else grouping.counts(codes))
        return counts.astype("Int64") if column.kind == "N" else counts
    if name in ("any", "all"):
        if column.kind in "MP":
            raise _refusal(column, name)
        return _any_or_all(column, grouping, name, codes if skipna else grouping.codes)
    if name in ("first", "last"):
        positions = edge_rows(codes if skipna else grouping.codes, count, name == "last")
        result = _picked(column, positions)
        result = result.put(positions < 0, None) if column.kind == "O" else result
    elif name in ("min", "max"):
        result = _picked(column, extreme_rows(column, grouping, name))
        result = _alike(result.tolist()) if column.kind == "O" else result
    elif column.kind in "Oc" or (column.kind == "T" and name == "sum"):
        result = _each_group(column, grouping, name, skipna, ddof)
    elif (
        column.kind in "TCI"
        or (column.kind == "P" and name not in ("mean", "median"))
        or (column.kind in "Mm" and name not in ("mean", "median", "std") and (column.kind, name) != ("m", "sum"))
    ):
        raise _refusal(column, name)
    elif name == "sum":
        if column.kind == "m" and (abs(group_sums(codes, column.floats(), count)) >= 2**63).any():
            raise pd.errors.OutOfBoundsTimedelta("overflow in timedelta operation")
        result = _like_numbers(column, group_sums(codes, _widest(column), count))
    elif name == "prod":
        lasts = edge_rows(codes, count, True)
        running = np.concatenate([group_running(codes, _widest(column), count, "prod"), [1]])
        result = _like_numbers(column, running.take(lasts))
    else:
        result = column.from_floats(_statistic(column.floats(), grouping, codes, name, ddof), name)
    if min_count > 0:
        result = _blanked(result, grouping.counts(codes) < min_count)
    if not skipna and name not in ("first", "last") and codes is not grouping.codes:
        result = _blanked(result, grouping.counts(codes) < grouping.sizes)
    return result


def _each_group(column: Any, grouping: Any, name: Any, skipna: bool, ddof: Any) -> Any:
    options = {"ddof": ddof} if name in ("std", "var", "sem") else {}
    try:
        values = [column.take(rows).reduce(name, skipna, **options) for rows in grouping.rows()]
    except TypeError as error:
        raise TypeError(f"agg function failed [how->{name},dtype->{column.dtype}]") from error
    if column.kind == "O" and name not in ("std", "sem"):
        return Plain(object_array(values)) if name == "sum" else _alike(values)
    return infer_column(values).astype(column.dtype if column.kind != "O" else "float64")


def _any_or_all(column: Any, grouping: Any, name: Any, codes: Any) -> Any:
    flags = (
        column.filled(name == "all") != 0
        if column.kind == "N"
        else column.data != 0
        if column.kind in "biufm"
        else np.array([value is not NA and bool(value) for value in column.tolist()], bool)
    )
    found = grouping.counts(np.where(flags == (name == "any"), codes, -1)) > 0
    result = Plain(found if name == "any" else ~found)
    if column.kind != "N":
        return result
    return _blanked(result.astype("boolean"), ~found & (grouping.counts(np.where(column.mask, codes, -1)) > 0))


def _statistic(values: Any, grouping: Any, codes: Any, name: Any, ddof: Any) -> Any:
    count = grouping.count
    if name in ("var", "std", "sem"):
        variances = group_variances(codes, values, count, ddof)
        return (
            variances
            if name == "var"
            else np.sqrt(variances if name == "std" else variances / np.maximum(grouping.counts(codes), 1))
        )
    sizes = grouping.sizes if codes is grouping.codes else grouping.counts(codes)
    if name == "median":
        low, high = group_ranked(codes, values, (sizes - 1) // 2).reshape(count, 2).T
        with np.errstate(all="ignore"):
            return np.where(sizes % 2 == 1, low, (low + high) / 2)
    if name == "mean":
        return group_sums(codes, values, count) / np.where(sizes > 0, sizes, nan)
    from _pandas_moments import running_shapes

    ordered = values.take(codes.argsort(kind="stable")[np.count_nonzero(codes < 0) :])
    ends = sizes.cumsum().tolist()
    return running_shapes(name, [ordered[start:end] for start, end in zip([0, *ends], ends, strict=False)], False)


def quantile(column: Any, grouping: Any, fraction: Any, interpolation: Any) -> Any:
    if not 0 <= fraction <= 1:
        raise ValueError(f"Each 'q' must be between 0 and 1. Got '{fraction}' instead")
    if interpolation not in ("linear", "lower", "higher", "midpoint", "nearest"):
        raise ValueError(f"Interpolation '{interpolation}' is not supported")
    if column.kind not in "iufNMm":
        raise TypeError(
            "Cannot use quantile with bool dtype"
            if column.kind == "b"
            else f"dtype '{column.dtype}' does not support operation 'quantile'"
        )
    codes = grouping.codes_of_present(column)
    sizes = grouping.counts(codes)
    places = fraction * np.maximum(sizes - 1, 0)
    below = places.astype("int64")
    share = places - below
    low, high = group_ranked(codes, column.floats(), below).reshape(grouping.count, 2).T
    high = np.where(share > 0, high, low)
    if interpolation == "nearest":
        found = np.where((share > 0.5) | ((share == 0.5) & (below % 2 == 1)), high, low)
    elif interpolation in ("lower", "higher"):
        found = low if interpolation == "lower" else high
    else:
        with np.errstate(all="ignore"):
            found = np.where(
                share > 0, low + (high - low) * share if interpolation == "linear" else (low + high) / 2, low
            )
    found = np.where(sizes > 0, found, nan)
    result = Plain(found) if column.kind == "f" else column.from_floats(found, "quantile")
    keeps_dtype = column.dtype.kind in "iu" and interpolation in ("lower", "higher", "nearest") and sizes.all()
    return result.astype(column.dtype) if keeps_dtype else result


def distinct_counts(column: Any, grouping: Any, dropna: Any) -> Any:
    values, uniques = column.factorize()
    codes = np.where(values < 0, -1, grouping.codes) if dropna else grouping.codes
    firsts = number_keys((codes + 1) * (len(uniques) + 1) + values + 1, False)[1]
    return Plain(grouping.counts(codes.take(firsts)))


def accumulate(column: Any, grouping: Any, name: Any, skipna: bool) -> Any:
    codes = grouping.codes_of_present(column)
    if column.kind in "TOPC" or (
        column.kind in "Mm" and name in ("cumsum", "cumprod") and (column.kind, name) != ("m", "cumsum")
    ):
        raise (_refusal(column, name) if column.kind != "O" else TypeError(f"{name} is not supported for object dtype"))
    values = group_running(codes, _widest(column), grouping.count, name[3:])
    if name in ("cumsum", "cumprod"):
        result = _like_numbers(column, values)
    else:
        values = values.astype(column.data.dtype)
        result = _like_numbers(column, values) if column.kind == "N" else column.with_data(values)
    absent = codes < 0
    if not skipna:
        absent = absent | (group_running(grouping.codes, column.isna().astype("int64"), grouping.count, "sum") > 0)
    return _blanked(result, absent)


def shift(column: Any, grouping: Any, periods: Any, fill_value: Any) -> Any:
    order = grouping.order
    sources = np.arange(len(order)) - periods
    found = order.take(sources % max(len(order), 1))
    is_same_group = (sources >= 0) & (sources < len(order)) & (grouping.codes.take(found) == grouping.codes.take(order))
    positions = np.full(len(column), -1)
    positions[order] = np.where(is_same_group, found, -1)
    return take_filling(column, positions, fill_value)


def carry(column: Any, grouping: Any, is_forward: Any, limit: Any) -> Any:
    from _pandas_filling import last_present

    order = grouping.order if is_forward else grouping.order[::-1]
    sources = last_present(column.isna().take(order), limit)
    found = order.take(sources)
    positions = np.full(len(column), -1)
    positions[order] = np.where(
        (sources >= 0) & (grouping.codes.take(found) == grouping.codes.take(order)), found, order
    )
    # What stays missing is NaN, even where it was None.
    return column.take_or_missing(
        np.where(column.isna().take(positions), -1, positions) if column.kind == "O" else positions
    )
