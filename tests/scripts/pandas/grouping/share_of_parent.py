import pandas as pd

df = pd.DataFrame({"state": ["CA", "CA", "CA", "WA", "WA", "AZ"], "office": [1, 2, 2, 1, 3, 1], "sales": [500, 250, 250, 90, 210, 40]})
totals = df.groupby(["state", "office"]).agg({"sales": "sum"})
print(totals.groupby(level=0).apply(lambda x: 100 * x / x.sum()))
print(totals / totals.groupby("state").transform("sum"))
print(totals.div(df.groupby("state").sales.sum(), level="state", axis=0))
print(totals.sales.groupby(level=0, group_keys=False).nlargest(1))
print(totals.groupby("state").sales.idxmax())
print(df.groupby("state").filter(lambda g: g.sales.sum() > 100 and len(g) > 2))
print(df.groupby("state").sales.sum().sort_values(ascending=False).pipe(lambda s: s.cumsum() / s.sum()).map("{:.1%}".format))
print(df.groupby("state").get_group("WA"), df.groupby("state").ngroups)
print(df.groupby("state").sales.agg([("total", "sum"), ("mean", "mean")]).reset_index().to_string(index=False))
