import numpy as np
import pandas as pd

np.random.seed(0)
df = pd.DataFrame(np.random.randn(6, 3), columns=list("ABC"), index=[f"r{i}" for i in range(6)])
print(df.loc[df.abs().max(axis=1) > 1.5, df.mean() > 0.5])
row, col = np.unravel_index(np.argmax(df.values), df.shape)
print(df.index[row], df.columns[col], df.iat[row, col])
print(pd.DataFrame(np.sort(df.values, axis=0), columns=df.columns).tail(2))
print(df.gt(df.quantile(0.75)).sum())
print(df.where(df.rank(axis=1, ascending=False) == 1).dropna(how="all", axis=1).round(2))
print(df.columns[df.values.argsort(axis=1)[:, -1]].tolist())
print(df.apply(lambda r: r.index[r > 0].tolist(), axis=1))
