import numpy as np
import pandas as pd

df = pd.DataFrame({"dept": ["IT", None, "HR", "IT", np.nan, "HR"], "level": [1, 2, np.nan, 1, 2, 3], "pay": [50, 60, np.nan, 70, 80, np.nan], "remote": [True, False, True, True, False, False]})
print(df.groupby("dept").sum())
print(df.groupby("dept", dropna=False).pay.sum(min_count=1))
print(df.groupby(["dept", "level"], dropna=False).size())
print(df.groupby("dept")["pay"].transform("mean"))
print(df.groupby("dept", as_index=False).size())
print(df.groupby("dept").remote.agg(["sum", "mean", "any", "all"]))
print(df.groupby(df.pay.isna()).count())
print(df.groupby("dept").ngroup().tolist())
for key, part in df.groupby(["dept", "remote"]):
    print(key, part.shape)
