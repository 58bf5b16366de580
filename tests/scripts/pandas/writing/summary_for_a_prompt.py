import numpy as np
import pandas as pd

df = pd.DataFrame({"id": range(1, 5), "when": pd.date_range("2024-01-01 06:00", periods=4, freq="18h", tz="Europe/Paris"), "kind": pd.Categorical(list("abab")), "cost": [1e-5, 2.5, 1234567.0, np.nan], "wait": pd.to_timedelta([1, 90, 3600.5, None], unit="s")})
profile = pd.DataFrame({"type": df.dtypes.astype(str), "missing": df.isna().sum(), "unique": df.nunique()})
print(profile.to_markdown())
print(df.to_csv(index=False))
print(df.to_markdown(index=False))
print(df.to_json(orient="records", date_format="iso", lines=True))
print(df.describe().to_json(date_format="iso"))
print(df.groupby("kind").cost.agg(["sum", "count"]).to_json(orient="split"))
print(df.set_index("when").cost.to_csv(date_format="%H:%M %Z", na_rep="?"))
