import numpy as np
import pandas as pd

df = pd.DataFrame({"x": [1, -2, 3, 0], "y": [-1.5, 2.5, 0.0, 0.0], "z": [4, 5, -6, 0]}, index=list("pqrs"))
print(df[df > 0])
print(df.mask(df < 0, 0))
print(df.where(df > 0, df.mean(), axis=1))
print(df.loc[(df != 0).any(axis=1), (df >= -2).all()])
print(df[df < 0].stack().dropna().index.tolist())
print(df.isin([0, 1]).sum())
df[df < 0] = np.nan
print(df)
print(df.count(axis=1).to_dict())
