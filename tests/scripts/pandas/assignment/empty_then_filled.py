import numpy as np
import pandas as pd

df = pd.DataFrame()
df["name"] = ["a", "b", "c"]
df["score"] = pd.Series([1, 2])
df["note"] = None
df["rank"] = np.nan
df["text"] = ""
for row in df.itertuples():
    df.loc[row.Index, "note"] = f"#{row.Index}"
    df.iloc[row.Index, df.columns.get_loc("rank")] = 3 - row.Index
    df.at[row.Index, "text"] += row.name * 2
print(df, df.dtypes, sep="\n")
s = pd.Series(dtype=float)
for word in "to be or not to be".split():
    s[word] = s.get(word, 0) + 1
print(s)
results = pd.DataFrame()
for col in ["score", "rank"]:
    results.loc[col, "mean"] = df[col].mean()
    results.loc[col, "n"] = df[col].count()
print(results)
