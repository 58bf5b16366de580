import numpy as np
import pandas as pd

np.random.seed(5)
df = pd.DataFrame(np.random.randint(0, 10, (6, 4)), columns=list("wxyz"))
df = df.mask(np.random.random(df.shape) < 0.3)
print(df)
print(df.dropna(thresh=3).dropna(axis=1).shape, df.isna().any(axis=1).sum())
print(df.T.fillna(df.mean(axis=1)).T.round(1))
print(df.apply(lambda c: c.fillna(c.median())).astype(int).values.tolist())
print(df.isna().astype(int).astype(str).agg("".join, axis=1).value_counts().sort_index())
print(df.apply(pd.Series.last_valid_index))
