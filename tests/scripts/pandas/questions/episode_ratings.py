import io

import pandas as pd

raw = '''No.,Title,Directed by,Original air date,U.S. viewers (million)
1,"""Pilot""",A. Lee,"September 22, 2004",18.65
2,"""Tabula""",J. Bender,"October 6, 2004 (2004-10-06)",16.54[12]
3,"""Walk""",J. Bender,"October 13, 2004",N/A
4,"""Rabbit""",K. Hooks & A. Lee,"January 5, 2005",21.59
'''
df = pd.read_csv(io.StringIO(raw))
df["date"] = pd.to_datetime(df["Original air date"].str.replace(r"\s*\(.*\)", "", regex=True))
df["viewers"] = df.iloc[:, 4].str.split("[", regex=False).str[0].astype(float)
print(df[["Title", "date", "viewers"]])
print(df.date.diff().dt.days.max(), df.date.diff().idxmax(), df.date.dt.day_name().unique())
print(df["Directed by"].str.split(" & ").explode().value_counts().idxmax())
after = df.Title.shift(-1)[df.Title.str.strip('"') == "Tabula"]
print(after, after.values[0], after.values, sep="\n")
print(df.groupby(df.date.dt.year).viewers.mean().diff().iloc[-1])
print(df.loc[df.date.dt.strftime("%Y-%m") == "2004-10", "No."].to_list())
