import pandas as pd

df = pd.DataFrame({"month": ["Jan", "Feb", "Mar", "Apr"], "flow": [100, -30, 45, -80]})
df["balance"] = 0
for i in range(len(df)):
    previous = df.loc[i - 1, "balance"] if i else 0
    df.loc[i, "balance"] = previous + df.loc[i, "flow"]
for i, row in df.iterrows():
    df.at[i, "label"] = "in" if row["flow"] > 0 else "out"
    if row["balance"] < 100:
        df.loc[i, "warning"] = True
    df.loc[i, "share"] = row["flow"] / 100
print(df)
print(df.dtypes)
