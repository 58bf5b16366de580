import numpy as np
import pandas as pd

df = pd.DataFrame({"Year": [2015, 2016, 2017, 2018, 2019], "Passengers": [120500, 131200, 128900, 150300, 171000]})
df["Change"] = df["Passengers"].diff()
df["Growth %"] = df["Passengers"].pct_change() * 100
df["Index"] = df["Passengers"] / df["Passengers"].iloc[0] * 100
print(df)
best = df.loc[df["Growth %"].idxmax()]
print(best)
print(f"{int(best['Year'])}: {best['Growth %']:.2f}%")
slope, intercept = np.polyfit(df["Year"], df["Passengers"], 1)
print(round(slope * 2020 + intercept))
print(df["Passengers"].is_monotonic_increasing, df.Change.gt(0).sum())
