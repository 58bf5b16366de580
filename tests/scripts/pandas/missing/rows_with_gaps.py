import numpy as np
import pandas as pd

df = pd.DataFrame({"a": [1, None, 3, None], "b": ["x", None, None, "w"], "c": [0.5, None, 1.5, float("nan")], "d": [None] * 4})
print(df)
print(df.dropna(how="all").dropna(axis="columns", how="all"))
print(df[df[["a", "b"]].isnull().any(axis=1)].index)
print(df.isna().apply(lambda r: list(r.index[r]), axis=1))
print(df.fillna(df.mean(numeric_only=True)))
print(df.astype(object).where(df.notnull(), None).to_dict("records"))
print(df.replace({np.nan: None}).values.tolist())
print(df[["b"]].fillna("").b.str.len().tolist())
print(df.notna().sum(axis=1).idxmax())
