import re

import pandas as pd

df = pd.DataFrame([[1, 2.5, "a", 4]], columns=["Order ID", "Unit Price ($)", "shipTo", 2020])
df.columns = [re.sub(r"\W+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(c))).strip("_").lower() for c in df.columns]
print(df.columns.to_series().str.len().to_dict())
df = df.reindex(sorted(df.columns), axis=1)
print(df)
wanted = [c for c in df.columns if any(k in c for k in ("price", "id"))]
print(df[wanted].rename(columns=lambda c: c.split("_")[0]).squeeze())
print(df.columns.str.split("_", expand=True))
print(df.columns[df.columns.str.isdigit()].astype(int) + 1)
