import pandas as pd

df = pd.DataFrame({"city": ["Rome", "Oslo", None, "Rome", "Bern"], "n": [1, 2, 3, 4, 5]})
df["cat"] = df.city.astype("category")
df["code"] = df.cat.cat.codes
df["first_seen"] = pd.factorize(df.city)[0]
df["freq"] = df.city.map(df.city.value_counts(normalize=True))
print(df)
print(df.dtypes)
print(df.cat.cat.add_categories(["?"]).fillna("?").value_counts())
print(pd.Categorical.from_codes([0, 1, -1], ["lo", "hi"]))
print(df.cat.cat.set_categories(["Rome", "Bern"], ordered=True).sort_values(kind="stable"))
print(df.cat.str.upper().tolist(), isinstance(df.cat.dtype, pd.CategoricalDtype))
print(pd.concat([df.cat, pd.Series(["Kyiv"], dtype="category")]).dtype)
