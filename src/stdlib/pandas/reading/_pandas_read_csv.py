"""`read_csv`, `read_table` and `read_fwf`."""

from _pandas_cell_types import CellTypes
from _pandas_files import check_local, read_document, read_text
from _pandas_row_sources import ALL_ROWS, ListSource, TextSource, skipped_rows
from _pandas_support import NO_DEFAULT, is_integer, unsupported
from _pandas_table_reader import TextFileReader
from _pandas_to_numeric import mark, wants_nullable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["read_csv", "read_fwf", "read_table"]

_QUOTE_NONNUMERIC, _QUOTE_NONE = 2, 3
_DROPPED = {
    "delim_whitespace": "sep=r'\\s+'",
    "error_bad_lines": "on_bad_lines='skip'",
    "warn_bad_lines": "on_bad_lines='warn'",
    "squeeze": ".squeeze('columns') on the result",
    "date_parser": "date_format",
    "infer_datetime_format": "nothing, as the format is always inferred",
}


def _check_marks(**marks: Any) -> None:
    for name, character in marks.items():
        if character and len(character) != 1:
            raise ValueError(f"Only length-1 {name} supported")
        if character and not character.isascii():
            raise unsupported(f"a mark that is not ASCII for the {name}")


def _without_comment(line: str, comment: str | None) -> str:
    return line.partition(comment)[0] if comment else line


def _before_comment(row: list[str], comment: str) -> list[str]:
    for position, cell in enumerate(row):
        if comment in cell:
            return row[:position] + ([] if cell.startswith(comment) else [_without_comment(cell, comment)])
    return row


def _lines_of(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def _decoded(text: Any) -> str:
    return text if isinstance(text, str) else str(text, "utf-8")


def _most_rows(text: Any, lineterminator: str | None) -> int:
    ends = lineterminator or "\r\n"
    return 1 + sum(int(text.count(end)) for end in (ends if isinstance(text, str) else ends.encode()))


def _sniffed_separator(text: str, skiprows: Any, comment: str | None) -> str:
    import csv

    lines = _lines_of(text[:100_000])
    skipped = set(skipped_rows(skiprows, len(lines)))
    kept = (_without_comment(line, comment) for number, line in enumerate(lines) if number not in skipped)
    return csv.Sniffer().sniff(next((line for line in kept if line), "") + "\n").delimiter


def _split_in_python(text: str, sep: str, comment: str | None, **dialect: Any) -> list[list[str]]:
    """The rows for a separator that is a pattern, or a character beyond ASCII."""
    import csv
    import io
    import re

    if len(sep) == 1 and not comment:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=sep, **dialect))
    pattern = re.compile(re.escape(sep) if len(sep) == 1 else sep)
    return [pattern.split(_without_comment(line, comment).strip()) for line in _lines_of(text)]


def _finish(source: Any, types: Any, is_lazy: bool, header: Any, names: Any, **layout: Any) -> Any:
    names = None if names is NO_DEFAULT else names
    if isinstance(header, str) and header == "infer":
        header = 0 if names is None else None
    reader = TextFileReader(source, types, header, names, **layout)
    return reader if is_lazy or layout.get("chunksize") is not None else reader.read()


