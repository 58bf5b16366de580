import numpy as np
import pandas as pd

df = pd.DataFrame({"Pos": ["1", "2", "3", "DNF", "DSQ"], "Rider": ["Ito", "Berg", "Costa", "Diaz", "Evans"], "Time": ["1:02.45", "1:03.10", "59.98", "", None]})

def seconds(text):
    if pd.isna(text) or not text:
        return np.nan
    parts = text.split(":")
    return sum(float(p) * 60 ** i for i, p in enumerate(reversed(parts)))

df["s"] = df["Time"].map(seconds)
df["finished"] = df["Pos"].str.isnumeric()
df["Pos"] = pd.to_numeric(df["Pos"], errors="coerce").astype("Int64")
df["gap"] = df["s"] - df["s"].min()
print(df)
print((~df["finished"]).sum(), df["finished"].mean())
print(df.query("finished and gap > 0")[["Rider", "gap"]].to_string(index=False))
