"""`genfromtxt`, which reads tables with missing values."""

from _numpy_support import Array, DTypeLike, check_placement, np, unsupported, warn
from _numpy_text_files import lines_of, with_dimensions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["genfromtxt"]


class ConversionWarning(UserWarning):
    """Some lines were left out."""


def _truth(text: str) -> bool:
    if text.upper() not in ("TRUE", "FALSE"):
        raise ValueError("Invalid boolean")
    return text.upper() == "TRUE"


# For each kind of dtype: what reads a field, and what stands for one that cannot be read.
_KINDS: dict[str, tuple[Any, Any]] = {
    "b": (_truth, False),
    "i": (int, -1),
    "f": (float, float("nan")),
    "c": (complex, complex("nan")),
    "U": (str, "???"),
}


def _split(line: str, comments: str | None, delimiter: Any, autostrip: bool) -> list[str]:
    line = line if comments is None else line.partition(comments)[0]
    if not delimiter or isinstance(delimiter, str):
        line = line.strip(" \r\n")
        fields = line.split(delimiter or None) if line else []
    elif isinstance(delimiter, int):
        line = line.strip("\r\n")
        fields = [line[at : at + delimiter] for at in range(0, len(line), delimiter)]
    else:
        fields, at = [], 0
        for width in delimiter if line else ():
            fields.append(line[at : at + width])
            at += width
    return [field.strip() for field in fields] if autostrip else fields


def _by_column(setting: Any, columns: list[int], width: int) -> list[Any]:
    """A setting's value for each column that is read, or None. It may be one value, a sequence or a dict."""
    if isinstance(setting, list | tuple):
        return [*setting, *[None] * len(columns)][: len(columns)]
    if not isinstance(setting, dict):
        return [setting] * len(columns)
    return [setting.get(column, setting.get(column - width, setting.get(None))) for column in columns]


def _missing_texts(given: Any) -> set[str]:
    given = given.split(",") if isinstance(given, str) else given if isinstance(given, list | tuple) else [given]
    return {"", *[str(one) for one in given if one is not None]}


def _column(fields: list[str], convert: Any, missing: set[str], filling: Any, loose: bool) -> list[Any]:
    items = []
    for field in fields:
        try:
            items.append(convert(field))
        except ValueError:
            if not loose and field.strip() not in missing:
                raise ValueError(f"Cannot convert string '{field}'") from None
            items.append(filling)
    return items


def _guessed_kind(fields: list[str], missing: set[str]) -> str:
    for kind in "bifc":
        try:
            items = _column(fields, _KINDS[kind][0], missing, 0, False)
        except ValueError:
            continue
        if kind != "i" or all(-(2**63) <= item < 2**63 for item in items):
            return kind
    return "U"


def genfromtxt(
    fname: Any,
    dtype: DTypeLike = float,
    comments: str | None = "#",
    delimiter: Any = None,
    skip_header: int = 0,
    skip_footer: int = 0,
    converters: Any = None,
    missing_values: Any = None,
    filling_values: Any = None,
    usecols: Any = None,
    names: Any = None,
    excludelist: Any = None,
    deletechars: str = " !#$%&'()*+,-./:;<=>?@[\\]^{|}~",
    replace_space: str = "_",
    autostrip: bool = False,
    case_sensitive: Any = True,
    defaultfmt: str = "f%i",
    unpack: bool | None = None,
    usemask: bool = False,
    loose: bool = True,
    invalid_raise: bool = True,
    max_rows: int | None = None,
    encoding: str | None = None,
    *,
    ndmin: int = 0,
    like: Any = None,
) -> Array:
    """An array from a table whose columns all have one dtype. The options that shape names matter only with `names`."""
    check_placement(like=like)
    if names is not None or usemask:
        raise unsupported("genfromtxt with `usemask`" if usemask else "genfromtxt with `names` (a structured array)")
    if max_rows is not None and skip_footer:
        raise ValueError("The keywords 'skip_footer' and 'max_rows' can not be specified at the same time.")
    if max_rows is not None and max_rows < 1:
        raise ValueError("'max_rows' must be at least 1.")
    if not isinstance(converters, dict | None):
        raise TypeError(
            f"The input argument 'converter' should be a valid dictionary (got '{type(converters)}' instead)"
        )
    dtype = None if dtype is None else np.dtype(dtype)
    if usecols is not None:
        usecols = usecols.split(",") if isinstance(usecols, str) else usecols if np.iterable(usecols) else [usecols]
    # Each entry is a line's number and fields, and whether there are as many as there should be.
    entries: list[tuple[int, list[str], bool]] = []
    columns: list[int] = []
    width = complete = 0
    for number, line in enumerate(lines_of(fname, encoding), 1):
        if number <= skip_header or not (fields := _split(line, comments, delimiter, autostrip)):
            continue
        if not entries:
            width = len(fields)
            columns = [int(one) + width * (int(one) < 0) for one in (range(width) if usecols is None else usecols)]
        entries.append((number, fields, len(fields) == width if usecols is None else len(fields) > max(columns)))
        complete += entries[-1][2]
        if complete == max_rows:
            break
    if not entries:
        warn(f'genfromtxt: Empty input file: "{fname}"', UserWarning)
    entries = entries[: max(len(entries) - skip_footer, 0)]
    faults = [
        f"\n    Line #{number} (got {len(fields)} columns instead of {len(columns)})"
        for number, fields, sound in entries
        if not sound
    ]
    if faults and invalid_raise:
        raise ValueError("Some errors were detected !" + "".join(faults))
    if faults:
        warn("Some errors were detected !" + "".join(faults), ConversionWarning)
    rows = [fields for _, fields, sound in entries if sound]
    if not rows:
        return with_dimensions(np.array([], dtype), ndmin, unpack)
    settings = [_by_column(one, columns, width) for one in (converters, missing_values, filling_values)]
    # numpy lets a converter, not `dtype`, decide the type of its column.
    table, is_mixed = [], False
    for column, convert, missing, filling in zip(columns, *settings, strict=True):
        fields, missing = [row[column] for row in rows], _missing_texts(missing)
        kind = _guessed_kind(fields, missing) if dtype is None else "i" if dtype.kind == "u" else dtype.kind
        if kind in "MmO" and convert is None:
            raise unsupported(f"genfromtxt with the dtype {dtype} and no converter")
        reader, blank = _KINDS.get(kind, _KINDS["U"])
        if kind == "i" and dtype is not None and dtype.itemsize < 8:
            reader = _whole_part
        table.append(_column(fields, convert or reader, missing, blank if filling is None else filling, loose))
        if convert is not None and dtype is not None and dtype.kind != "O":
            made = np.array(table[-1]).dtype
            is_mixed |= made.kind != dtype.kind or made.kind not in "US" and made != dtype
    if is_mixed or dtype is None and len({np.array(items).dtype.kind for items in table}) > 1:
        raise unsupported("genfromtxt with columns of different types (a structured array)")
    return with_dimensions(np.array(table, dtype).T.copy(), ndmin, unpack)


def _whole_part(text: str) -> int:
    return int(float(text))
