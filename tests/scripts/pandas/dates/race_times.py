import numpy as np
import pandas as pd

df = pd.DataFrame({"Athlete": ["Kip", "Abe", "Sol", "Tam", "Lee"], "Time": ["2:04:31", "2:05:10", "2:11:02.5", "DNF", "2:09:59"], "Split": ["61:02", "61:05", "63:40", "64:00", "62:58"]})
df["t"] = pd.to_timedelta(df["Time"], errors="coerce")
df["behind"] = df.t - df.t.min()
df["half"] = df["Split"].str.split(":").apply(lambda p: int(p[0]) * 60 + int(p[1]))
df["second_half"] = df.t - pd.to_timedelta(df.half, unit="s")
print(df.sort_values("t"))
print(df.t.mean(), df.t.std(), df.behind.dt.total_seconds().tolist())
print((df.t / 42.195).dt.round("s"))
print(df.t.dt.components.iloc[:, 1:4])
print(df.loc[df.behind < pd.Timedelta(minutes=6), "Athlete"].tolist(), (df.t / np.timedelta64(1, "h")).round(3).tolist())
print(df.t.describe())
