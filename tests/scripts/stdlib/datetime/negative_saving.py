from datetime import datetime
from zoneinfo import ZoneInfo

for name, years in [
    ("Europe/Dublin", (1965, 1971, 1972, 2025, 2090)),
    ("Europe/London", (2025,)),
    ("Africa/Casablanca", (2017, 2018, 2022)),
    ("Africa/Windhoek", (1993, 2000, 2017, 2020)),
]:
    for year in years:
        moments = [datetime(year, month, 15, tzinfo=ZoneInfo(name)) for month in (1, 4, 7, 12)]
        print(name, year, [(each.tzname(), each.dst().total_seconds(), each.timetuple().tm_isdst) for each in moments])
