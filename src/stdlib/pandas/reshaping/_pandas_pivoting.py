"""`pivot`, `pivot_table` and `crosstab`."""

from _pandas_applying import function_name
from _pandas_arrays import ExtensionArray
from _pandas_build import column_of_array, concat_columns
from _pandas_frame import DataFrame, new_frame
from _pandas_groupby import grouped
from _pandas_grouping import Grouper
from _pandas_multi_index import MultiIndex, multi_index_of, new_multi_index
from _pandas_series import Series
from _pandas_stacking import in_one_array
from _pandas_support import NO_DEFAULT, by_number, is_hashable, is_list_like, listed, np, pd, unsupported
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["crosstab", "pivot", "pivot_table"]


def pivot(data: Any, *, columns: Any, index: Any = NO_DEFAULT, values: Any = NO_DEFAULT) -> Any:
    """Spreads rows over a grid, with no aggregation."""
    across = listed(columns)
    down = [] if index is NO_DEFAULT else listed(index)
    for what, given in (("columns", columns), ("index", index), ("values", values)):
        wanted = [] if given is NO_DEFAULT else listed(given)
        absent = [label for label in wanted if is_hashable(label) and label not in data._columns]
        if absent:
            raise KeyError(f"The following '{what}' labels are not columns of the DataFrame: {absent}")
    keys, names = (data._index._level_columns(), data._index._name_list()) if index is NO_DEFAULT else ([], [])
    labels = multi_index_of(keys + [data[label]._column for label in down + across], names + down + across)
    if values is NO_DEFAULT:
        table = data.drop(columns=down + across)
    elif is_list_like(values) and not isinstance(values, tuple):
        table = data[list(values)]
        is_mixed = len({str(column.dtype) for column in table._data}) > 1
        table = in_one_array(table)
        table = table.astype(table._common_dtype()) if is_mixed else table
    else:
        table = data[values].rename(None)
    if values is not NO_DEFAULT:
        table = table._map_columns(lambda column: column_of_array(column.data) if column.kind == "O" else column)
    result = table._with_index(labels).unstack(by_number(range(labels.nlevels - len(across), labels.nlevels)))
    return result if values is NO_DEFAULT else in_class_of(table, result)


def _key_list(keys: Any) -> Any:
    return [] if keys is None else list(keys) if isinstance(keys, (list, tuple)) else [keys]


def pivot_table(
    data: Any,
    values: Any = None,
    index: Any = None,
    columns: Any = None,
    aggfunc: Any = "mean",
    fill_value: Any = None,
    margins: Any = False,
    dropna: bool = True,
    margins_name: Any = "All",
    observed: Any = True,
    sort: Any = True,
    **kwargs: Any,
) -> Any:
    """Aggregates rows over a grid."""
    if isinstance(aggfunc, list):
        tables = [
            pivot_table(
                data, values, index, columns, each, fill_value, margins, dropna, margins_name, observed, sort, **kwargs
            )
            for each in aggfunc
        ]
        return pd.concat(tables, axis=1, keys=[function_name(each) for each in aggfunc])
    down, across = _key_list(index), _key_list(columns)
    keys = down + across
    if (margins or len(keys) > 1) and any(isinstance(given, ExtensionArray) for given in (index, columns)):
        # pandas takes each of its values for a key.
        raise unsupported("pivot_table with margins or several keys where one is a pandas array (put it in a list)")
    key_labels = [key.key if isinstance(key, Grouper) else key for key in keys]
    key_labels = [label for label in key_labels if is_hashable(label) and label in data._columns]
    chosen = (
        [label for label in data._columns if label not in key_labels]
        if values is None
        else list(values)
        if is_list_like(values)
        else [values]
    )
    for label in chosen:
        if label not in data._columns:
            raise KeyError(label)
    for label in key_labels:
        if label in chosen or (values is not None and key_labels.count(label) > 1):
            raise ValueError(f"Grouper for '{label}' not 1-dimensional")
    data = data[list(dict.fromkeys(key_labels + chosen))]
    groups = data.groupby(keys, observed=observed, sort=sort, dropna=dropna)
    if values is None and not chosen and aggfunc != "size":
        # With no column of values, each row has one that is missing.
        if margins and not (aggfunc is len and down and across):
            raise unsupported("margins in a pivot_table with no column of values")
        table = groups._of(Series(np.nan, data._index)).agg(aggfunc, **kwargs)
        aggfunc = "size" if margins else aggfunc
    else:
        table = groups.agg(aggfunc, **kwargs)
    if dropna and table.ndim == 2 and table._data:
        table = table.dropna(how="all")
    if down and across:
        table = table.unstack(by_number(range(len(down), len(keys))), fill_value=fill_value)
    if not dropna:
        for axis in range(table.ndim):
            labels = table._axis(axis)
            if labels.nlevels > 1:
                table = table.reindex(
                    _every_combination(labels),
                    axis=axis,
                    fill_value=fill_value,
                )
    if sort and table.ndim == 2:
        table = table.sort_index(axis=1)
    if fill_value is not None:
        table = table.fillna(fill_value)
        if aggfunc is len and not observed:
            table = table.astype("int64")
    if margins:
        data = data.dropna() if dropna else data
        table = _with_margins(
            table, data, chosen, down, across, Totals(aggfunc, kwargs, dropna), margins_name, fill_value
        )
    if down and values is not None and not is_list_like(values) and table.ndim == 2 and table._columns.nlevels > 1:
        table = table.droplevel(by_number([0]), axis=1)
    if not down and across and not margins:
        table = table.T
    return table.dropna(how="all", axis=1) if dropna and table.ndim == 2 else table


