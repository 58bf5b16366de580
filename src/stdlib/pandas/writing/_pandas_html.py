"""`to_html`."""

from _pandas_cells import format_cells
from _pandas_files import write_text
from _pandas_index import index_of
from _pandas_options import get_option
from _pandas_support import is_integer, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def label_spans(levels: list[list[Any]], is_sparse: bool) -> list[list[int]]:
    """For each level, how many labels each cell covers: 0 where an earlier cell covers it."""
    count, spans = len(levels[0]), []
    is_new = [position == 0 or not is_sparse for position in range(count)]
    for labels in levels[:-1]:
        is_new = [flag or labels[position] != labels[position - 1] for position, flag in enumerate(is_new)]
        starts = [position for position in range(count) if is_new[position]]
        lengths = {start: end - start for start, end in zip(starts, [*starts[1:], count], strict=False)}
        spans.append([lengths.get(position, 0) for position in range(count)])
    return [*spans, [1] * count]


def _label_texts(index: Any) -> list[list[str]]:
    if index.nlevels == 1:
        return [index._labels_text()]
    return [index_of(column)._labels_text() for column in index._level_columns()]


def _shown(axis: Any, most: Any) -> tuple[list[int], int | None]:
    """The positions that are shown of an axis, and the place among them of the gap, if there is one."""
    count = len(axis)
    if not most or count <= most:
        return list(range(count)), None
    if axis.nlevels > 1:
        raise unsupported("to_html with a MultiIndex that max_rows or max_cols would cut")
    half = most // 2
    return [*range(half or 1), *range(count - half, count)], half or 1


def _gapped(items: list[Any], gap: int | None, filler: Any = "...") -> list[Any]:
    return items if gap is None else [*items[:gap], filler, *items[gap:]]


class _Table:
    def __init__(self, escapes: bool, links: bool, col_space: Any) -> None:
        self.escapes, self.links, self.col_space = escapes, links, col_space
        self.lines: list[str] = []

    def cell(self, tag: str, text: str, attributes: str = "") -> str:
        text = text.strip()
        address = text
        if self.escapes:
            text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = text.replace("  ", "&nbsp;&nbsp;")
        if self.links and text.startswith(("http://", "https://", "ftp://")):
            text = f'<a href="{address}" target="_blank">{text}</a>'
        return f"      <{tag}{attributes}>{text}</{tag}>"

    def heading(self, name: Any, span: int = 1) -> str:
        attributes = f' colspan="{span}" halign="left"' if span > 1 else ""
        if self.col_space is not None:
            attributes += f' style="min-width: {self.col_space}{"px" if is_integer(self.col_space) else ""};"'
        return self.cell("th", "" if name is None else str(name), attributes)

    def row(self, cells: list[str], attributes: str = "") -> None:
        self.lines += [f"    <tr{attributes}>", *cells, "    </tr>"]


def to_html(
    frame: Any,
    buf: Any = None,
    *,
    columns: Any = None,
    col_space: Any = None,
    header: bool = True,
    index: bool = True,
    na_rep: str = "NaN",
    formatters: Any = None,
    float_format: Any = None,
    sparsify: Any = None,
    index_names: bool = True,
    justify: Any = None,
    max_rows: Any = None,
    max_cols: Any = None,
    show_dimensions: bool | str = False,
    decimal: str = ".",
    bold_rows: bool = True,
    classes: Any = None,
    escape: bool = True,
    notebook: bool = False,
    border: Any = None,
    table_id: Any = None,
    render_links: bool = False,
    encoding: Any = None,
) -> str | None:
    frame = frame if columns is None else frame[list(columns)]
    if notebook or isinstance(col_space, (list, dict)):
        raise unsupported("to_html with notebook, or with a col_space for each column,")
    shape = frame.shape
    if not isinstance(formatters, (list, tuple)):
        formatters = [(formatters or {}).get(label) for label in frame.columns]
    (rows, row_gap), (places, column_gap) = _shown(frame._index, max_rows), _shown(frame._columns, max_cols)
    row_gap = None if max_rows == 1 else row_gap
    frame, formatters = frame.iloc[rows, places], [formatters[place] for place in places]
    table, is_sparse = _Table(escape, render_links, col_space), sparsify is not False
    border = 1 if border is None or border is True else border
    names = ["dataframe", *(classes.split() if isinstance(classes, str) else classes or ())]
    identity = "" if table_id is None else f' id="{table_id}"'
    table.lines.append(f'<table{f' border="{border}"' if border else ""} class="{" ".join(names)}"{identity}>')
    shows_column_names = index_names and header and any(name is not None for name in frame.columns.names)
    shows_row_names = index_names and index and any(name is not None for name in frame.index.names)
    margin = frame.index.nlevels if index else int(shows_column_names)
    if header or shows_row_names:
        table.lines.append("  <thead>")
        levels = [_gapped(texts, column_gap) for texts in _label_texts(frame._columns)] if header else []
        for name, labels, spans in zip(
            frame.columns.names, levels, label_spans(levels, is_sparse) if levels else [], strict=False
        ):
            corner = [*[None] * (margin - 1), name if shows_column_names else None][:margin]
            cells = [table.heading(label, span) for label, span in zip(labels, spans, strict=True) if span]
            style = f' style="text-align: {justify or get_option("display.colheader_justify")};"'
            table.row([*map(table.heading, corner), *cells], style if len(levels) == 1 else "")
        if shows_row_names:
            table.row(
                [table.heading(name) for name in [*frame.index.names, *_gapped([None] * len(places), column_gap, None)]]
            )
        table.lines.append("  </thead>")
    table.lines.append("  <tbody>")
    pairs = zip(frame._data, formatters, strict=True)
    texts = [format_cells(column, float_format, na_rep, formatter, decimal) for column, formatter in pairs]
    texts = _gapped([_gapped(column, row_gap) for column in texts], column_gap, ["..."] * (len(rows) + 1))
    levels = _label_texts(frame._index) if index else [[""] * len(frame)] * margin
    levels = [_gapped(labels, row_gap) for labels in levels]
    row_spans = label_spans(levels, is_sparse) if levels else []
    for row in range(len(rows) + (row_gap is not None)):
        cells = [
            table.cell(
                "th" if bold_rows else "td", labels[row], f' rowspan="{spans[row]}" valign="top"' * (spans[row] > 1)
            )
            for labels, spans in zip(levels, row_spans, strict=True)
            if spans[row]
        ]
        table.row(cells + [table.cell("td", column[row]) for column in texts])
    table.lines += ["  </tbody>", "</table>"]
    if show_dimensions is True or (show_dimensions == "truncate" and shape != frame.shape):
        table.lines.append(f"<p>{shape[0]} rows × {shape[1]} columns</p>")
    return write_text(buf, "\n".join(table.lines), encoding=encoding)
