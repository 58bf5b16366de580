import io

import pandas as pd

ROWS = 100_000

lines = [f"{i},{'NSEW'[i * 7 % 4]},item {i * 31 % 250},{i * 17 % 9 + 1},{i * 7919 % 9973 / 100}" for i in range(min(ROWS, 5000))]
text = "id,region,product,units,price\n" + ("\n".join(lines) + "\n") * max(ROWS // 5000, 1)
df = pd.read_csv(io.StringIO(text))
df["revenue"] = df["units"] * df["price"]
print(df.describe().round(2))
print(df.groupby("region")["revenue"].agg(["sum", "mean", "count"]).round(2))
print(df.groupby("product")["revenue"].sum().nlargest(5).round(2))
