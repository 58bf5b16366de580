"""Named zones, folds and gaps, and zones that a script defines."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


york = ZoneInfo("America/New_York")
for fields in [(2024, 3, 10, 2, 30), (2024, 11, 3, 1, 30), (2024, 7, 1), (1800, 1, 1), (9999, 7, 1)]:
    for fold in (0, 1):
        moment = datetime(*fields, tzinfo=york, fold=fold)
        in_utc = moment.astimezone(UTC)
        print(
            moment, moment.tzname(), moment.dst(), moment.timestamp(), moment == in_utc, repr(in_utc.astimezone(york))
        )

show(
    lambda: york is ZoneInfo("America/New_York"),
    lambda: york is ZoneInfo.no_cache("America/New_York"),
    lambda: str(york),
    lambda: ZoneInfo("US/Pacific").key,
    lambda: ZoneInfo("UTC"),
    lambda: datetime(2024, 3, 11, tzinfo=york) - datetime(2024, 3, 10, tzinfo=york),
    lambda: datetime(2024, 1, 1, tzinfo=ZoneInfo("Australia/Lord_Howe")).dst(),
    lambda: time(1, tzinfo=york).utcoffset(),
    lambda: time(1, tzinfo=ZoneInfo("Etc/GMT+5")).isoformat(),
    lambda: "Asia/Tokyo" in available_timezones(),
    lambda: ZoneInfo("Mars/Olympus"),
    lambda: ZoneInfo("../x"),
    lambda: ZoneInfo("/x"),
    lambda: york.fromutc(datetime.min),
)


class Summer(tzinfo):
    def __init__(self, standard):
        self.standard = standard

    def utcoffset(self, moment):
        return self.standard + self.dst(moment)

    def dst(self, moment):
        return timedelta(hours=moment.month == 7)


show(
    lambda: str(datetime(2024, 7, 1, tzinfo=UTC).astimezone(Summer(timedelta(hours=2)))),
    lambda: datetime(2024, 7, 1, tzinfo=Summer(timedelta())).timetuple().tm_isdst,
    lambda: datetime(2024, 1, 1, tzinfo=Summer(timedelta())).tzname(),
    lambda: datetime(2024, 1, 1, tzinfo=Summer(timedelta(1))).utcoffset(),
)
