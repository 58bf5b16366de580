import numpy as np
import pandas as pd

df = pd.DataFrame({"mobile": [None, "555-1", None], "home": ["555-2", "555-3", None], "qty": [2, np.nan, 4], "price": [1.5, 2.0, np.nan], "total": [np.nan, 6.0, 10.0]})
df["phone"] = df.mobile.fillna(df.home)
print(df[["mobile", "home"]].bfill(axis=1).iloc[:, 0])
df["total"] = df["total"].fillna(df.qty * df.price)
df["qty"] = np.where(df.qty.isna(), df.total / df.price, df.qty)
df["price"] = df.apply(lambda r: r.total / r.qty if pd.isnull(r.price) else r.price, axis=1)
print(df)
print(df.phone.isna().map({True: "missing", False: "present"}).value_counts())
print(df.phone.iloc[2] is None, df.phone.iloc[2] != df.phone.iloc[2])
