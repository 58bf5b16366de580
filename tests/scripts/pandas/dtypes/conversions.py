import numpy as np
import pandas as pd

df = pd.DataFrame({"id": ["001", "002", "010"], "price": ["1.50", "2", "3e2"], "flag": ["True", "False", "True"], "n": [1.0, 2.0, np.nan]})
print(df.astype({"id": int, "price": float}).dtypes)
print(df["flag"].astype(bool).tolist(), (df["flag"] == "True").tolist())
print(df["n"].astype("Int64"))
print(df["n"].astype(str).tolist())
print(df.convert_dtypes().dtypes)
try:
    df["n"].astype(int)
except ValueError as e:
    print("Error:", e)
try:
    df["price"].astype(int)
except ValueError as e:
    print("Error:", e)
print(df["id"].dtype == object, df["id"].dtype == "str", df["n"].dtype == np.float64, df.dtypes.to_dict())
print(df["id"].sum(), df["price"].max())
