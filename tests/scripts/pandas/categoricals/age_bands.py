import numpy as np
import pandas as pd

df = pd.DataFrame({"age": [5, 23, 37, 41, 68, 19, 30], "spend": [0, 120, 310, 95, 40, 60, 200]})
df["band"] = pd.cut(df["age"], bins=[0, 18, 35, 60, np.inf], labels=["child", "young", "middle", "senior"])
print(df["band"])
print(df["band"].value_counts(sort=False))
print(df[df["band"] >= "middle"])
print(df["band"].cat.codes.tolist(), df["band"].max(), df["band"].mode()[0])
print(pd.qcut(df.spend, 3).value_counts().sort_index())
df["band"] = df["band"].cat.add_categories("n/a").cat.rename_categories(str.upper)
print(df["band"].unique())
print(df.describe(include="category"))
