import pandas as pd

df = pd.DataFrame({"x": [1, 2, 3, 10], "y": [0.5, None, 0.25, 0.75], "z": list("aabc")})
summary = pd.DataFrame(index=["type", "missing", "top", "mean"])
for col in df:
    summary[col] = [df[col].dtype, df[col].isna().sum(), df[col].mode().iat[0], df[col].mean() if col != "z" else None]
print(summary)
rows = pd.DataFrame(columns=["column", "n"])
for col in df:
    rows = pd.concat([rows, pd.DataFrame({"column": [col], "n": [df[col].nunique()]})], ignore_index=True)
print(rows, rows.dtypes, rows.n.max(), sep="\n")
print(rows.sort_values("n", ascending=False, kind="stable").n.cumsum())
