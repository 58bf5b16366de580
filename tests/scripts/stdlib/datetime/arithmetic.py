"""Making, comparing and shifting dates and times."""

import copy
from datetime import UTC, date, datetime, time, timedelta, timezone


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: date(2024, 2, 28) + timedelta(2),
    lambda: timedelta(1) + date(2023, 12, 31),
    lambda: date(2024, 3, 1) - date(1, 1, 1),
    lambda: date(2024, 1, 1) - timedelta(hours=1),
    lambda: datetime(2024, 1, 31, 23) + timedelta(hours=1.5),
    lambda: datetime.min - datetime.max,
    lambda: datetime(2024, 1, 1).replace(month=2, fold=1),
    lambda: time(1, 2, 0, 4),
    lambda: date(2021, 1, 3).isocalendar(),
    lambda: date(2024, 12, 30).isocalendar().week,
    lambda: date.fromisocalendar(2020, 53, 7),
    lambda: date.fromordinal(738000).weekday(),
    lambda: datetime.combine(date(2020, 1, 2), time(3, tzinfo=UTC)),
    lambda: datetime(2020, 3, 1, 5).timetuple(),
    lambda: date.min == datetime.min,
    lambda: len({date.max, date(9999, 12, 31)}),
)

show(
    lambda: timedelta(weeks=1.5, milliseconds=-1),
    lambda: [timedelta(microseconds=n + 0.5) for n in range(-2, 2)],
    lambda: str(timedelta(-1, 5, 7)),
    lambda: str(timedelta.max),
    lambda: timedelta(1) * 0.1,
    lambda: timedelta(1) / 7,
    lambda: timedelta(1) // -7,
    lambda: timedelta(1) / timedelta(hours=5),
    lambda: divmod(timedelta(1), timedelta(hours=-5)),
    lambda: timedelta.max.total_seconds(),
    lambda: abs(timedelta(-1, 1)),
    lambda: bool(timedelta()),
    lambda: hash(timedelta(1, 2, 3)),
    lambda: sum([timedelta(1)] * 3, timedelta()),
)

show(
    lambda: datetime.fromtimestamp(1700000000.5),
    lambda: datetime.fromtimestamp(-0.0000015, UTC),
    lambda: date.fromtimestamp(-0.5),
    lambda: datetime(2020, 1, 1, 0, 0, 0, 5).timestamp(),
    lambda: datetime(2020, 1, 1, tzinfo=UTC).astimezone(timezone(timedelta(hours=-5), "EST")),
    lambda: datetime(2020, 1, 1).astimezone(),
    lambda: timezone(timedelta()) is UTC,
    lambda: time(12, tzinfo=UTC) == time(13, tzinfo=timezone(timedelta(hours=1))),
    lambda: str(timezone(timedelta(minutes=-330))),
    lambda: timezone.min,
)

show(
    lambda: date(2023, 2, 30),
    lambda: date(0, 1, 1),
    lambda: date(1, 13, 1),
    lambda: date(1, 1),
    lambda: date("2020-01-01"),
    lambda: date(2**40, 1, 1),
    lambda: time(24),
    lambda: time(fold=2),
    lambda: time(hours=1),
    lambda: datetime(1, 1, 1, tzinfo="UTC"),
    lambda: timedelta(months=1),
    lambda: timedelta("1"),
    lambda: timedelta(10**9),
    lambda: timedelta(1) / 0,
    lambda: date.max + timedelta(1),
    lambda: date.min + 1,
    lambda: date.min < datetime.min,
    lambda: datetime.min < datetime.min.replace(tzinfo=UTC),
    lambda: datetime.min - datetime.min.replace(tzinfo=UTC),
    lambda: timezone(timedelta(1)),
    lambda: datetime.fromtimestamp(1.7e12),
    lambda: datetime.fromtimestamp("1"),
    lambda: datetime.fromtimestamp(1e20),
    lambda: datetime.min.timestamp(),
    lambda: datetime.max.astimezone(UTC),
    lambda: date.fromisocalendar(2021, 53, 1),
    lambda: datetime.combine(1, 1),
)


class Deadline(datetime):
    def is_weekend(self):
        return self.weekday() > 4


show(
    lambda: Deadline(2024, 1, 5) + timedelta(1),
    lambda: Deadline.fromisoformat("2024-01-06").is_weekend(),
    lambda: Deadline.fromordinal(5),
    lambda: Deadline(1, 1, 1).replace(fold=1),
    lambda: [
        copy.deepcopy(value) for value in (date.max, time(1, tzinfo=UTC), datetime.max, timedelta(1), timezone.max)
    ],
)
print(date.__eq__(datetime(2020, 1, 1, 5), date(2020, 1, 1)), datetime(2020, 1, 1) == date(2020, 1, 1))
