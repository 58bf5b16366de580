import numpy as np
import pandas as pd

df = pd.DataFrame({"mixed": [1, "2", 3.5, None, True, "x"], "n": range(6)})
print(df.mixed.map(type).value_counts())
print(df[df.mixed.apply(lambda v: isinstance(v, (int, float)))])
print(pd.to_numeric(df.mixed, errors="coerce").tolist())
print(df.mixed.str.isdigit())
print(df.mixed.unique(), df.mixed.value_counts().index)
print(pd.api.types.infer_dtype(df.mixed), pd.api.types.is_string_dtype(df.mixed), pd.api.types.is_object_dtype(df.mixed))
print(np.issubdtype(df.n.dtype, np.number), df.n.dtype.kind, df.n.dtype.name, df.n.dtype in ["int64", "float64"])
try:
    df.sort_values("mixed")
except TypeError as e:
    print("TypeError")
