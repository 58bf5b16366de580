import numpy as np
import pandas as pd

rng = np.random.default_rng(8)
df = pd.DataFrame({"brand": rng.choice(["Inn", "Lodge", "Suites", None], 120), "stars": rng.choice([2, 3, 3.5, 4, np.nan], 120), "reviews": rng.poisson(40, 120), "bubble": rng.choice([35, 40, 45, 50], 120)})
print(df.groupby("brand").stars.mean().sort_values(ascending=False).round(2).to_string())
for name, group in df.groupby(pd.cut(df.stars, [0, 3, 3.5, 5]), observed=True):
    print(name, len(group), round(group.reviews.corr(group.bubble), 3))
print(df.groupby("brand", dropna=False).agg(missing=("stars", lambda s: s.isna().mean()), spread=("reviews", "std")))
print(pd.crosstab(df.brand, df.stars, margins=True))
df["z"] = df.groupby("brand").reviews.transform(lambda s: (s - s.mean()) / s.std())
print(df[df.z.abs() > 2])
print(df.groupby("bubble").reviews.describe(percentiles=[0.1, 0.9]))
print(df.groupby(["brand", "bubble"]).size().groupby(level=0).transform(lambda n: n / n.sum()).unstack().round(2))
