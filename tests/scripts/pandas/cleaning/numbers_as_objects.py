import pandas as pd

rows = [["1990", 12, 3.5], ["1991", "15", "4.1"], ["1992", 9, "-"], ["Total", "36", 7.6]]
df = pd.DataFrame(rows, columns=["Year", "Count", "Rate"])
df = df.iloc[:-1]
df.loc[:, "Count"] = df["Count"].astype(int)
df.loc[:, "Rate"] = pd.to_numeric(df["Rate"], errors="coerce")
print(df.dtypes.tolist())
print(df["Count"].sum(), df["Count"].mean(), df["Rate"].mean(), df["Rate"].max(), df.Count.var())
print(df.sort_values("Count", ascending=False))
print(df.Count.pct_change())
print(df.Count.diff().abs().idxmax())
print((df.Count * df.Rate).round(1))
print(df.Count.corr(df.Year.astype(int)), df.Count.rank().tolist())
