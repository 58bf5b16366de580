import pandas as pd

flights = pd.DataFrame({"dep": ["2024-03-09 22:30", "2024-03-30 23:00", "2024-11-03 00:30"], "from": ["America/New_York", "Europe/London", "US/Pacific"], "hours": [7.25, 11.5, 2]})
flights["utc"] = [pd.Timestamp(t, tz=zone).tz_convert("UTC") for t, zone in zip(flights.dep, flights["from"])]
flights["arr"] = (flights.utc + pd.to_timedelta(flights.hours, unit="h")).dt.tz_convert("Asia/Tokyo")
print(flights[["utc", "arr"]], flights.dtypes, sep="\n")
print(flights.apply(lambda r: r.arr.tz_convert(r["from"]), axis=1))
print(flights.arr.dt.strftime("%Y-%m-%dT%H:%M%z %Z").tolist(), flights.arr.iloc[0].isoformat())
print(pd.to_datetime(["2024-01-01T10:00+01:00", "2024-01-01T10:00-05:00"], utc=True))
print(pd.to_datetime(pd.Series(["2024-03-10 02:30"])).dt.tz_localize("US/Eastern", nonexistent="shift_forward"))
for attempt in (lambda: flights.utc > pd.Timestamp("2024-01-01"), lambda: flights.utc - pd.to_datetime(flights.dep), lambda: flights.dep.dt.year, lambda: pd.to_datetime(["2024-01-01T10:00+01:00", "2024-01-01T10:00-05:00"])):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
