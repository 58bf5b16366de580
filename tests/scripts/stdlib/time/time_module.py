"""The calendar functions of the module time."""

import time


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: time.gmtime(1700000000.9),
    lambda: time.localtime(-1)[:6],
    lambda: time.gmtime(0).tm_zone,
    lambda: time.localtime(0).tm_gmtoff,
    lambda: time.gmtime(2**40).tm_year,
    lambda: time.tzname,
    lambda: time.mktime((2024, 14, 0, 25, 0, 0, 0, 0, -1)),
    lambda: time.ctime(0),
    lambda: time.asctime((0,) * 9),
    lambda: time.strftime("%F %T %z %Z %j", time.gmtime(86400)),
    lambda: time.strptime("Sat Jan  1 00:00:61 2000"),
    lambda: time.strptime("+0130", "%z").tm_gmtoff,
    lambda: time.struct_time(range(10)).tm_zone,
    lambda: time.gmtime(0) < time.gmtime(1),
    lambda: time.monotonic() <= time.monotonic(),
    lambda: abs(time.time_ns() / 1e9 - time.time()) < 60,
    lambda: time.sleep(0),
    lambda: time.strftime("%c", (1, 13, 0, 0, 0, 0, 0, 0, 0)),
    lambda: time.strftime("%c", [1]),
    lambda: time.mktime((1,)),
    lambda: time.struct_time((1,)),
    lambda: time.gmtime(1e18),
    lambda: time.sleep(-1),
    lambda: time.sleep("1"),
)
