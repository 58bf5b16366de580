import pandas as pd

events = pd.DataFrame({"sku": ["a", "a", "b", "c"], "day": pd.to_datetime(["2024-01-10", "2024-03-05", "2024-02-01", "2024-02-01"]), "kg": [0.4, 2.0, 7.5, 30.0]})
prices = pd.DataFrame({"sku": ["a", "a", "b"], "start": pd.to_datetime(["2024-01-01", "2024-03-01", "2024-01-15"]), "end": pd.to_datetime(["2024-02-29", None, "2024-01-31"]), "price": [5, 6, 9]})
joined = events.reset_index().merge(prices, on="sku", how="left")
print(joined[joined.day.between(joined.start, joined.end.fillna(pd.Timestamp.max))].set_index("index"))
tiers = pd.DataFrame({"from": [0.0, 1.0, 5.0], "fee": [3, 5, 12]})
print(pd.merge_asof(events, tiers, left_on="kg", right_on="from"))
try:
    pd.merge_asof(events, prices, left_on="day", right_on="start", by="sku")
except ValueError as error:
    print(error)
bands = pd.IntervalIndex.from_breaks([0, 1, 5, 20], closed="left")
print(bands.get_indexer(events.kg), pd.cut(events.kg, bands).map(dict(zip(bands, tiers.fee))).tolist())
print(events.merge(events, on="day").query("sku_x < sku_y"))
