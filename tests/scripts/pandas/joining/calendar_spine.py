import pandas as pd

sales = pd.DataFrame({"day": pd.to_datetime(["2024-02-27", "2024-02-27", "2024-03-01"]), "shop": ["a", "b", "a"], "n": [3, 1, 4]})
spine = pd.DataFrame({"day": pd.date_range("2024-02-27", "2024-03-01")}).merge(sales[["shop"]].drop_duplicates(), how="cross")
full = spine.merge(sales, how="left").fillna({"n": 0}).astype({"n": int})
before = full.assign(day=full.day + pd.Timedelta(days=1))
print(full.merge(before, on=["day", "shop"], how="left", suffixes=("", "_before")))
targets = pd.DataFrame({"month": pd.period_range("2024-02", periods=2, freq="M"), "target": [5, 2]})
print(pd.merge(sales, targets, left_on=sales.day.dt.to_period("M"), right_on="month"))
print(sales.merge(sales, left_on=[sales.day.dt.month, "shop"], right_on=[sales.day.dt.month, "shop"]).columns.tolist())
print(sales.astype({"day": "datetime64[s]"}).merge(spine, how="right").dtypes)
print(sales.set_index(["day", "shop"]).join(pd.Series({"a": "north", "b": "south"}, name="area").rename_axis("shop")))
