import pandas as pd

df = pd.DataFrame({"Single": ["One", "Two", "Three", "Four", "Five"], "UK": ["12", "—", "1", "104", "3"], "US": ["—", "88", "5", "—", "—"]})
print(df.sort_values("UK").Single.tolist())
print(df.sort_values("UK", key=lambda c: pd.to_numeric(c, errors="coerce")))
peaks = df.set_index("Single").apply(pd.to_numeric, errors="coerce")
print(peaks.min(axis=1).sort_values().head(3))
print((peaks <= 10).sum(), peaks.count(axis=1).idxmax())
print(peaks.rank().mean(axis=1).nsmallest(2))
print(peaks.sort_values("Three", axis=1, ascending=False).columns.tolist())
print(peaks.UK.dropna().astype(int).is_monotonic_decreasing, df.UK.min(), df.UK.max())
