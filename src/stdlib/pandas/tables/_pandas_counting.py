"""Counts of values, modes, ranks, and the largest and smallest rows."""

from _pandas_column import Plain, sorted_positions
from _pandas_index import index_of
from _pandas_keys import factorize_keeping_missing, hashable_form, number_keys, order_of, row_codes, sort_order
from _pandas_series import new_series
from _pandas_support import NA, is_list_like, listed, nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _counted(column: Any, dropna: Any) -> Any:
    """The distinct values and their counts. Every category is among them."""
    if column.kind == "C":
        from _pandas_multi_index import level_of

        values = level_of(column)[1]._column
        counts = np.bincount(
            np.where(column.data < 0, len(values), column.data.astype("int64")), minlength=len(values) + 1
        )
        if dropna or not counts[-1]:
            return values, counts[:-1]
        return values.take_or_missing(np.concatenate([np.arange(len(values)), [-1]])), counts
    if column.kind == "O":
        # None and NaN are counted apart.
        column = column.dropna() if dropna else column
        seen: dict[Any, list[int]] = {}
        for position, value in enumerate(hashable_form(column).tolist()):
            seen.setdefault(nan if isinstance(value, float) and value != value else value, [position, 0])[1] += 1
        firsts, counts = np.array(list(seen.values()), "int64").reshape(len(seen), 2).T
        return column.take(firsts), counts
    codes, values = column.dropna().factorize() if dropna else factorize_keeping_missing(column)
    if column.kind == "N" and len(values.dropna()) < len(values):
        order = values.isna().argsort(kind="stable")
        return values.take(order), np.bincount(codes).take(order)
    return values, np.bincount(codes, minlength=len(values))


def _count_series(counts: Any, index: Any, normalize: Any, sort: Any, ascending: Any, total: Any) -> Any:
    column = Plain(counts)
    if sort:
        order = order_of(column, ascending)
        column, index = column.take(order), index._select(order)
    return new_series(
        Plain(column.data / max(total, 1)) if normalize else column, index, "proportion" if normalize else "count"
    )


def value_counts(vector: Any, normalize: Any, sort: Any, ascending: Any, bins: Any, dropna: Any) -> Any:
    column = vector._column
    if bins is not None:
        if column.kind in "TOC":
            raise TypeError("bins argument only works with numeric data.")
        values, counts = _counted(pd.cut(pd.Series(column), bins, include_lowest=True)._column, True)
        return _count_series(counts, index_of(values.decoded()), normalize, sort, ascending, len(column))
    values, counts = _counted(column, dropna)
    if isinstance(vector, pd.MultiIndex):
        index = pd.MultiIndex.from_tuples(values.tolist(), names=vector.names)
    else:
        index = index_of(values, vector._name)
    result = _count_series(counts, index, normalize, sort, ascending, counts.sum())
    return result.astype("Float64" if normalize else "Int64") if column.na_value is NA else result


def row_counts(frame: Any, subset: Any, normalize: Any, sort: Any, ascending: Any, dropna: Any) -> Any:
    labels = frame._columns.tolist() if subset is None else listed(subset)
    sizes = frame.groupby(labels, dropna=dropna, observed=False, sort=False).size()
    index = sizes._index
    if index.nlevels == 1 and (subset is None or is_list_like(subset)):
        index = pd.MultiIndex.from_arrays([index])
    return _count_series(sizes._column.data, index, normalize, sort, ascending, sizes._column.data.sum())


def modes(column: Any, dropna: Any) -> Any:
    values, counts = _counted(column, dropna)
    found = values.select((counts == counts.max()) & (counts > 0)) if len(counts) else values
    try:
        return found.take(order_of(found, True, "first" if found.kind in "CMm" else "last"))
    except TypeError:
        pass
    try:
        return found.take(np.array(sorted_positions(found.tolist()), "int64"))
    except TypeError:
        return found


