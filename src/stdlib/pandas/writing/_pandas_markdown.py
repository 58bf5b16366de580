"""`to_markdown`, which lays a table out as the `tabulate` package does."""

import re

from _pandas_files import check_local, write_text
from _pandas_support import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOTHING, _FLAG, _INT, _FLOAT, _TEXT = range(5)
_GROUPED_NUMBER = r"[+-]?\d{1,3}(,\d{3})*(\.\d*)?"
# For each format, the left end, the joint and the right end of a row. Then, with the filling after those, the rules
# above the table, below the header, between rows and below the table.
_BOXED = ("+", "+", "+", "-")
_FORMATS: dict[str, Any] = {
    "pipe": (("| ", " | ", " |"), None, ("|", "|", "|", "-"), None, None),
    "github": (("| ", " | ", " |"), None, ("|", "|", "|", "-"), None, None),
    "orgtbl": (("| ", " | ", " |"), None, ("|", "+", "|", "-"), None, None),
    "grid": (("| ", " | ", " |"), _BOXED, ("+", "+", "+", "="), _BOXED, _BOXED),
    "outline": (("| ", " | ", " |"), _BOXED, ("+", "+", "+", "="), None, _BOXED),
    "psql": (("| ", " | ", " |"), _BOXED, ("|", "+", "|", "-"), None, _BOXED),
    "pretty": (("| ", " | ", " |"), _BOXED, _BOXED, None, _BOXED),
    "presto": ((" ", " | ", " "), None, ("", "+", "", "-"), None, None),
    "fancy_grid": (("│ ", " │ ", " │"), tuple("╒╤╕═"), tuple("╞╪╡═"), tuple("├┼┤─"), tuple("╘╧╛═")),
    "simple": (("", "  ", ""), None, ("", "  ", "", "-"), None, None),
    "plain": (("", "  ", ""), None, None, None, None),
}


def _converts(value: Any, kind: Any) -> bool:
    try:
        kind(value)
    except ValueError, TypeError, OverflowError:
        return False
    return True


def _kind_of(value: Any) -> int:
    if value is None or (isinstance(value, str) and not value):
        return _NOTHING
    if type(value) is bool or (isinstance(value, str) and value in ("True", "False")):
        return _FLAG
    if not isinstance(value, str):
        if type(value) is int or getattr(getattr(value, "dtype", None), "kind", "") == "i":
            return _INT
        return _FLOAT if not hasattr(value, "isoformat") and _converts(value, float) else _TEXT
    if re.fullmatch(_GROUPED_NUMBER, value):
        return _FLOAT if "." in value else _INT
    if _converts(value, int):
        return _INT
    is_number = _converts(value, float) and (
        abs(float(value)) < float("inf") or value.lower() in ("inf", "-inf", "nan")
    )
    return _FLOAT if is_number else _TEXT


def _cell(value: Any, kind: int, floatfmt: str, intfmt: str, missingval: str) -> str:
    if value is None:
        return missingval
    if isinstance(value, bytes) and value.isascii():
        return value.decode()
    if kind == _INT and not isinstance(value, str):
        return format(value, intfmt)
    number = value.replace(",", "") if isinstance(value, str) else value
    return format(float(number), floatfmt) if kind == _FLOAT and _converts(number, float) else f"{value}"


def _after_point(text: str) -> int:
    if _kind_of(text) != _FLOAT:
        return -1
    position = text.rfind(".") if "." in text else text.lower().rfind("e")
    return len(text) - position - 1 if position >= 0 else -1


def _padded(text: str, width: int, align: Any) -> str:
    return format(text, {"left": "<", "center": "^"}.get(align, ">") + str(width))


def _setting(option: Any, position: int, default: Any) -> Any:
    if option is None or isinstance(option, str):
        return default if option is None else option
    return option[position] if position < len(option) else default


def _rule(parts: Any, widths: list[int], margin: int, aligns: Any = None) -> list[str]:
    if parts is None:
        return []
    pieces = [parts[3] * (width + margin) for width in widths]
    for position, align in enumerate(aligns or ()):
        piece = pieces[position]
        pieces[position] = (":" if align in ("left", "center") else "-") + piece[2:] + ("-" if align == "left" else ":")
    return [(parts[0] + parts[1].join(pieces) + parts[2]).rstrip()]


def _row_lines(cells: list[str], parts: Any, widths: list[int], aligns: list[Any]) -> list[str]:
    split = [cell.splitlines() or [""] for cell in cells]
    lines = []
    for number in range(max(map(len, split), default=1)):
        texts = [each[number] if number < len(each) else "" for each in split]
        lines.append((parts[0] + parts[1].join(map(_padded, texts, widths, aligns, strict=True)) + parts[2]).rstrip())
    return lines


def to_markdown(
    table: Any,
    buf: Any = None,
    *,
    mode: str = "wt",
    index: bool = True,
    storage_options: Any = None,
    tablefmt: str = "pipe",
    headers: Any = "keys",
    floatfmt: Any = None,
    intfmt: Any = None,
    missingval: Any = None,
    numalign: Any = None,
    stralign: Any = None,
    colalign: Any = None,
    disable_numparse: bool = False,
    **others: Any,
) -> str | None:
    check_local(storage_options)
    if "showindex" in others:
        raise ValueError("Pass 'index' instead of 'showindex")
    if others or tablefmt not in _FORMATS or not headers or not isinstance(disable_numparse, bool):
        raise unsupported(f"to_markdown with {', '.join(others) or f'tablefmt={tablefmt!r} and these options'}")
    frame = table.to_frame() if table.ndim == 1 else table
    columns, titles = [list(values) for values in frame.values.T], list(frame.columns)
    if index and len(frame):
        columns.insert(0, list(frame.index))
    if index and frame.index.name is not None:
        titles.insert(0, frame.index.name)
    titles = [str(title) for title in (titles if headers == "keys" else headers)]
    titles = [""] * (len(columns) - len(titles)) + titles
    columns += [[]] * (len(titles) - len(columns)) * (not len(frame))
    is_pretty = tablefmt == "pretty"
    aligns, widths = [], []
    for position, values in enumerate(columns):
        kind = _TEXT if disable_numparse or is_pretty else max(map(_kind_of, values), default=_TEXT)
        settings = [
            _setting(*each) for each in ((floatfmt, position, "g"), (intfmt, position, ""), (missingval, position, ""))
        ]
        cells = [_cell(value, kind, *settings) for value in values]
        usual = (numalign or "decimal") if kind in (_INT, _FLOAT) else stralign or ("center" if is_pretty else "left")
        aligns.append(_setting(colalign, position, usual))
        if aligns[-1] == "decimal":
            most = max(map(_after_point, cells), default=0)
            cells = [cell + " " * (most - _after_point(cell)) for cell in cells]
        else:
            cells = [cell.strip() for cell in cells]
        lengths = [len(line) for cell in cells for line in cell.splitlines()]
        widths.append(max([*lengths, max(map(len, titles[position].splitlines()), default=0) + 2 * (not is_pretty)]))
        columns[position] = cells
    row, above, below_header, between, below = _FORMATS[tablefmt]
    margin = 2 * bool(row[0])
    lines = _rule(above, widths, margin) + _row_lines(titles[: len(widths)], row, widths, aligns)
    lines += _rule(below_header, widths, margin, aligns if tablefmt == "pipe" and len(frame) else None)
    for number, values in enumerate(map(list, zip(*columns, strict=True))):
        lines += _rule(between if number else None, widths, margin) + _row_lines(values, row, widths, aligns)
    return write_text(buf, "\n".join(lines + _rule(below, widths, margin)) if columns else "", mode)
