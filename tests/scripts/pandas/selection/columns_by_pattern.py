import numpy as np
import pandas as pd

df = pd.DataFrame({"id": [1, 2], "q1_2020": [1.5, 2.0], "q2_2020": [3.0, np.nan], "q1_2021": [4, 5], "note": ["x", "y"], "ok": [True, False]})
print(df.filter(like="2020"))
print(df.filter(regex="^q1").sum(axis=1))
print(df.loc[:, df.columns.str.contains("q")].columns.tolist())
print(df.select_dtypes(include=[np.number]).columns)
print(df.select_dtypes(include=["object"]).columns.tolist())
print(df.select_dtypes(exclude=["number", "bool"]))
print(df[df.columns.difference(["id", "note"])])
print(df.columns[df.isna().any()].tolist())
print(df.iloc[:, np.r_[0, 3:5]])
print(df.columns.get_loc("note"), df[df.columns[::-1]].head(1))
