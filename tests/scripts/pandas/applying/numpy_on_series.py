import math

import numpy as np
import pandas as pd

df = pd.DataFrame({"x": [1.0, 4.0, 9.0, np.nan], "y": [2, 0, -3, 5]}, index=list("abcd"))
print(np.sqrt(df["x"]))
print(np.maximum(df.x, df.y))
print(np.mean(df.x), np.std(df.x), np.median(df.y), np.nanmax(df.values), np.sum(df.y > 0))
print(np.round(df / 3, 2))
print(np.unique(np.sign(df.y), return_counts=True))
print(np.corrcoef(df.dropna().x, df.dropna().y)[0, 1].round(4))
print(np.isnan(df).sum(), np.argmax(df.y), np.cumsum(df.y).tolist())
print(np.clip(df.y, 0, 3).values, np.diff(df.y), np.mean(df, axis=0))
print(np.linalg.lstsq(np.c_[np.ones(3), df.x[:3]], df.y[:3], rcond=None)[0].round(3))
print(math.sqrt(df.y.pow(2).sum()), max(df.y), sorted(df.y), round(df.x / 7, 1).tolist())
