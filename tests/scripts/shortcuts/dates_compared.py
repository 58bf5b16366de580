from datetime import UTC, date, datetime, timedelta, timezone


class Always(date):
    def __eq__(self, other):
        return True

    def __lt__(self, other):
        return False

    __hash__ = date.__hash__


VALUES = [
    date(2024, 1, 31),
    date(2024, 2, 1),
    date(2024, 1, 31),
    Always(2020, 1, 1),
    datetime(2024, 1, 31),
    datetime(2024, 1, 31, fold=1),
    datetime(2024, 1, 31, microsecond=1),
    datetime(2024, 1, 31, tzinfo=UTC),
    datetime(2024, 1, 31, 1, tzinfo=timezone(timedelta(hours=1))),
    timedelta(days=-1),
    timedelta(seconds=-1),
    timedelta(hours=-24),
]
TESTS = [
    lambda a, b: a == b,
    lambda a, b: a < b,
    lambda a, b: a >= b,
    lambda a, b: (a, 1) < (b, 2),
    lambda a, b: a in [b],
    lambda a, b: (a, 1) in {(b, 1)},
    lambda a, b: max(x for x in (a, b)) is a,
]


def verdict(test, a, b):
    try:
        return "y" if test(a, b) else "n"
    except TypeError:
        return "-"


for a in VALUES:
    print(*("".join(verdict(test, a, b) for test in TESTS) for b in VALUES))
