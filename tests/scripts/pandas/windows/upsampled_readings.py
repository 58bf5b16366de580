import numpy as np
import pandas as pd

s = pd.Series([1.0, 4.0, np.nan, 10.0], index=pd.to_datetime(["2024-01-01 00:00:10", "2024-01-01 00:01:00", "2024-01-01 00:02:30", "2024-01-01 00:05:00"]))
print(s.resample("min").mean().interpolate())
print(s.resample("2min", origin="start").agg(["first", "size"]))
print(s.resample("2min", offset="30s").apply(lambda part: part.max() - part.min()))
print(s.resample("90s").nearest().tolist(), s.resample("min").bfill(limit=1).tolist())
print(s.resample("2min").transform("sum").tolist(), s.resample("3min").quantile(0.5).tolist())
print(s.resample("min").interpolate())
for start, part in s.resample("3min"):
    print(start, part.count())
print(s.asof("2024-01-01 00:03"), s.index.to_series().diff().dt.total_seconds().tolist())
print(pd.Series([1, 2, 3], index=pd.to_timedelta([0, 40, 130], unit="s")).resample("1min").sum())
