import io

import pandas as pd

raw = """station   year  jan   feb   mar
ABERDEEN  2020  4.1   3.9   -99.9
ABERDEEN  2021  2.0*  3.3   6.1
LERWICK   2020  5.0   4.2   4.8
LERWICK   2021  ---   2.9   5.5
"""
df = pd.read_csv(io.StringIO(raw), sep=r"\s+", na_values={"mar": [-99.9], "jan": ["---"]})
print(df)
df["estimated"] = df["jan"].str.endswith("*")
df["jan"] = df["jan"].str.rstrip("*").astype(float)
print(df.set_index(["station", "year"]))
print(df.groupby("station")[["jan", "feb", "mar"]].mean().idxmax(axis=1))
print(pd.read_fwf(io.StringIO(raw)).dtypes)
try:
    pd.read_csv(io.StringIO(raw), delim_whitespace=True)
except TypeError:
    print("delim_whitespace is gone")
