"""Works out which group each row is in."""

from _pandas_build import Labelled, make_column
from _pandas_column import renumber
from _pandas_index import index_of
from _pandas_kernels import group_order, group_sizes
from _pandas_keys import combine_codes, factorize_keeping_missing, number_keys, order_of, positions_in_runs
from _pandas_support import by_number, is_dict_like, is_hashable, is_list_like, np, pd
from _pandas_vector import is_monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Grouper", "NamedAgg", "NamedFunc"]


class Grouper:
    """A key for `groupby`: a column or a level, perhaps cut into spans of time."""

    def __init__(
        self,
        key: Any = None,
        level: Any = None,
        freq: Any = None,
        sort: Any = False,
        dropna: bool = True,
        *,
        closed: Any = None,
        label: Any = None,
        convention: Any = "start",
        origin: Any = "start_day",
        offset: Any = None,
    ) -> None:
        if key is not None and level is not None:
            raise ValueError("The Grouper cannot specify both a key and a level!")
        self.key, self.level, self.freq, self.sort, self.dropna = key, level, freq, sort, dropna
        self.closed, self.label, self.convention, self.origin, self.offset = closed, label, convention, origin, offset

    def __repr__(self) -> str:
        given = [
            f"{name}={value!r}"
            for name, value in (("key", self.key), ("level", self.level), ("freq", self.freq))
            if value is not None
        ]
        return f"Grouper({', '.join([*given, f'sort={self.sort}', f'dropna={self.dropna}'])})"


class NamedAgg:
    """A column and the function that aggregates it, for a keyword of `agg`."""

    def __init__(self, column: Any, aggfunc: Any, *args: Any, **kwargs: Any) -> None:
        self.column, self.aggfunc, self.args, self.kwargs = column, aggfunc, args, kwargs

    def _bound(self) -> Any:
        func, args, kwargs = self.aggfunc, self.args, self.kwargs
        if not args and not kwargs:
            return func
        return lambda series: series.agg(func, 0, *args, **kwargs)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(column={self.column!r}, aggfunc={self.aggfunc!r}, args={self.args!r}, "
            f"kwargs={self.kwargs!r})"
        )


class NamedFunc(NamedAgg):
    """A column and the function that transforms it."""


class Grouping:
    """`codes` has each row's place in `index`, or -1 if it is in no group. A group may be empty."""

    is_binned = False
    _order: Any = None
    _sizes: Any = None

    def __init__(self, codes: Any, index: Any) -> None:
        self.codes = codes
        self.index = index

    @property
    def count(self) -> Any:
        return len(self.index)

    def labels(self) -> Any:
        """The key of each group. A nullable number is a numpy scalar."""
        index = self.index
        return list(index) if index.nlevels == 1 and index._column.kind == "N" else index.tolist()

    def counts(self, codes: Any) -> Any:
        return group_sizes(codes, len(self.index))

    @property
    def sizes(self) -> Any:
        if self._sizes is None:
            self._sizes = self.counts(self.codes)
        return self._sizes

    @property
    def order(self) -> Any:
        """The rows of the first group, then those of the second, and so on."""
        if self._order is None:
            self._order = group_order(self.codes, self.count)
        return self._order

    def without_empty(self) -> Any:
        used = self.sizes.nonzero()[0]
        return Grouping(renumber(self.codes, used, self.count), self.index._select(used))

    def spans(self) -> Any:
        """The slice of `order` that each group has."""
        ends = self.sizes.cumsum().tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    def rows(self) -> Any:
        """The positions of each group's rows."""
        order = self.order
        return [order[span] for span in self.spans()]

    def places(self) -> Any:
        """Each row's position within its group, or -1."""
        places = np.full(len(self.codes), -1)
        places[self.order] = positions_in_runs(self.sizes)
        return places

    def codes_of_present(self, column: Any) -> Any:
        """The codes, with -1 also where a column is missing."""
        if column.kind in "iub":
            return self.codes
        missing = column.isna()
        return np.where(missing, -1, self.codes) if missing.any() else self.codes


def outside(labels: Any, keys: Any) -> Any:
    """Which labels are not among the keys. A key may name the top level alone, as "a" does ("a", "")."""
    blanks = ("",) * (labels.nlevels - 1)
    keys = [key if isinstance(key, tuple) or not blanks else (key, *blanks) for key in keys]
    return np.array([label not in keys for label in labels.tolist()], bool)


def _key_of(table: Any, key: Any) -> Any:
    """The column that a key stands for, its name, and whether it is one of the table's own."""
    index = table._index
    if type(key) is str:
        return table._key_column(key), key, table.ndim == 2 and key in table._columns
    if isinstance(key, pd.Series):
        is_own = (
            table.ndim == 2
            and key._name in table._columns
            and table[key._name].ndim == 1
            and table[key._name]._column is key._column
        )
        return table._for_rows(key), key._name, is_own
    if isinstance(key, Grouper):
        if key.key is None:
            level = index if key.level is None else index.get_level_values(key.level)
            return level._column, level._name, False
        if key.key not in table._axis(table.ndim - 1) and key.key not in index._name_list():
            raise KeyError(f"The grouper name {key.key} is not found")
        return _key_of(table, key.key)
    if isinstance(key, pd.DataFrame) or getattr(key, "ndim", 1) > 1:
        raise ValueError(f"Grouper for '{type(key)}' not 1-dimensional")
    if type(key).__name__ == "Expression":
        return _key_of(table, key._evaluate(table))
    if callable(key) or is_dict_like(key):
        return index.map(key)._column, index._name, False
    if is_list_like(key) and not isinstance(key, tuple):
        column = make_column(key)
        if len(column) != len(index):
            raise ValueError("Grouper and axis must be same length")
        return column, key._name if isinstance(key, pd.Index) else None, False
    return table._key_column(key), key, table.ndim == 2 and key in table._columns


