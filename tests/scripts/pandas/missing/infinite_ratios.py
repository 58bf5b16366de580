import numpy as np
import pandas as pd

df = pd.DataFrame({"won": [3, 0, 5, 0], "lost": [0, 0, 2, 4]}, index=list("abcd"))
df["ratio"] = df.won / df.lost
print(df)
print(df.ratio.mean(), df.ratio.max(), df.ratio.idxmax(), np.isinf(df.ratio).sum())
print(df[np.isfinite(df).all(axis=1)])
print(df.ratio.rank(na_option="bottom").tolist(), df.ratio.sort_values().index.tolist())
print(df.ratio.describe())
print(df.won.div(df.lost.replace(0, np.nan)).fillna(0).tolist())
print((df.won % df.lost).tolist(), df.won.pct_change().tolist(), np.log(df.won).tolist())
