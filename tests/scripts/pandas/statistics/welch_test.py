import math

import numpy as np
import pandas as pd

df = pd.DataFrame({"group": ["a"] * 5 + ["b"] * 4, "value": [5.1, 4.9, 6.2, 5.8, 6.0, 6.9, 7.1, 6.4, 7.7]})
a, b = df.loc[df.group == "a", "value"], df.loc[df.group == "b", "value"]
t = (a.mean() - b.mean()) / math.sqrt(a.var() / len(a) + b.var() / len(b))
print("t =", t)
ranks = df.value.rank()
print("U =", ranks[df.group == "a"].sum() - len(a) * (len(a) + 1) / 2)
print({"mean": a.mean(), "sd": a.std(), "n": a.size, "median": b.median()})
print(df.value.corr(df.group.eq("b").astype(int)))
print(round(df.value.skew(), 10), round(df.value.kurt(), 10))
print(np.histogram(df.value, bins=3))
