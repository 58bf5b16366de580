import numpy as np
import pandas as pd

s = pd.Series([10.2, 10.4, 10.1, 10.3, 25.0, 10.2, np.nan, 10.5, 10.4, 9.9, 10.0, 10.0, 10.0], index=pd.date_range("2024-06-01", periods=13, freq="6h"), name="load")
window = s.rolling(4, min_periods=2)
print(pd.concat({"z": (s - window.mean().shift()) / window.std().shift(), "iqr": window.quantile(0.75) - window.quantile(0.25), "skew": window.skew().round(9) + 0, "rank": window.rank()}, axis=1))
print(window.var().tolist())
print(s.rolling("1D", closed="left").mean().round(3).tolist())
print(s[::-1].rolling(3).sum()[::-1].head(3))
print(s.ewm(alpha=0.3).std().tail(3), s.ewm(halflife="12h", times=s.index).mean().iloc[-1])
print(s.rolling(3).apply(lambda w: w.iloc[-1] - w.iloc[0]).dropna().round(1).values)
print(s.rolling(5, step=4).max(), (s > 10.25).rolling(3).sum().max())
