import pandas as pd

df = pd.DataFrame({"Year": [2004, 2005, 2006, 2007, 2008], "Finish": ["Champion", "2nd", "T-5th", "Did not qualify", "1st"], "Prize ($)": ["1,200,000", "650,000", "88,500.50", "0", "1,350,000"]})
df["pos"] = df["Finish"].replace({"Champion": "1st"}).str.extract(r"(\d+)").squeeze().astype("Int64")
df["Prize ($)"] = df["Prize ($)"].replace(",", "", regex=True).pipe(pd.to_numeric)
print(df)
print(df.pos.eq(1).sum(), df.pos.isna().sum(), df.pos.mode().tolist(), df.pos.median())
print(df.loc[df.pos <= 2, "Prize ($)"].sum())
print(df.sort_values(["pos", "Year"]).iloc[0])
print(df.pos.fillna(99).cummin().tolist(), df.pos.diff().tolist())
print(df.pos.value_counts(dropna=False))
