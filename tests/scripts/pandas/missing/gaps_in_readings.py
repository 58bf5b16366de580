import numpy as np
import pandas as pd

s = pd.Series([np.nan, 3.0, np.nan, np.nan, 9.0, np.nan], index=[2000, 2001, 2002, 2005, 2006, 2007], name="level")
print(pd.DataFrame({"raw": s, "ffill": s.ffill(limit=1), "bfill": s.bfill(), "linear": s.interpolate(), "index": s.interpolate(method="index"), "both": s.interpolate(limit_direction="both")}))
print(s.first_valid_index(), s.last_valid_index(), s.count(), s.size, s.hasnans)
print(s.sum(), s.sum(skipna=False), s.iloc[2:4].sum(min_count=1), s.iloc[2:4].mean())
print(s.isna().astype(int).groupby(s.notna().cumsum()).sum().max())
print(s.combine_first(pd.Series({2000: 1.0, 2010: 12.0})))
