"""What stands for a time zone of pytz."""

from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo


class PinnedZone(tzinfo):
    """One offset of a named zone. As in pytz, arithmetic keeps the offset, and only a conversion follows the rules."""

    def __init__(self, zone: str, offset: timedelta, saving: timedelta, abbreviation: str) -> None:
        self.zone, self.offset, self.saving, self.abbreviation = zone, offset, saving, abbreviation

    def __reduce__(self) -> tuple[object, ...]:
        return PinnedZone, (self.zone, self.offset, self.saving, self.abbreviation)

    def __str__(self) -> str:
        return self.zone

    def __repr__(self) -> str:
        sign = "" if self.offset < timedelta() else "+"
        return f"<DstTzInfo {self.zone!r} {self.abbreviation}{sign}{self.offset} {'DST' if self.saving else 'STD'}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PinnedZone) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.zone, self.offset))

    def utcoffset(self, moment: datetime | None, /) -> timedelta | None:
        return None if moment is None else self.offset

    def dst(self, moment: datetime | None, /) -> timedelta | None:
        return None if moment is None else self.saving

    def tzname(self, moment: datetime | None, /) -> str:
        return self.zone if moment is None else self.abbreviation

    def fromutc(self, moment: datetime, /) -> datetime:
        rules = ZoneInfo(self.zone)
        local = rules.fromutc(moment.replace(tzinfo=rules))
        offset, saving = local.utcoffset() or timedelta(), local.dst() or timedelta()
        return local.replace(tzinfo=PinnedZone(self.zone, offset, saving, local.tzname() or ""), fold=0)
