"""`merge_asof` and `merge_ordered`."""

from _pandas_dtypes import same_dtype
from _pandas_errors import MergeError
from _pandas_keys import join_positions, joint_codes
from _pandas_merging import as_frame, assemble, key_list, merge, sides_of
from _pandas_operators import operate
from _pandas_support import is_float, is_integer, np, pd, unsupported
from _pandas_table import joined_from
from _pandas_vector import is_monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["merge_asof", "merge_ordered"]


def _check_keys(left_keys: Any, right_keys: Any) -> None:
    """The last key of each side is the ordered one."""
    for number, (mine, theirs) in enumerate(zip(left_keys, right_keys, strict=True)):
        if not same_dtype(mine.dtype, theirs.dtype):
            raise MergeError(
                f"incompatible merge keys [{number}] {mine.dtype!r} and {theirs.dtype!r}, must be the same type"
            )
    if mine.kind not in "iufNMm":
        raise MergeError(
            f"Incompatible merge dtype, {mine.dtype!r} and {theirs.dtype!r}, both sides must have numeric dtype"
        )
    for name, column in (("left", mine), ("right", theirs)):
        if column.isna().any():
            raise ValueError(f"Merge keys contain null values on {name} side")
        if not is_monotonic(column):
            raise ValueError(f"{name} keys must be sorted")


def _check_tolerance(tolerance: Any, key: Any) -> None:
    from datetime import timedelta

    if key.kind in "Mm":
        fits, zero = isinstance(tolerance, (timedelta, np.timedelta64, pd.Timedelta)), pd.Timedelta(0)
    else:
        fits, zero = is_integer(tolerance) or (key.dtype.kind == "f" and is_float(tolerance)), 0
    if not fits:
        raise MergeError(f"incompatible tolerance {tolerance}, must be compat with type {key.dtype!r}")
    if tolerance < zero:
        raise MergeError("tolerance must be non-negative")


def _nearest_rows(mine: Any, theirs: Any, left_groups: Any, right_groups: Any, direction: Any, allow_exact: Any) -> Any:
    """For each left key, the position of the right one before it, after it or nearest to it in its group."""
    left, right, span = joint_codes([mine], [theirs], sort=True)
    left, right = left_groups * span + left, right_groups * span + right
    order = right.argsort(kind="stable")
    ordered = right.take(order)

    def within_group(places: Any) -> Any:
        found = order.take(places % len(order))
        return np.where((places >= 0) & (places < len(order)) & (right_groups.take(found) == left_groups), found, -1)

    before = within_group(ordered.searchsorted(left, side="right" if allow_exact else "left") - 1)
    after = within_group(ordered.searchsorted(left, side="left" if allow_exact else "right"))
    if direction != "nearest":
        return before if direction == "backward" else after
    is_before = mine.data - theirs.data.take(before) <= theirs.data.take(after) - mine.data
    return np.where((after < 0) | ((before >= 0) & is_before), before, after)


def merge_asof(
    left: Any,
    right: Any,
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_index: Any = False,
    right_index: Any = False,
    by: Any = None,
    left_by: Any = None,
    right_by: Any = None,
    suffixes: Any = ("_x", "_y"),
    tolerance: Any = None,
    allow_exact_matches: Any = True,
    direction: Any = "backward",
) -> Any:
    """A left join on the nearest key, where both tables are sorted by it."""
    if direction not in ("backward", "forward", "nearest"):
        raise MergeError(f"direction invalid: {direction}")
    if by is not None and (left_by is not None or right_by is not None):
        raise MergeError("Can only pass argument 'by' OR 'left_by' and 'right_by'")
    if (left_by is None) != (right_by is None):
        raise MergeError("missing left_by" if left_by is None else "missing right_by")
    left, right = as_frame(left), as_frame(right)
    first, second = sides_of(left, right, on, left_on, right_on, left_index, right_index)
    if len(first.columns) != 1:
        raise MergeError("can only asof on a key for left")
    mine, theirs = first.columns[0], second.columns[0]
    left_by, right_by = key_list(left_by if by is None else by) or [], key_list(right_by if by is None else by) or []
    left_keys, right_keys = (
        [left._key_column(label) for label in left_by],
        [right._key_column(label) for label in right_by],
    )
    _check_keys([*left_keys, mine], [*right_keys, theirs])
    left_groups, right_groups = (
        joint_codes(left_keys, right_keys)[:2]
        if left_by
        else (np.zeros(len(left), "int64"), np.zeros(len(right), "int64"))
    )
    found = (
        _nearest_rows(mine, theirs, left_groups, right_groups, direction, allow_exact_matches)
        if len(right)
        else np.full(len(left), -1)
    )
    if tolerance is not None and len(right):
        _check_tolerance(tolerance, mine)
        found = np.where(
            operate(operate(mine, "sub", theirs.take(found)).unary("abs"), "le", tolerance).data, found, -1
        )
    second.frame = right.drop(
        columns=[label for label, other in zip(right_by, left_by, strict=True) if label == other and label in right]
    )
    first.uses_index = False
    index = left._index if left_index and right_index else None
    result = joined_from(assemble(first, second, np.arange(len(left)), found, suffixes, index), [left, right])
    if not left_index:
        if result._index._name is not None and not right_index:
            # A key that was a level on both sides becomes a column.
            result.insert(len(left_by), result._index._name, result._index)
            return result.reset_index(drop=True)
        return result
    if not right_index and second.labels[0] in result and (found >= 0).all():
        # The right key keeps its own values, unless a row has none.
        result[second.labels[0]] = theirs.take(found)
    return result._with_index(left._index)


def merge_ordered(
    left: Any,
    right: Any,
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_by: Any = None,
    right_by: Any = None,
    fill_method: Any = None,
    suffixes: Any = ("_x", "_y"),
    how: Any = "outer",
) -> Any:
    """A sorted merge that can carry each side's last row forward."""
    from _pandas_filling import last_present

    if fill_method not in (None, "ffill"):
        raise ValueError("fill_method must be 'ffill' or None")
    if left_by is not None and right_by is not None:
        raise ValueError("Can only group either left or right frames")
    if left_by is not None or right_by is not None:
        by, pieces = key_list(right_by if left_by is None else left_by), []
        whole, other = (right, left) if left_by is None else (left, right)
        for key, group in whole.groupby(by, sort=False):
            part = other[(other[by] == list(key)).all(axis=1)] if all(label in other for label in by) else other
            if on is not None and not len(part) and set(part).intersection(group).difference(key_list(on)):
                raise unsupported("merge_ordered by a group that one side lacks, with other columns in common,")
            piece = merge_ordered(
                *((part, group) if left_by is None else (group, part)),
                on,
                left_on,
                right_on,
                None,
                None,
                fill_method,
                suffixes,
                how,
            )
            for label, value in zip(by, key, strict=True):
                piece[label] = value
            pieces.append(piece)
        return pd.concat(pieces, ignore_index=True)
    result = merge(left, right, how, on, left_on, right_on, sort=True, suffixes=suffixes)
    if fill_method is None:
        return result
    first, second = sides_of(as_frame(left), as_frame(right), on, left_on, right_on, False, False)
    rows, found = (
        positions.take(np.maximum(last_present(positions < 0), 0))
        for positions in join_positions(first.columns, second.columns, how, True)
    )
    filled = assemble(first, second, rows, found, suffixes)
    for mine, theirs in zip(first.labels, second.labels, strict=True):
        if mine == theirs and mine in result:
            filled[mine] = result[mine]
    return filled
