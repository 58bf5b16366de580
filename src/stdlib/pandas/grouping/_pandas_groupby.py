"""`SeriesGroupBy` and `DataFrameGroupBy`: making them, choosing their columns, and going through their groups."""

from _pandas_group_functions import GroupFunctions
from _pandas_group_methods import GroupMethods
from _pandas_grouping import Grouper, Grouping, in_order_of, make_grouping, outside
from _pandas_support import by_number, is_list_like, is_missing, pd
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def group_by(
    table: Any, by: Any, level: Any, as_index: Any, sort: Any, group_keys: Any, observed: Any, dropna: Any
) -> Any:
    if table.ndim == 1 and not as_index:
        raise TypeError("as_index=False only valid with DataFrame")
    if isinstance(by, Grouper):
        sort = by.sort or by.freq is not None
        table = table if by.freq is None else in_order_of(table, by)
    grouping, own = make_grouping(table, by, level, sort, observed, dropna)
    result = grouped(table, grouping.codes, grouping.index, own, group_keys)
    if isinstance(by, Grouper) and by.freq is not None:
        result._grouping.is_binned = True
    result._as_index, result._sort, result._observed = bool(as_index), bool(sort), bool(observed)
    keys = level if by is None else by
    result._has_tuple_keys = isinstance(keys, (list, tuple) if by is None else list) and len(keys) == 1
    return result


def grouped(table: Any, codes: Any, result_index: Any, exclude: Any = (), group_keys: Any = False) -> Any:
    """Groups a table by codes into an index. The columns in `exclude` are keys, and are not aggregated."""
    result = object.__new__(SeriesGroupBy if table.ndim == 1 else DataFrameGroupBy)
    result._table, result._grouping = table, Grouping(codes, result_index)
    result._keys, result._group_keys = list(exclude), bool(group_keys)
    return result


