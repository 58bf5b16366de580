"""Times and their zones, of the standard library, dateutil and pytz."""

import datetime
import os
import zoneinfo
from typing import Any

from .recipes import Recipe, lineage, made


def moment(kind: str, value: Any, *date: int) -> Recipe:
    if getattr(value, "nanosecond", 0):
        raise ValueError(f"{value!r} cannot enter the sandbox, whose times have no such value")
    fold = _fold(value) if date else value.fold
    parts = (*date, value.hour, value.minute, value.second, value.microsecond, value.tzinfo, fold)
    return kind, parts, ("",) * (len(parts) - 2) + (".tzinfo",)


def _fold(value: datetime.datetime) -> int:
    """dateutil and zoneinfo differ on a wall time that a change of the clocks has skipped."""
    if value.tzinfo is None or (key := _dateutil_key(value.tzinfo)) is None:
        return value.fold
    rules, wall = zoneinfo.ZoneInfo(key), datetime.datetime.combine(value.date(), value.time())
    for fold in (value.fold, 1 - value.fold):
        if rules.utcoffset(wall.replace(fold=fold)) == value.utcoffset():
            return fold
    raise ValueError(f"{value!r} cannot enter the sandbox, which has another offset for that time: use ZoneInfo")


def timedelta(value: Any) -> Recipe:
    if getattr(value, "nanoseconds", 0):
        raise ValueError(f"{value!r} cannot enter the sandbox, whose times have no such value")
    return made("datetime.timedelta", value.days, value.seconds, value.microseconds)


def named_zone(value: Any) -> Recipe:
    if value.key is None:
        raise ValueError("a ZoneInfo without a key cannot enter the sandbox")
    return made("zoneinfo.ZoneInfo", value.key)


def zone(value: Any) -> Recipe:
    if "pytz.DstTzInfo" in lineage(type(value)):
        # Each instance is one offset of its zone, which it gives for any time that it is attached to.
        sample = datetime.datetime(2000, 1, 1, tzinfo=value)
        return made("pinned_zone", value.zone, sample.utcoffset(), sample.dst(), sample.tzname())
    if (key := _dateutil_key(value)) is not None:
        return made("zoneinfo.ZoneInfo", key)
    offset = value.utcoffset(None)
    if offset is None:
        raise TypeError(f"a time zone of type '{type(value).__name__}' cannot enter the sandbox: use ZoneInfo")
    name = value.tzname(None)
    is_named = name is not None and name != datetime.timezone(offset).tzname(None)
    return made("datetime.timezone", offset, name) if is_named else made("datetime.timezone", offset)


def _dateutil_key(zone: Any) -> str | None:
    """The name of a zone that dateutil has read from the database, or that is the system's."""
    if not type(zone).__module__.startswith("dateutil."):
        return None
    names = lineage(type(zone))
    if "dateutil.tzfile" in names:
        path = zone._filename
    elif "dateutil.tzlocal" in names and zone.utcoffset(None) is None:
        path = os.environ.get("TZ", "/etc/localtime").removeprefix(":")
    else:
        return None
    key = (os.path.realpath(path) if path == "/etc/localtime" else path).rpartition("zoneinfo/")[2]
    try:
        return zoneinfo.ZoneInfo(key).key
    except (ValueError, KeyError):
        return None
