import numpy as np
import pandas as pd

df = pd.DataFrame({"Height": ["6'2\"", "5' 11\"", "6 ft 7 in (2.01 m)", ""], "Record": ["10–2–1", "7–5", "0–12", "3–3"], "Pos": ["1st", "T-2nd", "11th", "DNQ"], "Weight": ["95 kg", "180 lb", "102.5\xa0kg", "?"]})
feet = df.Height.str.extract(r"(\d)\D+(\d+)").astype(float)
df["cm"] = (feet[0] * 12 + feet[1]) * 2.54
record = df.Record.str.split("–", expand=True).fillna(0).astype(int).set_axis(["W", "L", "T"], axis=1)
df = pd.concat([df, record], axis=1)
df["place"] = df.Pos.str.extract(r"(\d+)").astype(float)
amount = df.Weight.str.extract(r"([\d.]+)", expand=False).astype(float)
df["kg"] = np.where(df.Weight.str.endswith(("lb", "lbs")), amount * 0.4536, amount)
print(df.iloc[:, 4:])
print(df.Height.str.extractall(r"(?P<n>\d+\.?\d*)").n.astype(float).groupby(level=0).max())
print(df.Pos.str.match(r"\d").sum(), df.Weight.str.contains("?", regex=False).tolist())
print(df.sort_values("Pos", key=lambda s: s.str.len(), ascending=False).Pos.str.swapcase().tolist())
print(df.apply(lambda column: column.astype(str).str.contains("11")).any())
