import numpy as np
import pandas as pd

df = pd.DataFrame([[3, 1, 2], [np.nan, 1, 2], [np.nan, np.nan, 2]], columns=["0", "1", "2"])
print(df.apply(lambda r: pd.Series(r.dropna().values), axis=1))
print(pd.DataFrame(df.apply(lambda r: sorted(r, key=pd.isnull), axis=1).tolist(), columns=df.columns))
df["0"] = np.roll(df["0"], 1)
df[["1", "2"]] = df[["2", "1"]].values
df.iloc[0], df.iloc[1] = df.iloc[1].copy(), df.iloc[0].copy()
print(df)
df.iloc[:, 1:] = df.iloc[:, 1:].div(df.iloc[:, 1:].sum(axis=1), axis=0)
print(df.shift(-1, axis=1))