def _every_combination(labels: Any) -> Any:
    levels = [labels._keep_levels([number]).unique().sort_values() for number in range(labels.nlevels)]
    return MultiIndex.from_product(levels, names=labels.names)


class Totals:
    """Aggregates a table again, by fewer keys."""

    def __init__(self, aggfunc: Any, kwargs: Any, dropna: Any) -> None:
        self.aggfunc, self.kwargs, self.dropna = aggfunc, kwargs, dropna

    def by(self, data: Any, keys: Any, chosen: Any) -> Any:
        return self._of(data.groupby(keys, observed=self.dropna, dropna=self.dropna), chosen)

    def _of(self, groups: Any, chosen: Any) -> Any:
        return (groups if isinstance(self.aggfunc, dict) else groups[chosen]).agg(self.aggfunc, **self.kwargs)

    def of_all(self, data: Any, chosen: Any) -> Any:
        """The one row of totals of whole columns, even if they are empty."""
        totals = self._of(grouped(data, np.zeros(len(data), "int64"), pd.RangeIndex(1)), chosen)
        if totals.ndim == 1:
            return totals

        def as_series_gives(label: Any, column: Any) -> Any:
            # A Series adds in another order than a group does, which shows in the last digits.
            name = self.aggfunc.get(label) if isinstance(self.aggfunc, dict) else self.aggfunc
            if column.kind != "f" or name not in ("sum", "mean", "std", "var", "sem") or label not in data._columns:
                return column
            return column.with_data(np.full(1, data[label].agg(name, **self.kwargs), column.dtype))

        return totals._map_labelled(as_series_gives)


def _margin_label(name: Any, width: Any, before: Any = ()) -> Any:
    label = (*before, name) + ("",) * (width - len(before) - 1)
    return label if width > 1 else name


def _appended(table: Any, label: Any, cells: Any) -> Any:
    """The table with one more row, of these one-row columns."""
    labels = table._index
    labels = labels._like(labels._column.decoded()) if labels.nlevels == 1 and labels._column.kind == "C" else labels
    if labels.nlevels > 1:
        # A level of times would read the blank part of the label as NaT.
        levels = [level.astype(object) if level._column.kind in "MmP" else level for level in labels._levels]
        labels = new_multi_index(levels, labels._codes, labels._name_list())
    return table._with_data(
        [concat_columns([column, cell]) for column, cell in zip(table._data, cells, strict=True)],
        labels.insert(len(labels), label),
    )


def _with_margins(
    table: Any, data: Any, chosen: Any, down: Any, across: Any, totals: Any, name: Any, fill_value: Any
) -> Any:
    if not isinstance(name, str):
        raise ValueError("margins_name argument must be a string")
    for labels in [
        table._index,
        *([table._columns.droplevel(by_number([0]))] if table.ndim == 2 and table._columns.nlevels > 1 else []),
    ]:
        if any(name in labels._keep_levels([number]).dropna().tolist() for number in range(labels.nlevels)):
            raise ValueError(f'Conflicting name "{name}" in margins')
    if down and across and table.empty:
        return table
    for each in totals.aggfunc.values() if isinstance(totals.aggfunc, dict) else [totals.aggfunc]:
        if isinstance(each, str) and each in ("first", "last"):
            raise AttributeError(f"'Series' object has no attribute '{each}'")
    grand = totals.of_all(data, chosen)
    if grand.ndim == 1:
        # An aggregation such as `size` has no column of values, so it borrows one for a while.
        wrapped = (
            pd.concat([table if table.ndim == 2 else table.to_frame("")], axis=1, keys=["size"])
            if across and down
            else table.to_frame("size")
        )
        result = _with_margins(
            wrapped,
            data.assign(size=0),
            ["size"],
            down,
            across,
            Totals({"size": totals.aggfunc}, totals.kwargs, totals.dropna),
            name,
            fill_value,
        )
        return result["size"]
    if not down:
        # The columns of each outer key are followed by their total.
        subtotals, pieces = totals.by(data, across[:1], chosen), []
        for key, piece in table.groupby(level=0, observed=totals.dropna):
            label = _margin_label(name, len(across), [key] * (len(across) > 1))
            total = subtotals.reindex([key])
            pieces.append(_appended(piece, label, [total[each]._column for each in table._columns]))
        return pd.concat(pieces).T
    if not across:
        return _appended(
            table, _margin_label(name, table._index.nlevels), [grand[label]._column for label in table._columns]
        )
    by_row, by_column = totals.by(data, down, chosen), totals.by(data, across, chosen)
    depth, labels, data_columns, cells = grand._columns.nlevels, [], [], []
    # The totals of the columns are one row, in which integers beside floats are floats.
    is_mixed = {"i", "f"} <= {column.kind for column in by_column._data}
    heads = [label[:depth] for label in table._columns]
    for head in dict.fromkeys(heads):
        key = head if depth > 1 else head[0]
        positions = [position for position, other in enumerate(heads) if other == head]
        wanted = table._columns.take(positions).droplevel(by_number(range(depth)))
        found = by_column[key].reindex(wanted, fill_value=fill_value)._column
        found = found.astype("float64") if is_mixed and found.kind == "i" else found
        labels += [*table._columns.take(positions), _margin_label(name, table._columns.nlevels, head)]
        data_columns += [*[table._data[position] for position in positions], by_row[key].reindex(table._index)._column]
        cells += [*[found.select(slice(number, number + 1)) for number in range(len(found))], grand[key]._column]
    wide = new_frame(data_columns, MultiIndex.from_tuples(labels, names=table._columns.names), table._index)
    cells = [
        cell.astype(column.dtype)
        if column.kind in "iu" and cell.kind == "f" and cell.data[0] % 1 == 0 and not is_mixed
        else cell
        for column, cell in zip(data_columns, cells, strict=True)
    ]
    return _appended(wide, _margin_label(name, table._index.nlevels), cells)


