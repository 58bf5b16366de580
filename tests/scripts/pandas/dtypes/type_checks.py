import numpy as np
import pandas as pd

df = pd.DataFrame({"a": [1, 2], "b": [0.5, 1.5], "c": ["x", "y"], "d": [True, False], "e": pd.to_datetime(["2020-01-01", "2021-01-01"])})
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_float_dtype, is_integer_dtype

for name, dtype in df.dtypes.items():
    print(name, dtype, is_integer_dtype(dtype), is_float_dtype(dtype), is_bool_dtype(dtype), is_datetime64_any_dtype(dtype), dtype in [np.int64, np.float64])
print(df.dtypes[df.dtypes == "float64"].index.tolist(), df.dtypes.astype(str).to_dict())
print(df.dtypes.apply(lambda t: t.name).reset_index().rename(columns={"index": "column", 0: "type"}))
print(isinstance(df, pd.core.frame.DataFrame), isinstance(df.a, pd.core.series.Series))
print(isinstance(df.a.iloc[0], (int, np.integer)), isinstance(df.index, pd.RangeIndex))
