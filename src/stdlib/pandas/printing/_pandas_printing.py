"""Lays a Series or a DataFrame out as text."""

from _pandas_cells import format_cells, padded, plain_text, width_of
from _pandas_column import Plain
from _pandas_options import display
from _pandas_support import is_list_like, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# With `display.max_columns` at 0 pandas fits the terminal, and assumes this size when there is none.
_TERMINAL_WIDTH = 80
_TERMINAL_HEIGHT = 24


def deliver(text: Any, buffer: Any, encoding: Any = None) -> Any:
    if buffer is None:
        return text
    if hasattr(buffer, "write"):
        buffer.write(text)
    else:
        with open(buffer, "w", encoding=encoding or "utf-8") as file:
            file.write(text)
    return None


def _widest(texts: Any) -> Any:
    return max(map(len if "".join(texts).isascii() else width_of, texts), default=0)


def _all_padded(texts: Any, width: Any, side: Any) -> Any:
    if side == "center" or not "".join(texts).isascii():
        return [padded(text, width, side) for text in texts]
    return [text.ljust(width) for text in texts] if side == "left" else [text.rjust(width) for text in texts]


def _fixed_width(texts: Any, side: Any, least: Any = 0, most: Any = None) -> Any:
    width = max(_widest(texts), least)
    if most is not None and width > most:
        width = most
        texts = [text[: most - 3] + "..." if most > 3 and width_of(text) > most else text for text in texts]
    return _all_padded(texts, width, side)


def _adjoin(gap: Any, columns: Any) -> Any:
    widths = [_widest(column) + gap for column in columns]
    widths[-1] -= gap
    height = max(map(len, columns))
    columns = [
        _all_padded([""] * (height - len(column)) + column, width, "left")
        for column, width in zip(columns, widths, strict=True)
    ]
    return "\n".join(["".join(row) for row in zip(*columns, strict=True)])


def level_texts(index: Any, sparsify: Any) -> Any:
    """The text of each label at each level. A sparse level is blank where it and those before it repeat."""
    if not isinstance(index, pd.MultiIndex):
        return [index._labels_text()]
    levels = []
    for level, codes in zip(index._levels, index._codes, strict=True):
        present = codes >= 0
        texts = iter(level._select(codes[present])._labels_text())
        absent = (
            "NaT"
            if level._column.kind in "MmP"
            else "<NA>"
            if level._column.na_value is pd.NA
            else "nan"
            if level._column.kind == "T" or (level._column.kind == "C" and (codes < 0).any())
            else "NaN"
        )
        levels.append([next(texts) if is_present else absent for is_present in present.tolist()])
    if sparsify:
        repeats = [row > 0 for row in range(len(index))]
        for number, texts in enumerate(levels[:-1]):
            repeats = [is_repeat and texts[row] == texts[row - 1] for row, is_repeat in enumerate(repeats)]
            levels[number] = ["" if is_repeat else text for text, is_repeat in zip(texts, repeats, strict=True)]
    return levels


def _name_texts(index: Any) -> Any:
    return ["" if name is None else plain_text(name) for name in index._name_list()]


def _has_names(index: Any) -> Any:
    return any(name is not None for name in index._name_list())


def _ends(length: Any, count: Any) -> Any:
    """The positions that are shown when only `count` can be, and how many come before the dots."""
    half = count // 2
    return (
        (np.concatenate([np.arange(half), np.arange(length - half, length)]), half)
        if half
        else (np.arange(count), count)
    )


def series_repr(series: Any) -> str:
    max_rows, min_rows = display("max_rows"), display("min_rows")
    if max_rows == 0:
        max_rows = min_rows = _TERMINAL_HEIGHT
    return series_text(series, "NaN", None, True, True, display("show_dimensions"), True, True, max_rows, min_rows)


def _series_footer(series: Any, length: Any, dtype: Any, name: Any) -> Any:
    parts = [series._index._footer()]
    if name and series._name is not None:
        label = series._name
        is_number = isinstance(label, float) and label == label
        parts.append(f"Name: {format_cells(Plain(np.array([label])))[0].lstrip() if is_number else plain_text(label)}")
    if length:
        parts.append(f"Length: {len(series)}")
    if dtype:
        parts.append(f"dtype: {series.dtype.name}")
    lines = [", ".join(part for part in parts if part)]
    if series._column.kind == "C":
        from _pandas_index_text import categories_line

        lines.append(categories_line(series._column))
    return "\n".join(line for line in lines if line)


