import pandas as pd

df = pd.DataFrame({"k": pd.array(["a", "b", None, "a"], dtype="string"), "n": pd.array([1, None, 3, 4], dtype="Int64"), "ok": pd.array([True, None, False, True], dtype="boolean"), "mixed": [1, "two", 3.0, None]})
print(df.groupby("k")[["n", "ok"]].agg(["sum", "mean", "max"]))
print(df.groupby("k", dropna=False).n.agg(["count", "size", "std"]).dtypes)
print(df.groupby("n").mixed.first())
print(df.groupby("mixed").size())
print(df.groupby("k").n.cumsum(), df.groupby("k").n.shift(), sep="\n")
print(df.merge(pd.DataFrame({"n": [1, 4], "name": ["one", "four"]}), how="left"))
print(df.pivot_table(index="k", columns="ok", values="n", aggfunc="sum"))
print(df.k.str.upper().str.contains("A"), df.n.rolling(2).sum(), sep="\n")
print(df.melt(value_vars=["n", "ok"]).value.tolist())
