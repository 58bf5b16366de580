"""Treats the rows of several columns as keys: numbers them, sorts them, and matches them with others."""

from _numpy import factorize
from _pandas_build import concat_columns
from _pandas_column import Plain, object_array, renumber
from _pandas_dtypes import BOOL, same_dtype
from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def factorize_keeping_missing(column: Any, sort: Any = False) -> Any:
    """Like `factorize`, where the missing value is one more value. Sorting puts it last."""
    codes, uniques = column.factorize(sort)
    missing = codes < 0
    if not missing.any():
        return codes, uniques
    if sort:
        return np.where(missing, len(uniques), codes), uniques.join([column.take(missing.nonzero()[0][:1])])
    codes, firsts = factorize(codes)
    return codes, column.take(firsts)


def combine_codes(all_codes: Any, counts: Any) -> Any:
    """One number for each row, which sorts as the rows of codes do. Each code is from 0 to below its count."""
    keys, span = all_codes[0], counts[0]
    for codes, count in zip(all_codes[1:], counts[1:], strict=True):
        if span * count >= 2**62:
            keys, firsts = number_keys(keys, True)
            span = len(firsts)
        keys, span = keys * count + codes, span * count
    return keys


def number_keys(keys: Any, sort: Any) -> Any:
    """Numbers the distinct integers from 0, and gives the first position of each."""
    codes, firsts = factorize(keys)
    if not sort:
        return codes, firsts
    order = keys.take(firsts).argsort(kind="stable")
    return renumber(codes, order, len(order)), firsts.take(order)


def row_codes(columns: Any, sort: Any = False) -> Any:
    """The number of each row among the distinct rows, and the first position of each of those."""
    if len(columns) == 1 and not sort and columns[0].kind in "iubfTCMmP":
        return factorize(columns[0].data)
    all_codes, counts = [], []
    for column in columns:
        if column.kind in "TC" and not sort:
            # Their own codes serve, as only equality matters.
            all_codes.append(column.data.astype("int64") + 1)
            counts.append(len(column.table if column.kind == "T" else column.labels) + 1)
            continue
        codes, uniques = column.factorize(sort)
        all_codes.append(codes if column.kind in "iub" else np.where(codes < 0, len(uniques), codes))
        counts.append(len(uniques) + 1)
    return number_keys(combine_codes(all_codes, counts), sort)


def joint_codes(left: Any, right: Any, sort: Any = False) -> Any:
    """Numbers the rows of two lists of columns alike. Gives the codes of each side, and a number above them all."""
    if len(left) == 1 and left[0].kind == "i" == right[0].kind and len(left[0]) and len(right[0]):
        # Integers that lie close together are their own codes.
        mine, theirs = left[0].data, right[0].data
        low, high = int(min(mine.min(), theirs.min())), int(max(mine.max(), theirs.max()))
        if high - low < 2 * (len(mine) + len(theirs)):
            return mine.astype("int64", copy=False) - low, theirs.astype("int64", copy=False) - low, high - low + 1
    both = [concat_columns([mine, theirs]) for mine, theirs in zip(left, right, strict=True)]
    # Missing times and categories sort first, as the integers that stand for them do.
    both = [Plain(column.data) if column.kind in "MmPC" else column for column in both]
    if len(both) == 1:
        codes, distinct = factorize_keeping_missing(both[0], sort)
    else:
        codes, distinct = row_codes(both, sort)
    split = len(left[0])
    return codes[:split], codes[split:], len(distinct)


def hashable_form(column: Any) -> Any:
    """The column with a stand-in for each list, dict or set, which equals those of the values that it equals."""
    if column.kind != "O":
        return column
    return column.with_data(object_array([_stand_in(value) for value in column.tolist()]))


def _stand_in(value: Any) -> Any:
    if isinstance(value, list):
        return (list, *map(_stand_in, value))
    if isinstance(value, np.ndarray):
        return (np.ndarray, id(value))
    if isinstance(value, dict):
        return (dict, frozenset((key, _stand_in(item)) for key, item in value.items()))
    return frozenset(value) if isinstance(value, set) else value


def duplicated(columns: Any, keep: Any = "first") -> Any:
    if keep not in ("first", "last", False):
        raise ValueError('keep must be either "first", "last" or False')
    if keep == "last":
        return duplicated([column.select(slice(None, None, -1)) for column in columns])[::-1].copy()
    codes, firsts = row_codes(columns)
    if keep is False:
        return np.bincount(codes).take(codes) > 1
    repeated = np.ones(len(codes), BOOL)
    repeated[firsts] = False
    return repeated


def distinct(column: Any) -> Any:
    """The distinct values in order of appearance, the missing among them."""
    if column.kind == "O":
        seen: dict[Any, int] = {}
        for position, value in enumerate(column.tolist()):
            seen.setdefault(np.nan if isinstance(value, float) and value != value else value, position)
        return column.take(np.array(list(seen.values()), "int64"))
    if column.kind in "NI":
        return factorize_keeping_missing(column)[1]
    return column.take(factorize(column.data)[1])


def _stable_order(keys: Any) -> Any:
    return keys.argsort(kind="stable")


