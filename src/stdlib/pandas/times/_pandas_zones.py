"""Time zones: their names, and the way between UTC and the clock on the wall."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo

from _pandas_calendar import MISSING, NANOS, PER_SECOND
from _pandas_support import np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EPOCH = datetime(1970, 1, 1)
UTC_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)
# The first and last instants at which a datetime can be shown in any zone.
_EARLIEST, _LATEST = -62135510400, 253402214399


def get_zone(zone: Any) -> Any:
    if zone is None or isinstance(zone, tzinfo):
        return zone
    if isinstance(zone, int):
        return timezone(timedelta(seconds=zone))
    if not isinstance(zone, str):
        raise TypeError(type(zone))
    if zone in ("UTC", "utc"):
        return UTC
    offset = zone.removeprefix("UTC")
    if offset[:1] in ("+", "-") and offset[1:3].isdigit() and offset[-2:].isdigit() and len(offset) in (5, 6):
        return timezone(timedelta(hours=int(offset[:3]), minutes=int(offset[0] + offset[-2:])))
    if zone.startswith("dateutil/") or zone == "tzlocal()":
        raise unsupported(f"the time zone {zone!r}")
    from zoneinfo import ZoneInfo

    return ZoneInfo(zone)


def same_zone(zone: Any, other: Any) -> bool:
    return zone is other or (zone is not None and other is not None and str(zone) == str(other))


def offset_at(zone: Any, seconds: int) -> int:
    """The zone's lead over UTC at an instant, in seconds."""
    moment = (UTC_EPOCH + timedelta(0, min(max(seconds, _EARLIEST), _LATEST))).astimezone(zone)
    return int((moment.utcoffset() or timedelta()) // _SECOND)


def _offsets(zone: Any, seconds: Any) -> Any:
    """`offset_at` for an array. The zone is asked about each day that occurs, in which it changes once at most."""
    starts: list[int] = []
    offsets: list[int] = []
    known_day, after = None, 0
    for day in np.unique(seconds // 86400).tolist():
        low, high = day * 86400, (day + 1) * 86400
        before = after if day == known_day else offset_at(zone, low)
        known_day, after = day + 1, offset_at(zone, high)
        if not offsets or offsets[-1] != before:
            starts.append(low)
            offsets.append(before)
        if before != after:
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if offset_at(zone, middle) == before else (low, middle)
            starts.append(high)
            offsets.append(after)
    return np.array(offsets, "int64")[np.array(starts, "int64").searchsorted(seconds, "right") - 1]


def offsets_of(ticks: Any, unit: str, zone: Any) -> Any:
    """The zone's lead at each instant, in ticks; 0 for NaT."""
    is_present = ticks != MISSING
    if isinstance(zone, timezone):
        return is_present * (offset_at(zone, 0) * PER_SECOND[unit])
    return _offsets(zone, ticks * is_present // PER_SECOND[unit]) * is_present * PER_SECOND[unit]


def to_wall(ticks: Any, unit: str, zone: Any) -> Any:
    return ticks if zone is None or zone is UTC else ticks + offsets_of(ticks, unit, zone)


def _wall_text(wall: int, unit: str) -> str:
    return str(EPOCH + timedelta(microseconds=wall * NANOS[unit] // 1000))


def check_nonexistent(nonexistent: Any) -> None:
    choices = ("raise", "NaT", "shift_forward", "shift_backward")
    if not isinstance(nonexistent, timedelta) and nonexistent not in choices:
        raise ValueError(
            "The nonexistent argument must be one of 'raise', 'NaT', 'shift_forward', 'shift_backward' or a "
            "timedelta object"
        )


def instant_of(wall: int, unit: str, zone: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> int:
    """The instant at which the zone's clocks show `wall`. If there are two, a true `ambiguous` takes the first."""
    second = PER_SECOND[unit]
    seconds = wall // second
    if isinstance(zone, timezone):
        return wall - offset_at(zone, 0) * second
    leads = sorted({offset_at(zone, seconds - 86400), offset_at(zone, seconds + 86400)}, reverse=True)
    instants = [wall - lead * second for lead in leads if offset_at(zone, seconds - lead) == lead]
    if len(instants) == 1:
        return instants[0]
    if instants:
        if not isinstance(ambiguous, str):
            return instants[0 if ambiguous else 1]
        if ambiguous == "NaT":
            return MISSING
        raise ValueError(f"Cannot infer dst time from {_wall_text(wall, unit)}, try using the 'ambiguous' argument")
    if isinstance(nonexistent, timedelta):
        shifted = wall + nonexistent // timedelta(microseconds=1) * 1000 // NANOS[unit]
        if shifted // (3600 * second) == wall // (3600 * second):
            raise ValueError(f"The provided timedelta will relocalize on a nonexistent time: {nonexistent}")
        return instant_of(shifted, unit, zone, ambiguous)
    if nonexistent == "NaT":
        return MISSING
    if nonexistent == "raise":
        raise ValueError(
            f"{_wall_text(wall, unit)} is a nonexistent time due to daylight savings time. "
            "Try using the 'nonexistent' argument."
        )
    low, high = seconds - leads[0], seconds - leads[-1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if offset_at(zone, middle) == leads[0] else (middle, high)
    return high * second - bool(nonexistent == "shift_backward")


def _inferred_passes(wall: Any, positions: list[int], unit: str) -> dict[int, bool]:
    """Which of the times in a repeated hour are of its first pass: those before the clock is seen to go back."""
    runs: list[list[int]] = []
    for position in positions:
        if (
            runs
            and runs[-1][-1] == position - 1
            and abs(wall[position] - wall[position - 1]) < 86400 * PER_SECOND[unit]
        ):
            runs[-1].append(position)
        else:
            runs.append([position])
    passes = {}
    for run in runs:
        if len(run) == 1 and len(positions) == 1:
            text = _wall_text(int(wall[run[0]]), unit)
            raise ValueError(f"Cannot infer dst time from {text} as there are no repeated times")
        turns = [position for position in run[1:] if wall[position] <= wall[position - 1]]
        if not turns:
            raise ValueError(_wall_text(int(wall[run[0]]), unit))
        if len(turns) > 1:
            raise ValueError(f"There are {len(turns)} dst switches when there should only be 1.")
        passes.update({position: position < turns[0] for position in run})
    return passes


def from_wall(wall: Any, unit: str, zone: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
    """`instant_of` for an array. `ambiguous` may also be "infer", or a flag for each time."""
    if zone is None or zone is UTC:
        return wall
    if isinstance(zone, timezone):
        return wall - offsets_of(wall, unit, zone)
    day = (wall != MISSING) * (86400 * PER_SECOND[unit])
    before, after = offsets_of(wall - day, unit, zone), offsets_of(wall + day, unit, zone)
    fits_before = offsets_of(wall - before, unit, zone) == before
    fits_after = offsets_of(wall - after, unit, zone) == after
    instants = wall - np.where(fits_before, before, after)
    doubtful = ((before != after) & (fits_before == fits_after)).nonzero()[0].tolist()
    flags: Any = None
    if isinstance(ambiguous, str):
        if ambiguous == "infer":
            flags = _inferred_passes(wall, [position for position in doubtful if fits_before[position]], unit)
    elif np.ndim(ambiguous):
        if len(ambiguous) != len(wall):
            raise ValueError("Length of ambiguous bool-array must be the same size as vals")
        flags = dict(enumerate(np.asarray(ambiguous, bool).tolist()))
    for position in doubtful:
        choice = ambiguous if flags is None else flags.get(position, "raise")
        instants[position] = instant_of(int(wall[position]), unit, zone, choice, nonexistent)
    return instants
