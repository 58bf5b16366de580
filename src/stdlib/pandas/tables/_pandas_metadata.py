"""What a table hands on to those made from it: its `attrs`, its flags, and its class if that is a script's."""

from _pandas_support import pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Flags"]


def bare(table: Any) -> Any:
    """The same cells and labels in a plain Series or DataFrame."""
    from _pandas_frame import new_frame
    from _pandas_series import new_series

    if table.ndim == 1:
        return new_series(table._column, table._index, table._name)
    return new_frame(table._data, table._columns, table._index)


def in_class_for(result: Any, source: Any) -> Any:
    if result.ndim == source.ndim:
        maker = source._constructor
    else:
        maker = source._constructor_sliced if result.ndim == 1 else source._constructor_expanddim
    return result if maker is type(result) else maker(result)


def inherit(result: Any, source: Any) -> Any:
    """A new table in the class that `source` asks for, with its metadata."""
    if not isinstance(result, (pd.Series, pd.DataFrame)):
        return result
    return in_class_for(result, source).__finalize__(source)


def copy_metadata(table: Any, source: Any) -> None:
    if source._attrs:
        from copy import deepcopy

        table._attrs = deepcopy(source._attrs)
    if source._refuses_duplicates:
        table.flags.allows_duplicate_labels = False
    for name in table._metadata:
        if name in source._metadata and name != "_name":
            object.__setattr__(table, name, getattr(source, name, None))


def inherit_from_all(result: Any, sources: Any) -> Any:
    """For `concat` and `merge`: the class of the first source, and the `attrs` if all have the same."""
    first = sources[0]
    if type(first) not in (pd.Series, pd.DataFrame):
        result = (first._constructor if first.ndim == result.ndim else first._constructor_expanddim)(result)
    is_shared = first._attrs and all(source._attrs == first._attrs for source in sources)
    result._attrs = None
    if is_shared:
        from copy import deepcopy

        result._attrs = deepcopy(first._attrs)
    if any(source._refuses_duplicates for source in sources):
        result.flags.allows_duplicate_labels = False
    return result


def reject_duplicates(*axes: Any) -> None:
    for index in axes:
        if not index.is_unique:
            repeated = index.duplicated(keep=False)
            places = pd.Series(repeated.nonzero()[0], index[repeated]).groupby(level=list(range(index.nlevels)))
            found = places.agg(list).to_frame("positions")
            raise pd.errors.DuplicateLabelError(
                f"Index has duplicates.\n{found if index.nlevels > 1 else found.rename_axis('label')}"
            )


class Flags:
    """The settings of a table, of which there is one: whether its labels may repeat."""

    def __init__(self, obj: Any, *, allows_duplicate_labels: bool) -> None:
        self._table = obj
        if allows_duplicate_labels != self.allows_duplicate_labels:
            self.allows_duplicate_labels = allows_duplicate_labels

    @property
    def allows_duplicate_labels(self) -> bool:
        return not self._table._refuses_duplicates

    @allows_duplicate_labels.setter
    def allows_duplicate_labels(self, is_allowed: bool) -> None:
        table = self._table
        if not is_allowed:
            reject_duplicates(*table.axes)
            # A table with no dict of attributes is taken to have nothing to hand on.
            table._attrs = table.attrs
        table._refuses_duplicates = not is_allowed

    def __getitem__(self, key: Any) -> bool:
        if key != "allows_duplicate_labels":
            raise KeyError(key)
        return self.allows_duplicate_labels

    def __setitem__(self, key: Any, value: bool) -> None:
        if key != "allows_duplicate_labels":
            raise ValueError(f"Unknown flag {key}. Must be one of {{'allows_duplicate_labels'}}")
        self.allows_duplicate_labels = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Flags) and other.allows_duplicate_labels == self.allows_duplicate_labels

    def __repr__(self) -> str:
        return f"<Flags(allows_duplicate_labels={self.allows_duplicate_labels})>"
