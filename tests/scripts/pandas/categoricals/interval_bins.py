import pandas as pd

s = pd.Series([1, 7, 5, 4, 6, 3, 10])
bins = pd.cut(s, 3)
print(bins.cat.categories)
print(bins.apply(lambda b: b.mid).astype(float).round(2).tolist())
counts = pd.cut(s, range(0, 13, 4), right=False).value_counts().sort_index()
print(counts)
top = counts.idxmax()
print(top, repr(top), top.left, 5 in top, counts[5])
print(counts.index.astype(str).tolist())
rates = pd.Series([0.1, 0.2], index=pd.IntervalIndex.from_breaks([0, 5, 10]))
print(s.map(rates).tolist())
print(counts.reset_index())
