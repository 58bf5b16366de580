import numpy as np
import pandas as pd

df = pd.DataFrame({"year": [1990, 1991, 1994, 1995, 1999, 2000], "mark": [8.10, 8.05, 8.31, np.nan, 8.29, 8.47], "who": list("abacba")}).set_index("year")
print(df[df.mark == df.mark.expanding().max()])
print(df.mark.expanding().apply(lambda w: w.idxmax()).astype(int).tolist())
print(df.mark.rolling(3, min_periods=1).apply(lambda w: w.rank().iloc[-1]).tolist())
print(df.mark.expanding(2).agg(["mean", "median", "sem"]).round(4))
print(pd.Series(df.who.factorize()[0]).rolling(3).apply(lambda w: w.nunique()).tolist())
print(df.mark.rolling(2).mean().shift(-1).bfill().round(3).to_dict(), df.mark.ewm(com=1, ignore_na=True).mean().iloc[-1])
print(df.groupby("who").mark.expanding().count().unstack(0))
print(df.select_dtypes("number").rolling(window=2, closed="both").sum().T)
