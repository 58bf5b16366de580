import numpy as np
import pandas as pd

df = pd.DataFrame({"name": list("abcdefg"), "x": [10, 12, 11, 13, 95, 12, 10], "y": [1.0, 1.1, -8.0, 0.9, 1.2, 1.0, np.nan]})
numbers = df.select_dtypes(include=["int64", "float64"])
q1, q3 = numbers.quantile(0.25), numbers.quantile(0.75)
print(q1)
flags = (numbers < q1 - 1.5 * (q3 - q1)) | (numbers > q3 + 1.5 * (q3 - q1))
print(flags.sum())
print(df[flags.any(axis=1)])
print(numbers.clip(q1, q3, axis=1))
print(numbers.mask(flags, numbers.median(), axis=1).mean())
print({c: df.name[flags[c]].tolist() for c in flags})
