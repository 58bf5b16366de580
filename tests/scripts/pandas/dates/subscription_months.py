import pandas as pd

subs = pd.DataFrame({"id": [1, 2, 3], "start": pd.to_datetime(["2023-10-31", "2023-12-15", "2024-01-01"]), "stop": pd.to_datetime(["2024-01-10", None, "2024-01-31"]), "fee": [10, 25, 10]})
subs["month"] = [pd.period_range(a, b, freq="M") for a, b in zip(subs.start, subs.stop.fillna(pd.Timestamp("2024-02-29")))]
monthly = subs.explode("month")
print(monthly.dtypes["month"], monthly.groupby("month").fee.sum(), sep="\n")
print(subs.start + pd.DateOffset(months=4), subs.start.dt.to_period("M").dt.to_timestamp("M"), sep="\n")
days = pd.date_range("2023-11-01", "2024-02-01", freq="MS")
print(pd.Series({day: ((subs.start <= day) & ~(subs.stop < day)).sum() for day in days}))
changes = pd.concat([pd.Series(1, subs.start), pd.Series(-1, subs.stop.dropna())]).sort_index().cumsum()
print(changes, changes.asfreq("MS", method="ffill"), sep="\n")
print(subs.start.dt.year.astype(str) + "-Q" + subs.start.dt.quarter.astype(str), subs.start.dt.daysinmonth.tolist())
