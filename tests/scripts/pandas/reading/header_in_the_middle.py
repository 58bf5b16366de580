import io

import pandas as pd

raw = """Quarterly report,,,
,,,
Dept,Q1,Q2,Notes
Sales,"1,200","(300)",late
,450,500,
Ops,-,75.5,"see ""Sales"" row"
,,,
Total,"1,650",275.5,
"""
df = pd.read_csv(io.StringIO(raw), header=None)
print(df)
start = df.index[df[0] == "Dept"][0]
df.columns = df.iloc[start]
df = df.iloc[start + 1 :].dropna(how="all").reset_index(drop=True)
df["Dept"] = df["Dept"].ffill()
for column in ["Q1", "Q2"]:
    df[column] = df[column].replace({r"\((.*)\)": r"-\1", ",": "", "^-$": "0"}, regex=True).astype(float)
print(df)
print(df[df.Dept != "Total"].groupby("Dept").sum(numeric_only=True))
print(df.melt("Dept", ["Q1", "Q2"]).head(3))
