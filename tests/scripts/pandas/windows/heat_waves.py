import numpy as np
import pandas as pd

rng = np.random.default_rng(21)
temp = pd.Series((24 + 6 * np.sin(np.arange(90) / 7) + rng.normal(0, 2, 90)).round(1), index=pd.date_range("2023-06-01", periods=90), name="temp")
hot = temp > temp.quantile(0.75)
spells = temp[hot].groupby((~hot).cumsum()).agg(days="size", peak="max", start=lambda s: s.index[0])
print(spells[spells.days >= 3])
print(temp.rolling(7).mean().idxmax().date(), temp.rolling(7).sum().max(), temp.rolling("7D").std().iloc[-1])
print(temp.resample("W-MON", label="left", closed="left").agg(["mean", "count"]).head(3))
print(temp.resample("MS").apply(lambda month: (month > 28).sum()))
print(temp.resample("SMS").median(), temp.expanding().skew().round(6).iloc[-1], temp.autocorr(7))
trend = temp.rolling(7, center=True).mean()
print((temp - trend).groupby(temp.index.day_name()).mean().round(3))
