import numpy as np
import pandas as pd

df = pd.DataFrame({"#": [1, 2, 3, 4], "Title": ["Intro", "Long Way", "Hey!", "Outro (live)"], "Length": ["0:58", "12:04", "3:30", "4:07"], "Writer(s)": ["Lee", "Lee/Kim", "Kim / Ray", np.nan]})
length = pd.to_timedelta("00:" + df.Length)
print(length.sum(), length.mean(), str(length.max())[-5:], length.cumsum().astype(str).tolist())
clock = pd.to_datetime(df.Length, format="%M:%S")
print((clock.dt.minute * 60 + clock.dt.second).tolist(), clock.dt.time.max())
print(df.Length.str.split(":", expand=True).astype(int).dot([60, 1]))
print(df.loc[length > "3min", "Title"].str.upper().tolist())
print(length.dt.seconds.floordiv(60).tolist(), length.dt.floor("min").value_counts().index)
print(df["Writer(s)"].str.replace(" ", "").str.get_dummies("/").mul(length.dt.total_seconds(), axis=0).sum())
print(pd.cut(length, pd.to_timedelta([0, 2, 5, 20], unit="m")).value_counts(sort=False))
