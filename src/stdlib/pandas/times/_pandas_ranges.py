"""`date_range` and its kin."""

from _pandas_anchored_offsets import AnchoredOffset
from _pandas_calendar import LARGEST, NANOS, PER_SECOND, check_unit, finer
from _pandas_errors import OutOfBoundsDatetime
from _pandas_frequencies import to_offset
from _pandas_nat import NaT
from _pandas_offsets import Day
from _pandas_support import is_integer, np
from _pandas_time_columns import Datetimes, Durations, Periods
from _pandas_time_indexes import time_index
from _pandas_timedelta import Timedelta
from _pandas_timestamp import Timestamp, new_stamp
from _pandas_zones import get_zone, same_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["bdate_range", "date_range", "period_range", "timedelta_range"]

_THREE_OF_FOUR = "Of the four parameters: start, end, periods, and freq, exactly three must be specified"


def _checked_count(periods: Any) -> Any:
    if periods is not None and not is_integer(periods):
        raise TypeError(f"periods must be an integer, got {periods}")
    return periods if periods is None else max(int(periods), 0)


def _steps(first: Any, last: Any, count: Any, step: int) -> Any:
    """Numbers a step apart, of which two of the first, the last and the count are known."""
    if step == 0:
        raise ValueError("the frequency must not be zero")
    if count is None:
        count = max((last - first) // step + 1, 0)
    elif first is None:
        first = last - (count - 1) * step
    if max(abs(first), abs(first + (count - 1) * step)) > LARGEST:
        raise OutOfBoundsDatetime(f"Cannot generate range with start={first} and periods={count}")
    return np.arange(count) * step + first


def _fixed_step(freq: Any, unit: str) -> int:
    step, rest = divmod(freq.nanos, NANOS[unit])
    if rest:
        raise ValueError(f"freq={freq} is incompatible with unit={unit}. Use a lower freq or a higher unit instead.")
    return int(step)


def _anchored_walls(first: Any, last: Any, count: Any, freq: Any, unit: str) -> Any:
    day = 86400 * PER_SECOND[unit]
    known = last if first is None else first
    number = freq._latest(known // day)
    if (first is None) == (freq.n < 0) and freq._anchor(number) != known // day:
        number += 1
    if count is None:
        ends = number, freq._latest(last // day) + (freq.n < 0)
    else:
        ends = (None, number) if first is None else (number, None)
    walls = freq._anchor(_steps(*ends, count, freq.n)) * day + (0 if freq.normalize else known % day)
    return walls if count is not None else walls[walls <= last if freq.n > 0 else walls >= last]


def _stepped_walls(first: Any, last: Any, count: Any, freq: Any, unit: str) -> Any:
    """For an offset that can only be applied again and again."""
    if first is None:
        first = (freq.rollback(new_stamp(last, unit)) - freq * (count - 1)).as_unit(unit)._value
    start = new_stamp(first, unit)
    wall = (freq.rollforward(start) if freq.n >= 0 else freq.rollback(start)).as_unit(unit)._value
    walls: list[int] = []
    for _ in range(LARGEST if count is None else count):
        following = freq._move_wall(wall, unit)
        if count is None and (wall > last if following >= wall else wall < last):
            break
        if following == wall:
            raise ValueError(f"Offset {freq} did not increment date")
        walls.append(wall)
        wall = following
    return np.array(walls, "int64")


def wall_range(first: Any, last: Any, count: Any, freq: Any, unit: str) -> Any:
    if freq._tick_unit:
        return _steps(first, last, count, _fixed_step(freq, unit))
    is_anchored = isinstance(freq, AnchoredOffset) and getattr(freq, "weekday", 0) is not None
    if is_anchored and not getattr(freq, "offset", None):
        return _anchored_walls(first, last, count, freq, unit)
    return _stepped_walls(first, last, count, freq, unit)


def _spaced(first: int, last: int, count: int) -> Any:
    return np.linspace(0, last - first, count).astype("int64") + first


def _range_unit(ends: list[Any], freq: Any, unit: str | None) -> str:
    if unit is not None:
        return check_unit(unit)
    unit = ends[0]._unit
    return finer(finer(unit, ends[-1]._unit), "s" if freq is None else freq._unit)


def date_range(
    start: Any = None,
    end: Any = None,
    periods: Any = None,
    freq: Any = None,
    tz: Any = None,
    normalize: bool = False,
    name: Any = None,
    inclusive: str = "both",
    *,
    unit: str | None = None,
    ambiguous: Any = "raise",
    nonexistent: Any = "raise",
) -> Any:
    if freq is None and (start is None or end is None or periods is None):
        freq = Day()
    if sum(given is not None for given in (start, end, periods, freq)) != 3:
        raise ValueError(_THREE_OF_FOUR)
    if inclusive not in ("both", "neither", "left", "right"):
        raise ValueError("Inclusive has to be either 'both', 'neither', 'left' or 'right'")
    freq, count, zone = to_offset(freq), _checked_count(periods), get_zone(tz)
    ends = [Timestamp(given) for given in (start, end) if given is not None]
    if any(stamp is NaT for stamp in ends):
        raise ValueError("Neither `start` nor `end` can be NaT")
    if not same_zone(ends[0].tzinfo, ends[-1].tzinfo):
        raise TypeError("Start and end cannot both be tz-aware with different timezones")
    if zone is not None and ends[0].tzinfo is not None and not same_zone(zone, ends[0].tzinfo):
        raise AssertionError("Inferred time zone not equal to passed time zone")
    zone, unit = zone or ends[0].tzinfo, _range_unit(ends, freq, unit)
    ends = [(stamp.normalize() if normalize else stamp).as_unit(unit, round_ok=False) for stamp in ends]
    moves_instants = freq is None or freq._is_tick
    if moves_instants and zone is not None and ends[0].tzinfo is None:
        ends = [stamp.tz_localize(zone, ambiguous, nonexistent) for stamp in ends]
    bounds = [stamp._value if moves_instants else stamp._wall for stamp in ends]
    first, last = None if start is None else bounds[0], None if end is None else bounds[-1]
    ticks = _spaced(bounds[0], bounds[-1], count) if freq is None else wall_range(first, last, count, freq, unit)
    if inclusive != "both":
        if inclusive != "left" and len(ticks) and first in (None, ticks[0]):
            ticks = ticks[1:]
        if inclusive != "right" and len(ticks) and last in (None, ticks[-1]):
            ticks = ticks[:-1]
    column = Datetimes(ticks, unit, zone)
    return time_index(column if moves_instants else column.at_wall(ticks, ambiguous, nonexistent), name, freq)


def bdate_range(
    start: Any = None,
    end: Any = None,
    periods: Any = None,
    freq: Any = "B",
    tz: Any = None,
    normalize: bool = True,
    name: Any = None,
    weekmask: Any = None,
    holidays: Any = None,
    inclusive: str = "both",
    **kwargs: Any,
) -> Any:
    if freq is None:
        raise TypeError("freq must be specified for bdate_range; use date_range instead")
    if isinstance(freq, str) and freq.upper().startswith("C"):
        freq = type(to_offset(freq))(weekmask=weekmask or "Mon Tue Wed Thu Fri", holidays=holidays)
    elif weekmask or (holidays is not None and len(holidays)):
        raise ValueError(
            f"a custom frequency string is required when holidays or weekmask are passed, got frequency {freq}"
        )
    return date_range(start, end, periods, freq, tz, normalize, name, inclusive, **kwargs)


def timedelta_range(
    start: Any = None,
    end: Any = None,
    periods: Any = None,
    freq: Any = None,
    name: Any = None,
    closed: str | None = None,
    *,
    unit: str | None = None,
) -> Any:
    if freq is None and (start is None or end is None or periods is None):
        freq = Day()
    if sum(given is not None for given in (start, end, periods, freq)) != 3:
        raise ValueError(_THREE_OF_FOUR)
    if closed not in (None, "left", "right"):
        raise ValueError("Closed has to be either 'left', 'right' or None")
    freq, count = to_offset(freq), _checked_count(periods)
    ends = [Timedelta(given) for given in (start, end) if given is not None]
    unit = _range_unit(ends, freq, unit)
    bounds = [duration.as_unit(unit, round_ok=False)._value for duration in ends]
    first, last = None if start is None else bounds[0], None if end is None else bounds[-1]
    ticks = (
        _spaced(bounds[0], bounds[-1], count) if freq is None else _steps(first, last, count, _fixed_step(freq, unit))
    )
    return time_index(Durations(ticks[closed == "right" : len(ticks) - (closed == "left")], unit), name, freq)


def period_range(start: Any = None, end: Any = None, periods: Any = None, freq: Any = None, name: Any = None) -> Any:
    from _pandas_period import Period

    if sum(given is not None for given in (start, end, periods)) != 2:
        raise ValueError("Of the three parameters: start, end, and periods, exactly two must be specified")
    if freq is None and not isinstance(start, Period) and not isinstance(end, Period):
        freq = "D"
    ends = [Period(given, freq) for given in (start, end) if given is not None]
    if any(period is NaT for period in ends):
        raise ValueError("start and end must not be NaT")
    if ends[0].freq != ends[-1].freq:
        raise ValueError("start and end must have same freq")
    first, last = None if start is None else ends[0].ordinal, None if end is None else ends[-1].ordinal
    return time_index(Periods(_steps(first, last, _checked_count(periods), ends[0].freq.n), ends[0].freq), name)
