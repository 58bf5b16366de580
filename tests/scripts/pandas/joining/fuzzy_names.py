import pandas as pd

import difflib

left = pd.DataFrame({"name": ["Jon Smith", "Acme Inc.", "Zed"], "due": [10, 20, 5]})
right = pd.DataFrame({"name": ["John Smith", "ACME Inc", "Yan"], "paid": [10.0, 15.0, 1.0]}, index=[7, 8, 9])
left["match"] = left.name.map(lambda n: next(iter(difflib.get_close_matches(n.title(), right.name.str.title(), 1)), None))
merged = left.merge(right.assign(match=right.name.str.title()), on="match", how="outer", suffixes=["", "_bank"], indicator=True)
print(merged)
print(merged.groupby("_merge", observed=False)[["due", "paid"]].sum())
print(pd.concat([left, right], axis=1).columns.duplicated(), pd.concat([left, right.reset_index(drop=True)], axis=1)["name"], sep="\n")
print(pd.concat([left.due, right.paid], keys=["due", "paid"]).groupby(level=0).describe()["mean"])
print(left.merge(right, left_on="due", right_on="paid").dtypes)
