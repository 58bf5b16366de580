import io

import pandas as pd

raw = """10.0.0.1 - - [10/Oct/2023:13:55:36 -0700] "GET /index.html?q=1 HTTP/1.1" 200 2326
10.0.0.2 - bob [10/Oct/2023:13:58:01 -0700] "POST /api/v1/login HTTP/1.1" 401 -
10.0.0.1 - - [10/Oct/2023:14:20:09 -0700] "GET /api/v1/items/7 HTTP/2" 500 87
"""
df = pd.read_csv(io.StringIO(raw), sep=" ", header=None, na_values="-", usecols=[0, 3, 4, 5, 6, 7], names=["ip", "time", "zone", "request", "status", "size"])
df["time"] = pd.to_datetime(df.time + df.pop("zone"), format="[%d/%b/%Y:%H:%M:%S%z]")
print(df.drop(columns="request"), df.dtypes, sep="\n")
print(df.groupby(pd.Grouper(key="time", freq="15min")).agg(hits=("ip", "size"), errors=("status", lambda s: (s >= 400).sum())))
print(df.time.dt.tz_convert(None).dt.floor("h").tolist())
lines = pd.Series(raw.splitlines())
print(lines.str.extract(r'"(?P<verb>\w+) (?P<path>[^?\s]+)(?:\?(?P<query>\S+))?'))
print(pd.read_csv(io.StringIO(raw), sep=r'\s(?=(?:[^"]*"[^"]*")*[^"]*$)(?![^\[]*\])', engine="python", header=None).iloc[0].tolist())
