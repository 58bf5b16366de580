import pandas as pd

df = pd.DataFrame({"k": ["a", "b"], "n": [1, 2], "x": [0.5, 1.5]})
none = df[df.k == "z"]
print(none.n.sum(), none.n.mean(), none.n.max(), none.k.max(), none.k.sum() == "", none.x.std(), none.n.median())
print(none.describe())
print(none.k.value_counts(), none.k.unique(), none.k.mode())
print(none.apply(lambda r: r.n * 2, axis=1))
print(none.n.apply(lambda v: v + 1))
print(none.sort_values("n").head().values, none.T, none.to_dict("list"))
print(none.max())
none.info()
print(none.n.any(), none.n.all(), none.empty, none.index)
