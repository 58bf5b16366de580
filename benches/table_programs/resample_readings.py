import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(2)
readings = pd.Series(rng.normal(20, 3, ROWS), index=pd.date_range("2024-01-01", periods=ROWS, freq="10min"))
readings[rng.random(ROWS) < 0.05] = np.nan
readings = readings.interpolate()
print(readings.resample("D").agg(["min", "mean", "max"]).round(2).head())
print(readings.groupby(readings.index.hour).mean().round(2).head())
print(readings.resample("ME").median().round(2).tail(3))
