"""`read_json` and `json_normalize`."""

import json

from _pandas_build import infer_column
from _pandas_column import Plain, object_array
from _pandas_files import check_local, is_path, read_text
from _pandas_frame import new_frame
from _pandas_index import index_of
from _pandas_support import NO_DEFAULT, is_list_like, is_missing, nan, np, pd, unsupported
from _pandas_to_numeric import wants_nullable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["json_normalize", "read_json"]

_TENTHS = [float(f"1e-{count}") for count in range(16)]
# A column of numbers is taken for dates only if all are later than 1971.
_FIRST_STAMP = 31536000
_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_CONSTANTS = {"NaN": None, "Infinity": float("inf"), "-Infinity": float("-inf")}
_TABLE_TYPES = {"integer": "int64", "number": "float64", "boolean": "bool", "duration": "m8[ns]"}


def _quick_float(text: str) -> float:
    """A number as pandas reads it unless `precise_float` is set, which may be off in the last digit."""
    digits, _, exponent = text.lower().partition("e")
    whole, _, fraction = digits.lstrip("-").partition(".")
    fraction = fraction[:15]
    size = float(whole) + float(fraction or 0) * _TENTHS[len(fraction)]
    if exponent:
        size *= float(f"1e{exponent}")
    return -size if text[0] == "-" else size


def _loads(text: str, precise_float: bool) -> Any:
    try:
        parse_float = None if precise_float else _quick_float
        return json.loads(text, parse_float=parse_float, parse_constant=_CONSTANTS.get, strict=False)
    except json.JSONDecodeError as error:
        problem = {"Extra data": "Trailing data", "Expecting value": "Expected object or value"}.get(
            error.msg, error.msg
        )
        raise ValueError(f"{problem} at position {error.pos}" if text.strip() else problem) from None


def _is_date_label(label: Any) -> bool:
    name = label.lower() if isinstance(label, str) else ""
    return name.endswith(("_at", "_time")) or name.startswith("timestamp") or name in ("modified", "date", "datetime")


def _attempt(column: Any, dtype: str) -> Any:
    try:
        with np.errstate(all="ignore"):
            return column.astype(dtype)
    except TypeError, ValueError, OverflowError:
        return None


def _as_dates(column: Any, date_unit: str | None) -> Any:
    """The column as times, or None."""
    from _pandas_to_datetime import DateReader

    if not len(column) or column.kind == "b":
        return None
    numbers = column if column.kind in "iuf" else _attempt(column, "int64")
    if numbers is None:
        readers = [DateReader(format) for format in (None, "ISO8601", "mixed")]
    else:
        present = numbers.dropna().data
        if not (present > _FIRST_STAMP * _PER_SECOND[date_unit or "s"]).all():
            return None
        units = (
            [date_unit]
            if date_unit
            else [unit for unit in _PER_SECOND if (present < 9223372036 * _PER_SECOND[unit]).all()]
        )
        column, readers = numbers, [DateReader(unit=unit) for unit in units]
    for reader in readers:
        reader.warns = False
        try:
            times = reader.read(column)
            # Words such as "Jan" are read as dates of the year 1, which this refuses.
            times.as_unit("ns")
            return times
        except ValueError, TypeError, OverflowError:
            continue
    return None


def _as_numbers(column: Any) -> Any:
    floats = _attempt(column, "float64") if column.kind in "TO" else column
    if floats is None or floats.kind != "f":
        return column
    ints = _attempt(column, "int64") if len(column) else None
    return ints if ints is not None and (ints.data == floats.data).all() else floats


class _Converter:
    def __init__(self, dtype: Any, convert_dates: Any, keep_default_dates: bool, date_unit: Any) -> None:
        self.dtype, self.convert_dates = dtype, convert_dates
        self.keep_default_dates, self.date_unit = keep_default_dates, date_unit

    def axis(self, index: Any) -> Any:
        if isinstance(index, pd.RangeIndex):
            return index
        column = _as_dates(index._column, self.date_unit) or _as_numbers(index._column)
        return index_of(column, index.name)

    def wants_dates(self, label: Any) -> bool:
        is_named = is_list_like(self.convert_dates) and label in self.convert_dates
        return is_named or (bool(self.convert_dates) and self.keep_default_dates and _is_date_label(label))

    def column(self, column: Any, label: Any, may_be_dates: bool) -> Any:
        dtype = (
            self.dtype.get(label)
            if isinstance(self.dtype, dict)
            else None
            if isinstance(self.dtype, bool)
            else self.dtype
        )
        dates = _as_dates(column, self.date_unit) if may_be_dates else None
        if dtype is not None:
            return _attempt(dates or column, dtype) or column
        if dates or self.dtype is not False:
            return dates or _as_numbers(column)
        return column.put(column.isna(), nan) if column.kind == "O" else column


