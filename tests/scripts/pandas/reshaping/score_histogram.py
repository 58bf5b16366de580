import pandas as pd

scores = pd.Series([55, 60, 60, 60, 60, 72, 79.5, 80, 91, 100], name="score")
grades = pd.cut(scores, [0, 60, 70, 80, 90, 100], labels=list("FDCBA"), include_lowest=True)
print(grades.value_counts(normalize=True).sort_index())
print(scores.value_counts(bins=3))
print(pd.cut(scores, range(50, 101, 25), include_lowest=True).unique())
try:
    pd.qcut(scores, 5)
except ValueError as error:
    print(str(error).splitlines()[0])
print(pd.qcut(scores, 5, duplicates="drop").cat.categories)
print(pd.qcut(scores.rank(method="first"), 5, labels=[1, 2, 3, 4, 5]).astype(int).tolist())
bands = pd.cut(scores, pd.IntervalIndex.from_tuples([(50, 60), (70, 90)]))
print(bands.dropna().apply(lambda band: band.mid).tolist(), bands.astype(str).tolist())
print(pd.cut(scores, [0, 60, 90, 100], labels=["odd", "usual", "odd"], ordered=False).mode())
print(pd.cut([1, 7, 5], 2), (grades >= "C").sum())
