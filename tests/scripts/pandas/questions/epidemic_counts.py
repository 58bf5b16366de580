import io

import numpy as np
import pandas as pd

raw = """Province/State,Country/Region,Lat,1/22/20,1/23/20,1/24/20,1/25/20,1/26/20
Hubei,China,30.97,444,444,549,761,1058
Anhui,China,31.82,1,9,15,39,60
,Japan,36.2,2,2,2,2,4
,"Korea, South",35.9,1,1,2,2,3
"""
df = pd.read_csv(io.StringIO(raw))
totals = df.drop(columns=["Lat", "Province/State"]).groupby("Country/Region").sum().T
totals.index = pd.to_datetime(totals.index)
new = totals.diff().fillna(totals).astype(int)
print(new, new.index, sep="\n")
print(new.rolling(3).mean().round(1).tail(2))
print(new.idxmax().dt.strftime("%b %d"))
print(np.log(2) / np.log(totals.pct_change() + 1).mean())
print(totals.resample("W").last(), totals.gt(3).idxmax(), sep="\n")
print(df.melt(df.columns[:3].tolist(), var_name="date").pivot_table(index="Province/State", values="value", aggfunc="max", dropna=False))
