import pandas as pd

df = pd.DataFrame({"email": ["a@x", "A@x ", "b@x", "b@x", None, None], "name": ["Ann", None, "Bob", "Robert", "Cy", "Di"], "phone": [None, "123", None, None, "9", None], "seen": [3, 1, 2, 5, 4, 6]})
key = df.email.str.strip().str.lower()
print(df.groupby(key).first())
print(df.groupby(key, dropna=False, as_index=False).agg({"name": lambda s: max(s.dropna(), key=len), "seen": "max"}))
print(df.groupby(key).filter(lambda g: g["name"].nunique() > 1))
print(df.groupby(key.fillna(df.name)).ngroup().add(1).map("P{:03}".format).tolist())
print(df.groupby(df.columns.tolist(), dropna=False).size().reset_index(name="n").head(3))
print(df.isna().groupby(key).mean())
print(df.sort_values("seen").groupby(key).nth([0, -1]).index.tolist(), df.groupby(key).name.agg(lambda s: s.dropna().unique().tolist()).to_dict())
