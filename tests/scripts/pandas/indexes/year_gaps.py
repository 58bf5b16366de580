import pandas as pd

s = pd.Series([4, 9, 2], index=pd.Index([2001, 2002, 2005], name="year"), name="titles")
full = pd.RangeIndex(s.index.min(), s.index.max() + 1)
print(full.difference(s.index))
print(s.reindex(full))
print(s.reindex(full, method="ffill").tolist())
other = pd.Series({2002: 1, 2003: 5})
print(s.add(other, fill_value=0))
print(pd.DataFrame({"s": s, "other": other}))
print(s.index.where(s > 3, 0), s.index.diff(), s.index.astype(str).str[2:])
print(s.loc[s.index.intersection([2005, 2001, 1999])], s.idxmax().__class__.__name__)
