import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(3)
df = pd.DataFrame({"ticker": rng.choice(["A", "B", "C", "D"], ROWS), "price": 1000 + rng.normal(0, 1, ROWS).cumsum()})
df["mean"] = df["price"].rolling(20).mean()
df["std"] = df["price"].rolling(20).std()
df["high"] = df["price"].rolling(50, min_periods=1).max()
df["ewm"] = df["price"].ewm(span=12).mean()
df["change"] = df.groupby("ticker")["price"].pct_change()
df["own"] = df.groupby("ticker")["price"].transform(lambda prices: prices.rolling(5).mean())
print(df.tail().round(3))
