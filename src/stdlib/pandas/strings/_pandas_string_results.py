"""Applies a function to the strings of a Series or an Index, and gives the results the dtype that pandas does."""

from _pandas_build import infer_column
from _pandas_column import Plain, object_array
from _pandas_dtypes import BOOL, STR
from _pandas_support import NA, NO_DEFAULT, is_bool, is_missing, nan, np, pd
from _pandas_text import text_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_USUAL = (list, str)
_ALLOWED = ("string", "empty", "bytes", "mixed", "mixed-integer")


def _guarded(function: Any, values: list[Any]) -> list[Any]:
    """Missing values stay as they are, and those that the function is not for become NaN."""
    results = []
    for value in values:
        try:
            results.append(function(value) if type(value) in _USUAL or not is_missing(value) else value)
        except TypeError, AttributeError:
            results.append(nan)
    return results


def _numbers_or_objects(results: list[Any]) -> Any:
    if not set(map(type, results)).isdisjoint(_USUAL):
        return Plain(object_array(results))
    column = infer_column(results)
    return column if column.kind in "biuf" else Plain(object_array(results))


class StringResults:
    def __init__(self, data: Any) -> None:
        if getattr(data, "nlevels", 1) > 1:
            raise AttributeError("Can only use .str accessor with Index, not MultiIndex")
        self._data = data
        column = self._column
        if column.kind != "T" and (column.kind != "O" or not len(column) or type(column.get(0)) not in (str, list)):
            inferred = pd.api.types.infer_dtype(column.public(), skipna=True)
            if inferred not in _ALLOWED and not (column.kind == "O" and column.isna().all()):
                raise AttributeError(f"Can only use .str accessor with string values, not {inferred}")

    @property
    def _column(self) -> Any:
        column = self._data._column
        return column.decoded() if column.kind == "C" else column

    @property
    def _is_index(self) -> bool:
        return isinstance(self._data, pd.Index)

    def _give(self, column: Any, name: Any = NO_DEFAULT) -> Any:
        if self._is_index:
            if column.kind == "b":
                return column.data
            if column.kind == "O" and (inferred := infer_column(column.tolist())).kind == "T":
                column = inferred
        result = self._data._like(column)
        return result if name is NO_DEFAULT else result.rename(name)

    def _entries(self, function: Any) -> tuple[Any, list[Any]]:
        """The text column with no unused strings, and the function's result for each of the others."""
        column = self._column.without_unused()
        return column, list(map(function, column.table))

    def _settled(self, results: list[Any]) -> Any:
        """The results for a column of objects. They stay objects if it had only missing values."""
        column = _numbers_or_objects(results)
        return Plain(object_array(results)) if column.kind != "O" and self._column.isna().all() else column

    def _map_objects(self, function: Any) -> Any:
        """For results that are lists and the like, of which each row has its own."""
        column = self._column
        if column.kind != "T":
            return self._give(self._settled(_guarded(function, column.tolist())))
        results = [function(each) if type(each) is str else each for each in column.tolist()]
        is_all_nan = bool(results) and results[0] is not NA and column.isna().all()
        return self._give(Plain(np.full(len(results), nan) if is_all_nan else object_array(results)))

    def _text_column(self, function: Any) -> Any:
        if self._column.kind != "T":
            return self._settled(_guarded(function, self._column.tolist()))
        column, results = self._entries(function)
        return column.recode(results)

    def _map_texts(self, function: Any) -> Any:
        """Most methods give objects for categories."""
        column = self._text_column(function)
        return self._give(Plain(column.objects()) if self._data._column.kind == "C" else column)

    def _map_numbers(self, function: Any) -> Any:
        if self._column.kind != "T":
            return self._give(
                self._settled(_guarded(function, self._column.tolist()))
                if len(self._column)
                else Plain(np.zeros(0, "int64"))
            )
        column, results = self._entries(function)
        numbers, is_missing = np.array([*results, 0], "int64").take(column.data), column.isna()
        if column.na_value is NA:
            from _pandas_masked import Masked

            return self._give(Masked(numbers, is_missing))
        return self._give(Plain(np.where(is_missing, nan, numbers) if is_missing.any() else numbers))

    def _map_flags(self, function: Any, na: Any = NO_DEFAULT) -> Any:
        if not (na is NO_DEFAULT or is_bool(na) or is_missing(na)):
            raise ValueError(f"na must be None, pd.NA, np.nan, True, or False; got {na}")
        if self._column.kind != "T":
            results = _guarded(lambda value: bool(function(value)), self._column.tolist())
            if is_bool(na):
                results = [result if is_bool(result) else na for result in results]
            is_plain = all(is_bool(result) for result in results)
            return self._give(Plain(np.array(results, BOOL)) if is_plain else self._settled(results))
        column, results = self._entries(function)
        flags = np.array([*map(bool, results), is_bool(na) and na], BOOL).take(column.data)
        if column.na_value is NA:
            from _pandas_masked import Masked

            return self._give(Masked(flags, column.isna() & (not is_bool(na))))
        return self._give(Plain(flags))

    def _part_columns(self, function: Any, width: int | None = None) -> list[Any]:
        """A column for each place in the lists that a function gives."""
        column = self._column
        if column.kind == "T":
            column, rows = self._entries(function)
            width = max(map(len, rows), default=int(len(column) > 0)) if width is None else width
            return [column.recode([row[at] if at < len(row) else None for row in rows]) for at in range(width)]
        rows = _guarded(function, column.tolist())
        if width is None:
            width = max((len(row) if isinstance(row, (list, tuple)) else 1 for row in rows), default=0)
        rows = [
            [*row, *[None] * (width - len(row))] if isinstance(row, (list, tuple)) else [row] * width for row in rows
        ]
        return [Plain(object_array([row[at] for row in rows])) for at in range(width)]

    def _table(self, columns: list[Any], labels: Any = None) -> Any:
        """A frame of these columns, or for an Index a MultiIndex."""
        from _pandas_frame import new_frame
        from _pandas_index import as_index, default_index, index_of_columns

        if self._is_index:
            return index_of_columns(columns, labels or [None] * len(columns)) if columns else self._data
        return new_frame(
            columns, default_index(len(columns)) if labels is None else as_index(labels), self._data._index
        )

    def _map_parts(self, function: Any, expand: bool) -> Any:
        if not is_bool(expand):
            raise ValueError("expand must be True or False")
        if expand:
            return self._table(self._part_columns(function))
        parts = self._map_objects(function)
        return parts.astype(object) if parts.dtype.kind == "f" and self._column.kind == "O" else parts

    def _like_source(self, values: list[Any]) -> Any:
        """A column of strings or missing values, in the dtype of the source."""
        column = self._column
        return text_column(values, column.dtype) if column.kind == "T" else Plain(text_column(values, STR).objects())
