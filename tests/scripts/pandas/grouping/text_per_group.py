import pandas as pd

df = pd.DataFrame({"user": [1, 1, 2, 2, 2, 3], "page": ["home", "cart", "home", "home", "faq", "cart"], "amount": [10.0, 5.5, 3.0, 3.0, 8.25, 1.0]})
print(df.groupby("user")["page"].agg(", ".join))
print(df.groupby("user")["page"].unique())
print(df.groupby("user").agg({"page": set, "amount": list}).assign(page=lambda d: d.page.map(sorted)))
print(df.groupby("user")["page"].agg(lambda s: s.value_counts().index[0]))
print(df.groupby("user")["page"].agg(pd.Series.mode))
print(df.groupby("user")["page"].value_counts(normalize=True).mul(100).round(1).unstack(fill_value=0))
print(df.groupby("user")[["page", "amount"]].apply(lambda g: g.values.tolist()).to_frame("pairs"))
print(df.groupby("user").apply(lambda g: dict(zip(g.page, g.amount))).to_dict())
print(df.groupby("user").sum())
print(df.groupby("user")["page"].describe())
