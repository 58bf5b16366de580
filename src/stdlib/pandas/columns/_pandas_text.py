"""The column of strings: a code for each row, into a table of distinct strings."""

from _numpy import factorize
from _pandas_column import Column, Plain, object_array, renumber
from _pandas_dtypes import BOOL, STR
from _pandas_support import NA, is_missing, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INT32 = np.dtype("int32")


def text_column(values: Any, dtype: Any = STR) -> Any:
    """A column of these values, each of which is a string or missing."""
    seen: dict[Any, int] = {}
    codes = [seen.setdefault(value, len(seen)) if isinstance(value, str) else -1 for value in values]
    return Text(np.array(codes, INT32), [value if type(value) is str else _plain(value) for value in seen], dtype)


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, np.str_) else value


class Text(Column):
    """Code -1 is a missing value. The table may have entries that no row uses."""

    kind = "T"
    missing_data = -1

    def __init__(self, data: Any, table: Any, dtype: Any = STR) -> None:
        self.data = data
        self.table = table
        self.dtype = dtype

    @property
    def na_value(self) -> Any:
        return self.dtype.na_value

    def with_data(self, data: Any) -> Any:
        return Text(data, self.table, self.dtype)

    def get(self, position: Any) -> Any:
        code = self.data.item(position)
        return self.table[code] if code >= 0 else self.dtype.na_value

    def tolist(self) -> Any:
        table, missing = self.table, self.dtype.na_value
        return [table[code] if code >= 0 else missing for code in self.data.tolist()]

    def isna(self) -> Any:
        return self.data < 0

    def objects(self) -> Any:
        column = self.compact()
        return object_array([*column.table, self.na_value]).take(column.data)

    def compact(self) -> Any:
        """The same values, with a table that is not much longer than the column."""
        return self if len(self.table) <= len(self.data) else self.without_unused()

    def without_unused(self) -> Any:
        codes, firsts = factorize(self.data)
        used = self.data.take(firsts)
        present = (used >= 0).nonzero()[0]
        table = self.table
        if len(present) < len(used):
            codes, used = renumber(codes, present, len(used)), used.take(present)
        return Text(codes.astype(INT32), [table[code] for code in used.tolist()], self.dtype)

    def recode(self, table: Any) -> Any:
        """The column in which each entry of the table is replaced by a string or a missing value."""
        entries = text_column([*table, None], self.dtype)
        return entries.with_data(entries.data.take(self.data))

    def put(self, key: Any, value: Any) -> Any:
        if not isinstance(value, Column):
            value = text_column([self._checked(value)])
            key = key if isinstance(key, (slice, np.ndarray)) else [key]
        elif value.kind != "T":
            value = text_column([self._checked(item) for item in value.tolist()])
        both = self.join([value])
        data = both.data[: len(self.data)].copy()
        data[key] = both.data[len(self.data) :]
        return both.with_data(data)

    def _checked(self, value: Any) -> Any:
        if isinstance(value, str) or is_missing(value):
            return value
        raise TypeError(
            f"Invalid value '{value}' for dtype '{self.dtype}'. Value should be a string or missing value, "
            f"got '{type(value).__name__}' instead."
        )

    def join(self, others: Any) -> Any:
        if all(other.table is self.table for other in others):
            return Column.join(self, others)
        if len(others) == 1 and len(others[0].table) == 1 and len(self.table) < 2 * len(self.data) + 16:
            # One string is sooner searched for than the table is hashed, as a loop of assignments needs.
            value, count = others[0].table[0], len(self.table)
            table = self.table if value in self.table else [*self.table, value]
            code = count if table is not self.table else table.index(value)
            return Text(
                np.concatenate([self.data, np.array([code, -1], INT32).take(others[0].data)]), table, self.dtype
            )
        first = self.compact()
        seen = dict(zip(first.table, range(len(first.table)), strict=True))
        parts = [first.data]
        for other in others:
            other = other.compact()
            places = [seen.setdefault(value, len(seen)) for value in other.table]
            places.append(-1)
            parts.append(np.array(places, INT32).take(other.data))
        return Text(np.concatenate(parts), list(seen), self.dtype)

    def sort_keys(self) -> Any:
        column = self.compact()
        table = column.table
        order = sorted(range(len(table)), key=table.__getitem__)
        return renumber(column.data, np.array(order, "int64"), len(table))

    def factorize(self, sort: Any = False) -> Any:
        if not sort:
            return Column.factorize(self)
        column = self.compact()
        table = column.table
        used = np.zeros(len(table) + 1, BOOL)
        used[column.data] = True
        order = np.array(sorted(used[:-1].nonzero()[0].tolist(), key=table.__getitem__), INT32)
        return renumber(column.data, order, len(table)), column.with_data(order)

    def isin(self, values: Any) -> Any:
        column = self.compact()
        wanted = {value for value in values if isinstance(value, str)}
        found = [value in wanted for value in column.table]
        found.append(any(is_missing(value) for value in values))
        return np.array(found, BOOL).take(column.data)

    def floats(self) -> Any:
        raise TypeError(f"dtype '{self.dtype}' does not support this operation, which needs numbers")

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import operate_on_text

        return operate_on_text(self, op, other, reflected)

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        if name in ("any", "all"):
            return Plain(self.objects()).reduce(name, skipna)
        if name != "sum":
            return Column.reduce(self, name, skipna)
        present = self.dropna()
        if len(present) < options.get("min_count", 0) or (not skipna and len(present) < len(self)):
            return self.na_value
        return "".join(present.tolist())

    def cells(self) -> Any:
        missing = "<NA>" if self.na_value is NA else "NaN"
        return [value if isinstance(value, str) else missing for value in self.tolist()]

    def byte_count(self) -> Any:
        return 8 * len(self.data)
