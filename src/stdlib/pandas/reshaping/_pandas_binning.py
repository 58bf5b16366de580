"""`cut` and `qcut`."""

from _pandas_build import make_column
from _pandas_categories import categories_column, categorize
from _pandas_column import Plain
from _pandas_dtypes import CategoricalDtype
from _pandas_index import as_index, index_of
from _pandas_intervals import IntervalIndex
from _pandas_support import is_integer, is_list_like, np, pd
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["cut", "qcut"]


def _input_column(x: Any) -> Any:
    if not is_list_like(x) or getattr(x, "ndim", 1) != 1:
        raise ValueError("Input array must be 1 dimensional")
    column = make_column(x)
    objects = x if isinstance(x, (list, tuple)) else column.tolist() if column.kind == "O" else ()
    if column.kind in "fO" and any(value is None for value in objects):
        raise TypeError("'<' not supported between instances of 'float' and 'NoneType'")
    if column.kind in "TC":
        raise TypeError(f"cannot cut values of dtype {column.dtype}; convert them with pd.to_numeric first")
    return column.astype("int64") if column.kind == "b" else Plain(column.floats()) if column.kind in "NO" else column


def _even_edges(column: Any, count: Any, right: Any) -> Any:
    if count < 1:
        raise ValueError("`bins` should be a positive integer.")
    values = column.dropna().data if column.kind == "f" else column.dropna().floats()
    if not len(values):
        raise ValueError("Cannot cut empty array")
    low, high = values.min(), values.max()
    if np.isinf(low) or np.isinf(high):
        raise ValueError("cannot specify integer `bins` when input data contains infinity")
    if low == high:
        margin = 0.001 * abs(low) if low else 0.001
        edges = np.linspace(low - margin, high + margin, count + 1)
    else:
        edges = np.linspace(low, high, count + 1)
        edges[0 if right else -1] += (high - low) * (-0.001 if right else 0.001)
    return as_index(edges) if column.kind not in "Mm" else index_of(column.from_floats(edges, "cut"))


def _rounded(value: Any, precision: Any) -> Any:
    """Rounds to `precision` decimals, or for a value below 1 to that many significant digits."""
    if not np.isfinite(value) or not value:
        return value
    return np.around(value, precision if abs(value) >= 1 else precision - int(np.floor(np.log10(abs(value)))) - 1)


def _interval_labels(edges: Any, precision: Any, right: Any, include_lowest: Any) -> Any:
    if edges._column.kind in "Mm":
        breaks = edges.tolist()
        if right and include_lowest:
            breaks[0] -= pd.Timedelta(1, unit=edges.unit)
        return IntervalIndex.from_breaks(breaks, "right" if right else "left")
    values = edges.tolist()
    precision = next(
        (
            digits
            for digits in range(precision, 20)
            if len({_rounded(value, digits) for value in values}) == len(values)
        ),
        precision,
    )
    breaks = [_rounded(value, precision) for value in values]
    if right and include_lowest:
        breaks[0] -= 10**-precision
    # A single edge makes no interval to tell the dtype from.
    dtype = "interval[float64]" if len(breaks) == 1 and isinstance(breaks[0], float) else None
    return IntervalIndex.from_breaks(breaks, "right" if right else "left", dtype=dtype)


