"""Reading and writing arrays as text."""

from operator import index

from _numpy_support import Array, ArrayLike, DTypeLike, check_placement, np, unsupported, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["fromfile", "fromstring", "loadtxt", "savetxt"]


def is_path(file: Any) -> bool:
    return isinstance(file, str) or hasattr(file, "__fspath__")


def open_file(path: Any, mode: str, encoding: str | None = None) -> Any:
    """`open`, which without a file system says that there is none."""
    from _file_objects import open

    return open(path, mode, encoding=encoding)


def _open_text(file: Any, mode: str, encoding: str | None) -> Any:
    path = file if isinstance(file, str) else file.__fspath__()
    if path.endswith((".bz2", ".xz", ".lzma")):
        raise unsupported("reading and writing files compressed with bzip2 or LZMA")
    try:
        if path.endswith(".gz"):
            import gzip

            return gzip.open(path, mode + "t", encoding=encoding)
        return open_file(path, mode, encoding)
    except FileNotFoundError:
        if mode == "w":
            raise
        raise FileNotFoundError(f"{path} not found.") from None


def lines_of(file: Any, encoding: str | None) -> Iterator[str]:
    """The lines of a path, or of an iterable, from which no more is taken than is used."""
    if encoding == "bytes":
        raise unsupported('encoding="bytes"')
    if is_path(file):
        with _open_text(file, "r", encoding) as stream:
            return iter(list[str](stream))
    if not np.iterable(file):
        raise ValueError(
            f"fname must be a string, filehandle, list of strings,\nor generator. Got {type(file)} instead."
        )
    return map(lambda line: line.decode(encoding or "latin1") if isinstance(line, bytes) else line, file)


def with_dimensions(table: Array, ndmin: int, unpack: bool | None) -> Array:
    if ndmin not in (0, 1, 2):
        raise ValueError(f"Illegal value of ndmin keyword: {ndmin}")
    if table.ndim > ndmin:
        table = table.squeeze()
    if table.ndim < ndmin:
        table = table.reshape(table.size, *[1] * (ndmin - 1))
    return table.T if unpack else table


def _control_character(given: Any) -> Any:
    given = given.decode("latin1") if isinstance(given, bytes) else given
    if given is not None and (not isinstance(given, str) or len(given) != 1):
        raise TypeError(
            f"Text reading control character must be a single unicode character or None; but got: {given!r}"
        )
    return given


def _quoted_fields(line: str, more: Iterator[str], delimiter: str | None, quote: str, comments: list[str]) -> list[str]:
    """The fields of a line with quotes. One that is still open goes on in the next lines."""
    import re

    mark, gap = re.escape(quote), r"\s" if delimiter is None else re.escape(delimiter)
    stop = re.escape("".join(comments))
    pattern = re.compile(rf"(?:{mark}((?:[^{mark}]|{mark}{mark})*+)({mark}|\Z))?([^{gap}{stop}\r\n]*)")
    fields: list[str] = []
    while True:
        line = line.lstrip() if delimiter is None else line
        if (delimiter is None or not fields) and line[:1] in ("", "\r", "\n", *comments):
            return fields
        found: Any = pattern.match(line)
        if found[2] == "" and (following := next(more, None)) is not None:
            line += following
            continue
        fields.append((found[1] or "").replace(quote * 2, quote) + found[3])
        line = line[found.end() :]
        if delimiter is not None:
            if line[:1] != delimiter:
                return fields
            line = line[1:]


def _fields(line: str, delimiter: str | None, comments: list[str]) -> list[str]:
    for comment in comments:
        line = line.partition(comment)[0]
    line = line.removesuffix("\n").removesuffix("\r")
    if "\n" in line or "\r" in line:
        raise ValueError(
            "Found an unquoted embedded newline within a single line of input.  This is currently not supported."
        )
    return line.split(delimiter) if line else []


def _parser(dtype: Any) -> Any:
    """What turns a field into an item. It is stricter than Python's `int` and `float`."""
    if dtype.kind not in "biufc":
        return str
    convert: Any = {"f": float, "c": complex}.get(dtype.kind, int)
    limits = np.iinfo(dtype) if dtype.kind in "iu" else None

    def parse(text: str) -> Any:
        if "_" in text or not text.strip().isascii():
            raise ValueError
        value = convert(text.replace("+-", "-") if convert is complex else text)
        if limits is not None and not limits.min <= value <= limits.max:
            raise ValueError
        return value

    return parse


