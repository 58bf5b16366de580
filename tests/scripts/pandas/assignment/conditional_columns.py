import numpy as np
import pandas as pd

df = pd.DataFrame({"age": [4, 17, 35, 70, np.nan], "fare": [10.0, 25.5, 80.0, 12.25, 7.0], "sex": ["f", "m", "f", "m", "m"]})
df["group"] = np.select([df.age < 13, df.age < 20, df.age >= 20], ["child", "teen", "adult"], default="unknown")
df["cheap"] = np.where(df["fare"] < 15, "yes", "no")
df.loc[df["sex"] == "f", "fare"] *= 0.9
df.loc[df.age.isnull(), ["age", "group"]] = [df.age.median(), "imputed"]
df.insert(0, "id", range(101, 101 + len(df)))
df["sex"] = df["sex"].map({"f": 1, "m": 0})
print(df)
df.info()