def _binned(
    column: Any, edges: Any, right: Any, labels: Any, precision: Any, include_lowest: Any, duplicates: Any, ordered: Any
) -> Any:
    if duplicates not in ("raise", "drop"):
        raise ValueError("invalid value for 'duplicates' parameter, valid options are: raise, drop")
    if not ordered and labels is None:
        raise ValueError("'labels' must be provided if 'ordered = False'")
    if not edges.is_unique and len(edges) != 2:
        if duplicates == "raise":
            raise ValueError(
                f"Bin edges must be unique: {edges!r}.\nYou can drop duplicate edges by setting the 'duplicates' kwarg"
            )
        edges = edges.unique()
    if (column.kind in "Mm" or edges._column.kind in "Mm") and column.kind != edges._column.kind:
        raise ValueError(
            "bins must be of "
            f"{'datetime64' if column.kind == 'M' else 'timedelta64' if column.kind == 'm' else 'numeric'} dtype"
        )
    keys, values = (edges._column.astype(column.dtype) if column.kind in "Mm" else edges._column).data, column.data
    codes = keys.searchsorted(values, side="left" if right else "right") - 1
    if include_lowest:
        codes[values == keys[0]] = 0
    codes[column.isna() | (codes == len(keys) - 1)] = -1
    if labels is False:
        return Plain(np.arange(len(keys))).take_or_missing(codes), edges
    if labels is None:
        return categories_column(codes, _interval_labels(edges, precision, right, include_lowest), True), edges
    if not is_list_like(labels):
        raise ValueError("Bin labels must either be False, None or passed in as a list-like argument")
    labels = as_index(labels)
    if labels._column.kind == "C" and len(labels) == len(keys) - 1:
        return labels._column.take_or_missing(codes), edges
    if ordered and not labels.is_unique:
        raise ValueError("labels must be unique if ordered=True; pass ordered=False for duplicate labels")
    if len(labels) != len(keys) - 1:
        raise ValueError("Bin labels must be one fewer than the number of bin edges")
    return categorize(labels._column, CategoricalDtype(labels if labels.is_unique else None, ordered)).take_or_missing(
        codes
    ), edges


def _like_input(x: Any, column: Any, edges: Any, retbins: Any) -> Any:
    result = (
        in_class_of(x, x._like(column))
        if isinstance(x, pd.Series)
        else column.public()
        if column.kind == "C"
        else column.data
    )
    if not retbins:
        return result
    return result, edges.to_numpy(copy=True) if edges._column.kind in "iuf" else edges


def cut(
    x: Any,
    bins: Any,
    right: Any = True,
    labels: Any = None,
    retbins: Any = False,
    precision: Any = 3,
    include_lowest: Any = False,
    duplicates: Any = "raise",
    ordered: Any = True,
) -> Any:
    """Puts values into bins: a number of equal ones, those between some edges, or some intervals."""
    column = _input_column(x)
    if isinstance(bins, IntervalIndex):
        if bins.is_overlapping:
            raise ValueError("Overlapping IntervalIndex is not accepted.")
        return _like_input(x, categories_column(bins.get_indexer(index_of(column)), bins._view(), True), bins, retbins)
    edges = as_index(bins) if is_list_like(bins) else _even_edges(column, bins, right)
    if not edges.is_monotonic_increasing:
        raise ValueError("bins must increase monotonically.")
    column, edges = _binned(column, edges, right, labels, precision, include_lowest, duplicates, ordered)
    return _like_input(x, column, edges, retbins)


def qcut(
    x: Any, q: Any, labels: Any = None, retbins: Any = False, precision: Any = 3, duplicates: Any = "raise"
) -> Any:
    """Puts values into bins that hold equal shares of them."""
    from _pandas_reductions import quantiles

    column, fractions = _input_column(x), q
    if not is_list_like(q) and not (is_integer(q) and q > 0):
        raise ValueError("`q` should be a positive integer or list-like of quantiles.")
    if is_integer(q):
        fractions = np.linspace(0, 1, q + 1)
        # A fraction that was rounded down would leave a value that lies on its edge in the next bin.
        fractions = np.where(q * fractions != np.arange(q + 1), np.nextafter(fractions, 1), fractions).tolist()
    column = column.astype("float64") if column.kind == "f" else column
    edges = index_of(quantiles(column, list(fractions)), x.name if isinstance(x, pd.Series) else None)
    column, edges = _binned(column, edges, True, labels, precision, True, duplicates, True)
    return _like_input(x, column, edges, retbins)
