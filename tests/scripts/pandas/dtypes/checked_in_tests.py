import pandas as pd

def summarise(df):
    if not isinstance(df, pd.DataFrame) or df.empty:
        raise ValueError("needs a table")
    if not all(pd.api.types.is_numeric_dtype(t) for t in df.dtypes):
        raise TypeError("needs numbers")
    return df.cumsum().fillna(0)

result = summarise(pd.DataFrame({"a": [1, 2], "b": [0.5, None]}))
pd.testing.assert_frame_equal(result, pd.DataFrame({"a": [1, 3], "b": [0.5, 0.0]}))
print((result.dtypes == float).tolist(), set(result.columns) >= {"a"}, result.columns.equals(pd.Index(["a", "b"])))
try:
    pd.testing.assert_series_equal(result.a, pd.Series([1.0, 3.0], name="a"))
except AssertionError as e:
    print(e)
