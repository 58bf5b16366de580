import warnings

import numpy as np
import pandas as pd

df = pd.DataFrame({"a": [1, 2, 3], "b": [4.0, np.nan, 6.0]})
with warnings.catch_warnings(action="ignore"):
    df["a"][0] = 100
    df["b"].fillna(0, inplace=True)
    df[df.a > 1]["b"] = -1
print(df)
column, subset, alias = df["a"], df[:2], df
df.loc[0, "a"] = 7
subset.iloc[1, 0] = 50
column[2] = 9
print(column.tolist(), subset.a.tolist(), alias.a.tolist())
df.fillna({"b": 0}, inplace=True)
df.rename(columns=str.upper, inplace=True)
print(alias)
try:
    df.loc[0, "A"] = "text"
except TypeError as e:
    print(e)
