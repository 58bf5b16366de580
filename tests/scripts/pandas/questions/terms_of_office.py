import pandas as pd

df = pd.DataFrame({"Name": ["Adams", "Blake", "Cruz", "Diaz"], "Took office": ["4 March 1797", "c. 1801", "1 May 1650", "20 January 2021"], "Left office": ["4 March 1801", "1809", "3 June 1661", "Incumbent"], "Party": ["Fed", "Rep", "None", "Rep"]})
for column in ["Took office", "Left office"]:
    df[column] = pd.to_datetime(df[column].replace("Incumbent", "1 January 2024"), errors="coerce", format="mixed")
df["term"] = df["Left office"] - df["Took office"]
print(df)
print(df.dtypes)
print(df.sort_values("term", ascending=False).iloc[0])
print((df.term.dt.days / 365.25).round(1).tolist(), df.term.sum(), df.term.median())
print(df.groupby("Party").term.max())
print(df[df["Took office"] < "1800"].Name.tolist(), (df["Took office"].dt.year // 100 + 1).value_counts().to_dict())
