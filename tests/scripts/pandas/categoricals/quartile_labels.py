import numpy as np
import pandas as pd

df = pd.DataFrame({"spend": [10, 250, 40, 90, 600, 75, 30, 180]})
df["q"] = pd.qcut(df.spend, 4, labels=["Q1", "Q2", "Q3", "Q4"])
df["n"] = pd.qcut(df.spend, 2, labels=False) + 1
df["code"] = df.q.astype(str) + "-" + df.n.astype(str)
print(df.sort_values("spend").iloc[[0, -1]])
print(df.q.value_counts(normalize=True).sort_index().to_dict())
print(df.loc[df.q.isin(["Q1", "Q4"]), "q"].cat.remove_unused_categories().unique())
print(df.iloc[0], df.q.iloc[0] < df.q.iloc[1], df.q.cat.categories.get_loc("Q3"))
print(np.where(df.q == "Q4", "vip", df.q))
