"""Pairs the columns of a window with others, for `cov` and `corr`."""

from _pandas_column import Plain
from _pandas_series import new_series
from _pandas_support import by_number, np, pd, unsupported
from _pandas_windows import window_floats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def of_pairs(window: Any, function: Any, other: Any, pairwise: Any, numeric_only: Any) -> Any:
    """Applies `function(x, y, rows)` to pairs of columns, each of which is missing where the other is."""
    if window._step is not None:
        raise NotImplementedError("step not implemented for cov and corr")
    table = window._table._numeric() if numeric_only else window._table
    pairwise = other is None if pairwise is None else pairwise
    if window._groupby is not None and other is not None and window._groupby.ngroups > 1:
        # pandas pairs each group with all of the other table's rows.
        raise unsupported("a grouped window with `other` (use groupby(...).apply, and roll within each group)")
    other = table if other is None else other
    if not isinstance(other, (pd.Series, pd.DataFrame)):
        raise ValueError("other must be a DataFrame or Series")

    def between(left: Any, right: Any) -> Any:
        name = left._name if left._name == right._name else None
        left, right = left.align(right, join="outer" if window._groupby is None else "left")
        x, y = window_floats(left._column), window_floats(right._column)
        x, y = x + 0 * y, y + 0 * x
        with np.errstate(all="ignore"):
            return (
                window._of(new_series(Plain(x), left._index))
                ._compute(lambda values, rows: function(values, y.take(rows), rows))
                .rename(name)
            )

    if table.ndim == 1 == other.ndim:
        return between(table, other)
    if table.ndim == 1 or other.ndim == 1:
        frame, series = (other, table) if table.ndim == 1 else (table, other)
        return pd.concat(
            [between(column, series) for _, column in frame.items()], axis=1, keys=frame._columns, sort=False
        )
    if not pairwise:
        table, other = table.align(other)
        return pd.concat(
            [between(table[label], other[label]) for label in table], axis=1, keys=table._columns, sort=False
        )
    return pd.concat(
        [
            pd.concat([between(left, right) for _, right in other.items()], axis=1, keys=other._columns).stack(
                by_number(range(other._columns.nlevels))
            )
            for _, left in table.items()
        ],
        axis=1,
        keys=table._columns,
        sort=False,
    )
