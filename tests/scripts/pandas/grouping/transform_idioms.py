import numpy as np
import pandas as pd

df = pd.DataFrame({"g": ["a", "b", "a", "b", "a", "c"], "x": [1, 5, np.nan, 7, 3, np.nan], "s": ["u", None, "v", "w", None, None], "k": [1, 1, 0, 1, 1, 0]})
print(df.groupby("g")[["x", "k"]].transform(lambda c: c.fillna(c.mean())))
print(df.groupby("g").s.transform(lambda c: c.fillna(c.mode().iloc[0] if not c.mode().empty else "?")).tolist())
print(df.groupby("g").s.transform("first").tolist(), df.groupby("g").s.transform("nunique").tolist())
print(df.groupby("g").g.transform(len).tolist(), df.groupby("g").k.transform("all").tolist())
print(df.groupby("g").x.apply(lambda c: c - c.min()))
print(df.groupby("g").x.rank(pct=True, na_option="bottom").round(2).tolist())
print(df.groupby("g").s.transform(lambda c: ",".join(c.dropna())))
print(df.groupby("g").bfill())
print(df.k.eq(1).groupby(df.g).cumsum().tolist(), df.groupby("g").cumcount(ascending=False).tolist())
try:
    df["bad"] = df.groupby("g").x.apply(lambda c: c.cumsum())
except TypeError as error:
    print(error)
