import numpy as np
import pandas as pd

s = pd.Series([12, 15, 11, 30, 22, 15, 18, 45, 9, 15], name="minutes")
print(s.describe(percentiles=[0.05, 0.9, 0.975]))
print(s.quantile(0.9), s.quantile(0.5, interpolation="lower"), np.percentile(s, 90))
print(s.rank(pct=True).round(2).tolist())
print(s.mode(), s.var(), s.prod())
print((s - s.mean()).abs().mean())
print(s.value_counts(bins=3))
print(s.agg(["mean", "median", "std"]).round(2).to_dict())
print([s.min(), s.max(), s.mean()], (s.sum(), s.count()))
print(s.cummax().ne(s.cummax().shift()).sum(), s.autocorr().round(6))
