import pandas as pd

df = pd.DataFrame({"tags": [["a", "b"], ["b"], []], "n": [1, 2, 3]})
for tag in sorted(set(df.tags.sum())):
    df[tag] = df.tags.map(lambda tags: int(tag in tags))
df[["a", "b"]] = df[["a", "b"]].mul(df.n, axis=0)
df.loc[df.tags.str.len() == 0, ["a", "b"]] = -1
df.loc[:, "total"] = df.loc[:, "a":"b"].clip(lower=0).sum(axis=1)
df["tags"] = df.tags.apply(lambda t: t or None)
print(df)
print(df.astype({"a": "int8"}).dtypes)
