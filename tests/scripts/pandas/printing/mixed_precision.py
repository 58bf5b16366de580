import numpy as np
import pandas as pd

df = pd.DataFrame({"label": ["a", "b", "c"], "share": [1 / 3, 0.5, 100.0], "big": [123456789.123, 1.0, np.nan], "neg": [-0.0001, -12.5, 3.0], "obj": [1.23456789, "n/a", 2]})
print(df)
print(df.T)
print(df.share.describe().apply("{:.3f}".format))
print(df.round(1))
print(df.big * 1e8)
print(df.neg / 1e4)
pd.set_option("display.float_format", lambda x: "%.2f" % x)
print(df)
pd.reset_option("display.float_format")
print(df.iloc[0])
