"""`read_excel` and `ExcelFile`."""

from _pandas_cell_types import CellTypes
from _pandas_errors import EmptyDataError
from _pandas_files import check_local, read_content
from _pandas_row_sources import ListSource, skipped_rows
from _pandas_support import NO_DEFAULT, is_integer, is_list_like, pd, unsupported
from _pandas_table_reader import TextFileReader
from _pandas_to_numeric import wants_nullable
from _pandas_workbooks import Workbook, column_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ExcelFile", "read_excel"]


def _named_columns(usecols: Any) -> Any:
    """Positions for a text such as "A,C:E"."""
    if is_integer(usecols):
        raise ValueError(
            "Passing an integer for `usecols` is no longer supported.  Please pass in a list of int from 0 to "
            "`usecols` inclusive instead."
        )
    if not isinstance(usecols, str):
        return usecols
    areas = [area.split(":") for area in usecols.split(",")]
    return [number for area in areas for number in range(column_number(area[0]), column_number(area[-1]) + 1)]


def _fill_merged_cells(rows: list[list[Any]], header: Any, index_col: Any) -> None:
    """Repeats the labels of several levels, which a sheet has once for all the cells that they cover."""
    numbers = list(header) if is_list_like(header) else [] if header is None else [header]
    margin = 0 if index_col is None else max(index_col) + 1 if is_list_like(index_col) else index_col + 1
    starts = {margin}
    for number in numbers if len(numbers) > 1 else ():
        if number >= len(rows):
            raise ValueError(f"header index {number} exceeds maximum index {len(rows) - 1} of data.")
        row = rows[number]
        for position in range(margin, len(row)):
            if row[position] != "":
                starts.add(position)
            elif position not in starts:
                row[position] = row[position - 1]
    if is_list_like(index_col):
        for number in range(max(numbers, default=-1) + 2 + (len(numbers) > 1), len(rows)):
            for position in index_col:
                if rows[number][position] == "":
                    rows[number][position] = rows[number - 1][position]


def _without_comment(row: list[Any], comment: str) -> list[Any]:
    for position, cell in enumerate(row):
        if isinstance(cell, str) and comment in cell:
            kept = cell.partition(comment)[0]
            return row[:position] + [kept] * bool(kept)
    return row


class ExcelFile:
    __module__ = "pandas"

    def __init__(
        self, path_or_buffer: Any, engine: Any = None, storage_options: Any = None, engine_kwargs: Any = None
    ) -> None:
        if engine not in (None, "openpyxl", "calamine") or engine_kwargs:
            raise unsupported("engine_kwargs" if engine_kwargs else f"engine={engine!r}")
        check_local(storage_options)
        if hasattr(path_or_buffer, "seek"):
            path_or_buffer.seek(0)
        self._content = read_content(path_or_buffer)
        self.sheet_names = list(Workbook(self._content).sheets)

    def _name(self, sheet: Any) -> str:
        if isinstance(sheet, str):
            if sheet not in self.sheet_names:
                raise ValueError(f"Worksheet named '{sheet}' not found")
            return sheet
        if sheet >= len(self.sheet_names):
            raise ValueError(f"Worksheet index {sheet} is invalid, {len(self.sheet_names)} worksheets found")
        return str(self.sheet_names[sheet])

    def parse(self, sheet_name: Any = 0, header: Any = 0, **options: Any) -> Any:
        book = Workbook(self._content)
        if sheet_name is not None and not isinstance(sheet_name, list):
            return _frame_of(book.rows(self._name(sheet_name)), header, **options)
        sheets = self.sheet_names if sheet_name is None else sheet_name
        return {sheet: _frame_of(book.rows(self._name(sheet)), header, **options) for sheet in sheets}

    def close(self) -> None:
        """The file was closed once it had been read."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()


def _frame_of(
    rows: list[list[Any]],
    header: Any,
    names: Any = None,
    index_col: Any = None,
    usecols: Any = None,
    dtype: Any = None,
    converters: Any = None,
    true_values: Any = None,
    false_values: Any = None,
    skiprows: Any = None,
    nrows: Any = None,
    na_values: Any = None,
    keep_default_na: bool = True,
    na_filter: bool = True,
    parse_dates: Any = False,
    date_format: Any = None,
    thousands: Any = None,
    decimal: str = ".",
    comment: Any = None,
    skipfooter: int = 0,
    dtype_backend: Any = NO_DEFAULT,
) -> Any:
    skipped = set(skipped_rows(skiprows, len(rows)))
    rows = [row for number, row in enumerate(rows) if number not in skipped]
    if not rows:
        return pd.DataFrame()
    _fill_merged_cells(rows, header, None if isinstance(index_col, (str, bool)) else index_col)
    if comment:
        rows = [_without_comment(row, comment) for row in rows]
    is_nullable = wants_nullable(dtype_backend)
    types = CellTypes(
        dtype,
        converters,
        true_values,
        false_values,
        na_values,
        keep_default_na,
        na_filter,
        decimal,
        thousands,
        is_nullable,
    )
    source = ListSource(rows, None, skipfooter, False, "error")
    try:
        usecols = _named_columns(usecols)
        return TextFileReader(
            source, types, header, names, index_col, usecols, parse_dates, date_format, nrows=nrows
        ).read()
    except EmptyDataError:
        return pd.DataFrame()


def read_excel(
    io: Any,
    sheet_name: Any = 0,
    *,
    engine: Any = None,
    storage_options: Any = None,
    engine_kwargs: Any = None,
    **options: Any,
) -> Any:
    file = io if isinstance(io, ExcelFile) else ExcelFile(io, engine, storage_options, engine_kwargs)
    return file.parse(sheet_name, **options)
