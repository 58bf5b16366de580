"""Reads the cells of an .xlsx workbook."""

import io
import re
import zipfile
from datetime import datetime, timedelta
from xml.etree import ElementTree

from _pandas_support import nan, unsupported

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


def _rich_text(element: Any, space: str) -> str:
    """The text of a string, without its phonetic guide."""
    runs = [element, *element.findall(space + "r")]
    return "".join(run.findtext(space + "t") or "" for run in runs).replace("_x005F_", "_")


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

    def _strings(self) -> list[str]:
        if "sharedStrings" not in self.parts:
            return []
        table = self._part(self.parts["sharedStrings"])
        return [_rich_text(item, _namespace(table)) for item in table]

    def _style_kinds(self) -> dict[str, str | None]:
        if "styles" not in self.parts:
            return {}
        styles = self._part(self.parts["styles"])
        space = _namespace(styles)
        codes = {int(each.get("numFmtId")): each.get("formatCode") for each in styles.findall(f"{space}numFmts/*")}
        formats = enumerate(styles.findall(f"{space}cellXfs/*"))
        return {str(position): _format_kind(int(each.get("numFmtId", 0)), codes) for position, each in formats}

    def _number(self, text: str, kind: str | None) -> Any:
        number = int(text) if text.isdigit() else float(text)
        if kind is None:
            return int(number) if number % 1 == 0 else number
        length = timedelta(number // 1, milliseconds=round(number % 1 * 86_400_000))
        if kind == "duration":
            return length
        if 0 <= number < 1 and not length.days:
            return (datetime.min + length).time()
        # Excel counts a 29th of February in 1900.
        return (
            datetime(1904, 1, 1) if self.counts_from_1904 else datetime(1899, 12, 31 if 0 < number < 60 else 30)
        ) + length

    def rows(self, name: str) -> list[list[Any]]:
        """The sheet's rows, all equally long, with "" for an empty cell."""
        strings, kinds = self._strings(), self._style_kinds()
        rows: list[list[Any]] = []
        positions: dict[str, int] = {}
        for _, element in ElementTree.iterparse(self.archive.open(self.sheets[name])):
            if not element.tag.endswith("}row"):
                continue
            space = _namespace(element)
            row: list[Any] = []
            for cell in element:
                text, kind, letters = cell.findtext(space + "v"), cell.get("t"), cell.get("r", "").rstrip("0123456789")
                if letters:
                    if letters not in positions:
                        positions[letters] = column_number(letters)
                    row += [""] * (positions[letters] - len(row))
                if kind == "inlineStr":
                    row.append("".join(_rich_text(each, space) for each in cell.findall(space + "is")))
                elif not text or kind == "str":
                    row.append(text or "")
                elif kind is None or kind == "n":
                    row.append(self._number(text, kinds.get(cell.get("s", "0"))))
                elif kind == "s":
                    row.append(strings[int(text)])
                else:
                    row.append(text == "1" if kind == "b" else datetime.fromisoformat(text) if kind == "d" else nan)
            filled = [position for position, value in enumerate(row) if value != ""]
            if filled:
                rows += [[]] * (int(element.get("r", len(rows) + 1)) - 1 - len(rows))
                rows.append(row[: filled[-1] + 1])
            element.clear()
        width = max(map(len, rows), default=0)
        return [row + [""] * (width - len(row)) for row in rows]


def _part_path(target: str) -> str:
    return target[1:] if target.startswith("/") else "xl/" + target
