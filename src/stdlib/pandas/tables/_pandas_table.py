"""What Series and DataFrame share: their axes, and the methods that only pick rows."""

from _pandas_chaining import warn_if_chained
from _pandas_column import Plain, object_array
from _pandas_filling import Filling
from _pandas_index import as_index, default_index
from _pandas_labels import Labels
from _pandas_operator_methods import Operators
from _pandas_selection import AtIndexer, IatIndexer, ILocIndexer, LocIndexer
from _pandas_statistics import Statistics
from _pandas_support import (
    NO_DEFAULT,
    is_dict_like,
    is_float,
    is_integer,
    is_list_like,
    np,
    pd,
    reject_keywords,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Tables have a `__setattr__` for `df.name = values`, which their own fields bypass.
set_field = object.__setattr__

_FIELDS = frozenset(["_data", "_column", "_columns", "_index", "_name"])


class Table(Labels, Filling, Statistics, Operators):
    """Columns and indexes never change, and nor does a DataFrame's list of columns: assignment replaces them.

    The one exception is a draft, which `_pandas_drafts` explains.
    """

    _index: Any
    _draft: Any = None
    # The draft's private copies, by position. None if there is no draft.
    _owned: Any = None
    _attrs: Any = None
    _refuses_duplicates = False
    # The attributes that a subclass wants handed on.
    _metadata: Any = []
    # The views of the axes that the script was last given.
    _index_view: Any = None
    _columns_view: Any = None

    def _peek(self) -> Any:
        """The columns, for a reader that keeps nothing of them but single values. It leaves a draft open."""
        return self._column_list() if self._owned is None else self._draft

    def _close_draft(self) -> None:
        if self._draft is not None:
            set_field(self, "_owned", None)
            set_field(self, *(("_column", self._draft[0]) if self.ndim == 1 else ("_data", self._draft)))
            set_field(self, "_draft", None)

    def _inherited(self, result: Any) -> Any:
        from _pandas_metadata import inherit

        return inherit(result, self)

    def __finalize__(self, other: Any, method: Any = None, **kwargs: Any) -> Any:
        from _pandas_metadata import copy_metadata

        if isinstance(other, Table):
            copy_metadata(self, other)
        return self

    def _check_labels(self, *axes: Any) -> None:
        if self._refuses_duplicates:
            from _pandas_metadata import reject_duplicates

            reject_duplicates(*axes)

    def _handed_out(self, index: Any) -> Any:
        view = index._view()
        view._owner, view._source = self, index
        return view

    def _index_changed(self, view: Any) -> None:
        """Takes over the new name or frequency of a view that `index` or `columns` gave."""
        source = view._source
        view._source = view._view()
        if source is self._index and view is not self._columns_view:
            set_field(self, "_index", view._source)
        elif self.ndim == 2 and source is self._columns:
            set_field(self, "_columns", view._source)

    @property
    def index(self) -> Any:
        view = self._index_view
        if view is None or view._source is not self._index:
            view = self._handed_out(self._index)
            set_field(self, "_index_view", view)
        return view

    @index.setter
    def index(self, labels: Any) -> None:
        set_field(self, "_index", self._checked_axis(0, labels))

    def _checked_axis(self, axis: Any, labels: Any) -> Any:
        index, length = as_index(labels), len(self._axis(axis))
        if len(index) != length:
            raise ValueError(
                f"Length mismatch: Expected axis has {length} elements, new values have {len(index)} elements"
            )
        self._check_labels(index)
        return index

    def _axis(self, axis: Any) -> Any:
        return self._columns if axis else self._index

    def _axis_number(self, axis: Any) -> Any:
        if axis in (0, "index", "rows"):
            return 0
        if self.ndim == 2 and axis in (1, "columns"):
            return 1
        raise ValueError(f"No axis named {axis} for object type {type(self).__name__}")

    def _take(self, axis: Any, key: Any) -> Any:
        return self._take_columns(key) if axis else self._take_rows(key)

    def _map_along(self, axis: Any, function: Any) -> Any:
        """Applies a function of a column to each column, or with axis 1 to each row."""
        return self.T._map_columns(function).T if self._axis_number(axis) else self._map_columns(function)

    def _finish(self, result: Any, inplace: Any, ignore_index: bool = False) -> Any:
        if ignore_index:
            result = result._with_index(default_index(len(result)))
        if inplace is False or inplace is NO_DEFAULT or inplace is None:
            return result
        if inplace is not True and inplace is not np.True_:
            raise ValueError(f'For argument "inplace" expected type bool, received type {type(inplace).__name__}.')
        self._become(result)
        return None

    def _finish_values(self, result: Any, inplace: Any) -> Any:
        """The methods that only change values give the table itself when they work in place."""
        result = self._finish(result, inplace)
        if result is not None:
            return result
        warn_if_chained(is_method=True)
        return self

    def __getattr__(self, name: Any) -> Any:
        if name[:1] != "_":
            labels = self._axis(self.ndim - 1)
            if (
                type(labels) is not pd.RangeIndex
                and (labels.nlevels > 1 or labels._column.kind in "TOC")
                and name in labels
            ):
                return self[name]
        elif self._draft is not None and name == ("_column" if self.ndim == 1 else "_data"):
            self._close_draft()
            return getattr(self, name)
        elif name not in _FIELDS and name[:2] != "__":
            # A label such as "_merge".
            labels = self._axis(self.ndim - 1)
            if type(labels) is pd.Index and labels._column.kind in "TO" and name in labels:
                return self[name]
        from _pandas_gaps import missing_attribute

        raise missing_attribute(self, "Series" if self.ndim == 1 else "DataFrame", name)

    def __setattr__(self, name: Any, value: Any) -> None:
        # A subclass may set attributes of its own before the table has labels.
        if name not in _FIELDS and not hasattr(type(self), name) and (name[:1] != "_" or hasattr(self, "_index")):
            labels = self._axis(self.ndim - 1)
            if labels._column.kind in "TOC" and name in labels:
                self[name] = value
                return
        set_field(self, name, value)

    def __len__(self) -> int:
        return len(self._index)

    def __contains__(self, key: Any) -> Any:
        return key in self._axis(self.ndim - 1)

    def __bool__(self) -> bool:
        raise ValueError(
            f"The truth value of a {type(self).__name__} is ambiguous. Use a.empty, a.item(), a.any() or a.all()."
        )

    def __copy__(self) -> Any:
        return self.copy(deep=False)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __round__(self, decimals: Any = 0) -> Any:
        return self.round(decimals)

    def __matmul__(self, other: Any) -> Any:
        return self.dot(other)

    def __rmatmul__(self, other: Any) -> Any:
        result = self.T.dot(np.transpose(other))
        return result.T if hasattr(result, "T") else result

    def _update_by(self, op: str, other: Any) -> Any:
        result = self._operate(op, other, False)
        for axis in range(self.ndim):
            if not result._axis(axis).equals(self._axis(axis)):
                result = result.reindex(self._axis(axis), axis=axis)
        self._become(result if self.ndim == 2 else self._like(result._column))
        return self

    def __iadd__(self, other: Any) -> Any:
        return self._update_by("add", other)

    def __isub__(self, other: Any) -> Any:
        return self._update_by("sub", other)

    def __imul__(self, other: Any) -> Any:
        return self._update_by("mul", other)

    def __itruediv__(self, other: Any) -> Any:
        return self._update_by("truediv", other)

    def __ifloordiv__(self, other: Any) -> Any:
        return self._update_by("floordiv", other)

    def __imod__(self, other: Any) -> Any:
        return self._update_by("mod", other)

    def __ipow__(self, other: Any) -> Any:
        return self._update_by("pow", other)

    def __iand__(self, other: Any) -> Any:
        return self._update_by("and", other)

    def __ior__(self, other: Any) -> Any:
        return self._update_by("or", other)

    def __ixor__(self, other: Any) -> Any:
        return self._update_by("xor", other)

    def _unary(self, op: str) -> Any:
        return self._map_columns(lambda column: column.unary(op))

    def abs(self) -> Any:
        return self._unary("abs")

    @property
    def attrs(self) -> Any:
        if self._attrs is None:
            self._attrs = {}
        return self._attrs

    @attrs.setter
    def attrs(self, value: Any) -> None:
        self._attrs = dict(value)

    @property
    def flags(self) -> Any:
        return pd.Flags(self, allows_duplicate_labels=not self._refuses_duplicates)

    def set_flags(self, *, copy: Any = NO_DEFAULT, allows_duplicate_labels: Any = None) -> Any:
        result = self.copy(deep=False)
        if allows_duplicate_labels is not None:
            result.flags.allows_duplicate_labels = allows_duplicate_labels
        return result

    @property
    def loc(self) -> Any:
        return LocIndexer(self)

    @property
    def iloc(self) -> Any:
        return ILocIndexer(self)

    @property
    def at(self) -> Any:
        return AtIndexer(self)

    @property
    def iat(self) -> Any:
        return IatIndexer(self)

    def copy(self, deep: bool = True) -> Any:
        # `groupby` tells a table's own column from a copy by its identity. The values are shared either way.
        return self._map_columns(lambda column: column.select(slice(None))) if deep else self._with_index(self._index)

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError, ValueError, IndexError:
            return default

    def pop(self, item: Any) -> Any:
        result = self[item]
        del self[item]
        return result

    def head(self, n: Any = 5) -> Any:
        return self._take_rows(slice(None, n))

    def tail(self, n: Any = 5) -> Any:
        return self._take_rows(slice(-n, None) if n else slice(0))

    def take(self, indices: Any, axis: Any = 0, **kwargs: Any) -> Any:
        reject_keywords("take", {key: value for key, value in kwargs.items() if (key, value) != ("mode", "raise")})
        return self._take(self._axis_number(axis or 0), np.asarray(indices, "int64"))

    def sample(
        self,
        n: Any = None,
        frac: Any = None,
        replace: Any = False,
        weights: Any = None,
        random_state: Any = None,
        axis: Any = None,
        ignore_index: bool = False,
    ) -> Any:
        from _pandas_sampling import random_source, sample_positions, sample_weights

        axis = self._axis_number(axis or 0)
        positions = sample_positions(
            len(self._axis(axis)), n, frac, replace, sample_weights(self, weights, axis), random_source(random_state)
        )
        return self._finish(self._take(axis, positions), False, ignore_index)

    def squeeze(self, axis: Any = None) -> Any:
        axes = range(self.ndim) if axis is None else [self._axis_number(axis)]
        key = tuple(0 if number in axes and length == 1 else slice(None) for number, length in enumerate(self.shape))
        return self.iloc[key]

    def pipe(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        return pipe(self.copy(deep=False), func, args, kwargs)

    def astype(self, dtype: Any, copy: Any = NO_DEFAULT, errors: Any = "raise") -> Any:
        if errors not in ("raise", "ignore"):
            raise ValueError(
                f"Expected value of kwarg 'errors' to be one of ['raise', 'ignore']. Supplied value is '{errors}'"
            )

        def convert(column: Any, dtype: Any) -> Any:
            try:
                return column.astype(dtype)
            except ValueError, TypeError:
                if errors == "raise":
                    raise
                return column

        if not is_dict_like(dtype):
            return self._map_columns(lambda column: convert(column, dtype))
        labels = self._column_labels()
        if any(label not in labels for label in dtype.keys()):
            absent = next(label for label in dtype.keys() if label not in labels)
            raise KeyError(
                f"Only a column name can be used for the key in a dtype mappings argument. '{absent}' not "
                "found in columns."
            )
        return self._map_labelled(lambda label, column: convert(column, dtype[label]) if label in dtype else column)

    def _map_labelled(self, function: Any) -> Any:
        return self._with_data(
            [function(label, column) for label, column in zip(self._column_labels(), self._column_list(), strict=True)]
        )

    def infer_objects(self, copy: Any = NO_DEFAULT) -> Any:
        from _pandas_applying import soften

        return self._map_columns(soften)

    def convert_dtypes(
        self,
        infer_objects: Any = NO_DEFAULT,
        convert_string: Any = NO_DEFAULT,
        convert_integer: Any = NO_DEFAULT,
        convert_boolean: Any = NO_DEFAULT,
        convert_floating: Any = NO_DEFAULT,
        dtype_backend: Any = "numpy_nullable",
    ) -> Any:
        from _pandas_casts import best_nullable

        if dtype_backend != "numpy_nullable" or not (
            infer_objects and convert_string and convert_integer and convert_boolean and convert_floating
        ):
            raise unsupported("convert_dtypes with arguments other than the defaults")
        return self._map_columns(best_nullable)

    def equals(self, other: Any) -> Any:
        from _pandas_dtypes import same_dtype
        from _pandas_keys import columns_equal

        if not isinstance(other, Table) or other.shape != self.shape:
            return False
        if not all(self._axis(axis).equals(other._axis(axis)) for axis in range(self.ndim)):
            return False
        pairs = zip(self._column_list(), other._column_list(), strict=True)
        return all(same_dtype(mine.dtype, theirs.dtype) and columns_equal(mine, theirs) for mine, theirs in pairs)

    def compare(
        self,
        other: Any,
        align_axis: Any = 1,
        keep_shape: Any = False,
        keep_equal: Any = False,
        result_names: Any = ("self", "other"),
    ) -> Any:
        from _pandas_combining import compare

        return compare(self, other, align_axis, keep_shape, keep_equal, result_names)

    def combine_first(self, other: Any) -> Any:
        from _pandas_combining import combine_first

        return self._heir(combine_first(self, other))

    def dot(self, other: Any) -> Any:
        from _pandas_combining import dot

        return dot(self, other)

    def round(self, decimals: Any = 0, *args: Any, **kwargs: Any) -> Any:
        reject_keywords("round", kwargs, args)
        if is_dict_like(decimals):
            return self._map_labelled(
                lambda label, column: _rounded(column, decimals[label]) if label in decimals else column
            )
        if self.ndim == 1 and self._column.kind == "O":
            rounded = [
                value if is_float(value) and value != value else round(value, decimals) for value in self.tolist()
            ]
            return self._like(Plain(object_array(rounded)))
        return self._map_columns(lambda column: _rounded(column, decimals))

    def shift(
        self, periods: Any = 1, freq: Any = None, axis: Any = 0, fill_value: Any = NO_DEFAULT, suffix: Any = None
    ) -> Any:
        from _pandas_shifting import shift

        return shift(self, periods, freq, axis, fill_value, suffix)

    def diff(self, periods: Any = 1, axis: Any = 0) -> Any:
        from _pandas_shifting import diff

        return diff(self, periods, axis)

    def pct_change(self, periods: Any = 1, fill_method: Any = None, freq: Any = None, **kwargs: Any) -> Any:
        if fill_method is not None:
            raise ValueError(f"fill_method must be None; got {fill_method=}. Call ffill() or bfill() first.")
        result = self / self.shift(periods, freq, **kwargs) - 1
        return result if freq is None else result.reindex(self._index)

    def _valid_label(self, which: Any) -> Any:
        present = self.notna()
        rows = (present.any(axis=1) if self.ndim == 2 else present)._column.data.nonzero()[0]
        return self._index[rows[which]] if len(rows) else None

    def first_valid_index(self) -> Any:
        return self._valid_label(0)

    def last_valid_index(self) -> Any:
        return self._valid_label(-1)

    def asof(self, where: Any, subset: Any = None) -> Any:
        if not self._index.is_monotonic_increasing:
            raise ValueError("asof requires a sorted index")
        if self.ndim == 1 and subset is not None:
            raise ValueError("subset is not valid for Series")
        present = self.dropna() if self.ndim == 1 else self.dropna(subset=subset)
        where = pd.Timestamp(where) if isinstance(where, str) else where
        wanted = pd.Index(where if is_list_like(where) else [where])
        result = present._take_rows(~present._index.duplicated("last")).reindex(wanted, method="ffill")
        return result if is_list_like(where) else result.iloc[0]

    def unstack(self, level: Any = -1, fill_value: Any = None, sort: Any = True) -> Any:
        from _pandas_stacking import unstack

        result = unstack(self, level, fill_value, sort)
        return in_class_of(self, result) if self.ndim == 1 else self._heir(result)


def joined_from(result: Any, sources: Any) -> Any:
    """A new table that was put together from several, with what it inherits."""
    if all(source._attrs is None and type(source) in (pd.Series, pd.DataFrame) for source in sources):
        return result
    from _pandas_metadata import inherit_from_all

    return inherit_from_all(result, sources)


def in_class_of(source: Any, result: Any) -> Any:
    """A result in the class that its source asks for, but with none of its metadata."""
    if source._attrs is None and type(source) in (pd.Series, pd.DataFrame):
        return result
    from _pandas_metadata import bare, in_class_for

    return in_class_for(bare(result), source)


def pipe(subject: Any, func: Any, args: Any, kwargs: Any) -> Any:
    if not isinstance(func, tuple):
        return func(subject, *args, **kwargs)
    func, keyword = func
    if keyword in kwargs:
        raise ValueError(f"{keyword} is both the pipe target and a keyword argument")
    return func(*args, **kwargs, **{keyword: subject})


def _rounded(column: Any, decimals: Any) -> Any:
    if not is_integer(decimals):
        raise TypeError("decimals must be an integer, a dict-like or a Series")
    if column.kind in "fc" or (column.kind in "iu" and decimals < 0):
        return Plain(column.data.round(decimals))
    if column.kind == "N" and column.dtype.kind != "b":
        return type(column)(column.data.round(decimals), column.mask)
    return column.select(slice(None)) if column.kind in "iu" else column
