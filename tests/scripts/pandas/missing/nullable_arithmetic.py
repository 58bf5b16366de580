import numpy as np
import pandas as pd

df = pd.DataFrame({"n": pd.array([1, None, 3, 4], dtype="Int64"), "ok": pd.array([True, None, False, True], dtype="boolean"), "s": pd.array(["a", None, "c", "a"], dtype="string")})
print(df)
print(df.n / 2)
print(df.n > 2)
print(df[df.n > 2])
print(df.ok | True, df.ok.sum(), df.n.mean())
print(df.s.value_counts(dropna=False))
print(df.describe())
print(df.n.to_numpy(dtype=float, na_value=np.nan), df.n.tolist())
print(df.iloc[1])
