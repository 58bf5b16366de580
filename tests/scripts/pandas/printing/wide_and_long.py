import numpy as np
import pandas as pd

rng = np.random.default_rng(0)
df = pd.DataFrame(rng.integers(0, 1000, (100, 25)), columns=[f"measure_{i}" for i in range(25)])
print(df)
print(df["measure_3"])
print(df.describe().T.head(3))
print(df.iloc[:3, :9])
pd.set_option("display.max_columns", None)
pd.set_option("display.width", 100)
print(df.head(2))
print(df.columns)