def read_csv(
    filepath_or_buffer: Any,
    *,
    sep: Any = NO_DEFAULT,
    delimiter: Any = NO_DEFAULT,
    header: Any = "infer",
    names: Any = NO_DEFAULT,
    index_col: Any = None,
    usecols: Any = None,
    dtype: Any = None,
    engine: Any = None,
    converters: Any = None,
    true_values: Any = None,
    false_values: Any = None,
    skipinitialspace: bool = False,
    skiprows: Any = None,
    skipfooter: int = 0,
    nrows: Any = None,
    na_values: Any = None,
    keep_default_na: bool = True,
    na_filter: bool = True,
    skip_blank_lines: bool = True,
    parse_dates: Any = None,
    date_format: Any = None,
    dayfirst: bool = False,
    cache_dates: bool = True,
    iterator: bool = False,
    chunksize: Any = None,
    compression: Any = "infer",
    thousands: Any = None,
    decimal: str = ".",
    lineterminator: Any = None,
    quotechar: Any = '"',
    quoting: int = 0,
    doublequote: bool = True,
    escapechar: Any = None,
    comment: Any = None,
    encoding: Any = None,
    encoding_errors: Any = "strict",
    dialect: Any = None,
    on_bad_lines: Any = "error",
    low_memory: bool = True,
    memory_map: bool = False,
    float_precision: Any = None,
    storage_options: Any = None,
    dtype_backend: Any = NO_DEFAULT,
    **dropped: Any,
) -> Any:
    """`cache_dates`, `memory_map` and `float_precision` do not change what pandas reads, so they have no effect."""
    for name in dropped:
        advice = f". Write {_DROPPED[name]}" if name in _DROPPED else ""
        raise TypeError(f"read_csv() got an unexpected keyword argument '{name}'{advice}")
    if engine not in (None, "c", "python"):
        raise unsupported(f"engine={engine!r}")
    if engine == "python" and not low_memory:
        raise ValueError("The 'low_memory' option is not supported with the 'python' engine")
    if float_precision not in (None, "high", "legacy", "round_trip"):
        raise ValueError(f"Unrecognized float_precision option: {float_precision}")
    if delimiter is not NO_DEFAULT and delimiter is not None:
        if sep is not NO_DEFAULT:
            raise ValueError("Specified a sep and a delimiter; you can only specify one.")
        sep = delimiter
    if dialect is not None:
        import csv

        dialect = csv.get_dialect(dialect) if isinstance(dialect, str) else dialect
        sep, doublequote, escapechar = dialect.delimiter, dialect.doublequote, dialect.escapechar
        skipinitialspace, quotechar, quoting = dialect.skipinitialspace, dialect.quotechar, dialect.quoting
    if sep == "\n":
        raise ValueError(
            "Specified \\n as separator or delimiter. This forces the python engine which does not accept a line "
            "terminator. Hence it is not allowed to use the line terminator as separator."
        )
    if callable(on_bad_lines) and engine != "python":
        raise ValueError("on_bad_line can only be a callable function if engine='python' or 'pyarrow'")
    if not callable(on_bad_lines) and on_bad_lines not in ("error", "warn", "skip"):
        raise ValueError(f"Argument {on_bad_lines} is invalid for on_bad_lines")
    if not is_integer(skipfooter) or skipfooter < 0:
        raise ValueError(
            "skipfooter must be an integer" if not is_integer(skipfooter) else "skipfooter cannot be negative"
        )
    if skipfooter and (iterator or chunksize or nrows):
        raise ValueError("'skipfooter' not supported " + ("with 'nrows'" if nrows else "for iteration"))
    _check_marks(**{"decimal markers": decimal, "thousands markers": thousands, "line terminators": lineterminator})
    _check_marks(**{"comment characters": comment, "escapes": escapechar, "quotes": quotechar})
    check_local(storage_options)
    # When pandas has to guess the separator, it leaves a byte order mark in the first label.
    text = (read_text if sep is None else read_document)(filepath_or_buffer, encoding, encoding_errors, compression)
    is_usual = engine != "python" and sep is not None and not skipfooter
    sep = "," if sep is NO_DEFAULT else _sniffed_separator(_decoded(text), skiprows, comment) if sep is None else sep
    quotechar = None if quoting == _QUOTE_NONE else quotechar
    source: Any
    if sep != r"\s+" and (len(sep) != 1 or not sep.isascii()):
        quoted = {"quotechar": quotechar, "escapechar": escapechar, "doublequote": doublequote}
        rows = _split_in_python(_decoded(text), sep, comment, skipinitialspace=skipinitialspace, **quoted)
        source = ListSource(rows, skiprows, skipfooter, skip_blank_lines, on_bad_lines)
    else:
        characters = (None if len(sep) > 1 else sep, quotechar, escapechar, comment, lineterminator, decimal, thousands)
        marks = bytes([*map(mark, characters), bool(doublequote), bool(skipinitialspace)])
        if skipfooter or callable(on_bad_lines):
            # Here a line that is only a comment still counts as a line.
            rows = TextSource(text, marks[:3] + bytes([mark(None)]) + marks[4:] + b"\0", [], "error").take(ALL_ROWS)
            rows = [_before_comment(row, comment) for row in rows] if comment else rows
            source = ListSource(rows, skiprows, skipfooter, skip_blank_lines, on_bad_lines)
        else:
            most = 0 if skiprows is None else _most_rows(text, lineterminator)
            source = TextSource(
                text, marks + bytes([bool(skip_blank_lines)]), skipped_rows(skiprows, most), on_bad_lines
            )
            source.infers_in_chunks, source.is_python_engine = is_usual and low_memory, not is_usual
    del text
    is_nullable = wants_nullable(dtype_backend)
    types = CellTypes(
        dtype,
        converters,
        true_values,
        false_values,
        na_values,
        keep_default_na,
        na_filter,
        decimal,
        thousands,
        is_nullable,
    )
    types.prefers_floats = quoting == _QUOTE_NONNUMERIC
    types.drops_thousands = bool(thousands) and source.is_python_engine
    layout = {"index_col": index_col, "usecols": usecols, "nrows": nrows, "chunksize": chunksize}
    dates = {"parse_dates": parse_dates, "date_format": date_format, "dayfirst": dayfirst}
    return _finish(source, types, iterator, header, names, **layout, **dates)


