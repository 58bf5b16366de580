import numpy as np
import pandas as pd

df = pd.DataFrame({"Unnamed: 0": [0, 1, 2, 3], "a": [1, 1, 1, 1], "b": [1, 2, 3, 4], "b copy": [1, 2, 3, 4], "c": [np.nan, np.nan, np.nan, 1], "d": list("wxyz")})
df = df.loc[:, ~df.columns.str.match("Unnamed")]
print(df.columns[df.nunique() <= 1].tolist())
print(df.T.drop_duplicates().T)
print(df.loc[:, (df != df.iloc[0]).any()].columns)
print(df.loc[:, df.isnull().mean() < 0.5].shape)
print(df.var(numeric_only=True).loc[lambda v: v > 0].index.values)
df.drop(df.columns[[0, -1]], axis=1, inplace=True)
df.drop(df[df.b % 2 == 0].index, inplace=True)
print(df)
