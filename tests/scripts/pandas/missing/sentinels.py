import numpy as np
import pandas as pd

df = pd.DataFrame({"temp": [21.5, -999, 19.0, -999], "wind": [3, 0, -1, 7], "sky": ["sun", "?", " ", "rain"]})
df = df.replace([-999, -1, "?"], np.nan).replace(r"^\s*$", np.nan, regex=True)
print(df)
print(pd.DataFrame({"missing": df.isna().sum(), "dtype": df.dtypes, "unique": df.nunique()}))
print(df.temp.fillna((df.temp.ffill() + df.temp.bfill()) / 2).tolist())
print(df.wind.replace(0, pd.NA))
print(df.fillna("n/a").dtypes.tolist())
print(df.temp == np.nan, df.sky != "sun")
print(df.sky.astype(str).tolist(), df.sky.apply(str).tolist(), df.sky.apply(type).tolist())
