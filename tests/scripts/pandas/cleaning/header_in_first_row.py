import pandas as pd

raw = pd.DataFrame([["Year", "Wins ", " Losses", "Win %"], ["2001", "10", "6", ".625"], ["2002", "7", "9", ".438"], ["2003", "12", "4", ".750"]])
raw.columns = raw.iloc[0]
df = raw.drop(0).reset_index(drop=True)
print(df)
df.columns = df.columns.str.strip().str.lower().str.replace(" ", "_").str.replace("%", "pct")
print(df.columns)
df = df.apply(pd.to_numeric)
print(df.dtypes)
df.columns.name = None
print(df[df.wins > df.losses].year.tolist())
print(df.mean())
