import numpy as np
import pandas as pd

s = pd.Series({"Ohio": 11.8, "Utah": 3.3, "Iowa": 3.2, "Maine": 1.4, "Texas": 29.1, "Idaho": np.nan}, name="millions").rename_axis("state")
ordered = s.dropna().sort_values()
print(ordered.index[len(ordered) // 2], ordered.iloc[[0, -1]].to_dict())
print(s.nsmallest(2).index.str.cat(sep=" and "))
print(s.rank(ascending=False).astype("Int64"))
print(s[s.rank(pct=True) >= 0.8])
print(s.sort_values(ascending=False).reset_index().rename(lambda i: i + 1).head(3))
print(list(enumerate(ordered.index[::-1], 1))[:2], (s > s["Utah"]).sum() + 1)
print(s.sub(3).abs().idxmin(), s.drop(s.idxmax()).max())
