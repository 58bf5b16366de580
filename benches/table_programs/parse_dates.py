import numpy as np
import pandas as pd

ROWS = 100_000

texts = [f"{2015 + i % 9}-{i % 12 + 1:02}-{i % 28 + 1:02} {i % 23:02}:{i % 59:02}" for i in range(ROWS)]
df = pd.DataFrame({"when": pd.to_datetime(texts), "amount": np.arange(ROWS) % 97})
df["month"] = df["when"].dt.to_period("M")
df["weekday"] = df["when"].dt.day_name()
df["label"] = df["when"].dt.strftime("%d/%m/%Y")
print(df.groupby("month")["amount"].sum().tail(3))
print(df.groupby("weekday")["amount"].mean().round(2))
print(df[df["when"] >= "2020-01-01"]["label"].nunique())
