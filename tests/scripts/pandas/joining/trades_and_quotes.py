import pandas as pd

quotes = pd.DataFrame({"time": pd.to_datetime(["09:30:00", "09:30:02", "09:30:03", "09:30:09"], format="%H:%M:%S"), "ticker": ["A", "B", "A", "B"], "bid": [10.0, 51.2, 10.1, 51.0]})
trades = pd.DataFrame({"time": pd.to_datetime(["09:30:01", "09:30:03", "09:30:08"], format="%H:%M:%S"), "ticker": ["B", "A", "B"], "qty": [100, 50, 75]})
print(pd.merge_asof(trades, quotes, on="time", by="ticker"))
print(pd.merge_asof(trades, quotes, on="time", by="ticker", tolerance=pd.Timedelta("2s"), direction="nearest"))
print(pd.merge_asof(trades, quotes, on="time", allow_exact_matches=False))
pairs = trades.merge(quotes, how="cross")
pairs["gap"] = (pairs.time_x - pairs.time_y).abs()
print(pairs.loc[pairs.groupby("time_x")["gap"].idxmin(), ["qty", "bid", "gap"]])
print(pd.merge_ordered(trades, quotes, on="time", fill_method="ffill"))
print(trades["time"].dt.time.tolist())
