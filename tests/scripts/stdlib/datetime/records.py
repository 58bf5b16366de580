"""`struct_time` and `IsoCalendarDate` cannot be changed, and copies of zones keep their identity."""

import copy
import time
from datetime import date
from zoneinfo import ZoneInfo


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


epoch, week = time.gmtime(0), date(2021, 1, 3).isocalendar()
try:
    epoch.tm_zone = "CET"
except AttributeError:
    print(epoch.tm_zone)
try:
    week.note = 1
except AttributeError as error:
    print(error)

moved = copy.replace(epoch, tm_year=2000, tm_gmtoff=60)
show(
    lambda: (moved, moved.tm_zone, moved.tm_gmtoff),
    lambda: copy.replace(epoch, year=1),
    lambda: copy.deepcopy(moved).tm_gmtoff,
    lambda: time.struct_time(range(10), {"tm_gmtoff": 5}).tm_gmtoff,
    lambda: time.struct_time(range(10), {"tm_zone": "A"}),
    lambda: time.struct_time(range(9), {"zone": "A"}),
)

cached, private = ZoneInfo("Europe/Paris"), ZoneInfo.no_cache("Europe/Paris")
print(copy.deepcopy(cached) is cached, copy.deepcopy(private) is cached, copy.copy(private).key)