def in_order_of(table: Any, grouper: Any) -> Any:
    """The rows sorted by the times that a Grouper cuts."""
    column = _key_of(table, grouper)[0]
    return table if is_monotonic(column) else table._take_rows(order_of(column, True, "first"))


def _keys(table: Any, by: Any, level: Any) -> Any:
    index = table._index
    if index.nlevels == 1 and isinstance(level, str) and level != index._name:
        raise ValueError(f"level name {level} is not the name of the index")
    if index.nlevels == 1 and type(level) is int and level not in (0, -1, index._name):
        raise ValueError("level > 0 or level < -1 only valid with MultiIndex")
    if by is None:
        if level is None:
            raise TypeError("You have to supply one of 'by' and 'level'")
        return [Grouper(level=number) for number in by_number(index._level_numbers(level))]
    if level is not None:
        values = index.get_level_values(level)
        return [values.map(by) if callable(by) or is_dict_like(by) else by]
    if not isinstance(by, list):
        return [by]
    if not by:
        raise ValueError("No group keys passed!")
    if len(by) == len(index) and all(
        is_hashable(key) and not callable(key) and not isinstance(key, (Grouper, Labelled)) for key in by
    ):
        labels = [*(table._columns if table.ndim == 2 else []), *index._name_list()]
        if not all(key is not None and key in labels for key in by):
            return [make_column(by).public()]
    return by


def level_for(column: Any, key: Any, sort: Any, observed: Any, dropna: Any) -> Any:
    """The codes of one key, and the index of its values."""
    if isinstance(key, Grouper) and key.freq is not None:
        from _pandas_times import time_bins

        return time_bins(column, key)
    try:
        codes, uniques = column.factorize(sort) if dropna else factorize_keeping_missing(column, sort)
    except TypeError:
        codes, uniques = column.factorize() if dropna else factorize_keeping_missing(column)
    if column.kind == "C" and not observed:
        unused = (np.bincount(uniques.data + 1, minlength=len(column.labels) + 1)[1:] == 0).nonzero()[0]
        uniques = uniques.join([column.with_data(unused.astype(column.data.dtype))])
        if sort:
            places, uniques = factorize_keeping_missing(uniques, True)
            codes = np.where(codes < 0, -1, places.take(codes))
    if uniques.kind == "O":
        from _pandas_applying import soften

        # Every missing key is NaN, even if it was None.
        uniques = soften(uniques if dropna else uniques.put(uniques.isna(), np.nan))
    return codes, index_of(uniques)


def make_grouping(table: Any, by: Any, level: Any, sort: Any, observed: Any, dropna: Any) -> Any:
    """The grouping, and the labels of the table's columns that are keys."""
    all_codes, levels, names, own, complete = [], [], [], [], []
    for key in _keys(table, by, level):
        column, name, is_own = _key_of(table, key)
        codes, values = level_for(column, key, sort, observed, dropna and (not isinstance(key, Grouper) or key.dropna))
        if column.kind in "Mm" and not values._footer():
            source = table._index if table._index.nlevels == 1 and column is table._index._column else key
            if isinstance(source, pd.Index):
                # The index itself has the frequency.
                values = next((each for each in (source, source[::-1]) if values.equals(each)), values)
        all_codes.append(codes)
        levels.append(values)
        names.append(name)
        own += [name] * is_own
        complete += [len(levels) - 1] * (column.kind == "C" and not observed)
    if len(levels) == 1:
        return Grouping(all_codes[0], levels[0]._named(names)), own
    return combined_grouping(all_codes, levels, names, sort, complete), own


def codes_without_missing(levels: Any, all_codes: Any) -> Any:
    """The codes, with -1 for a missing key in place of its place in its level, which changes how it prints."""
    return [
        np.where(np.append(level._column.isna(), True).take(codes), -1, codes)
        for level, codes in zip(levels, all_codes, strict=True)
    ]


def combined_grouping(all_codes: Any, levels: Any, names: Any, sort: Any, complete: Any = ()) -> Any:
    """The groups of several keys: those that occur, with every value of the keys whose numbers are in `complete`."""
    from _pandas_multi_index import new_multi_index, product_codes

    counts = [len(level) for level in levels]
    present: Any = None
    given_codes = all_codes
    if len(all_codes[0]) and any(codes.min() < 0 for codes in all_codes):
        present = sum((codes < 0).astype("int64") for codes in all_codes) == 0
        all_codes = [codes[present] for codes in all_codes]
    length = len(all_codes[0])
    if complete:
        others = [number for number in range(len(levels)) if number not in complete]
        occurring = np.zeros(1, "int64")
        if others:
            # A row counts here even if a category of its own is missing.
            usable = np.flatnonzero(sum((given_codes[number] < 0).astype("int64") for number in others) == 0)
            keys = combine_codes([given_codes[at].take(usable) for at in others], [counts[at] for at in others])
            occurring = usable.take(number_keys(keys, False)[1])
        rows, *categories = product_codes([occurring, *[np.arange(counts[number]) for number in complete]])
        extra = [
            categories[complete.index(number)] if number in complete else codes.take(rows)
            for number, codes in enumerate(given_codes)
        ]
        all_codes = [np.concatenate(pair) for pair in zip(all_codes, extra, strict=True)]
    codes, firsts = number_keys(combine_codes(all_codes, counts), sort or len(complete) == len(levels))
    codes, index_codes = codes[:length], [part.take(firsts) for part in all_codes]
    if complete:
        index_codes = codes_without_missing(levels, index_codes)
    if present is not None:
        codes, found = np.full(len(present), -1), codes
        codes[present] = found
    return Grouping(codes, new_multi_index(levels, index_codes, names))
