"""`info`, and the sizes that pandas would report. They are not what a table takes in the sandbox."""

from _pandas_cells import plain_text
from _pandas_options import display
from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _object_bytes(value: Any) -> Any:
    if isinstance(value, str):
        widest = max(map(ord, value), default=0)
        return (
            41 + len(value)
            if widest < 128
            else 56 + (len(value) + 1) * (1 if widest < 256 else 2 if widest < 65536 else 4)
        )
    if isinstance(value, (list, tuple)):
        return (56 if isinstance(value, list) else 48) + 8 * len(value)
    return 16 if value is None else 24 if isinstance(value, float) else 28 if isinstance(value, int) else 48


def lookup_bytes(index: Any) -> Any:
    """The hash table that pandas makes when a label is first looked up, and to check that categories are distinct."""
    buckets = 4
    while int(0.77 * buckets + 0.5) < len(index):
        buckets *= 2
    return 40 + 16 * buckets + 4 * max(buckets // 32, 1)


def column_bytes(column: Any, deep: Any) -> Any:
    if column.kind == "C":
        categories = column.dtype.categories
        is_hashed = column.labels.was_searched or not categories.is_monotonic_increasing
        return column.data.nbytes + column_bytes(column.labels, deep) + is_hashed * lookup_bytes(categories)
    if column.kind == "T" and deep:
        column = column.compact()
        return column.byte_count() + int(
            np.array([*map(_object_bytes, column.table), _object_bytes(np.nan)]).take(column.data).sum()
        )
    return column.byte_count() + (sum(map(_object_bytes, column.tolist())) if deep and column.kind == "O" else 0)


def _grid(headings: Any, rows: Any) -> Any:
    widths = [max(len(row[number]) for row in [headings, *rows]) for number in range(len(headings))]
    lines = [headings, ["-" * len(heading) for heading in headings], *rows]
    return ["  ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)) for line in lines]


def _finish(table: Any, lines: Any, buffer: Any, memory_usage: Any) -> None:
    columns = table._column_list()
    counts: dict[str, int] = {}
    for column in columns:
        counts[column.dtype.name] = counts.get(column.dtype.name, 0) + 1
    if columns:
        lines.append(f"dtypes: {', '.join(f'{name}({count})' for name, count in sorted(counts.items()))}")
    memory_usage = display("memory_usage") if memory_usage is None else memory_usage
    if memory_usage and columns:
        deep = memory_usage == "deep"
        size = table._index.memory_usage(deep) + sum(column_bytes(column, deep) for column in columns)
        is_partial = (
            not deep
            and any(column.kind == "O" for column in columns)
            or not deep
            and any(column.kind in "OT" for column in table._index._level_columns())
        )
        units = ["bytes", "KB", "MB", "GB"]
        while size >= 1024:
            size, units = size / 1024, units[1:]
        lines.append(f"memory usage: {size:3.1f}{'+' * is_partial} {units[0]}\n")
    print("\n".join(lines), end="", file=buffer)


def _count_cell(column: Any) -> Any:
    return f"{len(column.dropna())} non-null"


def frame_info(frame: Any, verbose: Any, buffer: Any, max_cols: Any, memory_usage: Any, show_counts: Any) -> None:
    lines, width = ["<class 'pandas.DataFrame'>", frame._index._summary()], len(frame._data)
    max_cols = display("max_info_columns") if max_cols is None else max_cols
    if not width:
        lines.append("Empty DataFrame\n")
    elif verbose or (verbose is None and width <= max_cols):
        if show_counts is None:
            show_counts = width <= max_cols and len(frame) <= display("max_info_rows")
        rows = [
            [f" {number}", plain_text(label), *([_count_cell(column)] if show_counts else []), str(column.dtype)]
            for number, (label, column) in enumerate(zip(frame._columns, frame._data, strict=True))
        ]
        lines += [
            f"Data columns (total {width} columns):",
            *_grid([" # ", "Column", *["Non-Null Count"] * bool(show_counts), "Dtype"], rows),
        ]
    else:
        lines.append(f"Columns: {frame._columns._summary().partition(': ')[2]}")
    _finish(frame, lines, buffer, memory_usage)


def series_info(series: Any, verbose: Any, buffer: Any, max_cols: Any, memory_usage: Any, show_counts: Any) -> None:
    if max_cols is not None:
        raise ValueError("Argument `max_cols` can only be passed in DataFrame.info, not Series.info")
    lines = ["<class 'pandas.Series'>", series._index._summary()]
    if verbose or verbose is None:
        cells = [_count_cell(series._column)] * bool(show_counts)
        lines += [
            f"Series name: {series._name}",
            *_grid(["Non-Null Count"] * len(cells) + ["Dtype"], [[*cells, str(series.dtype)]]),
        ]
    _finish(series, lines, buffer, memory_usage)