def series_text(
    series: Any,
    na_rep: Any,
    float_format: Any,
    header: Any,
    index: Any,
    length: Any,
    dtype: Any,
    name: Any,
    max_rows: Any,
    min_rows: Any,
) -> str:
    is_cut = bool(max_rows) and len(series) > max_rows
    footer = _series_footer(series, is_cut if length == "truncate" else length, dtype, name)
    if not len(series):
        return f"Series([], {footer})"
    if is_cut:
        rows, cut = _ends(len(series), min(min_rows or max_rows, max_rows))
        series = series._take_rows(rows)
    values = _fixed_width(
        format_cells(series._column, float_format, na_rep, leading_space=index), "right", 0, display("max_colwidth")
    )
    levels = level_texts(series._index, display("multi_sparse"))
    heading, *labels = (
        [_name_texts(series._index)[0], *levels[0]]
        if len(levels) == 1
        else _adjoin(
            2,
            [[name, *texts] for name, texts in zip(_name_texts(series._index), levels, strict=True)]
            if _has_names(series._index)
            else [["", *texts] for texts in levels],
        ).split("\n")
    )
    if is_cut:
        width = width_of(values[cut - 1])
        values.insert(cut, ("..." if width > 3 else "..").center(width))
        labels.insert(cut, "")
    lines = [heading] if header and _has_names(series._index) else []
    lines.append(_adjoin(3, [labels, values] if index else [values]))
    return "\n".join([*lines, footer] if footer else lines)


def frame_repr(frame: Any) -> str:
    printer = FramePrinter(frame, max_colwidth=display("max_colwidth"))
    line_width = display("width") if display("expand_frame_repr") else None
    return printer.text(
        display("max_rows"), display("min_rows"), display("max_columns"), display("show_dimensions"), line_width
    )


