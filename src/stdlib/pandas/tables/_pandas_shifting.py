"""`shift` and `diff` of Series and DataFrame."""

from _pandas_build import column_of_array, take_filling
from _pandas_column import Plain, object_array
from _pandas_operators import operate
from _pandas_support import NO_DEFAULT, is_integer, is_list_like, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def shift(table: Any, periods: Any, freq: Any, axis: Any, fill_value: Any, suffix: Any) -> Any:
    axis = table._axis_number(axis)
    if is_list_like(periods):
        frame = table.to_frame() if table.ndim == 1 else table
        return pd.concat(
            [frame.shift(step, freq, axis, fill_value).add_suffix(f"{suffix or ''}_{step}") for step in periods],
            axis=1,
            sort=False,
        )
    if suffix:
        raise ValueError("Cannot specify `suffix` if `periods` is an int.")
    if not is_integer(periods):
        raise TypeError(f"Periods must be integer, but {periods} is {type(periods)}.")
    if freq is not None:
        from _pandas_times import shift_index

        if fill_value is not NO_DEFAULT:
            raise ValueError("Passing a 'freq' together with a 'fill_value' is not allowed.")
        return table._with_axis(axis, shift_index(table._axis(axis), periods, freq))
    if is_list_like(fill_value):
        raise ValueError("fill_value must be a scalar")
    length = len(table._axis(axis))
    positions = np.arange(length) - periods
    positions[(positions < 0) | (positions >= length)] = -1
    fill = None if fill_value is NO_DEFAULT else fill_value
    if axis and fill is None and table._data:
        blank = table._series_at(0 if periods > 0 else -1).shift(len(table))._column
        return table._with_data([blank if position < 0 else table._data[position] for position in positions.tolist()])
    if axis:
        return table._reindexed(1, table._columns, positions, fill)
    return table._map_columns(
        lambda column: (
            take_filling(column, positions, fill, strict=column.kind in "TMm")
            if column.kind != "O" or fill is not None
            else column.take_or_missing(positions).put(positions < 0, None)
        )
    )


def diff(table: Any, periods: Any, axis: Any) -> Any:
    if not is_integer(periods):
        raise ValueError("periods must be an integer")
    earlier = table.shift(periods, axis=axis)._column_list()

    def difference(column: Any, other: Any) -> Any:
        if column.kind == "b" and other.kind in "bO":
            return Plain((column.data != other.astype(bool).data).astype(object)).put(other.isna(), np.nan)
        if column.kind in "iu" and not table._axis_number(axis):
            # Integers are subtracted before they become floats, which keeps small steps between large ones.
            steps = (column.data - np.roll(column.data, periods)).astype("float64")
            return (
                Plain(steps).put(other.isna(), np.nan)
                if column.dtype.itemsize > 2 or column.kind == "u"
                else operate(column, "sub", other).astype("float32")
            )
        if column.kind in "Mm" and other.kind == "f" and other.isna().all():
            other = column.take_or_missing(np.full(len(column), -1))
        if column.kind == "O" and other.kind == "O" and not table._axis_number(axis):
            # Unlike in a subtraction, None is not taken for a missing value.
            values, rows = column.tolist(), range(max(periods, 0), len(column) + min(periods, 0))
            found = [values[row] - values[row - periods] if row in rows else np.nan for row in range(len(values))]
            steps = Plain(object_array(found))
        else:
            steps = operate(column, "xor" if column.dtype == "boolean" else "sub", other)
        # The differences of Python's dates are objects, which a Series takes for durations.
        return column_of_array(steps.data) if steps.kind == "O" and table.ndim == 1 else steps

    return table._with_data(
        [difference(column, other) for column, other in zip(table._column_list(), earlier, strict=True)]
    )
