"""Makes frames from a source of rows: finds the header, the columns to use, the index and the dates."""

from _pandas_build import infer_column
from _pandas_cell_types import option_for
from _pandas_errors import EmptyDataError, ParserError, ParserWarning
from _pandas_frame import new_frame
from _pandas_index import index_of_columns, index_of_labels, range_if_even
from _pandas_row_sources import ALL_ROWS
from _pandas_support import is_bool, is_integer, is_list_like, pd, unsupported, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _distinct_labels(labels: list[Any], unnamed: set[int]) -> list[Any]:
    """Numbers the repeats of a label, as "a", "a.1". The labels that were given keep theirs first."""
    labels, written = list(labels), set(labels)
    counts: dict[Any, int] = {}
    for position in sorted(range(len(labels)), key=unnamed.__contains__):
        label = original = labels[position]
        count = counts.get(label, 0)
        while count:
            counts[original] = count + 1
            label = (
                (*original[:-1], f"{original[-1]}.{count}") if isinstance(original, tuple) else f"{original}.{count}"
            )
            count = count + 1 if label in written else counts.get(label, 0)
        labels[position], counts[label] = label, 1
    return labels


def _header_rows(header: Any) -> list[int]:
    if header is None:
        return []
    if is_bool(header):
        raise TypeError(
            "Passing a bool to header is invalid. Use header=None for no header or header=int or list-like of ints "
            "to specify the row(s) making up the column names"
        )
    rows = list(header) if is_list_like(header, allow_sets=False) else [header]
    if not all(is_integer(row) for row in rows):
        raise ValueError("header must be integer or list of integers")
    if min(rows) < 0:
        raise ValueError("Passing negative integer to header is invalid. For no header, use header=None instead")
    return rows


def _checked_selection(usecols: Any) -> Any:
    if usecols is None or callable(usecols):
        return usecols
    wanted = list(usecols) if is_list_like(usecols) else [None]
    if not (all(isinstance(label, str) for label in wanted) or all(is_integer(label) for label in wanted)):
        raise ValueError("'usecols' must either be list-like of all strings, all unicode, all integers or a callable.")
    return list(dict.fromkeys(wanted))


