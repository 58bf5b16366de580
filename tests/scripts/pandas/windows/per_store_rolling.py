import numpy as np
import pandas as pd

df = pd.DataFrame({"store": list("ABABABAB"), "day": pd.to_datetime(["2024-05-01", "2024-05-01", "2024-05-02", "2024-05-04", "2024-05-05", "2024-05-05", "2024-05-06", "2024-05-09"]), "sales": [10, 20, 12, 18, np.nan, 25, 16, 30]})
df["avg2"] = df.groupby("store")["sales"].rolling(2, min_periods=1).mean().reset_index(level=0, drop=True)
df["before"] = df.groupby("store")["sales"].transform(lambda s: s.shift().expanding().mean())
print(df)
print(df.set_index("day").groupby("store")["sales"].rolling("3D").sum())
print(df.groupby("store").rolling("3D", on="day")["sales"].count())
print(df.sales.rolling(3, center=True, min_periods=2).agg(["min", "max", "median"]))
print(df.sales.fillna(0).rolling(3).apply(lambda w: np.dot(w, [1, 2, 3]) / 6, raw=True).round(2).tolist())
print(df.set_index("day").groupby("store").resample("2D")["sales"].sum())
