"""ISO forms, strftime and strptime."""

from datetime import UTC, date, datetime, time, timedelta, timezone


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


moment = datetime(2024, 3, 9, 14, 5, 7, 120, timezone(timedelta(hours=5, minutes=30), "IST"))
print(
    moment,
    moment.isoformat(timespec="milliseconds"),
    moment.timetz().isoformat("minutes"),
    moment.ctime(),
    f"{moment:%d %b}",
)
print([moment.strftime("%" + letter) for letter in "aAbBcCdDeEfFgGhHIjklmMnpPrRSTuUVwWxXyYzZ%Q"])
print(
    moment.strftime("%-d %_m %0e %^a %#p %10A %5d %:z é %"),
    date(5, 1, 2).strftime("%Y %-Y %F %z|"),
    time(1).strftime("%c"),
)

show(
    lambda: [date.fromisoformat(text) for text in ("2024-03-09", "20240309", "2024-W10-6", "2024W10")],
    lambda: [
        time.fromisoformat(text) for text in ("12", "T1230", "12:30:15,25", "12:30:15.1234567Z", "24:00", "01:02-0330")
    ],
    lambda: [
        datetime.fromisoformat(text)
        for text in ("2024-03-09", "2024-03-09 14:05 +01:00", "20240309T140507", "2024-02-29T24:00")
    ],
    lambda: date.fromisoformat("2024-3-9"),
    lambda: date.fromisoformat("2024-13-09"),
    lambda: datetime.fromisoformat("2024-03-09T"),
    lambda: time.fromisoformat("25:00"),
    lambda: date.fromisoformat(1),
    lambda: moment.isoformat(timespec="days"),
    lambda: moment.isoformat("ab"),
    lambda: moment.strftime(1),
)

show(
    lambda: datetime.strptime("9/mar/2024:14:05:07 -0700", "%d/%b/%Y:%H:%M:%S %z"),
    lambda: datetime.strptime("Monday,  July 4 68 12:30am", "%A, %B %d %y %I:%M%p"),
    lambda: datetime.strptime("2024131", "%Y%m%d"),
    lambda: datetime.strptime("2024-01-02t03:04:05.12Z", "%Y-%m-%dT%H:%M:%S.%f%z"),
    lambda: date.strptime("2024 60", "%Y %j"),
    lambda: date.strptime("2020 53 7", "%G %V %u"),
    lambda: date.strptime("2024 0 Sun", "%Y %U %a"),
    lambda: date.strptime("2024 10 1", "%Y %W %w"),
    lambda: time.strptime("5% UTC", "%H%% %Z"),
    lambda: datetime.strptime("2024-13-01", "%Y-%m-%d"),
    lambda: datetime.strptime("2024-01-01 x", "%Y-%m-%d"),
    lambda: datetime.strptime("2023-02-30", "%Y-%m-%d"),
    lambda: datetime.strptime("1", "%Q"),
    lambda: datetime.strptime("1", "%Y%"),
    lambda: datetime.strptime("2020", "%G"),
    lambda: datetime.strptime(None, "%Y"),
    lambda: datetime.strptime("EST", "%Z"),
)
