"""Finds the frequency at which times follow each other."""

from _pandas_calendar import DAY_CODES, MONTH_CODES, NANOS, PER_SECOND, first_day, last_day, month_of, weekday
from _pandas_frequencies import step_text, to_offset
from _pandas_support import np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["infer_freq"]


def _common_step(values: Any) -> int | None:
    steps = values[1:] - values[:-1]
    return int(steps[0]) if (steps == steps[0]).all() else None


def _counted(count: int, code: str) -> str:
    return code if count == 1 else f"{count}{code}"


def _monthly_rule(days: Any) -> str | None:
    from _pandas_anchored_offsets import first_weekday, last_weekday

    months = month_of(days)
    step = _common_step(months)
    if not step:
        return None
    edges = (("", "E", last_day), ("B", "E", last_weekday), ("", "S", first_day), ("B", "S", first_weekday))
    for business, edge, day_in in edges:
        if (day_in(months) == days).all():
            month = int(months[0]) % 12
            if step % 12 == 0:
                return _counted(step // 12, f"{business}Y{edge}-{MONTH_CODES[month]}")
            if step % 3 == 0:
                return _counted(step // 3, f"{business}Q{edge}-{MONTH_CODES[month % 3 + 9 * (edge == 'E')]}")
            return _counted(step, f"{business}M{edge}")
    return None


def _daily_rule(days: Any) -> str | None:
    rule, step, weekdays = _monthly_rule(days), _common_step(days), weekday(days)
    if rule:
        return rule
    if step:
        return _counted(step, "D") if step % 7 else _counted(step // 7, f"W-{DAY_CODES[weekdays[0]]}")
    if (weekdays < 5).all() and (days[1:] - days[:-1] == np.where(weekdays[1:] == 0, 3, 1)).all():
        return "B"
    weeks = (days - first_day(month_of(days))) // 7
    if (weekdays == weekdays[0]).all() and (weeks == weeks[0]).all() and weeks[0] < 4:
        return f"WOM-{weeks[0] + 1}{DAY_CODES[weekdays[0]]}"
    return None


def inferred_frequency(column: Any) -> str | None:
    if len(column) < 3 or column.isna().any():
        return None
    wall = column.wall() if column.kind == "M" else column.data
    steps, day = column.data[1:] - column.data[:-1], 86400 * PER_SECOND[column.unit]
    if not ((steps > 0).all() or (steps < 0).all()):
        return None
    if not ((wall - wall[0]) % day).any():
        step = _common_step(wall // day)
        if column.kind == "M":
            return _daily_rule(wall // day)
        return step and (_counted(step, "D") if step % 7 else _counted(step // 7, "W-SUN")) or None
    if set(np.unique(wall[1:] - wall[:-1]).tolist()) in [
        {hours * day // 24 for hours in gaps} for gaps in _OFFICE_GAPS
    ]:
        return "bh"
    step = _common_step(column.data)
    return step_text(step * NANOS[column.unit]) if step else None


# The hours between the rows of a working day, overnight, and over a weekend.
_OFFICE_GAPS = ((1, 17), (1, 65), (1, 17, 65))


def infer_freq(index: Any) -> str | None:
    kind = getattr(getattr(index, "_column", None), "kind", "O")
    if kind == "P":
        raise TypeError("PeriodIndex given. Check the `freq` attribute instead of using infer_freq.")
    if kind in "iuf":
        raise TypeError(f"cannot infer freq from a non-convertible index of dtype {index.dtype}")
    column = index._column if kind in "Mm" else pd.DatetimeIndex(index)._column
    if len(column) < 3:
        raise ValueError("Need at least 3 dates to infer frequency")
    return inferred_frequency(column)


def period_alias(freq: Any) -> Any:
    """The frequency of the periods whose starts or ends an offset visits."""
    offset = to_offset(freq)
    prefix = offset._prefix.removeprefix("B") or "B"
    if prefix in ("QE", "YE"):
        return f"{prefix[0]}-{MONTH_CODES[offset._month - 1]}"
    return prefix[0] if prefix in ("ME", "MS", "QS", "YS") else offset
