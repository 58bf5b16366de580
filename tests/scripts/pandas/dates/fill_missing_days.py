import pandas as pd

df = pd.DataFrame({"user": ["a", "a", "b", "b"], "dt": ["2016-01-01", "2016-01-02", "2016-01-05", "2016-01-06"], "val": [1, 33, 2, 1]})
df["dt"] = pd.to_datetime(df["dt"])
print(df.set_index(["dt", "user"]).unstack(fill_value=0).asfreq("D", fill_value=0).stack().sort_index(level=1).reset_index())
full = pd.MultiIndex.from_product([df.user.unique(), pd.date_range(df.dt.min(), df.dt.max())], names=["user", "dt"])
print(df.set_index(["user", "dt"]).reindex(full).groupby(level="user").ffill().dropna().T)
daily = df.set_index("dt")["val"].resample("D").mean()
print(daily.interpolate(method="time"))
print(pd.date_range("2016-01-01", "2016-01-07").difference(df["dt"]))
print(df.groupby([pd.Grouper(key="dt", freq="W"), "user"]).val.sum())
for alias in ("M", "H", "Q"):
    try:
        daily.resample(alias).sum()
    except ValueError:
        print(alias, "is refused")
