import pandas as pd

df = pd.DataFrame({"year": [2020, 2021, 2021], "week": [53, 1, 26], "doy": [366, 4, 180], "hhmm": [5, 930, 2359]})
monday = pd.to_datetime(df.year.astype(str) + df.week.astype(str).str.zfill(2) + "1", format="%G%V%u")
print(monday, pd.to_datetime(df.year * 1000 + df.doy, format="%Y%j"), sep="\n")
print(pd.to_datetime(df.hhmm.astype(str).str.zfill(4), format="%H%M").dt.strftime("%I:%M %p").tolist())
print(monday.dt.strftime("%Y-%U").tolist(), ((monday.dt.day - 1) // 7 + 1).tolist())
print(monday.dt.to_period("W-SAT"), monday.dt.isocalendar().week.astype(int).tolist())
print(monday.apply(lambda d: d + pd.offsets.Week(weekday=4)).dt.is_year_start.tolist())
print(monday.dt.month.mod(12).floordiv(3).map({0: "winter", 1: "spring", 2: "summer", 3: "autumn"}).tolist())
print(monday.to_numpy().astype("datetime64[M]"), monday.astype("int64").diff().iloc[1])