class FramePrinter:
    """Works on lists of strings, one for each printed column, with the index first."""

    def __init__(
        self,
        frame: Any,
        col_space: Any = None,
        header: Any = True,
        index: Any = True,
        na_rep: Any = "NaN",
        formatters: Any = None,
        float_format: Any = None,
        sparsify: Any = None,
        index_names: Any = True,
        justify: Any = None,
        decimal: Any = ".",
        max_colwidth: Any = None,
    ) -> None:
        self.frame, self.header, self.index, self.index_names = frame, header, index, index_names
        self.na_rep, self.float_format, self.decimal, self.max_colwidth = na_rep, float_format, decimal, max_colwidth
        self.sparsify = display("multi_sparse") if sparsify is None else sparsify
        self.justify = justify or display("colheader_justify")
        self.formatters = self._for_each_column(formatters, "Formatters")
        self.spaces = self._for_each_column(col_space, "Col_space")
        self.index_formatter = formatters.get("__index__") if isinstance(formatters, dict) else None
        self.index_space = 0 if col_space is None or is_list_like(col_space) else int(col_space)
        if is_list_like(header) and len(header) != len(frame._data):
            raise ValueError(f"Writing {len(frame._data)} cols but got {len(header)} aliases")

    def _for_each_column(self, given: Any, what: Any) -> Any:
        width = len(self.frame._data)
        if isinstance(given, dict):
            return [given.get(label) for label in self.frame._columns]
        if is_list_like(given) and len(given) != width:
            raise ValueError(f"{what} length({len(given)}) should match DataFrame number of columns({width})")
        return list(given) if is_list_like(given) else [given] * width

    def text(self, max_rows: Any, min_rows: Any, max_cols: Any, show_dimensions: Any, line_width: Any) -> str:
        frame = self.frame
        length, width = frame.shape
        if max_rows == 0:
            max_rows = (
                _TERMINAL_HEIGHT - 2 - 3 * bool(show_dimensions) - bool(self.header)
                if length > _TERMINAL_HEIGHT
                else None
            )
        shown_rows = min(min_rows or max_rows, max_rows) if max_rows and length > max_rows else None
        shown_columns = _TERMINAL_WIDTH if max_cols == 0 else max_cols
        shown_columns = shown_columns if shown_columns and width > shown_columns else None
        if frame.empty:
            labels, rows = (plain_text(axis.tolist(), escapes=False) for axis in (frame._columns, frame._index[:1000]))
            text = f"Empty DataFrame\nColumns: {labels}\nIndex: {rows}"
        else:
            columns = self._columns(shown_rows, shown_columns)
            if line_width is not None and max_cols == 0:
                fitted = self._fitted(columns)
                shown_columns, columns = shown_columns or fitted is not columns, fitted
            text = _adjoin(1, columns) if line_width is None or max_cols == 0 else self._wrapped(columns, line_width)
        if show_dimensions is True or (show_dimensions == "truncate" and (shown_rows or shown_columns)):
            text += f"\n\n[{length} rows x {width} columns]"
        return text

    def _fitted(self, columns: Any) -> Any:
        """The columns, with dots in place of as many in the middle as keep the terminal's lines from wrapping."""
        start, widths = int(bool(self.index)), [_widest(column) + 1 for column in columns]
        if sum(widths) <= _TERMINAL_WIDTH or len(columns) - start <= 2:
            return columns
        half = (len(columns) - start - 1) // 2
        while half > 1 and sum(widths[: start + half]) + len(" ... ") + sum(widths[-half:]) > _TERMINAL_WIDTH:
            half -= 1
        return [*columns[: start + half], [" ..."] * len(columns[-1]), *columns[-half:]]

    def _wrapped(self, columns: Any, line_width: Any) -> Any:
        labels = [columns.pop(0)] if self.index else []
        room = line_width - sum(_widest(column) + 1 for column in labels)
        blocks: list[list[Any]] = [[]]
        used = 0
        for number, column in enumerate(columns):
            used += _widest(column) + 1
            if number and used + (1 if number == len(columns) - 1 else 2) > room:
                blocks.append([])
                used = _widest(column) + 1
            blocks[-1].append(column)
        height = len(columns[-1])
        for block in blocks[:-1]:
            block.append([" \\"] + ["  "] * (height - 1))
        if len(blocks) > 1:
            blocks[-1].append([" "] * height)
        return "\n\n".join(_adjoin(1, labels + block) for block in blocks)

    def _headers(self, frame: Any, positions: Any) -> Any:
        if self.header is False or self.header is None:
            return [[] for _ in positions]
        if is_list_like(self.header):
            headers = [[str(self.header[position])] for position in positions]
        elif isinstance(frame._columns, pd.MultiIndex):
            headers = [list(parts) for parts in zip(*level_texts(frame._columns, self.sparsify), strict=True)]
        else:
            # Where columns are left out, pandas still indents the n-th heading if the whole table's n-th is numeric.
            texts = zip(frame._columns._labels_text(), self.frame._data, positions, strict=False)
            headers = [
                [" " * (column.kind in "biufcN" and self.formatters[position] is None) + text]
                for text, column, position in texts
            ]
        return [[*header, ""] for header in headers] if self._shows_index_names() else headers

    def _shows_index_names(self) -> Any:
        return self.index and self.index_names and _has_names(self.frame._index)

    def _labels(self, frame: Any) -> Any:
        levels = level_texts(frame._index, self.sparsify)
        if self.index_formatter is not None:
            levels = [[self.index_formatter(label) for label in frame._index]]
        if self._shows_index_names():
            levels = [[name, *texts] for name, texts in zip(_name_texts(frame._index), levels, strict=True)]
        labels = _adjoin(
            1, [_fixed_width(texts, "left", self.index_space, self.max_colwidth) for texts in levels]
        ).split("\n")
        if self.header is False or self.header is None:
            return labels
        return (_name_texts(frame._columns) if self.index_names else [""] * frame._columns.nlevels) + labels

    def _columns(self, shown_rows: Any, shown_columns: Any) -> Any:
        frame, positions = self.frame, np.arange(len(self.frame._data))
        if shown_columns:
            positions, column_cut = _ends(len(positions), shown_columns)
            frame = frame._take_columns(positions)
        if shown_rows:
            rows, row_cut = _ends(len(frame), shown_rows)
            frame = frame._take_rows(rows)
        columns = []
        for column, header, position in zip(
            frame._data, self._headers(frame, positions.tolist()), positions.tolist(), strict=True
        ):
            cells = format_cells(
                column, self.float_format, self.na_rep, self.formatters[position], self.decimal, bool(self.index)
            )
            least = max(int(self.spaces[position] or 0), _widest(header))
            cells = _fixed_width(
                _fixed_width(cells, "right", 0, self.max_colwidth), self.justify, least, self.max_colwidth
            )
            width = max(_widest(cells), least)
            columns.append([padded(text, width, self.justify) for text in header] + cells)
        if shown_columns:
            columns.insert(column_cut, [" ..."] * len(columns[0]))
        if self.index:
            columns.insert(0, self._labels(frame))
        if shown_rows:
            for number, texts in enumerate(columns):
                width = width_of(texts[row_cut])
                texts.insert(
                    len(texts) - len(frame) + row_cut,
                    padded("..." if width > 3 else "..", width, "left" if number == 0 and self.index else "right"),
                )
        return columns
