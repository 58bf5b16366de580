"""Reads the cells of an .xlsx workbook."""

import io
import re
import zipfile
from datetime import datetime, timedelta
from xml.etree import ElementTree

from _pandas_reading import read_sheet
from _pandas_support import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The built-in number formats that show a time, and the one that shows a duration.
_TIME_FORMATS = {*range(14, 23), 45, 47}
_DURATION_FORMAT = 46


def column_number(letters: str) -> int:
    """From 0, for a name such as "AB"."""
    number = 0
    for letter in letters.upper().strip():
        if not "A" <= letter <= "Z":
            raise ValueError(f"Invalid column name: {letters}")
        number = number * 26 + ord(letter) - 64
    return number - 1


def _format_kind(number: int, codes: dict[int, str]) -> str | None:
    if number not in codes:
        return "duration" if number == _DURATION_FORMAT else "time" if number in _TIME_FORMATS else None
    code = codes[number].split(";")[0].lower()
    if re.search(r"\[(hh?|mm?|ss?)\]", code):
        return "duration"
    return "time" if re.search("[dmhys]", re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_].', "", code)) else None


def _namespace(element: Any) -> str:
    return str(element.tag[: element.tag.find("}") + 1])


class Workbook:
    def __init__(self, content: Any) -> None:
        if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
            raise unsupported("reading an .xls or an encrypted workbook")
        if not isinstance(content, bytes) or not content.startswith(b"PK"):
            raise ValueError("Excel file format cannot be determined, you must specify an engine manually.")
        self.archive = zipfile.ZipFile(io.BytesIO(content))
        if "xl/workbook.xml" not in self.archive.namelist():
            raise unsupported("reading a workbook that is not .xlsx")
        book = self._part("xl/workbook.xml")
        space, relations = _namespace(book), list(self._part("xl/_rels/workbook.xml.rels"))
        paths = {
            each.get("Id"): (each.get("Type", "").rpartition("/")[2], _part_path(each.get("Target")))
            for each in relations
        }
        self.sheets: dict[str, str] = {}
        for sheet in book.iter(space + "sheet"):
            kind, path = paths[next(value for name, value in sheet.items() if name.endswith("}id"))]
            if kind == "worksheet":
                self.sheets[sheet.get("name")] = path
        self.parts = dict(paths.values())
        self.counts_from_1904 = any(each.get("date1904") in ("1", "true") for each in book.iter(space + "workbookPr"))

    def _part(self, path: str) -> Any:
        return ElementTree.fromstring(self.archive.read(path))

    def _text(self, path: str) -> str:
        return self.archive.read(path).decode("utf-8-sig").replace("\r\n", "\n")

    def _strings(self) -> list[str]:
        if "sharedStrings" not in self.parts:
            return []
        return read_sheet(self._text(self.parts["sharedStrings"]).replace("_x005F_", "_"), [], [])[0]

    def _style_kinds(self) -> list[str | None]:
        if "styles" not in self.parts:
            return []
        styles = self._part(self.parts["styles"])
        space = _namespace(styles)
        codes = {int(each.get("numFmtId")): each.get("formatCode") for each in styles.findall(f"{space}numFmts/*")}
        return [_format_kind(int(each.get("numFmtId", 0)), codes) for each in styles.findall(f"{space}cellXfs/*")]

    def _time(self, number: float, kind: str | None) -> Any:
        length = timedelta(number // 1, milliseconds=round(number % 1 * 86_400_000))
        if kind == "duration":
            return length
        if 0 <= number < 1 and not length.days:
            return (datetime.min + length).time()
        if self.counts_from_1904:
            return datetime(1904, 1, 1) + length
        # Excel counts a 29th of February in 1900.
        return datetime(1899, 12, 31 if 0 < number < 60 else 30) + length

    def rows(self, name: str) -> list[list[Any]]:
        """The sheet's rows, all equally long, with "" for an empty cell."""
        kinds = self._style_kinds()
        rows, times = read_sheet(self._text(self.sheets[name]), self._strings(), [kind is not None for kind in kinds])
        for row, column, style in zip(times[::3], times[1::3], times[2::3], strict=True):
            cell = rows[row][column]
            try:
                rows[row][column] = (
                    datetime.fromisoformat(cell) if type(cell) is str else self._time(cell, kinds[style])
                )
            except OverflowError:
                rows[row][column] = float("nan")
        width = max(map(len, rows), default=0)
        for cells in rows:
            cells += [""] * (width - len(cells))
        return rows


def _part_path(target: str) -> str:
    return target[1:] if target.startswith("/") else "xl/" + target