def _parsers(converters: Any, dtype: Any, columns: list[int], width: int) -> list[Any]:
    if callable(converters):
        return [converters] * len(columns)
    if not isinstance(converters, dict | None):
        raise TypeError("converters must be a dictionary mapping columns to converter functions or a single callable.")
    parsers = [_parser(dtype)] * len(columns)
    for column, convert in (converters or {}).items():
        if not isinstance(column, int | np.integer):
            raise TypeError(f"keys of the converters dictionary must be integers; got {column!r}")
        if not callable(convert):
            raise TypeError(
                "values of the converters dictionary must be callable, "
                f"but the value associated with key {column!r} is not"
            )
        if column in columns:
            parsers[columns.index(column)] = convert
        elif width and not -width <= column < width:
            raise ValueError(
                f"converter specified for column {column}, which is invalid for the number of fields {width}."
            )
        elif width:
            parsers[column] = convert
    return parsers


def _check_count(count: Any) -> None:
    if not isinstance(count, int | np.integer):
        raise TypeError("argument must be an integer")
    if count < 0:
        raise ValueError("argument must be nonnegative")


def loadtxt(
    fname: Any,
    dtype: DTypeLike = float,
    comments: Any = "#",
    delimiter: str | None = None,
    converters: Any = None,
    skiprows: int = 0,
    usecols: Any = None,
    unpack: bool = False,
    ndmin: int = 0,
    encoding: str | None = None,
    max_rows: int | None = None,
    *,
    quotechar: str | None = None,
    like: Any = None,
) -> Array:
    """An array from a table in which every row is complete."""
    check_placement(like=like)
    dtype, delimiter, quotechar = np.dtype(dtype), _control_character(delimiter), _control_character(quotechar)
    comments = [] if comments is None else [comments] if isinstance(comments, str | bytes) else comments
    comments = [one.decode("latin1") if isinstance(one, bytes) else one for one in comments]
    if "" in comments:
        raise ValueError("comments cannot be an empty string. Use comments=None to disable comments.")
    if quotechar is not None and len("".join(comments)) > 1:
        raise ValueError(
            "when multiple comments or a multi-character comment is given, quotes are not supported.  "
            "In this case quotechar must be set to None."
        )
    marks = [mark for mark in (delimiter, quotechar, *comments) if mark is not None and len(mark) == 1]
    if "\n" in marks or "\r" in marks:
        raise TypeError("a control character cannot be a newline (`\\r` or `\\n`).")
    if len(set(marks)) < len(marks) or delimiter is None and any(mark.isspace() for mark in marks):
        raise TypeError("The values for control characters are incompatible")
    _check_count(skiprows)
    _check_count(max_rows or 0)
    columns = None if usecols is None else [index(one) for one in (usecols if np.iterable(usecols) else [usecols])]
    lines, width, parsers = lines_of(fname, encoding), 0, []
    for _ in zip(range(skiprows), lines, strict=False):
        pass
    rows: list[list[Any]] = []
    while len(rows) != max_rows and (line := next(lines, None)) is not None:
        if quotechar is not None and quotechar in line:
            fields = _quoted_fields(line, lines, delimiter, quotechar, comments)
        else:
            fields = _fields(line, delimiter, comments)
        if not fields:
            continue
        if not rows:
            width = len(fields) if usecols is None else 0
            columns = list(range(width)) if columns is None else columns
            parsers = list(zip(columns, _parsers(converters, dtype, columns, width), strict=True))
        if width and len(fields) != width:
            raise ValueError(
                f"the number of columns changed from {width} to {len(fields)} at row {len(rows) + 1}; "
                "use `usecols` to select a subset and avoid this error"
            )
        rows.append(_row(fields, parsers, len(rows), dtype))
    if columns == [] and rows:
        raise unsupported("loadtxt with an empty `usecols`")
    if not rows:
        warn(f'loadtxt: input contained no data: "{fname}"', UserWarning)
        return with_dimensions(np.empty((0, 1 if columns is None else len(columns)), dtype), ndmin, unpack)
    return with_dimensions(np.array(rows, dtype), ndmin, unpack)