class TextFileReader:
    """Reads a table all at once, or in chunks.

    `_fields` has, for each column that is read, its field's position and its label. `_index_places` says which of
    those make the index.
    """

    __module__ = "pandas.io.parsers.readers"

    def __init__(
        self,
        source: Any,
        types: Any,
        header: Any = 0,
        names: Any = None,
        index_col: Any = None,
        usecols: Any = None,
        parse_dates: Any = None,
        date_format: Any = None,
        dayfirst: bool = False,
        nrows: int | None = None,
        chunksize: int | None = None,
    ) -> None:
        for name, count, least in (("nrows", nrows, 0), ("chunksize", chunksize, 1)):
            if (
                count is not None
                and not (isinstance(count, float) or is_integer(count))
                or (count or least) % 1
                or (count is not None and count < least)
            ):
                raise ValueError(f"'{name}' must be an integer >={least}")
        if index_col is True:
            raise ValueError("The value of index_col couldn't be 'True'")
        if names is not None:
            if not is_list_like(names, allow_sets=False):
                raise ValueError("Names should be an ordered collection.")
            names = list(names)
            if len(set(names)) < len(names):
                raise ValueError("Duplicate names are not allowed.")
        self._source, self._types, self._date_format, self._dayfirst = source, types, date_format, dayfirst
        self.nrows, self.chunksize, self._done = nrows, chunksize, 0
        self._is_started = False
        self._level_names: list[Any] = [None]
        self._index_names: list[Any] | None = None
        wanted = (
            []
            if index_col is None or index_col is False
            else list(index_col)
            if is_list_like(index_col)
            else [index_col]
        )
        labels = self._read_header(_header_rows(header), wanted)
        if source.is_python_engine and index_col is None and labels and names is None:
            self._read_index_names(len(labels))
        may_lead = index_col is not False and (nrows != 0 or source.is_python_engine)
        leading = self._choose_fields(labels, names, _checked_selection(usecols), may_lead)
        self._index_places = list(range(leading)) if leading and not wanted else [self._place(each) for each in wanted]
        if leading and not all(map(is_integer, wanted)):
            raise KeyError(wanted[0])
        if leading and wanted and len(wanted) != leading:
            raise ParserError(
                f"Could not construct index. Requested to use {len(wanted)} number of columns, but {leading} left to "
                "parse."
            )
        self._leading = leading
        self._date_places = self._find_dates(parse_dates)

    def _peek(self) -> Any:
        return next(iter(self._source.upcoming(1)), None)

    def _read_header(self, numbers: list[int], index_col: list[Any]) -> list[Any] | None:
        self._unnamed: set[int] = set()
        if not numbers:
            return None
        rows = self._source.take(max(numbers) + 1)
        if not rows:
            return None
        if len(rows) <= max(numbers):
            shown = numbers[0] if len(numbers) == 1 else f"[{','.join(map(str, numbers))}], len of {len(numbers)},"
            raise ParserError(f"Passed header={shown} but only {len(rows)} lines in file")
        rows = [rows[number] for number in numbers]
        if len(rows) == 1:
            self._unnamed = {position for position, cell in enumerate(rows[0]) if cell == ""}
            labels = [f"Unnamed: {position}" if cell == "" else cell for position, cell in enumerate(rows[0])]
            distinct = _distinct_labels(labels, self._unnamed)
            if distinct != labels:
                for original, label in zip(labels, distinct, strict=True):
                    self._types.share_dtype(original, label)
            return distinct
        if any(len(row) != len(rows[0]) for row in rows):
            raise ParserError("Header rows must have an equal number of columns.")
        if not all(is_integer(position) for position in index_col):
            raise ValueError(
                "index_col must only contain integers of column positions when specifying a multi-index header"
            )
        self._level_names = [(row[index_col[0]] or None) if index_col else None for row in rows]
        self._index_names = [None] * len(index_col)
        following = self._peek()
        if index_col and following and all(cell == "" for at, cell in enumerate(following) if at not in index_col):
            self._index_names = [following[position] or None for position in index_col]
            self._source.take(1)
        columns = enumerate(zip(*rows, strict=True))
        labels = [
            tuple(f"Unnamed: {at}_level_{level}" if cell == "" else cell for level, cell in enumerate(cells))
            for at, cells in columns
        ]
        return _distinct_labels(labels, set())

    def _read_index_names(self, count: int) -> None:
        """A printed frame has the names of its index on a line of their own, below the `count` labels."""
        rows = self._source.upcoming(2)
        if len(rows) == 2 and rows[0] and len(rows[1]) == len(rows[0]) + count:
            self._index_names = self._source.take(1)[0]

    def _choose_fields(self, header: Any, names: Any, usecols: Any, may_lead: bool) -> int:
        """Gives the number of leading fields that have no label, and so make the index."""
        first = self._peek()
        if header is None and names is None and first is None:
            raise EmptyDataError("No columns to parse from file")
        width = max(len(header or ()), len(first or ()))
        labels = names if names is not None else list(range(width)) if header is None else header
        if names is not None:
            self._unnamed, self._level_names = set(), [None]
            if header is not None and first is not None and len(names) > width and usecols is None:
                raise ParserError(f"Too many columns specified: expected {len(names)} and found {width}")
        is_listed = isinstance(usecols, list)
        are_all_used = is_listed and len(usecols) == len(labels)
        if is_listed and names is not None and not are_all_used and len(names) < width and may_lead:
            raise ValueError("Number of passed names did not match number of header fields in the file")
        leading = max(width - len(labels), 0) if may_lead and not are_all_used and first is not None else 0
        if not may_lead and self.nrows != 0 and usecols is None and first is not None and any(first[len(labels) :]):
            warn(
                "Length of header or names does not match length of data. "
                "This leads to a loss of data with index_col=False.",
                ParserWarning,
            )
        self._width = max(width, len(labels)) if usecols is None else ALL_ROWS
        if leading and is_listed and any(map(is_integer, usecols)):
            raise unsupported("usecols by position, where rows are longer than the header and index_col is not False,")
        used = list(enumerate(labels))
        if callable(usecols):
            used = [(position, label) for position, label in used if usecols(label)]
        elif is_listed and are_all_used and names is not None and usecols and is_integer(usecols[0]):
            used = list(zip(sorted(usecols), names, strict=True))
        elif is_listed:
            key = int(bool(usecols) and isinstance(usecols[0], str))
            known = {pair[key] for pair in used}
            absent = [each for each in usecols if each not in known]
            if absent:
                raise ValueError(f"Usecols do not match columns, columns expected but not found: {absent}")
            used = [pair for pair in used if pair[key] in usecols]
        self._fields: list[tuple[int, Any]] = [(position, None) for position in range(leading)]
        self._fields += [(position + leading, label) for position, label in used]
        return leading

    def _place(self, column: Any) -> int:
        if is_integer(column):
            return range(len(self._fields))[int(column)]
        labels = [label for _, label in self._fields]
        if column not in labels:
            raise ValueError(f"Index {column} invalid")
        return labels.index(column)

    def _find_dates(self, parse_dates: Any) -> set[int]:
        if parse_dates is None or is_bool(parse_dates):
            return set(self._index_places if parse_dates else ())
        if not isinstance(parse_dates, list):
            raise TypeError("Only booleans and lists are accepted for the 'parse_dates' parameter")
        if any(isinstance(column, list) for column in parse_dates):
            raise TypeError(
                "list indices must be integers or slices, not list: parse_dates no longer joins columns, so call "
                "pd.to_datetime on them after reading"
            )
        labels = [label for _, label in self._fields]
        absent = sorted(column for column in parse_dates if isinstance(column, str) and column not in labels)
        if absent:
            raise ValueError(f"Missing column provided to 'parse_dates': '{', '.join(absent)}'")
        labelled = range(self._leading, len(labels))
        return {labels.index(column) if column in labels else labelled[column] for column in parse_dates}

    def _dates(self, column: Any, label: Any, position: int) -> Any:
        """The column as times, or as text if some of it is not."""
        from _pandas_to_datetime import DateReader

        format = self._date_format
        column = column if column.kind == "T" else column.astype("str").without_unused()
        try:
            reader = DateReader(
                option_for(format, label, position) if isinstance(format, dict) else format, dayfirst=self._dayfirst
            )
            return reader.read_texts(column)
        except ValueError, TypeError:
            return column

    def _inference_chunk(self) -> int | None:
        """How many rows pandas' own reader takes at a time."""
        if not self._source.infers_in_chunks:
            return None
        return 1 << (2**20 // max(len(self._fields), 1) - 1).bit_length() - 1

    def _types_for(self, place: int) -> Any:
        """A dtype that is given for all columns leaves out the index, if it is object or the engine is Python."""
        types, (field, label) = self._types, self._fields[place]
        if place not in self._index_places:
            return types
        is_spared = self._source.is_python_engine or (not self._leading and types.wants_objects(label, field))
        return types.without_common_dtype() if is_spared else types

    def _finished(self, column: Any, place: int) -> Any:
        types, (field, label) = self._types_for(place), self._fields[place]

        def typed() -> Any:
            return types.finish(column, label, field, self._source.is_python_engine, self._inference_chunk())

        if place not in self._date_places or not len(column):
            return typed()
        times = self._dates(typed() if option_for(types.converters, label, field) else column, label, field)
        if place in self._index_places:
            # What is not dates stays text in a column, but may be numbers in the index.
            return times if times.kind == "M" else typed()
        return times.astype(object) if types.wants_objects(label, field) else times

    def read(self, nrows: int | None = None) -> Any:
        count = ALL_ROWS if nrows is None else int(nrows)
        if self.nrows is not None:
            count = min(count, int(self.nrows) - self._done)
        fields = self._fields
        plans = [
            self._types_for(place).plan(field, label, place in self._date_places)
            for place, (field, label) in enumerate(fields)
        ]
        columns, length = self._source.columns(plans, count, self._width)
        if self._is_started and not length:
            raise StopIteration
        for place in range(len(fields)):
            columns[place] = self._finished(columns[place], place)
        kept = [place for place in range(len(fields)) if place not in self._index_places]
        labels = (
            [label for _, label in fields[self._leading :]] if self._leading else [fields[place][1] for place in kept]
        )
        heading = index_of_labels(labels, self._level_names)
        frame = new_frame([columns[place] for place in kept], heading, self._index(columns, length * bool(fields)))
        self._is_started, self._done = True, self._done + length
        return frame

    def _index(self, columns: list[Any], length: int) -> Any:
        places = self._index_places
        if not places:
            return pd.RangeIndex(self._done, self._done + length)
        names = self._index_names or [
            None if self._leading or self._fields[place][0] in self._unnamed else self._fields[place][1]
            for place in places
        ]
        first = columns[places[0]]
        if len(places) == 1 and first.kind == "i" and first.dtype == "int64" and length > 1:
            return range_if_even(first.data, names[0])
        return index_of_columns([self._level(columns[place], place) for place in places], names)

    def _level(self, column: Any, place: int) -> Any:
        """Objects in the index are inferred again, unless a dtype was given for that very column."""
        field, label = self._fields[place]
        if column.kind != "O" or (isinstance(self._types.dtype, dict) and self._types.wants_objects(label, field)):
            return column
        cells = column.tolist()
        has_gaps_in_flags = set(map(type, cells)) == {bool, float} and not self._source.is_python_engine
        return column.astype("float64") if has_gaps_in_flags else infer_column(cells)

    def get_chunk(self, size: int | None = None) -> Any:
        return self.read(self.chunksize if size is None else size)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.get_chunk()

    def close(self) -> None:
        """The file was closed once it had been read."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()
