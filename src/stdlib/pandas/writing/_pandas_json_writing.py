"""`to_json`."""

import json
import operator
from datetime import date, time, timedelta

from _pandas_files import check_local, write_text
from _pandas_kernels import join_rows
from _pandas_support import is_bool, is_float, is_integer, is_missing, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INTERVAL_FIELDS = "closed closed_left closed_right is_empty left length mid open_left open_right right".split()
_TIMESPECS = {"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds"}
_FIELD_TYPES = {"i": "integer", "u": "integer", "f": "number", "b": "boolean", "M": "datetime", "m": "duration"}
_FIELD_TYPES |= {"T": "string", "O": "string", "P": "datetime"}


def _float_text(number: float, precision: int) -> str:
    size = abs(number)
    if size != size or size == float("inf"):
        return "null"
    if size > 1e16 - 1 or 0 < size < 1e-15:
        return f"{number:.{precision}g}"
    whole = int(size)
    scaled = (size - whole) * 10.0**precision
    fraction = int(scaled)
    rest = scaled - fraction
    fraction += rest > 0.5 or (rest == 0.5 and (fraction == 0 or fraction % 2 == 1))
    if fraction >= 10**precision:
        whole, fraction = whole + 1, 0
    digits = "." + (f"{fraction:0{precision}}".rstrip("0") or "0") if precision else ""
    return f"{'-' if number < 0 else ''}{whole}{digits}"


def _duration_text(duration: Any) -> str:
    """Its fraction of a second has three, six or nine digits."""
    text: str = duration.isoformat()
    digits = len(text.partition(".")[2][:-1])
    return text[:-1] + "0" * (-digits % 3) + "S"