def _from_table(document: Any) -> Any:
    fields = document["schema"]["fields"]
    frame = pd.DataFrame(document["data"], columns=[field["name"] for field in fields])
    for field in fields:
        values = frame[field["name"]]
        if field["type"] == "datetime":
            values = pd.to_datetime(values, utc="tz" in field).dt.as_unit("ns")
            values = values.dt.tz_convert(field["tz"]) if "tz" in field else values
            values = values.dt.to_period() if "freq" in field else values
        elif "constraints" in field and "ordered" in field:
            values = values.astype(pd.CategoricalDtype(field["constraints"]["enum"], field["ordered"]))
        elif dtype := field.get("extDtype") or _TABLE_TYPES.get(field["type"]):
            values = values.astype(dtype)
        frame[field["name"]] = values
    if "primaryKey" in document["schema"]:
        frame = frame.set_index(document["schema"]["primaryKey"])
        is_default: Any = (
            (lambda name: name == "index") if frame.index.nlevels == 1 else (lambda name: name.startswith("level_"))
        )
        frame.index.names = [None if is_default(name) else name for name in frame.index.names]
    return frame


def _table_of(document: Any, orient: Any, typ: str) -> Any:
    kind = pd.DataFrame if typ == "frame" else pd.Series
    if orient == "split":
        unexpected = document.keys() - {"index", "data", "columns" if typ == "frame" else "name"}
        if unexpected:
            raise ValueError(f"JSON data had unexpected key(s): {', '.join(unexpected)}")
        if any(isinstance(label, list) for label in document.get("index", ())):
            raise unsupported("reading a MultiIndex with orient='split'")
        if any(isinstance(label, list) for label in document.get("columns", ())):
            document["columns"] = pd.Index(list(map(tuple, document["columns"])), tupleize_cols=False)
        return kind(**document)
    return pd.DataFrame.from_dict(document, orient="index") if orient == "index" and typ == "frame" else kind(document)


class JsonReader:
    """Reads a table from JSON all at once, or a chunk of lines at a time."""

    def __init__(self, texts: list[str], settings: dict[str, Any]) -> None:
        self._texts, self._settings, self._done = texts, settings, 0

    def _parse(self, texts: list[str]) -> Any:
        settings = self._settings
        document = _loads(f"[{','.join(texts)}]" if settings["lines"] else texts[0], settings["precise_float"])
        if settings["orient"] == "table":
            return _from_table(document)
        table, converter = _table_of(document, settings["orient"], settings["typ"]), _Converter(*settings["conversion"])
        index = converter.axis(table._index) if settings["convert_axes"] else table._index
        if table.ndim == 1:
            table = table._like(converter.column(table._column, "data", bool(converter.convert_dates))).set_axis(index)
        else:
            labels = converter.axis(table._columns) if settings["convert_axes"] else table._columns
            pairs = zip(table._data, labels, strict=True)
            table = new_frame(
                [converter.column(column, label, converter.wants_dates(label)) for column, label in pairs],
                labels,
                index,
            )
        return table.convert_dtypes() if settings["is_nullable"] else table

    def read(self) -> Any:
        return self._parse(self._texts[self._done :])

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        start = self._done
        self._done = min(start + self._settings["chunksize"], len(self._texts))
        if start == self._done:
            raise StopIteration
        return self._parse(self._texts[start : self._done]).set_axis(range(start, self._done))

    def close(self) -> None:
        """The file was closed once it had been read."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()


def read_json(
    path_or_buf: Any,
    *,
    orient: Any = None,
    typ: str = "frame",
    dtype: Any = None,
    convert_axes: Any = None,
    convert_dates: Any = True,
    keep_default_dates: bool = True,
    precise_float: bool = False,
    date_unit: Any = None,
    encoding: Any = None,
    encoding_errors: Any = "strict",
    lines: bool = False,
    chunksize: Any = None,
    compression: Any = "infer",
    nrows: Any = None,
    storage_options: Any = None,
    dtype_backend: Any = NO_DEFAULT,
    engine: str = "ujson",
) -> Any:
    if engine != "ujson":
        raise unsupported(f"engine={engine!r}")
    if typ not in ("frame", "series"):
        raise ValueError(f"typ={typ!r} must be 'frame' or 'series'.")
    if orient == "table" and (dtype or convert_axes):
        raise ValueError(f"cannot pass both {'dtype' if dtype else 'convert_axes'} and orient='table'")
    if not lines and (chunksize is not None or nrows is not None):
        raise ValueError(f"{'nrows' if chunksize is None else 'chunksize'} can only be passed if lines=True")
    if date_unit is not None and date_unit not in _PER_SECOND:
        raise ValueError("date_unit must be one of ('s', 'ms', 'us', 'ns')")
    check_local(storage_options)
    if is_path(path_or_buf) and str(path_or_buf).lstrip()[:1] in ("{", "["):
        raise FileNotFoundError(2, "No such file or directory (for JSON text, pass io.StringIO(text))", path_or_buf)
    text = read_text(path_or_buf, encoding, encoding_errors, compression)
    settings = {"orient": orient, "typ": typ, "lines": lines, "chunksize": chunksize, "precise_float": precise_float}
    settings["conversion"] = (True if dtype is None else dtype, convert_dates, keep_default_dates, date_unit)
    settings |= {"convert_axes": convert_axes is not False, "is_nullable": wants_nullable(dtype_backend)}
    reader = JsonReader([line for line in text.split("\n") if line.strip()][:nrows] if lines else [text], settings)
    return reader if chunksize else reader.read()


def _flatten(record: dict[Any, Any], prefix: str, sep: str, depth: Any, flat: dict[Any, Any]) -> dict[Any, Any]:
    """Adds a record's values to `flat`. At the top the plain ones come first. `depth` limits how far to go."""
    items = list(record.items())
    if not prefix:
        items.sort(key=lambda item: isinstance(item[1], dict) and depth != 0)
    for key, value in items:
        if isinstance(value, dict) and depth != 0:
            _flatten(value, f"{prefix}{key}{sep}", sep, None if depth is None else depth - 1, flat)
        else:
            flat[f"{prefix}{key}" if prefix else key] = value
    return flat