def _sorter(column: Any, kind: Any) -> Any:
    """The function that orders a column's keys as this `kind` of sort does in pandas.

    There the order of equal numbers of 32 or 64 bits depends on the processor, and here they keep theirs.
    """
    if kind not in (None, "quicksort", "heapsort", "mergesort", "stable"):
        raise ValueError(f"sort kind must be one of 'quick', 'heap', or 'stable' (got {kind!r})")
    if kind in ("mergesort", "stable") or len(column) <= 16 or column.kind == "I":
        return _stable_order
    if column.kind not in "TOMm" and column.data.itemsize > 2:
        return _stable_order
    from _pandas_kernels import quick_order

    return quick_order


def order_of(column: Any, ascending: Any = True, na_position: Any = "last", kind: Any = "stable") -> Any:
    """The positions that sort a column."""
    sort = _sorter(column, kind)
    keys, present = column.sort_keys(), None
    if column.kind not in "iub":
        missing = column.isna()
        if missing.any():
            present = (~missing).nonzero()[0]
            keys = keys.take(present)
    order = sort(keys) if ascending else (len(keys) - 1 - sort(keys[::-1]))[::-1]
    if present is None:
        return order
    parts = [present.take(order), missing.nonzero()[0]]
    return np.concatenate(parts if na_position == "last" else parts[::-1])


def sort_order(columns: Any, ascending: Any = True, na_position: Any = "last", kind: Any = "stable") -> Any:
    """The positions that sort rows by columns. `ascending` is one flag, or one for each. Several sort stably."""
    if na_position not in ("first", "last"):
        raise ValueError(f"invalid na_position: {na_position}")
    flags = list(ascending) if isinstance(ascending, (list, tuple, np.ndarray)) else [ascending] * len(columns)
    if len(flags) != len(columns):
        raise ValueError(f"Length of ascending ({len(flags)}) != length of by ({len(columns)})")
    for flag in flags:
        if not isinstance(flag, (int, np.bool_, np.integer)):
            raise ValueError(f'For argument "ascending" expected type bool, received type {type(flag).__name__}.')
    if len(columns) == 1:
        return order_of(columns[0], flags[0], na_position, kind)
    all_codes, counts = [], []
    for column, flag in zip(columns, flags, strict=True):
        codes, uniques = column.factorize(sort=True)
        count = len(uniques)
        ranks = codes + 1 if flag else count - codes
        ranks[codes < 0] = count + 1 if na_position == "last" else 0
        all_codes.append(ranks)
        counts.append(count + 2)
    return combine_codes(all_codes, counts).argsort(kind="stable")


def positions_in_runs(counts: Any) -> Any:
    """0, 1, 2 and so on, starting again for each count."""
    return np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)


def match(left: Any, right: Any, count: Any, keep_unmatched: Any) -> Any:
    """The pairs of positions at which two arrays of codes are equal, in the order of the left. -1 is no match."""
    sizes = np.bincount(right, minlength=count)
    if not len(right) or sizes.max() <= 1:
        places = np.full(count, -1)
        places[right] = np.arange(len(right))
        found = places.take(left)
        if keep_unmatched:
            return np.arange(len(left)), found
        rows = (found >= 0).nonzero()[0]
        return rows, found if len(rows) == len(found) else found.take(rows)
    matches = sizes.take(left)
    # `repeat` reserves the whole result first, so a join that is too large fails before it is built.
    repeats = np.maximum(matches, 1) if keep_unmatched else matches
    rows = np.arange(len(left)).repeat(repeats)
    starts = (sizes.cumsum() - sizes).take(left)
    found = right.argsort(kind="stable").take(
        np.minimum(starts.take(rows) + positions_in_runs(repeats), len(right) - 1)
    )
    if keep_unmatched:
        found[matches.take(rows) == 0] = -1
    return rows, found


def join_positions(left: Any, right: Any, how: Any, sort: Any = False) -> Any:
    """The rows of each side that a join of two lists of key columns pairs. An outer join is always sorted."""
    if how == "right":
        return join_positions(right, left, "left", sort)[::-1]
    sort = sort or how == "outer"
    try:
        mine, theirs, count = joint_codes(left, right, sort)
    except TypeError:
        mine, theirs, count = joint_codes(left, right)
    rows, found = match(mine, theirs, count, how != "inner")
    if not sort:
        return rows, found
    keys = mine.take(rows)
    if how == "outer":
        extra = (np.bincount(mine, minlength=count).take(theirs) == 0).nonzero()[0]
        rows, found = np.concatenate([rows, np.full(len(extra), -1)]), np.concatenate([found, extra])
        keys = np.concatenate([keys, theirs.take(extra)])
    order = keys.argsort(kind="stable")
    return rows.take(order), found.take(order)


def coalesce(left: Any, rows: Any, right: Any, found: Any) -> Any:
    """The keys of a join: from the left where it has a row, and otherwise from the right."""
    if not len(rows) or rows.min() >= 0:
        return left.take(rows)
    if not len(left):
        return right.take(found)
    return concat_columns([left, right]).take(np.where(rows >= 0, rows, found + len(left)))


def columns_equal(first: Any, second: Any) -> Any:
    """Whether two columns have equal values, and are missing in the same places."""
    if first is second:
        return True
    if len(first) != len(second):
        return False
    if first.kind in "iub" and second.kind in "iub":
        return (first.kind == "b") == (second.kind == "b") and bool((first.data == second.data).all())
    missing = first.isna()
    if (missing != second.isna()).any():
        return False
    if first.kind in "fMmP" and same_dtype(first.dtype, second.dtype):
        return bool(((first.data == second.data) | missing).all())
    if missing.any():
        first, second = first.select(~missing), second.select(~missing)
    return first.tolist() == second.tolist()
