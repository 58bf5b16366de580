import numpy as np
import pandas as pd

stamps = pd.date_range("2024-04-01 06:00", periods=40, freq="7h")
df = pd.DataFrame({"at": stamps, "riders": np.arange(40) * 37 % 23})
df["part"] = pd.cut(df["at"].dt.hour, [-1, 5, 11, 17, 23], labels=["night", "morning", "afternoon", "evening"])
order = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
heat = df.pivot_table(index=df["at"].dt.day_name(), columns="part", values="riders", aggfunc="mean").loc[order]
print(heat)
print(heat.stack().idxmax(), heat.idxmax(axis=1).value_counts().head(2))
print(df.pivot_table(index=pd.Grouper(key="at", freq="W-MON"), columns=df["at"].dt.dayofweek > 4, values="riders", aggfunc="sum", margins=False))
print(df.pivot_table(index="part", values="riders", aggfunc=[np.mean, len, "median"], margins=True, sort=False))
print(df.groupby(df["at"].dt.isocalendar().week).riders.sum())
print(df.resample("3D", on="at", label="right", closed="right").riders.agg(["idxmax", "max"]))
