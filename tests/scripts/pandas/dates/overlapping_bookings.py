import numpy as np
import pandas as pd

df = pd.DataFrame({"room": list("AAAB"), "start": pd.to_datetime(["2024-01-01 09:00", "2024-01-01 09:30", "2024-01-01 12:00", "2024-01-01 09:00"]), "end": pd.to_datetime(["2024-01-01 10:00", "2024-01-01 11:15", "2024-01-01 12:20", "2024-01-02 09:00"])})
spans = pd.IntervalIndex.from_arrays(df.start, df.end, closed="left")
print(spans.overlaps(spans[0]), spans.length, spans.contains(pd.Timestamp("2024-01-01 09:45")).sum())
block = (df.start > df.groupby("room").end.transform(lambda e: e.cummax().shift())).cumsum()
print(df.groupby(["room", block]).agg({"start": "min", "end": "max"}))
print(np.minimum(df.end, pd.Timestamp("2024-01-01 11:00")) - np.maximum(df.start, pd.Timestamp("2024-01-01 09:15")))
print(df[["start", "end"]].mean(axis=1), df[["start", "end"]].max(axis=1).dt.hour.tolist())
print(df.melt("room").sort_values("value", kind="stable").variable.map({"start": 1, "end": -1}).cumsum().max())
print(np.select([df.end - df.start > pd.Timedelta("1h")], ["long"], "short"), (df.end - df.start).clip(upper=pd.Timedelta("2h")).sum())
