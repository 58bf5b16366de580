import io

import pandas as pd

raw = """University,Country,Teaching,Research,Students,Intl %,F:M
Alpha,UK,92.3,99.6,"20,965",42%,48 : 52
Beta,US,94.8,-,"21,887",25%,50 : 50
Gamma,US,90.1,93.0,"11,415",33%,
Delta,CH,82.6,95.4,"22,414",42%,33 : 67
"""
df = pd.read_csv(io.StringIO(raw), index_col=0, converters={"Intl %": lambda p: float(p.rstrip("%")) / 100, "Students": lambda n: int(n.replace(",", ""))}, na_values={"Research": "-"})
df["female"] = df["F:M"].str.split(":", expand=True)[0].astype(float)
scores = df[["Teaching", "Research"]].apply(lambda c: c.fillna(c.groupby(df.Country).transform("mean")))
print(scores.mul([0.4, 0.6]).sum(axis=1).rank(ascending=False).astype(int).sort_values())
print(df.groupby("Country").apply(lambda g: pd.Series({"intl": (g.Students * g["Intl %"]).sum().round(), "n": len(g)})))
print(df.groupby("Country").Teaching.agg(["idxmax", "max"]).T)
print(df.groupby("Country").mean(numeric_only=True).corr().round(2).stack().drop_duplicates().nsmallest(2))
