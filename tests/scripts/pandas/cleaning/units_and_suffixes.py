import numpy as np
import pandas as pd

s = pd.Series(["1.2K", "3M", "450", "2.5B", "", "7k"], name="followers")
number = s.replace(r"[KMBk]+$", "", regex=True).replace("", np.nan).astype(float)
factor = s.str.upper().str.extract(r"([KMB])$", expand=False).map({"K": 1e3, "M": 1e6, "B": 1e9}).fillna(1)
total = number * factor
print(total)
print(total.dropna().astype(int))
print(np.log10(total).round(2).tolist())
print(total.sum(), total.median(), total.idxmax())
print(total.map("{:,.0f}".format, na_action="ignore").to_frame().T)
