import numpy as np
import pandas as pd

rng = np.random.default_rng(42)
df = pd.DataFrame({"arm": rng.choice(["control", "test"], 400), "device": rng.choice(["ios", "web", "tv"], 400, p=[0.5, 0.4, 0.1]), "spend": rng.exponential(20, 400)})
df["converted"] = df.spend > 25
stats = df.groupby("arm").spend.agg(["count", "mean", "var", "sem", "skew"])
print(stats)
print((stats["mean"].diff().iloc[-1]) / np.sqrt((stats["var"] / stats["count"]).sum()))
seen = pd.crosstab(df.device, df.converted)
expected = np.outer(seen.sum(axis=1), seen.sum()) / seen.values.sum()
print(seen, ((seen - expected) ** 2 / expected).to_numpy().sum(), sep="\n")
print(df.groupby("device").sample(2, random_state=1))
print(df.groupby("device").spend.mean().to_dict())
print(df.groupby("arm")[["device", "converted"]].value_counts().head(4))
print(df.groupby("device").apply(lambda g: g.spend.corr(g.converted)))
