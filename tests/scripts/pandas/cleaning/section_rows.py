import pandas as pd

df = pd.DataFrame({"name": ["Europe", "France", "Spain", "Asia", "Japan", "name"], "value": [None, "67", "47", None, "125", "value"]})
df = df[df.ne(df.columns).any(axis=1)]
df["continent"] = df["name"].where(df["value"].isna()).ffill()
df = df.dropna(subset="value").astype({"value": int})
print(df)
print(df[~df.apply(lambda r: r.astype(str).str.contains("spain", case=False).any(), axis=1)])
print(df[df.eq("Japan").any(axis=1)].index.item())
print(df.columns[df.isin(["Asia"]).any()])
print(df.value.sum() / len(df))
