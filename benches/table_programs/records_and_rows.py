import pandas as pd

ROWS = 100_000

records = [{"id": i, "status": ("open", "paid", "void")[i % 3], "net": i * 13 % 500, "rate": 0.2 if i % 4 else None} for i in range(ROWS // 5)]
df = pd.DataFrame(records).fillna({"rate": 0})
df["gross"] = df.apply(lambda row: row["net"] * (1 + row["rate"]), axis=1)
df["size"] = df["net"].apply(lambda net: "large" if net > 250 else "small")
print(sum(row.net for row in df.itertuples() if row.status == "paid"))
print(sum(row["net"] for _, row in df.head(len(df) // 10).iterrows()))
print(df[df["status"] == "open"].to_dict("records")[-1])
