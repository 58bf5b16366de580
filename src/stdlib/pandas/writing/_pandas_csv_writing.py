"""`to_csv`."""

import csv
import io

from _pandas_files import check_local, write_text
from _pandas_kernels import join_rows
from _pandas_support import is_list_like, np
from _pandas_text import for_kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Only so many cells are objects at once.
_CELLS_AT_A_TIME = 50_000
_NEVER_IN_NUMBERS = frozenset(",;|:\t \r\n")


class _Cells:
    """How values become the cells that the `csv` module writes."""

    def __init__(self, na_rep: str, float_format: Any, date_format: Any, decimal: str) -> None:
        self.na_rep, self.float_format, self.date_format, self.decimal = na_rep, float_format, date_format, decimal

    def _float_text(self, number: Any) -> str:
        format = self.float_format
        if format is None:
            text = str(number)
        else:
            text = (
                format(number) if callable(format) else format % number if "{" not in format else format.format(number)
            )
        return str(text).replace(".", self.decimal, 1)

    def prepared(self, column: Any) -> Any:
        """The column, as text if how a value is written depends on the others."""
        if column.kind == "C":
            column = column.decoded()
        if column.kind in "MP" and self.date_format is not None:
            from _pandas_time_members import formatted

            return formatted(column, self.date_format)
        return column.astype("str") if column.kind in "mPI" else column

    def runs_of(self, column: Any, length: int) -> Any:
        """The cells of a column, a list of `length` at a time."""
        column = self.prepared(column)
        unit = column.shown_unit() if column.kind == "M" else None
        for start in range(0, len(column), length):
            yield self.of(column.select(slice(start, start + length)), unit)

    def arrays_of(self, column: Any, length: int) -> Any:
        """The same, as `join_rows` takes them: numbers and None, or codes and their table."""
        column = self.prepared(column)
        is_plain = column.kind == "f" and column.dtype.itemsize == 8 and self.float_format is None
        if column.kind in "Tib" or (is_plain and self.decimal == "."):
            table = (
                for_kernel(column.table) if column.kind == "T" else ["False", "True"] if column.kind == "b" else None
            )
            for start in range(0, len(column), length):
                yield column.data[start : start + length], table
            return
        is_text = column.kind == "M" and isinstance(self.na_rep, str)
        for cells in self.runs_of(column, length):
            yield (
                np.arange(len(cells)),
                cells if is_text else [cell if isinstance(cell, str) else _text(cell) for cell in cells],
            )

    def of(self, column: Any, time_unit: str | None = None) -> list[Any]:
        is_float = column.dtype.kind == "f"
        cells: list[Any]
        if column.kind == "M":
            cells = column.texts(time_unit)
        elif column.kind == "f" and column.dtype.itemsize < 8 and not self.float_format:
            cells = list(column.data)
        else:
            cells = column.tolist()
        is_missing = column.isna()
        if is_float and (self.float_format is not None or self.decimal != "."):
            pairs = zip(cells, is_missing.tolist(), strict=True)
            return [self.na_rep if is_absent else self._float_text(number) for number, is_absent in pairs]
        for position in is_missing.nonzero()[0].tolist():
            cells[position] = self.na_rep
        return list(cells)


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell)


def _index_labels(frame: Any, index_label: Any) -> list[Any]:
    if index_label is False:
        return []
    if index_label is None:
        return ["" if name is None else name for name in frame._index._name_list()]
    return list(index_label) if is_list_like(index_label) else [index_label]


def _header_rows(frame: Any, cells: _Cells, header: Any, index: bool, index_label: Any) -> list[list[Any]]:
    labels, corner = frame._columns, _index_labels(frame, index_label) if index else []
    if is_list_like(header):
        if len(header) != len(labels):
            raise ValueError(f"Writing {len(labels)} cols but got {len(header)} aliases")
        return [[*corner, *header]]
    if not header:
        return []
    levels = [cells.of(cells.prepared(column)) for column in labels._level_columns()]
    if len(levels) == 1:
        return [[*corner, *levels[0]]]
    rows = [
        [name, *[""] * (len(corner) - 1)] * bool(index) + level
        for name, level in zip(labels._name_list(), levels, strict=True)
    ]
    return [*rows, [*corner, *[""] * len(labels)]] if any(name != "" for name in corner) else rows


def to_csv(
    table: Any,
    path_or_buf: Any = None,
    *,
    sep: str = ",",
    na_rep: str = "",
    float_format: Any = None,
    columns: Any = None,
    header: Any = True,
    index: bool = True,
    index_label: Any = None,
    mode: str = "w",
    encoding: Any = None,
    compression: Any = "infer",
    quoting: Any = None,
    quotechar: Any = '"',
    lineterminator: Any = None,
    chunksize: Any = None,
    date_format: Any = None,
    doublequote: bool = True,
    escapechar: Any = None,
    decimal: str = ".",
    errors: str = "strict",
    storage_options: Any = None,
) -> str | None:
    check_local(storage_options)
    frame = table.to_frame() if table.ndim == 1 else table
    frame = frame if columns is None else frame.loc[:, list(columns)]
    cells, stream = _Cells(na_rep, float_format, date_format, decimal), io.StringIO(newline="")
    writer = csv.writer(
        stream,
        delimiter=sep,
        quotechar=None if quoting == csv.QUOTE_NONE and escapechar is None else quotechar,
        quoting=quoting or csv.QUOTE_MINIMAL,
        lineterminator=lineterminator or "\n",
        doublequote=doublequote,
        escapechar=escapechar,
    )
    writer.writerows(_header_rows(frame, cells, header, index, index_label))
    written = [*(frame._index._level_columns() if index else ()), *frame._data]
    length = min(chunksize or len(frame) + 1, _CELLS_AT_A_TIME // max(len(written), 1) + 1)
    dialect = writer.dialect
    is_usual = dialect.quoting == csv.QUOTE_MINIMAL and quotechar == '"' and doublequote and escapechar is None
    # A row of one empty cell is a special case, which is left to the module.
    if is_usual and len(written) > 1 and {sep, *dialect.lineterminator} <= _NEVER_IN_NUMBERS:
        parts, style = [stream.getvalue()], (_text(na_rep), f'"\r\n{sep}{dialect.lineterminator}', None)
        for runs in zip(*[cells.arrays_of(column, length) for column in written], strict=True):
            led = [(sep if number else "", *run) for number, run in enumerate(runs)]
            parts.append(join_rows(led, len(runs[0][0]), dialect.lineterminator, style))
        text = "".join(parts)
        del parts
    else:
        for runs in zip(*[cells.runs_of(column, length) for column in written], strict=True):
            writer.writerows(zip(*runs, strict=True))
        text = stream.getvalue()
    return write_text(path_or_buf, text, mode, encoding, errors, compression)
