import pandas as pd

df = pd.DataFrame({"team": list("aabbbc"), "pos": ["G", "F", "G", "G", "F", "F"], "pts": [10, 14, 7, 9, 21, 3], "min": [30.5, 28.0, 12.25, 20.0, 35.5, 8.0]})


def summarise(g):
    return pd.Series({"players": len(g), "per_min": g["pts"].sum() / g["min"].sum(), "best": g.loc[g["pts"].idxmax(), "pos"]})


print(df.groupby("team").apply(summarise, include_groups=False))
print(df.groupby("team", as_index=False).apply(lambda g: g["pts"].max() - g["pts"].min()))
print(df.groupby(["team", "pos"], as_index=False).agg({"pts": ["sum", "std"]}))
print(df.groupby("team").agg(**{"top score": pd.NamedAgg(column="pts", aggfunc="max")}))
print(df.groupby("team").pts.quantile([0.25, 0.75]).unstack())
print(df.groupby("team").pts.apply(lambda s: {"lo": s.min(), "hi": s.max()}))
print(df.groupby("pos").agg(["first", "nunique"]))
try:
    df.groupby("team").mean()
except TypeError as error:
    print(error)
