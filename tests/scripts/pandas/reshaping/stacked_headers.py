import pandas as pd

columns = pd.MultiIndex.from_tuples([("A", "x", "lo"), ("A", "y", "hi"), ("B", "x", "hi"), ("B", "x", "lo")])
df = pd.DataFrame([[1, 2, 3, 4], [5, 6, 7, 8]], columns=columns, index=["r1", "r2"])
print(pd.melt(df))
print(df.stack())
print(df.stack(0, future_stack=True))
print(df.stack([1, 2]).reset_index())
print(df.unstack().head(3))
print(df.melt(col_level=0, ignore_index=False).head(3))
flat = pd.DataFrame({"id": [1, 2], "Q1_rev": [10, 20], "Q1_cost": [5, 8], "Q2_rev": [12, 22], "Q2_cost": [6, 9]}).set_index("id")
flat.columns = flat.columns.str.split("_", expand=True)
print(flat.stack(level=0).rename_axis(["id", "quarter"]))
print(pd.lreshape(pd.DataFrame({"t": [1, 2], "a1": [3, 4], "a2": [5, 6]}), {"a": ["a1", "a2"]}))
