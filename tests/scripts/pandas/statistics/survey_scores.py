import numpy as np
import pandas as pd

df = pd.DataFrame({"q1": [5, 4, 2, 4], "q2": [4, 4, 1, 5], "q3": [1, 2, 5, np.nan]})
df["q3"] = 6 - df["q3"]
k = df.shape[1]
print(round(k / (k - 1) * (1 - df.var().sum() / df.sum(axis=1).var()), 4))
print(df.apply(lambda c: c.value_counts(normalize=True)).fillna(0).T)
print(df.mode(axis=1))
print(df.nunique(axis=1).tolist(), df.std(axis=1).round(2).tolist(), df.median(axis=1).tolist())
print(df.ge(4).mean().mul(100).sort_values(kind="stable"))
print(df.agg(["min", "max"], axis=1))
print(df.corr(method=lambda a, b: np.abs(a - b).mean()))
