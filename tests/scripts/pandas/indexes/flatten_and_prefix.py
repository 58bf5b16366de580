import pandas as pd

df = pd.DataFrame({"k": ["a", "a", "b"], "v": [1, 2, 3], "w": [0.5, 1.5, 2.5]})
stats = df.groupby("k").agg({"v": ["sum", "max"], "w": "mean"})
print(stats.columns)
print(stats.sort_values(("v", "max"), ascending=False))
print(stats[stats["v"]["sum"] > 2].loc[:, ("w", "mean")])
print(stats.rename(columns={"sum": "total"}, level=1).drop(columns="w"))
print(stats.to_dict("index"))
flat = stats.reset_index()
flat.columns = flat.columns.map(lambda c: "_".join(filter(None, c)))
print(flat)
print(stats.set_axis(stats.columns.to_flat_index(), axis=1))
print(stats.columns.get_level_values(0).unique(), stats.round(0).astype(int).iloc[0])
