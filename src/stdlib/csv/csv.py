"""CSV. Readers, writers and the registry of dialects are native; the sniffer loads on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _csv import Error, field_size_limit, get_dialect, list_dialects, register_dialect, unregister_dialect
    from collections.abc import Iterable
    from typing import Any, Self

    def reader(lines: Iterable[str], /, *dialect: Any, **options: Any) -> Any: ...
    def writer(stream: Any, /, *dialect: Any, **options: Any) -> Any: ...
    def _check_dialect(dialect: object, /) -> None: ...
    def _next_record(reader: object, names: object, /) -> Any: ...


__all__ = [  # noqa: F822
    "QUOTE_MINIMAL", "QUOTE_ALL", "QUOTE_NONNUMERIC", "QUOTE_NONE", "QUOTE_STRINGS", "QUOTE_NOTNULL", "Error",
    "Dialect", "excel", "excel_tab", "field_size_limit", "reader", "writer", "register_dialect", "get_dialect",
    "list_dialects", "Sniffer", "unregister_dialect", "DictReader", "DictWriter", "unix_dialect", "StringIO",
]  # fmt: skip

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)


class Dialect:
    """A format, described by the attributes of a subclass. Making an instance checks them."""

    delimiter: Any = None
    quotechar: Any = None
    escapechar: Any = None
    doublequote: Any = None
    skipinitialspace: Any = None
    lineterminator: Any = None
    quoting: Any = None

    def __init__(self) -> None:
        try:
            _check_dialect(self)
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    """Commas, with quotes where they are needed."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    """Tabs, with quotes where they are needed."""

    delimiter = "\t"


class unix_dialect(Dialect):
    """Commas and line feeds, with every field in quotes."""

    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL


def _reusable(names: Any) -> Any:
    return list(names) if names is not None and iter(names) is names else names


def _subscripted(cls: type, item: Any) -> Any:
    from types import GenericAlias

    return GenericAlias(cls, item)


class DictReader:
    """Reads each row as a dict. Unless field names are given, the first row has them."""

    __class_getitem__: Any = classmethod(_subscripted)

    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self._names = _reusable(fieldnames)
        self.restkey, self.restval, self.dialect, self.line_num = restkey, restval, dialect, 0
        self.reader = reader(f, dialect, *args, **kwds)

    @property
    def fieldnames(self) -> Any:
        if self._names is None:
            self._names = next(self.reader, None)
        self.line_num = self.reader.line_num
        return self._names

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._names = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        # Only a subclass can give the property another value once the names are known.
        names = self._names if self.line_num and self._names and type(self) is DictReader else self.fieldnames
        rows = self.reader
        while not (row := _next_record(rows, names)):
            self.line_num = rows.line_num
        self.line_num = rows.line_num
        return row if type(row) is dict else self._irregular_record(names, row)

    def _irregular_record(self, names: Any, row: list[Any]) -> dict[Any, Any]:
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row)), strict=False))
        if surplus := row[len(names) :]:
            record[self.restkey] = surplus
        return record


class DictWriter:
    """Writes each dict as a row, in the order of the field names."""

    __class_getitem__: Any = classmethod(_subscripted)

    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Any) -> Any:
        return self.writer.writerow(self._fields(rowdict))

    def writerows(self, rowdicts: Iterable[Any]) -> Any:
        return self.writer.writerows(self._fields(record) for record in rowdicts)

    def _fields(self, record: Any) -> list[Any]:
        if type(record) is dict and list(record) == self.fieldnames:
            return list(record.values())
        if self.extrasaction == "raise" and (unknown := record.keys() - self.fieldnames):
            listed = ", ".join([repr(key) for key in record.keys() if key in unknown])
            raise ValueError(f"dict contains fields not in fieldnames: {listed}")
        missing = self.restval
        return [record.get(name, missing) for name in self.fieldnames]


def __getattr__(name: str) -> Any:
    if name == "Sniffer":
        from _csv_sniffer import Sniffer

        return Sniffer
    if name == "StringIO":
        from io import StringIO

        return StringIO
    raise AttributeError(f"module 'csv' has no attribute {name!r}")


def _saved_state() -> Any:
    return {name: get_dialect(name) for name in list_dialects()}, field_size_limit()


def _restore_state(state: Any) -> None:
    dialects, limit = state
    for name in list_dialects():
        unregister_dialect(name)
    for name, dialect in dialects.items():
        register_dialect(name, dialect)
    field_size_limit(limit)
