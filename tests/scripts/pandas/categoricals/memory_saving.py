import numpy as np
import pandas as pd

df = pd.DataFrame({"state": ["NY", "CA", "TX", "CA"] * 250, "n": np.arange(1000), "x": np.linspace(0, 1, 1000)})
before = df.memory_usage(deep=True)
for col in df:
    if df[col].nunique() / len(df) < 0.05:
        df[col] = df[col].astype("category")
    elif df[col].dtype.kind == "i":
        df[col] = pd.to_numeric(df[col], downcast="unsigned")
    else:
        df[col] = df[col].astype(np.float32)
print(pd.concat([before, df.memory_usage(deep=True)], axis=1, keys=["before", "after"]))
df.info(memory_usage="deep")
print(df[df.state != "TX"].state.value_counts())
print(df.tail(3))
