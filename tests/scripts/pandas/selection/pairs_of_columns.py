import pandas as pd

from itertools import combinations

df = pd.DataFrame({"a": [1, 0, 1, 1], "b": [1, 1, 0, 1], "c": [0, 0, 1, 1]}, index=["t1", "t2", "t3", "t4"]).astype(bool)
support = {pair: df[list(pair)].all(axis=1).mean() for pair in combinations(df.columns, 2)}
print(pd.Series(support))
print(df.astype(int).T.dot(df.astype(int)))
print(df.apply(lambda r: ",".join(df.columns[r]), axis=1))
print((df.a ^ df.b).sum(), (~df).sum().to_dict())
print(df.replace({True: "x", False: ""}))
print(df.idxmax(axis=1).tolist(), df.value_counts().iloc[0])
print(df.describe())
