import pandas as pd

df = pd.DataFrame({"Year": ["2010", "", "", "2011", ""], "Award": ["Oscar", "BAFTA", "", "Oscar", "Globe"], "Result": ["Won", "Nominated", "won ", "Nominated", "Won"]})
df[["Year", "Award"]] = df[["Year", "Award"]].replace("", None).ffill()
df["won"] = df.Result.str.strip().str.casefold() == "won"
print(df)
print(df.dtypes)
print(df[df.won].Year.astype(int).agg(["min", "max"]).diff().iloc[-1])
print(df.drop_duplicates(["Year", "Award"], keep="last", ignore_index=True))
print(df.loc[df.won, "Award"].nunique(), df.won.mean() * 100)