class GroupBy(GroupMethods, GroupFunctions):
    _table: Any
    _grouping: Any
    _keys: Any
    _group_keys: Any
    _as_index: Any = True
    _sort: Any = True
    _observed: Any = True
    _selection: Any = None
    _has_tuple_keys: Any = False

    def _of(self, table: Any, as_index: Any = None) -> Any:
        """The same groups, of other columns."""
        result = object.__new__(SeriesGroupBy if table.ndim == 1 else DataFrameGroupBy)
        result._table, result._grouping, result._keys, result._group_keys = table, self._grouping, [], self._group_keys
        result._as_index = self._as_index if as_index is None else as_index
        result._sort, result._observed, result._has_tuple_keys = self._sort, self._observed, self._has_tuple_keys
        return result

    def _values(self, numeric_only: bool = False) -> Any:
        """The table without its key columns."""
        table = self._table
        if self._keys and table.ndim == 2 and self._selection is None:
            table = table._take_columns(outside(table._columns, self._keys))
        return table._numeric() if numeric_only else table

    def _without_attrs(self, result: Any) -> Any:
        return in_class_of(self._table, result)

    def _built_of_series(self, frame: Any) -> Any:
        """A frame of results for single columns, whose class is the one that a column asks for."""
        table = self._table
        is_subclass = type(table) is not pd.DataFrame and table.ndim == 2 and table._data
        return in_class_of(table._series_at(0) if is_subclass else table, frame)

    def _labels(self) -> Any:
        labels = self._grouping.labels()
        return [(label,) for label in labels] if self._has_tuple_keys else labels

    def _keyed(self, result: Any) -> Any:
        """A result with a row for each group, whose keys become columns if `as_index` is off."""
        if self._as_index:
            return result
        frame = result.to_frame() if result.ndim == 1 else result
        count = self._grouping.index.nlevels
        names = frame._index._name_list()[:count]
        repeated = [
            number
            for number, name in enumerate(names)
            if name is not None and (name in frame._columns or name in names[:number])
        ]
        if len(repeated) < count:
            frame = frame.reset_index(by_number(number for number in range(count) if number not in repeated))
        return frame.reset_index(drop=True)

    def __len__(self) -> int:
        return len(self._grouping.index)

    def __iter__(self) -> Any:
        return GroupIterator(self)

    def __repr__(self) -> str:
        return f"<pandas.api.typing.{type(self).__name__} object at {id(self):#x}>"

    def __getattr__(self, name: Any) -> Any:
        if name != "_table" and name[:2] != "__" and self._table.ndim == 2 and name in self._table._columns:
            return self[name]
        from _pandas_gaps import missing_attribute

        raise missing_attribute(self, "GroupBy", name)

    @property
    def obj(self) -> Any:
        return self._table.copy(deep=False)

    @property
    def ndim(self) -> Any:
        return self._table.ndim

    @property
    def ngroups(self) -> Any:
        return self._grouping.count

    @property
    def groups(self) -> Any:
        if self._grouping.is_binned:
            # pandas gives the position at which each bin ends among the sorted rows, where NaT comes first.
            ends = self._grouping.sizes.cumsum() + (self._grouping.codes < 0).sum()
            return dict(zip(self._grouping.index, ends, strict=True))
        index = self._table._index
        pairs = zip(self._grouping.labels(), map(index._select, self._grouping.rows()), strict=True)
        return dict(pairs) if self._grouping.index.nlevels > 1 else PrettyDict(pairs)

    @property
    def indices(self) -> Any:
        index = self._grouping.index
        if self._grouping.is_binned:
            from collections import defaultdict

            pairs = zip(index, self._grouping.rows(), strict=True)
            return defaultdict(list, {label: rows.tolist() for label, rows in pairs if len(rows)})
        labels = index.tolist() if index.nlevels > 1 else index
        keeps_empty = not self._observed and index.nlevels == 1
        return {labels[at]: rows.copy() for at, rows in enumerate(self._grouping.rows()) if len(rows) or keeps_empty}

    def get_group(self, name: Any) -> Any:
        index, key = self._grouping.index, name
        if self._has_tuple_keys and isinstance(name, tuple) and len(name) == 1:
            key = name[0]
        elif self._has_tuple_keys:
            raise KeyError(name)
        elif index.nlevels > 1 and not (isinstance(name, tuple) and len(name) == index.nlevels):
            raise ValueError("must supply a tuple to get_group with multiple grouping keys")
        if index.nlevels > 1 and any(is_missing(part) for part in key):
            number = index.get_indexer([key]).item(0)
        else:
            number = index.get_loc(key)
        rows = (self._grouping.codes == number).nonzero()[0] if isinstance(number, int) and number >= 0 else []
        if not len(rows):
            raise KeyError(name)
        return self._table._take_rows(rows)

    def pipe(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        from _pandas_table import pipe

        return pipe(self, func, args, kwargs)


class PrettyDict(dict):  # type: ignore[type-arg]
    """What `groups` gives, which prints each index as a list."""

    def __repr__(self) -> str:
        from _pandas_cells import plain_text

        return plain_text(self)


class GroupIterator:
    _groups: Any = None

    def __init__(self, groupby: Any) -> None:
        self._groupby = groupby
        self._position = 0

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if self._groups is None:
            groupby = self._groupby
            self._groups = groupby._labels(), groupby._grouping.spans(), groupby._in_order(groupby._table)
        labels, spans, table = self._groups
        if self._position >= len(labels):
            raise StopIteration
        self._position += 1
        return labels[self._position - 1], table._take_rows(spans[self._position - 1])


class SeriesGroupBy(GroupBy):
    """A Series in groups."""

    __module__ = "pandas.api.typing"

    def __getitem__(self, key: Any) -> Any:
        raise IndexError(f"Column(s) {self._table._name} already selected")

    @property
    def dtype(self) -> Any:
        return self.apply(lambda series: series.dtype)

    @property
    def is_monotonic_increasing(self) -> Any:
        return self.apply(lambda series: series.is_monotonic_increasing)

    @property
    def is_monotonic_decreasing(self) -> Any:
        return self.apply(lambda series: series.is_monotonic_decreasing)

    def unique(self) -> Any:
        return self.apply(lambda series: series.unique())

    def nlargest(self, n: Any = 5, keep: Any = "first") -> Any:
        return self._apply(lambda series: series.nlargest(n, keep), self._table, is_transform=False)

    def nsmallest(self, n: Any = 5, keep: Any = "first") -> Any:
        return self._apply(lambda series: series.nsmallest(n, keep), self._table, is_transform=False)

    def corr(self, other: Any, method: Any = "pearson", min_periods: Any = None) -> Any:
        return self.apply(lambda series: series.corr(other, method, min_periods))

    def cov(self, other: Any, min_periods: Any = None, ddof: Any = 1) -> Any:
        return self.apply(lambda series: series.cov(other, min_periods, ddof))

    def value_counts(
        self, normalize: Any = False, sort: Any = True, ascending: Any = False, bins: Any = None, dropna: bool = True
    ) -> Any:
        from _pandas_group_counts import count_values

        if bins is None:
            return count_values(self, [self._table._column], [self._table._name], normalize, sort, ascending, dropna)
        # A number of bins divides the range of each group.
        groups = self._of(self._table, True)
        groups._group_keys = True
        counts = groups.apply(lambda series: series.value_counts(normalize, sort, ascending, bins))
        counts = counts.rename("proportion" if normalize else "count")
        counts = counts.rename_axis([*self._grouping.index._name_list(), self._table._name])
        return counts if self._as_index else counts.reset_index()


class DataFrameGroupBy(GroupBy):
    """A DataFrame in groups."""

    __module__ = "pandas.api.typing"

    def __getitem__(self, key: Any) -> Any:
        table = self._table
        if isinstance(key, tuple) and key not in table._columns:
            raise ValueError("Cannot subset columns with a tuple with more than one element. Use a list instead.")
        if is_list_like(key) and not isinstance(key, tuple):
            absent = [label for label in key if label not in table._columns]
            if absent:
                raise KeyError(f"Columns not found: {str(absent)[1:-1]}")
            result = self._of(table[list(key)])
            result._selection, result._keys = tuple(key), self._keys
            return result
        if key not in table._columns:
            raise KeyError(f"Column not found: {key}")
        chosen = table[key]
        if chosen.ndim == 2:
            return self._of(table[[key]])
        result = self._of(chosen)
        result._keys = self._keys
        return result

    def corr(self, method: Any = "pearson", min_periods: Any = 1, numeric_only: bool = False) -> Any:
        return self._apply(
            lambda frame: frame.corr(method, min_periods, numeric_only), self._values(), is_transform=False
        )

    def cov(self, min_periods: Any = None, ddof: Any = 1, numeric_only: bool = False) -> Any:
        return self._apply(lambda frame: frame.cov(min_periods, ddof, numeric_only), self._values(), is_transform=False)

    def corrwith(self, other: Any, drop: bool = False, method: Any = "pearson", numeric_only: bool = False) -> Any:
        return self.apply(lambda frame: frame.corrwith(other, drop=drop, method=method, numeric_only=numeric_only))

    def value_counts(
        self, subset: Any = None, normalize: Any = False, sort: Any = True, ascending: Any = False, dropna: bool = True
    ) -> Any:
        from _pandas_group_counts import count_values

        frame = self._values()
        if subset is not None:
            absent = set(subset) - set(frame._columns)
            if absent:
                raise ValueError(
                    f"Keys {absent} in subset do not exist in the DataFrame, or are among the keys of the groups."
                )
            frame = frame[[label for label in frame._columns if label in subset]]
        return count_values(self, frame._data, frame._columns.tolist(), normalize, sort, ascending, dropna)
