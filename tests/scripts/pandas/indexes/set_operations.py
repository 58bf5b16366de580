import pandas as pd

a = pd.Series([1, 2, 3, 4], index=["w", "x", "y", "z"])
b = pd.Series([10, 20, 30], index=["y", "z", "q"])
print(a + b)
print(a.index.intersection(b.index), a.index.union(b.index), a.index.symmetric_difference(b.index))
print(a.reindex(["z", "q"], fill_value=0))
print(a.align(b, join="inner")[1])
print(a.rename({"w": "W"}).rename("n").reset_index())
print("x" in a, 1 in a, 1 in a.values, a.get("nope", -1))
print(pd.Series(a.index, index=a.values))
print(a.index.map(str.upper), a.drop(["w"]).index.tolist())
try:
    a[0]
except KeyError as e:
    print("KeyError", e)
