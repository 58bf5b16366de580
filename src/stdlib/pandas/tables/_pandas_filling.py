"""The methods of Series and DataFrame that find missing values, or put some values in the place of others."""

from _pandas_build import make_column, put_widening, widened
from _pandas_column import Column, Plain
from _pandas_selection import resolved
from _pandas_support import (
    NO_DEFAULT,
    Mixin,
    is_dict_like,
    is_integer,
    is_list_like,
    is_missing,
    nan,
    np,
    pd,
    reject_keywords,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def check_limit(limit: Any) -> None:
    if limit is not None and not is_integer(limit):
        raise ValueError("Limit must be an integer")
    if limit is not None and limit <= 0:
        raise ValueError("Limit must be greater than 0")


def last_present(missing: Any, limit: Any = None) -> Any:
    """For each row, the position of the last one up to it that is not missing, or -1."""
    rows = np.arange(len(missing))
    found = np.maximum.accumulate(np.where(missing, -1, rows))
    return found if limit is None else np.where(rows - found > limit, -1, found)


def next_present(missing: Any, limit: Any = None) -> Any:
    found = last_present(missing[::-1], limit)[::-1]
    return np.where(found < 0, -1, len(missing) - 1 - found)


def in_area(missing: Any, area: Any) -> Any:
    """The rows between the first and the last present values (`inside`), or beyond them (`outside`)."""
    if area not in ("inside", "outside"):
        raise ValueError(f"Invalid limit_area: expecting one of ['inside', 'outside'], got {area}.")
    inside = (last_present(missing) >= 0) & (next_present(missing) >= 0)
    return inside if area == "inside" else ~inside


def _carry(column: Any, is_forward: Any, limit: Any, area: Any) -> Any:
    missing = column.isna()
    if not missing.any():
        return column
    found = last_present(missing, limit) if is_forward else next_present(missing, limit)
    usable = found >= 0 if area is None else (found >= 0) & in_area(missing, area)
    kept = np.arange(len(found))
    if column.kind == "O" and limit is None and area is None:
        # With nothing before them, missing objects become the kind of missing value that the first is.
        kept[:] = 0 if is_forward else -1
    return column.take(np.where(usable, found, kept))


def _able_to_hold(column: Any, other: Any) -> Any:
    """The column in a dtype for all the values of another, though only some of them may be put into it."""
    kind = column.kind
    if kind in "iuf" and other.kind in "OTbMm" or kind in "TMm" and other.kind in "biuf":
        return column.astype(object)
    if kind == "b" and other.kind == "O" and other.isna().any():
        return column.astype(object)
    if kind in "iuf" and other.kind in "fN" and other.dtype != column.dtype:
        if other.kind == "N" and other.mask.any():
            return widened(column, other)
        try:
            column.put(slice(None), other)
        except TypeError:
            return widened(column, other)
    return column


def put_where(column: Any, mask: Any, value: Any, strict: bool = False) -> Any:
    """The column with a scalar, or the same rows of another column, where `mask` is set."""
    if not mask.any():
        return column
    if isinstance(value, Column):
        column, value = column if strict else _able_to_hold(column, value), value.select(mask)
    return column.put(mask, value) if strict else put_widening(column, mask, value)


def _fill(column: Any, value: Any, limit: Any, strict: Any) -> Any:
    if column.kind in "iub":
        return column
    missing = column.isna()
    if column.kind == "C" and not isinstance(value, Column) and missing.any():
        column.encode(value)
    return put_where(column, missing if limit is None else missing & (missing.cumsum() <= limit), value, strict)


class Filling(Mixin):
    def isna(self) -> Any:
        return self._map_columns(lambda column: Plain(column.isna()))

    def notna(self) -> Any:
        return self._map_columns(lambda column: Plain(~column.isna()))

    isnull = isna
    notnull = notna

    def _for_rows(self, values: Any) -> Any:
        """A Series or a dict as a column that lines up with the rows."""
        values = values if isinstance(values, pd.Series) else pd.Series(values)
        return values._column if values._index.equals(self._index) else values.reindex(self._index)._column

    def fillna(
        self, value: Any = NO_DEFAULT, *, axis: Any = None, inplace: Any = False, limit: Any = None, **dropped: Any
    ) -> Any:
        if dropped:
            from _pandas_gaps import dropped_keyword

            raise dropped_keyword(self, "fillna", dropped)
        if value is NO_DEFAULT:
            raise TypeError("NDFrame.fillna() missing 1 required positional argument: 'value'")
        check_limit(limit)
        if self._axis_number(axis or 0) and (limit is not None or is_list_like(value)):
            return self._finish_values(self.T.fillna(value, limit=limit).T, inplace)

        def fill(column: Any, filler: Any) -> Any:
            return _fill(column, self._for_rows(filler) if is_dict_like(filler) else filler, limit, inplace)

        if is_list_like(value) and (not is_dict_like(value) or getattr(value, "ndim", 1) > self.ndim):
            raise TypeError(f'"value" parameter must be a scalar or dict, but you passed a "{type(value).__name__}"')
        if self.ndim == 2 and is_dict_like(value):
            data = list(self._data)
            for label, filler in value.items():
                if label in self._columns:
                    for position in np.atleast_1d(np.arange(len(data))[self._columns.get_loc(label)]).tolist():
                        data[position] = fill(data[position], filler)
            result = self._with_data(data)
        else:
            result = self._map_columns(lambda column: fill(column, value))
        return self._finish_values(result, inplace)

    def ffill(self, *, axis: Any = None, inplace: Any = False, limit: Any = None, limit_area: Any = None) -> Any:
        check_limit(limit)
        return self._finish_values(
            self._map_along(axis or 0, lambda column: _carry(column, True, limit, limit_area)), inplace
        )

    def bfill(self, *, axis: Any = None, inplace: Any = False, limit: Any = None, limit_area: Any = None) -> Any:
        check_limit(limit)
        return self._finish_values(
            self._map_along(axis or 0, lambda column: _carry(column, False, limit, limit_area)), inplace
        )

    def interpolate(
        self,
        method: Any = "linear",
        *,
        axis: Any = 0,
        limit: Any = None,
        inplace: Any = False,
        limit_direction: Any = None,
        limit_area: Any = None,
        **kwargs: Any,
    ) -> Any:
        from _pandas_replacing import interpolate

        check_limit(limit)
        index = self._axis(self._axis_number(axis))
        result = self._map_along(
            axis,
            lambda column: interpolate(
                column,
                index,
                method,
                limit,
                (limit_direction or "forward").lower(),
                limit_area,
                kwargs,
                type(self).__name__,
            ),
        )
        return self._finish_values(result, inplace)

    def replace(
        self,
        to_replace: Any = None,
        value: Any = NO_DEFAULT,
        *,
        inplace: Any = False,
        regex: Any = False,
        **dropped: Any,
    ) -> Any:
        from _pandas_replacing import replace

        if dropped:
            from _pandas_gaps import dropped_keyword

            raise dropped_keyword(self, "replace", dropped)
        return self._finish_values(replace(self, to_replace, value, regex), inplace)

    def _spread(self, other: Any, axis: Any = None, level: Any = None, fill_value: Any = None) -> Any:
        """What lines up with each column: a scalar, or a column as long as this table."""
        width = len(self._column_list())
        if not is_list_like(other):
            return [other] * width
        if isinstance(other, pd.DataFrame):
            if self.ndim == 1:
                raise NotImplementedError("cannot align with a higher dimensional NDFrame")
            return other.reindex(index=self._index, columns=self._columns, level=level, fill_value=fill_value)._data
        if isinstance(other, pd.Series):
            if self.ndim == 2 and axis is None:
                raise ValueError("Must specify axis=0 or 1")
            if self._axis_number(axis or 0):
                return other.reindex(self._columns, level=level, fill_value=fill_value).tolist()
            return [other.reindex(self._index, level=level, fill_value=fill_value)._column] * width
        if self.ndim == 1:
            column = make_column(other)
            if len(column) not in (1, len(self)):
                raise ValueError(
                    "Array conditional must be same shape as self"
                    if fill_value is not None
                    else "Length of replacements must equal series length"
                )
            return [column if len(column) == len(self) else column.get(0)]
        array = np.asarray(other)
        if array.shape != self.shape and (fill_value is not None or array.ndim == 2 and 1 not in array.shape):
            raise ValueError(
                "Array conditional must be same shape as self"
                if fill_value is not None
                else "other must be the same shape as self when an ndarray"
            )
        return [make_column(part) for part in np.broadcast_to(array, self.shape).T]

    def _replaced_where(self, cond: Any, other: Any, inplace: Any, axis: Any, level: Any, replaced_when: Any) -> Any:
        cond, other = resolved(cond, self), resolved(other, self)
        if not is_list_like(cond):
            raise ValueError("Array conditional must be same shape as self")
        masks = self._spread(
            cond,
            axis if isinstance(cond, pd.Series) and axis and not isinstance(other, pd.Series) else 0,
            None,
            replaced_when and not inplace if replaced_when else False,
        )
        others = self._spread(nan if other is NO_DEFAULT else other, axis, level)
        data = []
        for column, mask, value in zip(self._column_list(), masks, others, strict=True):
            if not isinstance(mask, Column):
                mask = Plain(np.full(len(column), mask))
            if mask.kind != "b":
                if (
                    len(mask)
                    and mask.dtype != "boolean"
                    and not all(isinstance(flag, bool) for flag in mask.dropna().tolist())
                ):
                    raise TypeError(f"Boolean array expected for the condition, not {mask.dtype}")
                mask = Plain(mask.astype("boolean").filled(replaced_when and not inplace))
            data.append(put_where(column, mask.data if replaced_when else ~mask.data, value, inplace))
        return self._with_data(data)

    def where(
        self, cond: Any, other: Any = NO_DEFAULT, *, inplace: Any = False, axis: Any = None, level: Any = None
    ) -> Any:
        return self._finish_values(self._replaced_where(cond, other, inplace, axis, level, False), inplace)

    def mask(
        self, cond: Any, other: Any = NO_DEFAULT, *, inplace: Any = False, axis: Any = None, level: Any = None
    ) -> Any:
        return self._finish_values(self._replaced_where(cond, other, inplace, axis, level, True), inplace)

    def clip(
        self, lower: Any = None, upper: Any = None, *, axis: Any = None, inplace: Any = False, **kwargs: Any
    ) -> Any:
        from _pandas_operators import operate

        reject_keywords("clip", kwargs)
        if not any(is_list_like(bound) or is_missing(bound) for bound in (lower, upper)) and lower > upper:
            lower, upper = upper, lower
        data = self._column_list()
        for bound, op in ((lower, "lt"), (upper, "gt")):
            if not is_list_like(bound) and is_missing(bound):
                continue
            along = axis
            if self.ndim == 2 and is_list_like(bound) and np.ndim(bound) == 1 and not isinstance(bound, pd.Series):
                along = 1 if axis is None else axis
                bound = pd.Series(bound, self._axis(self._axis_number(along)))
            clipped = []
            for column, limit in zip(data, self._spread(bound, along), strict=True):
                beyond = operate(column, op, limit)
                if (
                    isinstance(limit, Column)
                    and limit.kind == "f"
                    and column.kind in "iu"
                    and 0 < limit.isna().sum() < len(limit)
                ):
                    column = column.astype("float64")
                clipped.append(put_where(column, beyond.filled(False) if beyond.kind == "N" else beyond.data, limit))
            data = clipped
        return self._finish_values(self._with_data(data), inplace)
