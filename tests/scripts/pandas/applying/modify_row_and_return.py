import pandas as pd

df = pd.DataFrame({"item": ["tea", "rice"], "amount": [500, 2], "unit": ["g", "kg"]})

def to_kilos(row):
    if row["unit"] == "g":
        row["amount"] = row["amount"] / 1000
        row["unit"] = "kg"
    row["label"] = f"{row['amount']} {row['unit']}"
    return row

result = df.apply(to_kilos, axis=1)
print(result, result.dtypes, df, sep="\n")
for _, row in df.iterrows():
    row["amount"] = 0
print(df.amount.tolist())
print(df.amount.combine(result.amount, min).tolist())
print(df.transform({"item": str.upper, "amount": lambda s: s - s.mean()}))
