import pandas as pd

df = pd.DataFrame({"name": ["Ann", "Bob"], "score": [91.456, 78.0], "rank": [1, 2]})
print("Top:", df.loc[0, ["name", "score"]].values)
print("Names:", df["name"].values)
print("Unique:", df["rank"].unique(), df["name"].unique())
print(f"Row: {df.iloc[0]}")
print({"best": df.name.iloc[0], "score": df.score.max(), "n": df["rank"].count(), "ok": df.score.gt(50).all()})
print(df.name.to_numpy(), df.score.round(1).values, df.index.values, df.dtypes.values)
print(df.name.items().__class__.__name__, list(df.score.items()))
print(repr(df.name.iloc[0]), repr(df.at[0, "rank"]), [tuple(r) for r in df.to_numpy()])
print(df.score.mean().round(2), df.score.sum().astype(int), df["rank"].max().item())