def extreme_rows(columns: Any, n: Any, keep: Any, method: Any, labels: Any = None) -> Any:
    """The positions that `nlargest` or `nsmallest` picks."""
    if keep not in ("first", "last", "all"):
        raise ValueError('keep must be either "first", "last" or "all"')
    for number, column in enumerate(columns):
        if column.kind in "TOCIc":
            if labels:
                raise TypeError(
                    f"Column {labels[number]!r} has dtype {column.dtype}, cannot use method '{method}' with this dtype"
                )
            raise TypeError(f"Cannot use method '{method}' with dtype {column.dtype}")
    length, n = len(columns[0]), max(n, 0)
    if len(columns) == 1 and columns[0].kind in "iuf" and 0 < 20 * n < length > 1000 and not columns[0].isna().any():
        # Only the rows that reach the n-th value need sorting.
        data, place = columns[0].data, n - 1 if method == "nsmallest" else length - n
        limit = np.partition(data, place)[place]
        rows = (data <= limit if method == "nsmallest" else data >= limit).nonzero()[0]
        if len(rows) < length:
            return (
                rows.take(extreme_rows([columns[0].take(rows)], n, keep, method))
                if len(rows) > n or keep != "last"
                else rows[::-1].take(order_of(columns[0].take(rows[::-1]), method == "nsmallest"))
            )
    if keep == "last" and n < length:
        return (
            length
            - 1
            - sort_order([column.select(slice(None, None, -1)) for column in columns], method == "nsmallest")[:n]
        )
    order = sort_order(columns, method == "nsmallest")
    if keep == "all" and 0 < n < length:
        codes = row_codes(columns)[0].take(order)
        n += int(np.count_nonzero(codes[n:] == codes[n - 1]))
    return order[:n]


def _average_ranks(values: Any, ascending: Any) -> Any:
    order = values.argsort(kind="stable")
    ordered, ranks = values.take(order), np.empty(len(values))
    edges = np.concatenate([[0], (ordered[1:] != ordered[:-1]).nonzero()[0] + 1, [len(values)]])
    ranks[order] = ((edges[1:] + edges[:-1] + 1) / 2).repeat(edges[1:] - edges[:-1])
    return ranks if ascending else len(values) + 1 - ranks


def rank(column: Any, groups: Any, method: Any, ascending: Any, na_option: Any, pct: Any) -> Any:
    """The rank of each value, within its group if `groups` gives codes."""
    if method not in ("average", "min", "max", "first", "dense"):
        raise ValueError(f"method must be one of 'average', 'min', 'max', 'first' or 'dense', not {method!r}")
    if na_option not in ("keep", "top", "bottom"):
        raise ValueError("na_option must be one of 'keep', 'top', or 'bottom'")
    if column.kind == "C" and not column.dtype.ordered:
        column = column.decoded()
    missing = column.isna()
    if groups is None and column.kind in "iuf" and method == "average" and len(column) and not missing.any():
        return Plain(_average_ranks(column.data, ascending) / (len(column) if pct else 1))
    groups = np.zeros(len(column), "int64") if groups is None else groups
    rows = ((groups >= 0) & ~missing if na_option == "keep" else groups >= 0).nonzero()[0]
    result = np.full(len(column), nan)
    if len(rows):
        values, distinct_values = (Plain(column.sort_keys()) if column.kind == "O" else column).factorize(sort=True)
        span = len(distinct_values) + 2
        keys = np.where(missing, 0 if na_option == "top" else span - 1, values + 1 if ascending else span - 2 - values)
        groups = groups.take(rows)
        keys = groups * span + keys.take(rows)
        ties, firsts = number_keys(keys, True)
        tie_sizes, sizes = np.bincount(ties), np.bincount(groups)
        before = (sizes.cumsum() - sizes).take(groups)
        highest = tie_sizes.cumsum().take(ties) - before
        lowest = highest - tie_sizes.take(ties) + 1
        if method == "first":
            ranks = np.empty(len(rows), "int64")
            ranks[keys.argsort(kind="stable")] = np.arange(1, len(rows) + 1)
            ranks -= before
        elif method == "dense":
            sizes = np.bincount(groups.take(firsts))
            ranks = ties + 1 - (sizes.cumsum() - sizes).take(groups)
        else:
            ranks = lowest if method == "min" else highest if method == "max" else (lowest + highest) / 2
        result[rows] = ranks / sizes.take(groups) if pct else ranks
    if column.kind == "N":
        return Plain(result).astype("Float64" if pct or method == "average" else "UInt64")
    return Plain(result)
