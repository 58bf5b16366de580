import numpy as np
import pandas as pd

df = pd.DataFrame({"a": np.array([100, 120, 127], dtype="int8"), "b": np.array([0.1, 0.2, 0.3], dtype="float32"), "c": [True, False, True]})
print(df.a + df.a)
print(df.a.sum(), df.b.sum(), df.b.mean(), df.c.sum())
print(df.sum())
print(df.b.astype(float).tolist())
print((df.a // 0).tolist(), (df.a % 7).dtype, (df.c + df.c).tolist(), (df.c * 2).tolist())
print(pd.to_numeric(pd.Series([1, 300]), downcast="integer").dtype)
print(df.memory_usage(index=False))
print(df.describe())
print(pd.Series([1.5, 2.5, -0.5]).round().astype(int).tolist())
