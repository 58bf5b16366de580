import io

import pandas as pd

raw = """Year,Team,GP,G,A,Pts,GP,G,A,Pts,
1998–99,Oshawa,68,21,30,51,15,4,7,11,
1999–00,Oshawa,61,35,41,76,—,—,—,—,
2000–01,"St. John's",74,12,19,31,4,0,1,1,note
Totals,Totals,203,68,90,158,19,4,8,12,
"""
df = pd.read_csv(io.StringIO(raw))
print(df.columns.tolist())
df.info()
df = df.loc[:, ~df.columns.str.contains("^Unnamed")].iloc[:-1]
playoffs = df.filter(regex=r"\.1$").apply(pd.to_numeric, errors="coerce")
playoffs.columns = playoffs.columns.str.removesuffix(".1")
print(playoffs)
print((df[["GP", "G", "A", "Pts"]] + playoffs.fillna(0)).sum())
df["start"] = df["Year"].str[:4].astype(int)
print(df.loc[df["start"] >= 1999, ["Year", "Team"]].values)