def _row(fields: list[str], parsers: list[tuple[int, Any]], number: int, dtype: Any) -> list[Any]:
    row = []
    for column, parse in parsers:
        if not -len(fields) <= column < len(fields):
            raise ValueError(f"invalid column index {column} at row {number + 1} with {len(fields)} columns")
        try:
            row.append(parse(fields[column]))
        except Exception as error:
            place = f"row {number}, column {column % len(fields) + 1}"
            raise ValueError(f"could not convert string {fields[column]!r:.100} to {dtype} at {place}.") from error
    return row


def _row_format(fmt: Any, width: int, delimiter: str, is_complex: bool) -> str:
    if isinstance(fmt, list | tuple):
        if len(fmt) != width:
            raise AttributeError(f"fmt has wrong shape.  {fmt}")
        return delimiter.join(fmt)
    if not isinstance(fmt, str):
        raise ValueError(f"invalid fmt: {fmt!r}")
    if fmt.count("%") == 1:
        return delimiter.join([f" ({fmt}+{fmt}j)" if is_complex else fmt] * width)
    if fmt.count("%") != width * (2 if is_complex else 1):
        raise ValueError(f"fmt has wrong number of % formats:  {fmt}")
    return fmt


def savetxt(
    fname: Any,
    X: ArrayLike,
    fmt: Any = "%.18e",
    delimiter: str = " ",
    newline: str = "\n",
    header: str = "",
    footer: str = "",
    comments: str = "# ",
    encoding: str | None = None,
) -> None:
    """Write a vector or matrix as a table."""
    if not is_path(fname) and not hasattr(fname, "write"):
        raise ValueError("fname must be a string or file handle")
    table = np.asarray(X)
    if table.ndim not in (1, 2):
        raise ValueError(f"Expected 1D or 2D array, got {table.ndim}D array instead")
    table, is_complex = table if table.ndim == 2 else table[:, None], table.dtype.kind == "c"
    layout = _row_format(fmt, table.shape[1], delimiter, is_complex)
    if is_complex:
        lines = [(layout % tuple(np.column_stack((row.real, row.imag)).flat)).replace("+-", "-") for row in table]
    else:
        try:
            lines = [layout % tuple(row) for row in table]
        except TypeError as error:
            raise TypeError(
                f"Mismatch between array dtype ('{table.dtype}') and format specifier ('{layout}')"
            ) from error
    before, after = [[comments + one.replace("\n", "\n" + comments)] if one else [] for one in (header, footer)]
    text = "".join([line + newline for line in before + lines + after])
    if is_path(fname):
        with _open_text(fname, "w", encoding) as stream:
            stream.write(text)
        return
    try:
        fname.write(text)
    except TypeError:
        fname.write(text.encode(encoding or "latin1"))


def fromstring(string: Any, dtype: DTypeLike = None, count: int = -1, *, sep: str = "", like: Any = None) -> Array:
    """A flat array from numbers with a separator between them. White space around it does not count."""
    check_placement(like=like)
    if not sep:
        raise ValueError("fromstring() requires a non-empty 'sep' argument.")
    dtype, text = np.dtype(dtype), string if isinstance(string, str) else bytes(string).decode("latin1")
    if dtype.kind not in "biufc":
        raise unsupported(f"fromstring with the dtype {dtype}")
    fields = text.split(sep.strip() or None)
    if fields and not fields[-1]:
        fields.pop()
    if count > len(fields):
        raise ValueError("string is smaller than requested size")
    try:
        return np.array(list(map(_parser(dtype), fields if count < 0 else fields[:count])), dtype)
    except ValueError:
        raise ValueError("string or file could not be read to its end due to unmatched data") from None


def fromfile(
    file: Any, dtype: DTypeLike = None, count: int = -1, sep: str = "", offset: int = 0, *, like: Any = None
) -> Array:
    """A flat array from a file of raw items or, given a separator, of text."""
    check_placement(like=like)
    if is_path(file):
        with open_file(file, "rb") as stream:
            return fromfile(stream, dtype, count, sep, offset)
    if sep and offset:
        raise TypeError("'offset' argument only permitted for binary files")
    if sep:
        return fromstring(file.read().strip(), dtype, sep=sep)[: None if count < 0 else count]
    dtype = np.dtype(dtype)
    file.seek(offset, 1)
    data = file.read(-1 if count < 0 else count * dtype.itemsize)
    return np.frombuffer(data, dtype, len(data) // dtype.itemsize).copy()
