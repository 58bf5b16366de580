import numpy as np
import pandas as pd

s = pd.Series(np.linspace(-5, 5, 75) ** 3, index=[f"row {i}" for i in range(75)], name="cube")
print(s)
print(s.index)
df = s.to_frame().assign(sign=np.sign, label=lambda d: d.index.str[-1])
with pd.option_context("display.max_rows", 6):
    print(df)
print(df.label.values)
print(df.label.astype("category"))
print(df.set_index("label", append=True))
df.info(verbose=False)
