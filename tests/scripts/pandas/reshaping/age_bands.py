import numpy as np
import pandas as pd

df = pd.DataFrame({"age": [3, 17, 18, 25, 34, 35, 61, 90, np.nan], "bmi": [15.2, 21.0, 24.9, 25.0, 31.4, 28.8, 26.1, 22.2, 30.0], "smoker": list("nnynyynny")})
df["band"] = pd.cut(df.age, bins=[0, 18, 35, 60, np.inf], labels=["child", "young", "middle", "senior"], right=False)
df["quartile"] = pd.qcut(df.bmi, 4)
print(df)
print(df.band.value_counts(sort=False, dropna=False))
print(df.groupby("band", observed=False).bmi.mean())
print(df.groupby(["quartile", "smoker"]).size().unstack())
print(pd.cut(df.bmi, 3, precision=1))
codes, edges = pd.qcut(df.age, 3, labels=False, retbins=True)
print(codes.tolist(), edges)
print(df.groupby(pd.cut(df.age, np.arange(0, 101, 25))).bmi.agg(["count", "median"]))
print(pd.get_dummies(df[["band", "smoker"]], drop_first=True, dtype=int).head(3))