def _factors(given: Any, names: Any, prefix: Any) -> Any:
    factors = (
        given
        if isinstance(given, (list, tuple)) and given and all(is_list_like(factor) for factor in given)
        else [given]
    )
    if names is None:
        return factors, [
            factor.name if isinstance(factor, Series) and factor.name is not None else f"{prefix}_{number}"
            for number, factor in enumerate(factors)
        ]
    if len(names) != len(factors):
        raise AssertionError("arrays and names must have the same length")
    return factors, list(names)


def _check_missing_categories(factors: Any, down_count: int) -> None:
    """pandas loses the counts of some missing values when it adds the unused categories."""
    has_categories = any(column.kind == "C" for column in factors[:down_count])
    if any((has_categories or column.kind == "C") and column.isna().any() for column in factors[down_count:]):
        raise unsupported("crosstab(dropna=False) of categories with missing values in `columns` (fill those first)")
    if not len(factors[0]) and not has_categories and any(column.kind == "C" for column in factors):
        raise unsupported("crosstab(dropna=False) of no rows with categories in `columns`")


def crosstab(
    index: Any,
    columns: Any,
    values: Any = None,
    rownames: Any = None,
    colnames: Any = None,
    aggfunc: Any = None,
    margins: Any = False,
    margins_name: Any = "All",
    dropna: bool = True,
    normalize: Any = False,
) -> Any:
    """Counts, or aggregates values, over a grid of factors."""
    if (values is None) != (aggfunc is None):
        raise ValueError(
            "aggfunc cannot be used without values." if values is None else "values cannot be used without an aggfunc."
        )
    (down, row_names), (across, column_names) = _factors(index, rownames, "row"), _factors(columns, colnames, "col")
    factors, shared = [*down, *across], None
    for factor in factors:
        if isinstance(factor, Series):
            shared = (
                factor._index if shared is None or shared.equals(factor._index) else shared.intersection(factor._index)
            )
    keys = [f"key {number}" for number in range(len(factors))]
    frame = DataFrame(dict(zip(keys, factors, strict=True)), index=shared)
    if not dropna:
        _check_missing_categories(frame._data, len(down))
    frame["values"] = 0 if values is None else values
    options = {"aggfunc": "count", "fill_value": 0} if values is None else {"aggfunc": aggfunc}
    table = pivot_table(
        frame,
        "values",
        keys[: len(down)],
        keys[len(down) :],
        margins=margins,
        margins_name=margins_name,
        dropna=dropna,
        observed=dropna,
        **options,
    )
    if normalize is not False:
        table = _normalized(table, normalize, margins)
    above = table._columns._name_list()[: table._columns.nlevels - len(across)]
    return table.rename_axis(index=row_names, columns=above + column_names)


def _normalized(table: Any, normalize: Any, margins: Any) -> Any:
    way = "all" if normalize is True else {0: "index", 1: "columns"}.get(normalize, normalize)
    if way not in ("all", "index", "columns"):
        raise ValueError("Not a valid normalize argument")
    if margins not in (True, False):
        raise ValueError("Not a valid margins argument")
    if way == "all" and margins:
        # The cells, the last column and the last row each add up to one.
        core, beside, below = table.iloc[:-1, :-1], table.iloc[:-1, -1], table.iloc[-1, :-1]
        divisors = np.full(table.shape, core.sum(axis=1).sum(), "float64")
        divisors[:, -1], divisors[-1] = beside.sum(), below.sum()
        shares = (table / divisors).fillna(0)
        shares.iloc[-1, -1] = 1.0
        return shares
    if way == "all":
        return (table / table.sum(axis=1).sum()).fillna(0)
    if margins:
        table = table.iloc[: -1 if way == "columns" else None, : -1 if way == "index" else None]
    return (table.div(table.sum(axis=1), axis=0) if way == "index" else table / table.sum()).fillna(0)
