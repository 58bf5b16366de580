import pandas as pd

df = pd.DataFrame({"a": ["1", "2", "x"], "b": ["4.5", "5", "6"], "c": [1, 2, 3]}, dtype=object)
df.iloc[:, :2] = df.iloc[:, :2].apply(pd.to_numeric, errors="coerce")
print(df)
print(df.dtypes)
print(df.mean())
print(df.describe())
print(df["b"].round(0).tolist(), df["c"].std(), df["a"].idxmax(), df["b"].median())
print(df.corr())
print(df["b"].cumsum())
print(df["b"] / df["c"])
texts = pd.DataFrame({"a": ["1", "2"]})
try:
    texts.loc[:, "a"] = texts["a"].astype(int)
except TypeError as e:
    print(e)
