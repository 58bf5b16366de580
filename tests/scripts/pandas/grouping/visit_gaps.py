import numpy as np
import pandas as pd

df = pd.DataFrame({"id": [1, 1, 1, 2, 2, 3], "arrive": pd.to_datetime(["2019-05-18 08:15", "2019-05-18 13:45", "2019-05-20 09:00", "2019-05-18 14:00", "2019-06-01 10:30", None]), "cost": [5, np.nan, 7, np.nan, 3, 1]})
df["gap"] = df.groupby("id").arrive.diff()
df["next"] = df.groupby("id").arrive.shift(-1)
df["since_first"] = (df.arrive - df.groupby("id").arrive.transform("min")).dt.days
print(df)
print(df.groupby("id").gap.agg(["mean", "sum", "count"]))
print(df.groupby("id").arrive.agg(lambda s: s.max() - s.min()))
print(df.groupby("id").arrive.agg(["min", "median"]))
print(df.groupby("id").cost.ffill().tolist(), df.groupby("id").cost.cummax().tolist())
print(df.groupby([df.arrive.dt.year.rename("y"), df.arrive.dt.month.rename("m")]).size())
print(df.groupby(df.arrive.dt.date).id.nunique())
print(df.groupby("id").last())
