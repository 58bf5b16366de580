import numpy as np
import pandas as pd

np.random.seed(7)
df = pd.DataFrame({"a": np.random.choice(["x", "y", "z"], 20), "b": np.random.randint(1, 50, 20), "c": np.random.randn(20)})
print(df.groupby("a").b.agg([np.mean, np.std, len]))
print(df.groupby("a").agg({"b": [np.sum, "max", lambda s: s.max() - s.min()], "c": np.median}))
print(df.groupby("a")["c"].agg(q1=lambda s: s.quantile(0.25), q3=lambda s: np.percentile(s, 75)))
print(df.groupby("a").apply(lambda g: np.average(g.c, weights=g.b)))
print(df.groupby("a").describe().round(2))
df["softmax"] = df.groupby("a")["c"].transform(lambda s: np.exp(s) / np.exp(s).sum())
df["z"] = df.groupby("a")["b"].transform(lambda s: (s - s.mean()) / s.std(ddof=0))
print(df.head())
print(df.groupby("a")[["b", "c"]].corr())
