import io

import pandas as pd

raw = """Name;Builder;Laid down;Launched;Fate
Ajax;Vickers, Barrow;7 February 1933;1 March 1934;Scrapped 1949
Orion;Devonport;26 September 1931;24 November 1932;Sunk, 19 December 1941
Leda;Vickers, Barrow;1935;;Cancelled
Juno;Fairfield;5 October 1937;8 December 1938;Sunk 21 May 1941 off Crete
"""
df = pd.read_csv(io.StringIO(raw), sep=";", parse_dates=["Laid down", "Launched"])
print(df.dtypes)
df["Laid down"] = pd.to_datetime(df["Laid down"], format="%d %B %Y", errors="coerce")
df["building"] = df.Launched - df["Laid down"]
df["lost"] = pd.to_datetime(df.Fate.str.extract(r"(\d{1,2} \w+ \d{4})")[0])
print(df[["Name", "building", "lost"]].sort_values("building"))
print(df.building.mean(), df.building.mean().days, (df.lost - df.Launched).min() / pd.Timedelta(days=365.25))
print(df.groupby(df.Fate.str.split(r"[ ,]").str[0]).Name.agg(["count", "/".join]))
print(df.groupby("Builder").Launched.agg(["min", "count"]).sort_values("min").index[0])
