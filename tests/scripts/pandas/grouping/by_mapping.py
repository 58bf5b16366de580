import numpy as np
import pandas as pd

df = pd.DataFrame(np.arange(24).reshape(6, 4), columns=["a_1", "a_2", "b_1", "b_2"], index=["ann", "al", "bob", "bea", "cy", "ava"])
print(df.groupby(lambda name: name[0]).sum())
print(df.groupby({"ann": "x", "al": "x", "bob": "y"}).mean())
print(df.groupby(np.arange(len(df)) // 4).agg({"a_1": "sum", "b_2": "last"}))
print(df.T.groupby(df.columns.str.split("_").str[0]).sum().T)
print(df.groupby([df.index.str.len(), df.a_1 > 8]).size())
print(df.groupby(np.where(df.b_1 % 3 == 0, "three", "other")).b_1.agg(list))
print(df.a_1.groupby(["p", "q"] * 3).cumsum().to_dict())
print({key: part.index.tolist() for key, part in df.groupby(df.a_2 // 10 * 10)})
try:
    df.groupby(level=0, axis=1)
except TypeError:
    print("axis is gone")
