import numpy as np
import pandas as pd

from functools import reduce

df = pd.DataFrame({"make": ["vw", "bmw", "vw", "kia"], "year": [2018, 2020, 2021, 2021], "km": [80.5, 30.0, 12.2, 9.9]})
wanted = {"make": "vw", "year": 2021}
print(df[(df[list(wanted)] == pd.Series(wanted)).all(axis=1)])
print(df.query(" and ".join(f"{k} == {v!r}" for k, v in wanted.items())).index.tolist())
mask = pd.Series(True, index=df.index)
for column, value in wanted.items():
    mask &= df[column] != value
print(df[mask])
print(df[reduce(lambda a, b: a | b, [df.km < 10, df.year < 2019])].make.tolist())
print(df[np.logical_and.reduce([df.km > 10, df.year > 2019])])
print(df[[m.startswith("v") for m in df.make]].km.sum())
