import numpy as np
import pandas as pd

df = pd.DataFrame({"math": [90, 72, 85, 60], "art": [55.5, 80.0, 77.5, 92.0], "pe": [70, 70, 70, 70]}, index=pd.Index(["Al", "Bea", "Cal", "Di"], name="student"))
print((df - df.min()) / (df.max() - df.min()))
print(df.apply(lambda x: (x - x.mean()) / x.std()).round(3))
print(df.sub(df.mean(axis=1), axis=0).abs().max(axis=1))
weights = pd.Series({"math": 0.5, "art": 0.3, "pe": 0.2})
print((df * weights).sum(axis=1).sort_values())
print(df @ weights)
print(np.average(df["math"], weights=df["art"]))
print(df.agg({"math": ["min", "max"], "art": ["mean", "max"]}))
print(df.cov())
