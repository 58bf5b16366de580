"""`to_excel` and `ExcelWriter`, which write .xlsx workbooks of plain values."""

import io
import os
import re
import zipfile
from datetime import date, datetime, timedelta

from _pandas_files import check_local, is_path, write_bytes
from _pandas_support import is_bool, is_float, is_integer, is_list_like, is_missing, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ExcelWriter"]

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_MOST_ROWS, _MOST_COLUMNS = 1048576, 16384


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _place(row: int, column: int) -> str:
    letters = chr(65 + column % 26)
    return f"{letters}{row + 1}" if column < 26 else _place(0, column // 26 - 1)[:-1] + f"{letters}{row + 1}"


def _cell(place: str, value: Any) -> str:
    """Styles 1, 2 and 3 show a date, a time and a number of days."""
    if is_bool(value):
        return f'<c r="{place}" t="b"><v>{int(value)}</v></c>'
    if is_integer(value) or is_float(value) or type(value).__name__ == "Decimal":
        return f'<c r="{place}"><v>{value if is_integer(value) else format(value, ".16g")}</v></c>'
    if isinstance(value, timedelta):
        return f'<c r="{place}" s="3"><v>{value.total_seconds() / 86400:.16g}</v></c>'
    if isinstance(value, date):
        if getattr(value, "tzinfo", None) is not None:
            raise ValueError(
                "Excel does not support datetimes with timezones. Please ensure that datetimes are timezone unaware "
                "before writing to Excel."
            )
        days: float = value.toordinal() - date(1899, 12, 30).toordinal()
        days -= 0 < days <= 60
        if isinstance(value, datetime):
            days += (value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6) / 86400
        return f'<c r="{place}" s="{1 + isinstance(value, datetime)}"><v>{days!r}</v></c>'
    text = str(value)
    if re.search("[\0-\10\13\14\16-\37]", text):
        raise ValueError(f"{text!r} cannot be used in worksheets.")
    if len(text) > 1 and text[0] == "=":
        return f'<c r="{place}"><f>{_escaped(text[1:])}</f><v></v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{_escaped(text)}</t></is></c>' if text else ""


def _relations(targets: list[tuple[str, str]]) -> str:
    links = [
        f'<Relationship Id="rId{at}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for at, (kind, path) in enumerate(targets, 1)
    ]
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'


def _sheet_text(sheet: dict[str, Any]) -> str:
    rows = [
        f'<row r="{row + 1}">{"".join(cells[column] for column in sorted(cells))}</row>'
        for row, cells in sorted(sheet["rows"].items())
    ]
    merged = "".join(f'<mergeCell ref="{area}"/>' for area in sheet["merged"])
    after = sheet["filter"] + (f"<mergeCells>{merged}</mergeCells>" if merged else "")
    return f"<worksheet {_MAIN}>{sheet['view']}<sheetData>{''.join(rows)}</sheetData>{after}</worksheet>"


class ExcelWriter:
    """`_sheets` has for each sheet the XML of its cells, by row and column, and of its settings."""

    __module__ = "pandas"

    def __init__(
        self,
        path: Any,
        engine: Any = None,
        date_format: Any = None,
        datetime_format: Any = None,
        mode: str = "w",
        storage_options: Any = None,
        if_sheet_exists: Any = None,
        engine_kwargs: Any = None,
    ) -> None:
        check_local(storage_options)
        if mode != "w" or if_sheet_exists or engine_kwargs or engine not in (None, "openpyxl", "xlsxwriter"):
            raise unsupported("an ExcelWriter that appends, or has engine_kwargs or an engine for another format,")
        extension = os.path.splitext(path)[1] if is_path(path) else ".xlsx"
        if extension.lower() not in (".xlsx", ".xlsm"):
            raise ValueError(f"No engine for filetype: '{extension[1:]}'")
        self._target = path
        self.date_format, self.datetime_format = date_format or "YYYY-MM-DD", datetime_format or "YYYY-MM-DD HH:MM:SS"
        self._sheets: dict[str, dict[str, Any]] = {}

    @property
    def book(self) -> Any:
        raise unsupported("the workbook of an ExcelWriter, which needs openpyxl or xlsxwriter,")

    sheets = book

    def _sheet(self, name: str) -> dict[str, Any]:
        if found := re.search(r"[\\*?:/\[\]]", name):
            raise ValueError(f"Invalid character {found[0]} found in sheet title")
        return self._sheets.setdefault(name, {"rows": {}, "merged": [], "view": "", "filter": ""})

    def _styles(self) -> str:
        codes = enumerate((self.date_format, self.datetime_format), 164)
        formats = "".join(f'<numFmt numFmtId="{number}" formatCode="{_escaped(code)}"/>' for number, code in codes)
        styles = "".join(f'<xf numFmtId="{number}" xfId="0" applyNumberFormat="1"/>' for number in (0, 164, 165, 1))
        fills = "".join(f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125"))
        return (
            f'<styleSheet {_MAIN}><numFmts>{formats}</numFmts><fonts><font><sz val="11"/><name val="Calibri"/></font>'
            f"</fonts><fills>{fills}</fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
            f'<cellXfs>{styles}</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
            "</styleSheet>"
        )

    def close(self) -> None:
        if not self._sheets:
            raise IndexError("At least one sheet must be visible")
        paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(self._sheets) + 1)]
        links = [*[("worksheet", path) for path in paths], ("styles", "styles.xml")]
        kinds = [
            f'<Override PartName="/xl/{path}" ContentType="{_TYPES}.{kind}+xml"/>'
            for kind, path in [*links, ("sheet.main", "workbook.xml")]
        ]
        names = [
            f'<sheet name="{_escaped(name)}" sheetId="{at}" r:id="rId{at}"/>' for at, name in enumerate(self._sheets, 1)
        ]
        parts = {
            "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{"".join(kinds)}</Types>',
            "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{"".join(names)}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _relations(links),
            "xl/styles.xml": self._styles(),
        }
        parts |= {f"xl/{path}": _sheet_text(sheet) for path, sheet in zip(paths, self._sheets.values(), strict=True)}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, text in parts.items():
                archive.writestr(path, '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + text)
        write_bytes(self._target, packed.getvalue())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: Any, *exception: Any) -> None:
        if kind is None or self._sheets:
            self.close()


