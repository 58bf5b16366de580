"""Where a table's rows come from: delimited text, or lists of cells.

A source gives rows with `upcoming` and `take`, and raw columns with `columns`. A plan for a column is the position of
its field, whether it is wanted as text, and the strings that mean a missing value.
"""

from _numpy import from_bytes
from _pandas_column import Plain, object_array
from _pandas_errors import ParserError, ParserWarning
from _pandas_reading import read_columns, read_rows
from _pandas_support import is_integer, nan, warn
from _pandas_text import Text, as_table, text_column
from _pandas_to_numeric import whole_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    type Plan = tuple[int, bool, list[str]]

ALL_ROWS = 2**62
START = (0, 0, 0, False)


def skipped_rows(skiprows: Any, count: int) -> list[int]:
    """The numbers of the rows to skip, in order, of at most `count` rows."""
    if skiprows is None:
        return []
    if callable(skiprows):
        return [number for number in range(count) if skiprows(number)]
    return (
        list(range(min(skiprows, count)))
        if is_integer(skiprows)
        else sorted({int(row) for row in skiprows if row >= 0})
    )


class TextSource:
    infers_in_chunks = is_python_engine = False

    def __init__(self, text: Any, marks: bytes, skipped: list[int], on_bad_lines: Any) -> None:
        self.text, self.marks, self.skipped, self.on_bad_lines = text, marks, skipped, on_bad_lines
        self.place = START

    def _read(self, kernel: Any, *arguments: Any) -> Any:
        try:
            return kernel(self.text, self.marks, self.place, self.skipped, *arguments)
        except UnicodeError:
            # Decoding all of it raises the error that says where.
            self.text.decode()
            raise

    def _check_end(self, place: Any) -> None:
        if place[3]:
            raise ParserError(f"Error tokenizing data. C error: EOF inside string starting at row {place[1]}")

    def take(self, count: int) -> list[list[Any]]:
        rows, self.place = self._read(read_rows, count)
        self._check_end(self.place)
        keeps_blanks = not self.marks[-1]
        return [[] if keeps_blanks and row == [""] else row for row in rows]

    def upcoming(self, count: int) -> list[list[Any]]:
        rows, place = self._read(read_rows, count)
        self._check_end(place)
        return list(rows)

    def columns(self, plans: list[Plan], count: int, width: int) -> tuple[list[Any], int]:
        limit = (count, width, self.on_bad_lines == "error")
        parts, length, wide, self.place = self._read(read_columns, limit, plans)
        if wide and self.on_bad_lines == "error":
            problem = f"Expected {width} fields in line {wide[0]}, saw {wide[1]}"
            raise ParserError(problem if self.is_python_engine else f"Error tokenizing data. C error: {problem}\n")
        if wide and self.on_bad_lines == "warn":
            pairs = zip(wide[::2], wide[1::2], strict=True)
            warn(
                "".join(f"Skipping line {line}: expected {width} fields, saw {seen}\n" for line, seen in pairs),
                ParserWarning,
            )
        self._check_end(self.place)
        if length < count:
            # The text is no longer needed, and is most of the memory.
            self.text, self.place = "", START
        # Each column's bytes are let go as soon as they are an array.
        parts.reverse()
        return [_raw_column(*parts.pop()) for _ in plans], length


def _raw_column(kind: str, data: bytes, table: Any) -> Any:
    if kind == "T":
        return Text(from_bytes(data, "int32"), as_table(table))
    if kind == "f":
        return Plain(from_bytes(data, "float64"))
    ints = from_bytes(data, "int64")
    is_absent = ints == -(2**63)
    return whole_numbers(ints, is_absent, True) if is_absent.any() else Plain(ints)


class ListSource:
    infers_in_chunks, is_python_engine = False, True

    def __init__(
        self, rows: list[list[Any]], skiprows: Any, skipfooter: int, skips_blanks: bool, on_bad_lines: Any
    ) -> None:
        skipped = set(skipped_rows(skiprows, len(rows)))
        self.rows = [
            (number + 1, row)
            for number, row in enumerate(rows)
            if number not in skipped and not (skips_blanks and _is_blank(row))
        ]
        self.position, self.on_bad_lines, self.last_line = 0, on_bad_lines, len(rows) - skipfooter

    def take(self, count: int) -> list[list[Any]]:
        rows = self.upcoming(count)
        self.position += len(rows)
        return rows

    def upcoming(self, count: int) -> list[list[Any]]:
        return [row for _, row in self.rows[self.position : self.position + count]]

    def _mended(self, line: int, row: list[Any], width: int) -> Any:
        if callable(self.on_bad_lines):
            return self.on_bad_lines(row)
        if self.on_bad_lines == "error":
            raise ParserError(f"Expected {width} fields in line {line}, saw {len(row)}")
        if self.on_bad_lines == "warn":
            warn(f"Skipping line {line}: Expected {width} fields in line {line}, saw {len(row)}\n", ParserWarning)
        return None

    def columns(self, plans: list[Plan], count: int, width: int) -> tuple[list[Any], int]:
        numbered = [pair for pair in self.rows[self.position : self.position + count] if pair[0] <= self.last_line]
        self.position += len(numbered)
        rows = [row if len(row) <= width else self._mended(line, row, width) for line, row in numbered]
        rows = [row for row in rows if row is not None]
        columns = []
        for field, _, missing in plans:
            absent = set(missing)
            cells = [row[field] if field < len(row) and row[field] not in absent else nan for row in rows]
            is_text = all(type(cell) is str or cell is nan for cell in cells)
            columns.append(text_column(cells) if is_text else Plain(object_array(cells)))
        return columns, len(rows)


def _is_blank(row: list[Any]) -> bool:
    return not row or (len(row) == 1 and isinstance(row[0], str) and not row[0].strip())
