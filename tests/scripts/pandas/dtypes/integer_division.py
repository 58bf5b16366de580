import numpy as np
import pandas as pd

df = pd.DataFrame({"minutes": [135, 59, 600], "people": [4, 0, 7]})
df["h"], df["m"] = df.minutes // 60, df.minutes % 60
df["text"] = df.h.astype(str) + ":" + df.m.map("{:02d}".format)
df["each"] = (df.minutes / df.people).replace(np.inf, np.nan).round().astype("Int64")
df["ceil"] = np.ceil(df.minutes / 45).astype(int)
df["pow"] = 2 ** df.people
print(df)
print(df.sum(numeric_only=True))
print(df.iloc[0, :4].tolist(), df[["minutes", "each"]].values.tolist())
print(df.minutes.sum() / df.people.sum(), df.minutes.sum() // 60, type(df.minutes.mean()).__name__)
print(df.drop(columns="text").mean().round(1))