class _Encoder:
    """Each method gives JSON text. `depth` is how far that is indented."""

    def __init__(self, is_iso: bool, unit: str, precision: int, force_ascii: bool, handler: Any, indent: int) -> None:
        self.is_iso, self.unit, self.precision = is_iso, unit, precision
        self.force_ascii, self.handler, self.indent = force_ascii, handler, indent

    def string(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=self.force_ascii).replace("/", "\\/")

    def joined(self, items: Any, brackets: str, depth: int) -> str:
        if not self.indent:
            return brackets[0] + ",".join(items) + brackets[1]
        inner = " " * (self.indent * (depth + 1))
        return (
            f"{brackets[0]}\n{',\n'.join(inner + item for item in items)}\n{' ' * (self.indent * depth)}{brackets[1]}"
        )

    def paired(self, keys: list[str], items: Any, depth: int) -> str:
        """Each key has its colon."""
        return self.joined(map(operator.add, keys, items, strict=True), "{}", depth)

    def _time(self, value: Any) -> Any:
        """A time or a duration, as a string or a number."""
        if isinstance(value, (timedelta, np.timedelta64)):
            duration = pd.Timedelta(value)
            return _duration_text(duration) if self.is_iso else duration.as_unit(self.unit)._value
        stamp = pd.Timestamp(value)
        if not self.is_iso:
            return stamp.as_unit(self.unit)._value
        if stamp.tzinfo is None:
            return stamp.isoformat(timespec=_TIMESPECS[self.unit])
        return stamp.tz_convert(None).isoformat(timespec=_TIMESPECS[self.unit]) + "Z"

    def keys(self, labels: Any) -> list[str]:
        texts = []
        for label in labels:
            if isinstance(label, (date, timedelta)):
                label = "null" if is_missing(label) else self._time(label)
            texts.append(self.string(str(label)) + ":")
        return texts

    def value(self, value: Any, depth: int) -> str:
        if isinstance(value, str):
            return self.string(value)
        if is_missing(value):
            return "null"
        if is_bool(value):
            return "true" if value else "false"
        if isinstance(value, (date, timedelta, np.datetime64, np.timedelta64)):
            return self.value(self._time(value), depth)
        if is_integer(value) or is_float(value):
            return str(int(value)) if is_integer(value) else _float_text(float(value), self.precision)
        if isinstance(value, dict):
            keys = [self.string(str(key)) + ":" for key in value]
            return self.paired(keys, [self.value(item, depth + 1) for item in value.values()], depth)
        if isinstance(value, (list, tuple, set, frozenset, np.ndarray)):
            return self.joined([self.value(item, depth + 1) for item in value], "[]", depth)
        if isinstance(value, (bytes, time)) or type(value).__name__ == "Decimal":
            return self.string(
                value.decode() if isinstance(value, bytes) else format(value, "" if isinstance(value, time) else "f")
            )
        if type(value).__name__ == "Interval" and self.handler is None:
            return self.value({name: getattr(value, name) for name in _INTERVAL_FIELDS}, depth)
        if self.handler is not None:
            return self.value(self.handler(value), depth)
        raise ValueError(
            "Unable to serialize object to JSON: encountered an unsupported object type; convert the column to a "
            "supported type (e.g. str) before calling to_json."
        )

    def _coded(self, column: Any, depth: int) -> tuple[Any, list[str] | None]:
        """The column as `join_rows` takes it: numbers and None, or codes and their texts."""
        if column.kind == "i":
            return column.data, None
        if column.kind == "O":
            return np.arange(len(column)), [self.value(value, depth) for value in column.tolist()]
        if column.kind == "f":
            sizes = abs(floats := column.floats())
            if not ((sizes >= 1e16) | ((sizes > 0) & (sizes < 1e-15))).any():
                return floats, None
        codes, uniques = column.factorize()
        if column.kind == "T" and len(uniques):
            # No string's JSON has a line break, so one call can encode them all.
            lines = json.dumps(uniques.tolist(), ensure_ascii=self.force_ascii, separators=("\n", ":"))
            return codes, lines[1:-1].replace("/", "\\/").split("\n")
        if column.kind in "Mm" and not self.is_iso:
            return codes, list(map(str, uniques.as_unit(self.unit).data.tolist()))
        return codes, [self.value(value, depth) for value in uniques.tolist()]

    def _joined_rows(self, leads: list[str], columns: list[Any], end: str, depth: int) -> list[str]:
        led = [(lead, *self._coded(column, depth)) for lead, column in zip(leads, columns, strict=True)]
        # JSON has no NUL but as an escape.
        return join_rows(led, len(columns[0]), end + "\0", ("null", "", self.precision)).split("\0")[:-1]

    def column(self, column: Any, depth: int) -> list[str]:
        return self._joined_rows([""], [column], "", depth)

    def rows(self, frame: Any, has_keys: bool, depth: int) -> list[str]:
        opening, closing = "{}" if has_keys else "[]"
        if not frame._data:
            return [self.joined((), opening + closing, depth)] * len(frame)
        inner, outer = ("\n" + " " * (self.indent * level) if self.indent else "" for level in (depth + 1, depth))
        keys = self.keys(frame._columns) if has_keys else [""] * len(frame._data)
        leads = [("," if number else opening) + inner + key for number, key in enumerate(keys)]
        return self._joined_rows(leads, frame._data, outer + closing, depth + 1)

    def document(self, parts: dict[str, str]) -> str:
        return self.paired(self.keys(parts), parts.values(), 0)


def _field(name: Any, column: Any) -> dict[str, Any]:
    field = {"name": name, "type": _FIELD_TYPES.get(column.dtype.kind if column.kind == "N" else column.kind, "any")}
    if column.kind == "C":
        field |= {"constraints": {"enum": column.dtype.categories.tolist()}, "ordered": column.dtype.ordered}
    elif column.kind == "P":
        field["freq"] = column.freq.freqstr
    elif column.kind == "M" and column.zone is not None:
        field["tz"] = str(column.zone)
    elif column.kind in "TNI":
        field["extDtype"] = column.dtype.name
    return field


