"""`to_latex`, for tables with one level of labels on each axis."""

from _pandas_printing import deliver
from _pandas_support import is_float, is_list_like, is_missing, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"}
_COMMANDS = {"\\": "\\textbackslash ", "~": "\\textasciitilde ", "^": "\\textasciicircum "}


def _escaped(text: str) -> str:
    parts = []
    for at, character in enumerate(text):
        # LaTeX would swallow a space after a command.
        is_swallowed = character == " " and text[at - 1 : at] in _COMMANDS
        parts.append("\\space " if is_swallowed else _COMMANDS.get(character) or _ESCAPES.get(character, character))
    return "".join(parts)


def to_latex(
    table: Any,
    buf: Any = None,
    *,
    columns: Any = None,
    header: Any = True,
    index: Any = True,
    na_rep: str = "NaN",
    formatters: Any = None,
    float_format: Any = None,
    sparsify: Any = None,
    index_names: Any = True,
    bold_rows: Any = False,
    column_format: Any = None,
    longtable: Any = None,
    escape: Any = None,
    encoding: Any = None,
    decimal: str = ".",
    multicolumn: Any = None,
    multicolumn_format: Any = None,
    multirow: Any = None,
    caption: Any = None,
    label: Any = None,
    position: Any = None,
) -> Any:
    """`sparsify` and the arguments that start with `multi` only concern a MultiIndex."""
    frame = table.to_frame() if table.ndim == 1 else table if columns is None else table[list(columns)]
    if longtable or frame._columns.nlevels > 1 or (index and frame._index.nlevels > 1):
        raise unsupported("to_latex with longtable or a MultiIndex")
    labels = frame._column_labels()
    if is_list_like(header) and len(header) != len(labels):
        raise ValueError(f"Writing {len(labels)} cols but got {len(header)} aliases")

    def text(value: Any, formatter: Any = None, float_format: Any = None) -> str:
        if is_missing(value):
            return na_rep
        value = _escaped(value) if escape and isinstance(value, str) else value
        if formatter is not None:
            return str(formatter.format(value) if isinstance(formatter, str) else formatter(value))
        if not is_float(value):
            return str(value)
        if float_format is None:
            return f"{value:.6f}".replace(".", decimal)
        return str(float_format % value if isinstance(float_format, str) else float_format(value))

    if not isinstance(formatters, dict):
        formatters = dict(zip(labels, formatters or (), strict=False))
    cells = [
        [text(value, formatters.get(name), float_format) for value in column.tolist()]
        for name, column in zip(labels, frame._data, strict=True)
    ]
    headings = []
    if is_list_like(header) or header:
        headings.append(list(map(str, header) if is_list_like(header) else map(text, labels)))
    if index:
        cells.insert(0, [f"\\textbf{{{text(row)}}}" if bold_rows else text(row) for row in frame._index])
        corner = frame._columns._name if index_names else None
        headings = [["" if corner is None else text(corner), *row] for row in headings]
        if index_names and frame._index._name is not None:
            headings.append([text(frame._index._name), *[""] * len(labels)])
    if column_format is None:
        column_format = "l" * bool(index) + "".join("r" if one.kind in "biufcN" else "l" for one in frame._data)
    lines = [f"\\begin{{tabular}}{{{column_format}}}", "\\toprule", *map(_line, headings), "\\midrule"]
    lines += [*map(_line, zip(*cells, strict=True)), "\\bottomrule", "\\end{tabular}"]
    if caption or label or position:
        lines = [*_opening(caption, label, position), *lines, "\\end{table}"]
    return deliver("\n".join(lines) + "\n", buf, encoding)


def _line(cells: Any) -> str:
    return " & ".join(cells) + " \\\\"


def _opening(caption: Any, label: Any, position: Any) -> Any:
    lines = ["\\begin{table}" + (f"[{position}]" if position else "")]
    if caption:
        full, short = (caption, None) if isinstance(caption, str) else caption
        lines.append(f"\\caption{f'[{short}]' if short else ''}{{{full}}}")
    return [*lines, f"\\label{{{label}}}"] if label else lines
