import pandas as pd

df = pd.DataFrame({"region": list("NNNNSSS"), "brand": list("abcdabe"), "units": [50, 30, 12, 8, 5, 70, 25]})
ranked = df.groupby("region").units.rank(ascending=False)
print(df.groupby(["region", df.brand.where(ranked <= 2, "Other")]).units.sum())
print(pd.concat([g.nlargest(1, "units") for _, g in df.groupby("region")]))
by_brand = df.groupby("brand").units.sum().sort_values(ascending=False)
print(pd.cut(by_brand.cumsum() / by_brand.sum(), [0, 0.8, 0.95, 1], labels=list("ABC")))
print(df.groupby("region").apply(lambda g: g.set_index("brand").units.nlargest(2).to_dict()).to_json())
print(df.groupby("region").apply(lambda g: g.nlargest(2, "units")).reset_index(drop=False).columns.tolist())
print(df.assign(share=df.units / df.groupby("region").units.transform("sum")).groupby("region").share.apply(lambda s: (s**2).sum()))
print(df.groupby("region").units.agg(lambda s: s.nlargest(2).iloc[-1]), df.groupby("region").units.prod().to_numpy())
