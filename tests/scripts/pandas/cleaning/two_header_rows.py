import pandas as pd

raw = pd.DataFrame([["Region", "Men", None, "Women", None], [None, "2010", "2020", "2010", "2020"], ["North", "5", "6", "7", "9"], ["South", "3", "2", "4", "4"]])
top, bottom = raw.iloc[0].ffill(), raw.iloc[1].fillna("")
flat = raw.iloc[2:].copy()
flat.columns = (top + " " + bottom).str.strip()
print(flat)
levels = raw.iloc[2:].set_index(0).astype(int)
levels.columns = pd.MultiIndex.from_arrays([top[1:], bottom[1:]])
print(levels)
print(levels["Women"] - levels["Men"])
print(levels.T.groupby(level=1).sum().T)
print(levels.loc[:, (slice(None), "2020")].sum().idxmax())