class _Pen:
    """Writes values on a sheet, at places counted from the table's corner."""

    def __init__(
        self, sheet: dict[str, Any], corner: tuple[int, int], na_rep: str, inf_rep: str, float_format: Any
    ) -> None:
        self.sheet, self.corner, self.na_rep, self.inf_rep, self.float_format = (
            sheet,
            corner,
            na_rep,
            inf_rep,
            float_format,
        )

    def area(self, row: int, column: int, height: int, width: int) -> str:
        row, column = row + self.corner[0], column + self.corner[1]
        return f"{_place(row, column)}:{_place(row + height - 1, column + width - 1)}"

    def write(self, row: int, column: int, value: Any, height: int = 1, width: int = 1) -> None:
        if height * width > 1:
            self.sheet["merged"].append(self.area(row, column, height, width))
        if is_missing(value):
            value = self.na_rep
        elif is_float(value) and abs(value) == float("inf"):
            value = "-" * (value < 0) + self.inf_rep
        elif is_float(value) and self.float_format is not None:
            value = float(self.float_format % value)
        row, column = row + self.corner[0], column + self.corner[1]
        self.sheet["rows"].setdefault(row, {})[column] = _cell(_place(row, column), value)


def _levels(index: Any, merges: bool) -> list[tuple[list[Any], list[int]]]:
    from _pandas_html import label_spans

    levels = [(column.to_timestamps() if column.kind == "P" else column).tolist() for column in index._level_columns()]
    return list(zip(levels, label_spans(levels, merges), strict=True))


def _write_header(pen: _Pen, frame: Any, header: Any, margin: int, merges: bool) -> int:
    """Gives the number of rows that it takes."""
    if is_list_like(header):
        if len(header) != frame.shape[1]:
            raise ValueError(f"Writing {frame.shape[1]} cols but got {len(header)} aliases")
        levels = [(list(header), [1] * len(header))]
    else:
        levels = _levels(frame._columns, merges) if header else []
    for row, (labels, spans) in enumerate(levels):
        if len(levels) > 1 and frame.columns.names[row] is not None:
            pen.write(row, margin - 1, frame.columns.names[row])
        for column, (label, span) in enumerate(zip(labels, spans, strict=True)):
            if span:
                pen.write(row, margin + column, label, width=span)
    return len(levels) + (len(levels) > 1)


def to_excel(
    table: Any,
    excel_writer: Any,
    *,
    sheet_name: str = "Sheet1",
    na_rep: str = "",
    float_format: Any = None,
    columns: Any = None,
    header: Any = True,
    index: bool = True,
    index_label: Any = None,
    startrow: int = 0,
    startcol: int = 0,
    engine: Any = None,
    merge_cells: Any = True,
    inf_rep: str = "inf",
    freeze_panes: Any = None,
    storage_options: Any = None,
    engine_kwargs: Any = None,
    autofilter: bool = False,
) -> None:
    frame = table.to_frame() if table.ndim == 1 else table
    frame = frame if columns is None else frame[list(columns)]
    if len(frame) > _MOST_ROWS or frame.shape[1] > _MOST_COLUMNS:
        raise ValueError(
            f"This sheet is too large! Your sheet size is: {len(frame)}, {frame.shape[1]} Max sheet size is: "
            f"{_MOST_ROWS}, {_MOST_COLUMNS}"
        )
    if frame.columns.nlevels > 1 and not index:
        raise NotImplementedError(
            "Writing to Excel with MultiIndex columns and no index ('index'=False) is not yet implemented."
        )
    writer = excel_writer
    if not isinstance(writer, ExcelWriter):
        writer = ExcelWriter(writer, engine, storage_options=storage_options, engine_kwargs=engine_kwargs)
    pen = _Pen(writer._sheet(sheet_name), (startrow, startcol), na_rep, inf_rep, float_format)
    levels = _levels(frame._index, merge_cells is True) if index else []
    top = _write_header(pen, frame, header, len(levels), bool(merge_cells))
    names = frame.index.names if index_label is None else index_label if is_list_like(index_label) else [index_label]
    for column, name in enumerate(names if top and index else ()):
        if name is not None:
            pen.write(top - 1, column, name)
    for column, (labels, spans) in enumerate([*levels, *[(each.tolist(), [1] * len(frame)) for each in frame._data]]):
        for row, (value, span) in enumerate(zip(labels, spans, strict=True)):
            if span:
                pen.write(top + row, column, value, height=span)
    if autofilter:
        pen.sheet["filter"] = (
            f'<autoFilter ref="{pen.area(max(top - 1, 0), 0, len(frame) + bool(top), len(levels) + frame.shape[1])}"/>'
        )
    if freeze_panes is not None:
        rows, left = freeze_panes
        pane = f'<pane xSplit="{left}" ySplit="{rows}" topLeftCell="{_place(rows, left)}" state="frozen"/>'
        pen.sheet["view"] = f'<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>'
    if writer is not excel_writer:
        writer.close()
