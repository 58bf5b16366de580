"""Gives the raw columns of a file their dtypes."""

from _pandas_build import concat_columns, infer_column
from _pandas_column import Plain, object_array
from _pandas_dtypes import column_kind, masked_dtype, pandas_dtype
from _pandas_errors import DtypeWarning
from _pandas_support import is_bool, is_list_like, is_missing, is_number, nan, np, warn
from _pandas_to_numeric import FLOAT, HUGE, INT, NO_NUMBER, number_marks, numeric_column, parsed_numbers, whole_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING_TEXTS = [
    *("", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN"),
    *("<NA>", "N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null"),
]


def option_for(option: Any, label: Any, position: int) -> Any:
    """What a dict of options has for a column, by its label or its position."""
    if label in option:
        return option[label]
    if position in option or getattr(option, "default_factory", None):
        return option[position]
    return None


class CellTypes:
    """The options of a reader that bear on one column at a time."""

    prefers_floats = False
    # pandas' Python engine takes the thousands marks out of numbers even in a column of text.
    drops_thousands = False

    def __init__(
        self,
        dtype: Any = None,
        converters: Any = None,
        true_values: Any = None,
        false_values: Any = None,
        na_values: Any = None,
        keep_default_na: bool = True,
        na_filter: bool = True,
        decimal: str = ".",
        thousands: Any = None,
        is_nullable: bool = False,
    ) -> None:
        if converters is not None and not isinstance(converters, dict):
            raise TypeError(f"Type converters must be a dict or subclass, input was a {type(converters).__name__}")
        self.dtype, self.converters = dtype, converters or {}
        self.flags = dict.fromkeys(true_values or (), True) | dict.fromkeys(false_values or (), False)
        self.na_values, self.keep_default_na, self.na_filter = na_values, keep_default_na, na_filter
        self.marks, self.is_nullable = number_marks(decimal, thousands), is_nullable

    def _dtype(self, label: Any, position: int) -> Any:
        dtype = option_for(self.dtype, label, position) if isinstance(self.dtype, dict) else self.dtype
        return None if dtype is None else pandas_dtype(dtype)

    def wants_objects(self, label: Any, position: int) -> bool:
        dtype = self._dtype(label, position)
        return dtype is not None and column_kind(dtype) == "O"

    def _is_text(self, dtype: Any) -> bool:
        """Whether a dtype is made from the cells' texts. Categories are not inferred with other marks for numbers."""
        kind = "" if dtype is None else column_kind(dtype)
        if kind == "C":
            return self.marks != number_marks() if dtype.categories is None else dtype.categories._column.kind in "TO"
        return bool(kind) and kind in "TOUSMmP"

    def share_dtype(self, original: Any, repeat: Any) -> None:
        """A label that was numbered because it came again takes the dtype of the first, unless it has its own."""
        if isinstance(self.dtype, dict) and original in self.dtype and repeat not in self.dtype:
            self.dtype = self.dtype.copy()
            self.dtype[repeat] = self.dtype[original]

    def without_common_dtype(self) -> CellTypes:
        if self.dtype is None or isinstance(self.dtype, dict):
            return self
        types = object.__new__(CellTypes)
        vars(types).update(vars(self), dtype=None)
        return types

    def _missing(self, label: Any, position: int) -> tuple[list[str], list[float]]:
        """The texts and the numbers that mean a missing value."""
        if not self.na_filter:
            return [], []
        texts, numbers = MISSING_TEXTS if self.keep_default_na else [], []
        given = option_for(self.na_values, label, position) if isinstance(self.na_values, dict) else self.na_values
        for value in [] if given is None else given if is_list_like(given) else [given]:
            texts = [*texts, str(value)]
            try:
                numbers.append(float(value))
            except TypeError, ValueError:
                continue
            if numbers[-1].is_integer():
                texts += [str(int(numbers[-1])), f"{int(numbers[-1])}.0"]
        return texts, numbers

    def plan(self, field: int, label: Any, is_date: bool) -> tuple[int, bool, list[str]]:
        if option_for(self.converters, label, field):
            return field, True, []
        dtype = self._dtype(label, field)
        is_text = is_date or self._is_text(dtype)
        return field, is_text or getattr(dtype, "categories", None) is not None, self._missing(label, field)[0]

    def _from_text(self, column: Any) -> Any:
        """Numbers or flags, if that is what all of its strings are."""
        table = column.table
        if not table:
            return whole_numbers(np.zeros(len(column), "int64"), column.isna(), True)
        if parsed_numbers([table[0]], self.marks)[0][0] != NO_NUMBER:
            kinds, ints, floats = parsed_numbers(table, self.marks)
            if (kinds == INT).all():
                return whole_numbers(ints.take(column.data), column.isna(), bool(column.isna().any()))
            if (kinds != NO_NUMBER).all():
                if (kinds == FLOAT).any():
                    first_float = (kinds == FLOAT).argmax()
                    return column if (kinds[:first_float] == HUGE).any() else Plain(floats).take_or_missing(column.data)
                return self._huge_numbers(column)
        flags = []
        for text in table:
            flag = self.flags.get(text, {"true": True, "false": False}.get(text.lower()))
            if flag is None:
                return column
            flags.append(flag)
        return Plain(np.array(flags)).take_or_missing(column.data)

    def _huge_numbers(self, column: Any) -> Any:
        numbers = [int("".join(filter("-0123456789".__contains__, text))) for text in column.table]
        fits_unsigned = max(numbers) < 2**64 and min(numbers) >= -(2**63)
        if fits_unsigned and (min(numbers) < 0 or column.isna().any()):
            return column
        return infer_column(numbers).take_or_missing(column.data)

    def _from_cells(self, column: Any) -> Any:
        cells = column.tolist()
        if set(map(type, cells)) <= {int, float} and not self.is_nullable:
            return infer_column(cells)
        if all(isinstance(cell, str) or is_number(cell) for cell in cells):
            texts = list({cell for cell in cells if isinstance(cell, str)})
            kinds, ints, floats = (part.tolist() for part in parsed_numbers(texts, self.marks))
            if NO_NUMBER not in kinds:
                known = {text: ints[at] if kinds[at] == INT else floats[at] for at, text in enumerate(texts)}
                numbers = Plain(object_array([known[cell] if isinstance(cell, str) else cell for cell in cells]))
                return numeric_column(numbers, False, self.is_nullable)
        return infer_column(cells)

    def _in_chunks(self, column: Any, label: Any, position: int, size: int) -> Any:
        """pandas infers a long file's dtypes chunk by chunk, so a column of text may have runs of numbers."""
        chunks = [column.select(slice(start, start + size)) for start in range(0, len(column), size)]
        for number, chunk in enumerate(chunks):
            sample = [column.table[code] for code in chunk.data[:16].tolist() if code >= 0]
            if (parsed_numbers(sample, self.marks)[0] != NO_NUMBER).all() and not chunk.isna().all():
                chunks[number] = self._plain(self._from_text(chunk.without_unused()))
        if all(chunk.kind == "T" for chunk in chunks):
            return column
        advice = "Specify dtype option on import or set low_memory=False."
        warn(f"Columns ({position}: {label}) have mixed types. {advice}", DtypeWarning)
        return concat_columns([Plain(chunk.objects()) for chunk in chunks])

    def _plain(self, column: Any) -> Any:
        return Plain(column.floats()) if column.kind == "N" else column

    def _nullable(self, column: Any) -> Any:
        if column.kind == "O" and all(is_bool(value) or is_missing(value) for value in column.tolist()):
            return column.astype("boolean")
        return column.astype(
            "string" if column.kind == "T" else masked_dtype(column.dtype) if column.kind in "biuf" else column.dtype
        )

    def _converted(self, column: Any, converter: Any, texts: list[str]) -> Any:
        absent = set(texts)
        values = [converter("" if is_missing(cell) else cell) for cell in column.tolist()]
        return infer_column([nan if isinstance(value, str) and value in absent else value for value in values])

    def _into_dtype(self, column: Any, dtype: Any, position: int) -> Any:
        kind = column_kind(dtype)
        if kind == "C" and dtype.categories is None:
            # Missing values have no part in the dtype of the categories.
            codes, uniques = column.factorize()
            return infer_column(uniques.tolist()).astype(dtype).take_or_missing(codes)
        if kind == "N" and dtype.kind != "b" and column.kind == "T":
            column = numeric_column(column)
        if kind == "N" and dtype.kind == "b" and column.kind in "ifN":
            for value in column.dropna().tolist():
                if value not in (0, 1):
                    raise ValueError(f"{value} cannot be cast to bool")
        if kind in "iub" and column.isna().any():
            raise ValueError(f"{'Bool' if kind == 'b' else 'Integer'} column has NA values in column {position}")
        if kind == "b" and (column.kind == "T" or (column.kind != "b" and not np.isin(column.data, (0, 1)).all())):
            raise ValueError(
                f"cannot safely convert passed user dtype of bool for object dtyped data in column {position}"
            )
        with np.errstate(all="ignore"):
            result = (self._plain(column) if kind != "N" else column).astype(dtype)
        if kind in "iu" and column.kind in "iuf" and (result.data != column.data).any():
            raise ValueError(
                f"cannot safely convert passed user dtype of {dtype} for {column.dtype} dtyped data "
                f"in column {position}"
            )
        return result

    def finish(self, column: Any, label: Any, position: int, is_python_engine: bool, chunk_size: int | None) -> Any:
        """`column` is what a source gave for this column's plan."""
        dtype, (texts, numbers) = self._dtype(label, position), self._missing(label, position)
        converter, kind = option_for(self.converters, label, position), dtype is not None and column_kind(dtype)
        if converter:
            column = self._converted(column, converter, texts)
            return column.astype(object) if kind == "O" else column
        if not len(column):
            return Plain(object_array([])).astype(dtype or object)
        if kind in ("M", "m") and column.kind == "T":
            advice = ", pass this column using parse_dates instead" if kind == "M" else ""
            raise TypeError(f"the dtype {dtype} is not supported for parsing{advice}")
        if self._is_text(dtype):
            return column.astype(object if kind in ("U", "S") else dtype)
        column = (
            self._from_text(column)
            if column.kind == "T"
            else self._from_cells(column)
            if column.kind == "O"
            else column
        )
        # Only the Python engine finds missing integers by their values as well as by their texts.
        if numbers and column.kind in ("ifN" if is_python_engine else "f"):
            is_absent = np.isin(column.data, numbers) | column.isna()
            if is_absent.any():
                column = (
                    column.put(is_absent, nan) if column.kind == "f" else whole_numbers(column.data, is_absent, True)
                )
        if kind:
            return self._into_dtype(column, dtype, position)
        if self.prefers_floats and column.kind in "iN":
            column = Plain(column.floats())
        if column.kind == "T" and self.drops_thousands:
            kinds, thousands = parsed_numbers(column.table, self.marks)[0].tolist(), chr(self.marks[6])
            pairs = zip(column.table, kinds, strict=True)
            column = column.recode([text if kind == NO_NUMBER else text.replace(thousands, "") for text, kind in pairs])
        if column.kind == "T" and chunk_size and len(column) > chunk_size:
            column = self._in_chunks(column, label, position, chunk_size)
        return self._nullable(column) if self.is_nullable else self._plain(column)
