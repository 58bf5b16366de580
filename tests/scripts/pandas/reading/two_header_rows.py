import io

import pandas as pd

raw = """Region,2022,2022,2023,2023
,H1,H2,H1,H2
North,10,12,14,15
South,8,,9,11
West,20,18,17,21
"""
df = pd.read_csv(io.StringIO(raw), header=[0, 1], index_col=0)
print(df)
print(df.columns)
print(df["2023"].sum(axis=1))
print(df.T.groupby(level=0).sum().T)
long = df.stack([0, 1]).rename_axis(["region", "year", "half"]).reset_index(name="units")
print(long.tail(7))
flat = pd.read_csv(io.StringIO(raw), header=[0, 1])
flat.columns = ["_".join(part for part in pair if not part.startswith("Unnamed")) for pair in flat.columns]
print(flat)
print(df.to_csv())
