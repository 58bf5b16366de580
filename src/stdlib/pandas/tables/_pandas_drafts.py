"""Writes single cells and new rows in place, so that a loop of assignments does not copy a column each time.

Other code shares columns freely, so a table may write only into a copy that nothing else has seen. While it has such
copies, its columns are in `_draft` and it has no `_data` or `_column`. Whatever reads one of those reaches
`Table.__getattr__`, which closes the draft, and the next write makes a new copy.
"""

from _pandas_build import make_column
from _pandas_column import Plain
from _pandas_support import is_missing, np
from _pandas_text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_set_field = object.__setattr__
_PLAIN_SCALARS = (str, int, float, bool, type(None))


class OwnColumn:
    """A table's private copy of a column. Its arrays may have room for more rows."""

    def __init__(self, column: Any, spare: int = 0) -> None:
        if column.kind == "T":
            column = column.compact()
            self.texts = list(column.table)
            self.codes = dict(zip(self.texts, range(len(self.texts)), strict=True))
        self.column = column
        self.data = _with_room(column.data, spare)
        self.mask = _with_room(column.mask, spare) if column.kind == "N" else None
        self.resize(len(column))

    def resize(self, length: int) -> None:
        column, data = self.column, self.data[:length]
        if column.kind == "T":
            self.column = Text(data, self.texts, column.dtype)
        else:
            self.column = column.with_data(data) if self.mask is None else type(column)(data, self.mask[:length])

    def write(self, row: int, item: Any) -> None:
        if self.mask is not None:
            item, self.mask[row] = item
        elif type(item) is str and self.column.kind == "T":
            if item not in self.codes:
                self.texts.append(item)
                self.codes[item] = len(self.texts) - 1
                self.resize(len(self.column))
            item = self.codes[item]
        self.data[row] = item

    def is_cluttered(self) -> bool:
        """Whether most of its strings have been overwritten."""
        return self.column.kind == "T" and len(self.texts) > 2 * len(self.data) + 16


def _with_room(array: Any, spare: int) -> Any:
    return np.concatenate([array, np.zeros(spare, array.dtype)]) if spare else array.copy()


def _item_for(column: Any, value: Any) -> Any:
    """What `OwnColumn.write` takes for a value. Raises TypeError or ValueError unless the dtype holds it as it is."""
    if type(column) is Plain:
        return column.encode(value)
    if column.kind == "T":
        if type(value) is not str and not is_missing(value):
            raise TypeError
        return value if type(value) is str else -1
    cell = column.select(slice(1)).put(0, value)
    if cell.kind == "I" or cell.dtype != column.dtype:
        raise TypeError
    return (cell.data[0], cell.mask[0]) if cell.kind == "N" else cell.data[0]


def _own(table: Any, position: int, spare: int = 0) -> Any:
    # `_owned` is set last, so that a table stays whole if a limit stops the script in between.
    if table._owned is None:
        _set_field(table, "_draft", list(table._column_list()))
        object.__delattr__(table, "_column" if table.ndim == 1 else "_data")
        _set_field(table, "_owned", {})
    own = OwnColumn(table._draft[position], spare)
    table._draft[position] = own.column
    table._owned[position] = own
    return own


def write_cells(table: Any, row: int, positions: Any, values: Any) -> bool:
    """Puts a value in one row of each of these columns. Does nothing, and says so, if one needs another dtype."""
    columns = table._peek()
    try:
        items = [_item_for(columns[position], values[at]) for at, position in enumerate(positions)]
    except TypeError, ValueError:
        return False
    for at, position in enumerate(positions):
        own = table._owned.get(position) if table._owned else None
        if own is None or own.is_cluttered():
            own = _own(table, position)
        own.write(row, items[at])
        table._draft[position] = own.column
    return True


def append_row(frame: Any, index: Any, row: Any) -> bool:
    """Adds a last row of plain values, with which the frame has `index`. Gives up as `write_cells` does."""
    columns, length = frame._peek(), len(frame)
    if not length or len(row) != len(columns) or any(type(value) not in _PLAIN_SCALARS for value in row):
        return False
    if any(column.kind not in "biufOT" for column in columns):
        return False
    try:
        items = [_item_for(column, value) for column, value in zip(columns, make_column(row).tolist(), strict=True)]
    except TypeError:
        return False
    longer = {}
    for position, item in enumerate(items):
        own = frame._owned.pop(position, None) if frame._owned else None
        if own is None or len(own.data) == length:
            _own(frame, position, length // 4 + 8)
            own = frame._owned.pop(position)
        own.resize(length + 1)
        own.write(length, item)
        longer[position] = own
    draft = [own.column for own in longer.values()]
    _set_field(frame, "_draft", draft)
    _set_field(frame, "_index", index)
    _set_field(frame, "_owned", longer)
    return True
