import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(4)
events = pd.DataFrame({"user": rng.integers(0, max(ROWS // 50, 5), ROWS), "at": pd.to_datetime(1_700_000_000 + rng.integers(0, 86_400, ROWS), unit="s")})
events = events.sort_values(["user", "at"])
gap = events.groupby("user")["at"].diff()
events["session"] = (gap.isna() | (gap > pd.Timedelta(minutes=30))).cumsum()
sessions = events.groupby("session").agg(start=("at", "min"), end=("at", "max"), clicks=("user", "size"))
print((sessions["end"] - sessions["start"]).dt.total_seconds().describe().round(1))
print(sessions["start"].dt.hour.value_counts().sort_index().head())
