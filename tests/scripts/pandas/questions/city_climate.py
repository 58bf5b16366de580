import io

import numpy as np
import pandas as pd

raw = '''Month,Jan,Feb,Mar,Apr,Year
Record high °C (°F),"18.2
(64.8)","21.0
(69.8)","25.5
(77.9)","30.1
(86.2)","30.1
(86.2)"
Average low °C (°F),"−3.4
(25.9)","−2.0
(28.4)","1.1
(34.0)","5.6
(42.1)","0.3
(32.6)"
Rainy days,11,9.5,10,8,38.5
'''
df = pd.read_csv(io.StringIO(raw), index_col="Month")
print(df)
celsius = df.drop(columns="Year").apply(lambda c: c.str.split("\n").str[0].str.replace("−", "-")).astype(float).T
celsius.index = pd.to_datetime(celsius.index, format="%b").month
print(celsius.diff().abs().idxmax())
print(df.stack().str.extract(r"\((.+)\)")[0].dropna().astype(float).unstack())
print(celsius.melt(ignore_index=False).groupby("Month").value.agg(np.ptp))
