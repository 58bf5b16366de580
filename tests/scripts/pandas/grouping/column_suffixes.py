import numpy as np
import pandas as pd

df = pd.DataFrame({"group": ["A", "A", "A", "B", "B"], "group_color": ["green", "green", "green", "blue", "blue"], "val1": [5, 2, 3, 4, 5], "val2": [4, 2, 8, 5, 7], "val42": [1, 1, 4, 5, 1]})
print(df.groupby("group").agg(lambda x: x.head(1) if x.dtype == "str" else x.mean() if x.name.endswith("2") else x.sum()))
print(df.groupby("group").agg({c: "first" if c == "group_color" else "sum" for c in df.columns[1:]}))
print(df.groupby("group")[["val1", "val2"]].apply(lambda x: x - x.iloc[0]))
print(df.groupby("group").val1.apply(lambda x: (x > 2).sum()).reset_index(name="count"))
print(df.groupby("group").val2.apply(lambda x: x.cumsum().tolist()).to_frame())
print(df.groupby("group", group_keys=False)[["val1", "val2"]].apply(lambda x: (x - x.min()) / (x.max() - x.min())))
print(df.groupby(df.index // 3).agg({"val1": "sum", "val2": "mean"}), df[::-1].groupby(np.arange(5) // 3).val1.mean(), sep="\n")
print(df.groupby("group").sum(numeric_only=True).add_suffix("_sum").join(df.groupby("group").size().rename("n")))
