import numpy as np
import pandas as pd

df = pd.DataFrame({"year": range(2005, 2013), "exports": [41.2, 44.8, 52.1, 57.3, 43.9, 51.6, 60.4, 59.8], "imports": [39.0, 45.5, 50.2, 60.1, 42.0, 49.7, 61.3, 62.2]})
df["balance"] = df.exports - df.imports
print(df.balance.tolist())
print(df.balance.mean(), df.exports.std(), df.exports.var(ddof=0), df.exports.median())
print(df.set_index("year").diff().mean())
print(df.exports.corr(df.imports), df.year.corr(df.balance), df.exports.cov(df.imports))
print(np.sign(df.balance).diff().ne(0).iloc[1:].sum())
print(df.loc[df.balance < 0, "year"].astype(str).str.cat(sep=", "))
print(df.describe().loc[["mean", "std"]].values.tolist())
