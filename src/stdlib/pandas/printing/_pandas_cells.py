"""The text of each value of a column, as tables show it."""

from _pandas_build import Labelled
from _pandas_options import display
from _pandas_support import NA, is_float, is_missing, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def width_of(text: Any) -> Any:
    if text.isascii() or not display("unicode.east_asian_width"):
        return len(text)
    from unicodedata import east_asian_width

    wide = ("W", "F", "A") if display("unicode.ambiguous_as_wide") else ("W", "F")
    return sum(2 if east_asian_width(letter) in wide else 1 for letter in text)


def padded(text: Any, width: Any, side: Any) -> Any:
    """`side` is where the text goes: left, center, or otherwise right."""
    width -= width_of(text) - len(text)
    return text.ljust(width) if side == "left" else text.center(width) if side == "center" else text.rjust(width)


def _escaped(text: str) -> str:
    return text.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n")


def _prints_itself(value: Any) -> bool:
    return isinstance(value, (pd.Series, pd.Index, pd.Categorical))


def plain_text(value: Any, quoted: Any = False, depth: Any = 0, escapes: bool = True) -> str:
    """A value as pandas prints it, with no quotes round the strings in a container unless they are asked for."""
    if isinstance(value, str):
        text = _escaped(str(value)) if escapes else str(value)
        return f"'{text}'" if quoted else text
    if is_float(value) and not quoted:
        return str(_trim_zeros([f"{value:.{display('precision')}f}"])[0])
    is_sequence = isinstance(value, (list, tuple, set, frozenset, range, Labelled)) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )
    if depth >= 3 or not (is_sequence or isinstance(value, dict)) or (depth == 0 and _prints_itself(value)):
        return str(value)
    limit = display("max_seq_items") or len(value)
    if isinstance(value, dict):
        items = [
            f"{plain_text(key, True, depth + 1)}: {plain_text(item, True, depth + 1)}"
            for key, item in list(value.items())[:limit]
        ]
    else:
        items = [plain_text(item, quoted, depth + 1, escapes) for item in list(value)[:limit]]
    body = ", ".join(items + ["..."] * (len(value) > limit))
    if isinstance(value, (dict, set, frozenset)):
        return f"frozenset({{{body}}})" if isinstance(value, frozenset) else f"{{{body}}}"
    if isinstance(value, (tuple, range)):
        return f"({body},)" if len(value) == 1 and isinstance(value, tuple) else f"({body})"
    return f"[{body}]"


def _float_function(float_format: Any) -> Any:
    float_format = display("float_format") if float_format is None else float_format
    if isinstance(float_format, str):
        return (
            (lambda value: float_format % value)
            if "%" in float_format and "{" not in float_format
            else float_format.format
        )
    return float_format


def _trim_zeros(texts: Any) -> Any:
    """Drops the zeros that all the numbers end with, down to one decimal."""
    counts = [min(len(text) - len(text.rstrip("0")), len(text) - text.index(".") - 2) for text in texts if "." in text]
    count = min(counts, default=0)
    return [text[:-count] if "." in text else text for text in texts] if count > 0 else texts


def _float_cells(values: Any, float_format: Any, na_rep: Any, sign: Any, decimal: Any) -> Any:
    threshold = display("chop_threshold")
    if threshold is not None:
        values = [0.0 if abs(value) <= threshold else value for value in values]
    present = [value for value in values if value == value]
    if float_format is not None:
        texts = [float_format(value) for value in present]
    else:
        digits = display("precision")
        texts = _trim_zeros([f"{value:{sign}.{digits}f}" for value in present])
        is_long = max(map(len, texts), default=0) > digits + 6
        if any(0 < abs(value) < 10**-digits for value in present) or (
            is_long and any(abs(value) > 1e6 for value in present)
        ):
            texts = [f"{value:{sign}.{digits}e}" for value in present]
    remaining = iter(texts if decimal == "." else [text.replace(".", decimal, 1) for text in texts])
    return [next(remaining) if value == value else na_rep for value in values]


def _complex_cells(values: Any, sign: Any) -> Any:
    parts = _float_cells([part for value in values for part in (value.real, value.imag)], None, "NaN", "", ".")
    width = max((len(text.lstrip("-")) for text in parts[1::2]), default=0)
    return [
        f"{'' if real[0] == '-' else sign}{real}{'-' if imaginary[0] == '-' else '+'}{imaginary.lstrip('-'):>{width}}j"
        for real, imaginary in zip(parts[::2], parts[1::2], strict=True)
    ]


def _object_cell(value: Any, float_format: Any, na_rep: Any, lead: Any) -> Any:
    if type(value) is str:
        return lead + _escaped(value)
    if is_missing(value):
        return lead + (na_rep if is_float(value) else "<NA>" if value is NA else str(value))
    if not is_float(value):
        return lead + plain_text(value)
    return float_format(value) if float_format is not None else _trim_zeros([f"{value: .{display('precision')}f}"])[0]


def format_cells(
    column: Any,
    float_format: Any = None,
    na_rep: Any = "NaN",
    formatter: Any = None,
    decimal: Any = ".",
    leading_space: Any = True,
) -> Any:
    """Most cells start with a space, where a number would have its minus sign."""
    lead, kind = " " * leading_space, column.kind
    if kind == "C":
        decoded = column.decoded()
        if decoded.kind == "f" and column.labels.kind in "iu":
            decoded = column.astype(object)
        elif decoded.kind == "N" and decoded.dtype.kind != "b":
            decoded = column.astype(object).put(column.isna(), np.nan)
        return format_cells(decoded, float_format, na_rep, formatter, decimal, leading_space)
    if formatter is not None:
        if kind in "biuMm":
            return [str(formatter(value)) for value in column.tolist()]
        return [
            _object_cell(value, None, na_rep, "") if is_missing(value) else str(formatter(value))
            for value in column.tolist()
        ]
    if kind in "iu":
        return [f"{value:{lead}d}" for value in column.tolist()]
    if kind == "f":
        return _float_cells(column.tolist(), _float_function(float_format), na_rep, lead, decimal)
    if kind == "c":
        return _complex_cells(column.tolist(), lead)
    if kind in "Mm":
        return column.cells() if na_rep == "NaN" else [na_rep if text == "NaT" else text for text in column.cells()]
    if kind == "P":
        return [lead + text for text in column.cells()]
    function = _float_function(float_format)
    return [_object_cell(value, function, na_rep, lead) for value in column.tolist()]


def label_cells(column: Any) -> Any:
    """Labels lose the spaces that all of them start with, and numbers are left-justified."""
    if column.kind in "MmP":
        return column.cells()
    if column.kind == "I":
        return ["NaN" if is_missing(value) else str(value) for value in column.tolist()]
    is_formatted = column.kind == "f" and display("float_format") is not None
    texts = format_cells(column, na_rep=" NaN" if column.kind == "f" and not is_formatted else "NaN")
    indent = 0 if is_formatted else min((len(text) - len(text.lstrip(" ")) for text in texts), default=0)
    texts = [text[indent:] for text in texts]
    width = 0 if column.kind in "TOC" else max(map(width_of, texts), default=0)
    return [padded(text, width, "left") for text in texts]
