import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(5)
df = pd.DataFrame({"team": rng.choice([f"team {i}" for i in range(20)], ROWS), "score": rng.normal(50, 15, ROWS), "age": rng.integers(18, 70, ROWS)})
df["rank"] = df.groupby("team")["score"].rank(ascending=False)
df["z"] = (df["score"] - df.groupby("team")["score"].transform("mean")) / df["score"].std()
df["band"] = pd.cut(df["age"], [17, 30, 50, 70])
df["quartile"] = pd.qcut(df["score"], 4, labels=False)
print(df.query("rank <= 2 and age > 30").sort_values("score").tail(3).round(2))
print(df.groupby("band")["z"].median().round(3))
print(df.drop_duplicates(["team", "quartile"]).shape, df[["score", "age", "z"]].corr().round(3))