def _as_table(table: Any, index: bool, encoder: _Encoder) -> str:
    frame = table if table.ndim == 2 else table.to_frame("values" if table.name is None else table.name)
    if frame.columns.nlevels > 1:
        raise NotImplementedError("orient='table' is not supported for MultiIndex columns")
    schema: dict[str, Any] = {}
    is_keyed, levels = index and frame.index.is_unique, frame.index.nlevels
    frame = frame.reset_index(drop=not index)
    schema["fields"] = [_field(name, column) for name, column in zip(frame.columns, frame._data, strict=True)]
    if is_keyed:
        schema["primaryKey"] = frame.columns[:levels].tolist()
    schema["pandas_version"] = "1.4.0"
    frame = frame._map_columns(lambda column: column.to_timestamps() if column.kind == "P" else column)
    return encoder.document(
        {"schema": encoder.value(schema, 1), "data": encoder.joined(encoder.rows(frame, True, 2), "[]", 1)}
    )


def _encoded(table: Any, orient: str, index: bool, encoder: _Encoder) -> str:
    if orient == "table":
        return _as_table(table, index, encoder)
    is_series, depth = table.ndim == 1, 2 if orient == "split" else 1
    if orient == "columns" and not is_series:
        keys = encoder.keys(table._index)
        items = [encoder.paired(keys, encoder.column(column, 2), 1) for column in table._data]
        return encoder.paired(encoder.keys(table._columns), items, 0)
    items = (
        encoder.column(table._column, depth)
        if is_series
        else encoder.rows(table, orient in ("records", "index"), depth)
    )
    if orient == "records" and not is_series and not table._data:
        items = []
    if orient in ("index", "columns"):
        return encoder.paired(encoder.keys(table._index), items, 0)
    if orient != "split":
        return encoder.joined(items, "[]", 0)
    parts = (
        {"name": encoder.value(table.name, 1)} if is_series else {"columns": encoder.value(table.columns.tolist(), 1)}
    )
    if index:
        parts["index"] = encoder.value(table.index.tolist(), 1)
    return encoder.document(parts | {"data": encoder.joined(items, "[]", 1)})


def to_json(
    table: Any,
    path_or_buf: Any = None,
    *,
    orient: Any = None,
    date_format: Any = None,
    double_precision: int = 10,
    force_ascii: bool = True,
    date_unit: str = "ms",
    default_handler: Any = None,
    lines: bool = False,
    compression: Any = "infer",
    index: Any = None,
    indent: Any = None,
    storage_options: Any = None,
    mode: str = "w",
) -> str | None:
    check_local(storage_options)
    if orient in ("records", "values") and index is True:
        raise ValueError("'index=True' is only valid when 'orient' is 'split', 'table', 'index', or 'columns'.")
    if orient in ("index", "columns") and index is False:
        raise ValueError("'index=False' is only valid when 'orient' is 'split', 'table', 'records', or 'values'.")
    if lines and orient != "records":
        raise ValueError("'lines' keyword only valid when 'orient' is records")
    if mode not in ("w", "a") or (mode == "a" and not lines):
        raise ValueError("mode='a' (append) is only supported when lines is True and orient is 'records'")
    if not 0 <= double_precision <= 15:
        raise ValueError(f"Invalid value '{double_precision}' for option 'double_precision', max is '15'")
    if date_unit not in _TIMESPECS:
        raise ValueError(f"Invalid value '{date_unit}' for option 'date_unit'")
    orient = orient or ("index" if table.ndim == 1 else "columns")
    if orient not in ("columns", "index", "records", "split", "table", "values"):
        raise ValueError(f"Invalid value '{orient}' for option 'orient'")
    if orient in ("index", "columns") and not table.index.is_unique:
        raise ValueError(f"{type(table).__name__} index must be unique for orient='{orient}'{'.' * (table.ndim - 1)}")
    if table.ndim == 2 and orient in ("index", "columns", "records") and not table.columns.is_unique:
        raise ValueError(f"DataFrame columns must be unique for orient='{orient}'.")
    is_iso = date_format == "iso" or orient == "table"
    encoder = _Encoder(is_iso, date_unit, double_precision, force_ascii, default_handler, indent or 0)
    if lines:
        items = encoder.column(table._column, 1) if table.ndim == 1 else encoder.rows(table, True, 1)
        text = "\n".join([f"\n{' ' * indent}{item}" for item in items] + [""] if indent else items) + "\n"
    else:
        text = _encoded(table, orient, index is not False, encoder)
    return write_text(path_or_buf, text, mode, compression=compression)