def _follow(record: Any, path: Any) -> Any:
    for key in path if isinstance(path, list) else [path]:
        if record is None:
            raise KeyError(key)
        record = record[key]
    return record


class _Normalizer:
    """Gathers the records at the end of a path, and for each the values of `meta` on the way there."""

    def __init__(self, meta: list[list[Any]], errors: str) -> None:
        self.meta, self.errors = meta, errors
        self.records: list[Any] = []
        self.values: list[list[Any]] = [[] for _ in meta]

    def _value(self, record: Any, path: Any) -> Any:
        try:
            return _follow(record, path)
        except KeyError as error:
            if self.errors == "ignore":
                return nan
            raise KeyError(
                f"Key {error} not found. To replace missing values of {error} with np.nan, pass in errors='ignore'"
            ) from None

    def _records(self, parent: Any, key: Any) -> list[Any]:
        try:
            found = _follow(parent, key)
        except KeyError as error:
            raise KeyError(
                f"Key {error} not found. If specifying a record_path, all elements of data should have the path."
            ) from None
        if not isinstance(found, list) and not is_missing(found):
            raise TypeError(f"Path must contain list or null, but got {type(found).__name__} at {key!r}")
        return found if isinstance(found, list) else []

    def gather(self, parents: Any, path: list[Any], seen: dict[int, Any], level: int = 0) -> None:
        for parent in [parents] if isinstance(parents, dict) else parents:
            if len(path) > 1:
                here = {
                    at: self._value(parent, keys[-1]) for at, keys in enumerate(self.meta) if len(keys) == level + 1
                }
                self.gather(parent[path[0]], path[1:], seen | here, level + 1)
                continue
            records = self._records(parent, path[0])
            self.records += records
            for at, keys in enumerate(self.meta):
                self.values[at] += [seen[at] if len(keys) <= level else self._value(parent, keys[level:])] * len(
                    records
                )


def json_normalize(
    data: Any,
    record_path: Any = None,
    meta: Any = None,
    meta_prefix: Any = None,
    record_prefix: Any = None,
    errors: str = "raise",
    sep: str = ".",
    max_level: Any = None,
) -> Any:
    index = data.index if isinstance(data, pd.Series) else None
    if not is_list_like(data):
        raise NotImplementedError("json_normalize takes a dict or a list of dicts; parse JSON text with json.loads")
    records = [data] if isinstance(data, dict) else list(data)
    for record in records:
        if not isinstance(record, dict) and not is_missing(record):
            raise TypeError(f"All items in data must be of type dict or NA-like, found {type(record).__name__}")
    records = [record if isinstance(record, dict) else {} for record in records]
    if not records:
        return pd.DataFrame()
    paths = [
        path if isinstance(path, list) else [path]
        for path in (meta if isinstance(meta, list) else [] if meta is None else [meta])
    ]
    normalizer = _Normalizer([] if record_path is None else paths, errors)
    if record_path is not None:
        counts = []
        for record in records:
            before = len(normalizer.records)
            normalizer.gather(record, record_path if isinstance(record_path, list) else [record_path], {})
            counts.append(len(normalizer.records) - before)
        records, index = normalizer.records, None if index is None else index.repeat(counts)
    flat = [_flatten(record, "", sep, max_level, {}) if isinstance(record, dict) else record for record in records]
    frame = pd.DataFrame(flat, index=index)
    frame = frame if record_prefix is None else frame.add_prefix(record_prefix)
    for path, values in zip(normalizer.meta, normalizer.values, strict=True):
        label = (meta_prefix or "") + sep.join(path)
        if label in frame:
            raise ValueError(f"Conflicting metadata name {label}, need distinguishing prefix ")
        inferred = infer_column(values)
        frame[label] = pd.Series(inferred if inferred.kind == "T" else Plain(object_array(values)), frame.index)
    return frame
