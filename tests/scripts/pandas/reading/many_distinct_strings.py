import io

import numpy as np
import pandas as pd

rows = [f"{n},user-{n * 7919 % 6007:05}@ex.org,{n * 31 % 5003}.5x,2020-01-01 {n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}" for n in range(6000)]
df = pd.read_csv(io.StringIO("\n".join(["id,email,size,seen", *rows, "6000,,é,"])), parse_dates=["seen"])
print(df.sort_values("email", ascending=False))
df["size"] = pd.to_numeric(df["size"].str.rstrip("x"), errors="coerce")
df.loc[3, "email"] = "changed@ex.org"
print(df.describe(include="all").iloc[:4])
other = pd.DataFrame({"email": [f"user-{n:05}@ex.org" for n in range(1000, 7000)], "plan": np.arange(6000) % 3})
joined = df.merge(other, how="outer")
print(joined.shape, joined.groupby("plan").email.agg(["min", "max", "nunique"]))
print(df.email.str.extract(r"-(\d+)")[0].dropna().astype(int).sum(), df.email.isin(other.email).sum())
print(df.set_index("email").loc["user-00042@ex.org"], pd.read_csv(io.StringIO(df.to_csv(index=False)), parse_dates=["seen"]).equals(df))
