import numpy as np
import pandas as pd

df = pd.DataFrame({"a": [1, 5, 9], "b": [2, 6, 10], "c": [3, 0, 0], "pick": ["b", "a", "c"]})
idx, cols = pd.factorize(df["pick"])
print(idx, cols)
df["value"] = df.reindex(cols, axis=1).to_numpy()[np.arange(len(df)), idx]
numbers = df[["a", "b", "c"]]
df["nonzero"] = numbers.ne(0).dot(numbers.columns + ",").str.rstrip(",")
df["second"] = numbers.apply(lambda r: r.nlargest(2).index[-1], axis=1)
df["order"] = numbers.columns.to_numpy()[np.argsort(-numbers.values, axis=1)].tolist()
print(df)
print(numbers.eq(numbers.max(axis=1), axis=0).astype(int))
print(list(zip(*np.where(numbers == 0))))
