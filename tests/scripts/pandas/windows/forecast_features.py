import numpy as np
import pandas as pd

df = pd.DataFrame({"sku": np.repeat(["a", "b"], 6), "week": np.tile(np.arange(1, 7), 2), "y": [5, 7, 6, 9, 12, 11, 1, 0, 0, 3, 2, 4]})
sales = df.groupby("sku").y
for lag in (1, 2):
    df[f"lag{lag}"] = sales.shift(lag, fill_value=0)
df["mean3"] = sales.shift().groupby(df.sku).rolling(3).mean().values
df["growth"] = sales.pct_change()
df["slope"] = sales.transform(lambda s: s.rolling(3).apply(lambda w: np.polyfit(range(3), w, 1)[0])).round(6) + 0
df["smooth"] = sales.transform(lambda s: s.ewm(alpha=0.5, adjust=False).mean().shift())
print(df)
print(df.groupby("sku").apply(lambda g: (g.y - g.smooth).abs().mean()))
print(df.groupby("sku", as_index=False).y.rolling(5).max().dropna())
print(df.pivot(index="week", columns="sku", values="y").rolling(2).agg(["sum", "std"]).tail(2))
