import numpy as np
import pandas as pd

ROWS = 100_000

n = np.arange(ROWS)
df = pd.DataFrame({"name": [f"  User {i * 7919 % 100003} " for i in range(ROWS)], "price": [f"${i * 37 % 9000:,}.50" for i in range(ROWS)], "n": n})
df["name"] = df["name"].str.strip().str.lower()
df["number"] = df["name"].str.extract(r"(\d+)", expand=False).astype(int)
df["price"] = pd.to_numeric(df["price"].str.replace(r"[$,]", "", regex=True))
df[["word", "rest"]] = df["name"].str.split(" ", expand=True)
print(df[df["name"].str.contains("99")].head())
print(df["name"].str.len().value_counts().sort_index(), df["price"].sum())
