import numpy as np
import pandas as pd

df = pd.DataFrame({"j1": [9.5, 8.0], "j2": [9.1, 8.8], "j3": [9.9, 7.5], "j4": [9.0, 8.4]}, index=["Ann", "Bea"])
print(df.apply(lambda r: r.sort_values().iloc[1:-1].mean(), axis=1))
print(df.apply(lambda r: pd.Series(r.nlargest(2).index, index=["best", "next"]), axis=1))
print(df[df.mean().sort_values(ascending=False).index])
print((df.sum(axis=1) - df.max(axis=1) - df.min(axis=1)).rank(ascending=False, method="min").astype(int))
print(df.apply(np.sort, axis=1).tolist())
print(df.stack().sort_values().iloc[[0, -1]])