def read_table(filepath_or_buffer: Any, **options: Any) -> Any:
    if "sep" not in options and options.get("delimiter") is None:
        options["sep"] = "\t"
    return read_csv(filepath_or_buffer, **options)


def _inferred_spans(lines: list[str], blanks: str) -> list[tuple[int, int]]:
    """The runs of positions at which some line has a character."""
    used = {position for line in lines for position, character in enumerate(line) if character not in blanks}
    starts = sorted(position for position in used if position - 1 not in used)
    return list(zip(starts, sorted(position + 1 for position in used if position + 1 not in used), strict=True))


def read_fwf(
    filepath_or_buffer: Any,
    *,
    colspecs: Any = "infer",
    widths: Any = None,
    infer_nrows: int = 100,
    iterator: bool = False,
    chunksize: Any = None,
    **kwds: Any,
) -> Any:
    if colspecs is None and widths is None:
        raise ValueError("Must specify either colspecs or widths")
    if widths is not None and colspecs not in (None, "infer"):
        raise ValueError("You must specify only one of 'widths' and 'colspecs'")
    reading = (kwds.pop("encoding", None), kwds.pop("encoding_errors", "strict"), kwds.pop("compression", "infer"))
    comment, skiprows = kwds.pop("comment", None), kwds.pop("skiprows", None)
    blanks = kwds.pop("delimiter", None) or " \t"
    lines = _lines_of(read_text(filepath_or_buffer, *reading).removeprefix("\ufeff"))
    lines = [_without_comment(line, comment) for line in lines]
    if widths is not None:
        colspecs = [(sum(widths[:position]), sum(widths[: position + 1])) for position in range(len(widths))]
    elif colspecs == "infer":
        skipped = set(skipped_rows(skiprows, len(lines)))
        colspecs = _inferred_spans([line for at, line in enumerate(lines) if at not in skipped][:infer_nrows], blanks)
    rows = [[line[start:end].strip(blanks) for start, end in colspecs] if line.strip() else [] for line in lines]
    source = ListSource(rows, skiprows, kwds.pop("skipfooter", 0), kwds.pop("skip_blank_lines", True), "error")
    cell_options = ("dtype", "converters", "true_values", "false_values", "na_values", "keep_default_na", "na_filter")
    given = {name: kwds.pop(name) for name in (*cell_options, "decimal", "thousands") if name in kwds}
    types = CellTypes(**given, is_nullable=wants_nullable(kwds.pop("dtype_backend", NO_DEFAULT)))
    header, names = kwds.pop("header", "infer"), kwds.pop("names", None)
    return _finish(source, types, iterator, header, names, chunksize=chunksize, **kwds)
